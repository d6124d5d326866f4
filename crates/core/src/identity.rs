//! What tells one game from another, and one build of it from the next.

/// A game's title, and the id and the version if it has set them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Identity {
    pub(crate) title: String,
    pub(crate) id: Option<String>,
    pub(crate) version: Option<String>,
}

impl Identity {
    pub(crate) fn of_title(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(crate) fn id(&self) -> String {
        self.id.clone().unwrap_or_else(|| self.id_from_title())
    }

    /// It is empty for a game that has none.
    pub(crate) fn version(&self) -> &str {
        self.version.as_deref().or_else(|| self.title.split(' ').find_map(as_version)).unwrap_or_default()
    }

    /// The title without its version. Players' saves are found by it, so this may never change.
    pub(crate) fn id_from_title(&self) -> String {
        let words: Vec<&str> = self.title.split(' ').filter(|word| as_version(word).is_none()).collect();
        match words.join(" ") {
            rest if rest == self.title || rest.is_empty() => self.title.clone(),
            rest => rest.trim_end_matches([' ', '-', '–', ',', ':']).to_owned(),
        }
    }

    /// A game that has been given an id is still the one that it was under the same title.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        let has_no_ids = self.id.is_none() || other.id.is_none();
        self.id() == other.id() || (has_no_ids && self.id_from_title() == other.id_from_title())
    }
}

/// The version that `word` is, such as `v2`, `1.0.3` or `(v1.1-beta)`. A plain number names a sequel.
fn as_version(word: &str) -> Option<&str> {
    let word = word.trim_matches(['(', ')', '[', ']']);
    let number = word.strip_prefix(['v', 'V']).unwrap_or(word);
    let starts_with_digit = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
    let has_minor = number.trim_start_matches(|sign: char| sign.is_ascii_digit()).strip_prefix('.');
    (starts_with_digit(number) && (number != word || has_minor.is_some_and(starts_with_digit))).then_some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_an_id_and_a_version() {
        for (title, id, version) in [
            ("Fox v1.0", "Fox", "1.0"),
            ("Fox - 0.3.1", "Fox", "0.3.1"),
            ("Fox 2 (V3-beta) demo", "Fox 2 demo", "3-beta"),
            ("Fox 2: ", "Fox 2: ", ""),
            ("VVVVVV 3. Act", "VVVVVV 3. Act", ""),
            ("v1.0", "v1.0", "1.0"),
        ] {
            let identity = Identity::of_title(title);
            assert_eq!((&*identity.id(), identity.version()), (id, version));
        }
    }
}
