//! Easings as text.

use std::fmt;
use std::str::FromStr;

use super::Easing;
use crate::error::Error;

const CSS_KEYWORDS: [(&str, Easing); 6] = [
    ("ease", Easing::CubicBezier(0.25, 0.1, 0.25, 1.0)),
    ("easein", Easing::CubicBezier(0.42, 0.0, 1.0, 1.0)),
    ("easeout", Easing::CubicBezier(0.0, 0.0, 0.58, 1.0)),
    ("easeinout", Easing::CubicBezier(0.42, 0.0, 0.58, 1.0)),
    ("stepstart", Easing::StepsAtStart(1)),
    ("stepend", Easing::Steps(1)),
];

/// Writes `outQuad`, `steps(4)` or `cubic-bezier(0.25, 0.1, 0.25, 1)`, which `parse` reads back.
impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Steps(count) => format!("steps({count})"),
            Self::StepsAtStart(count) => format!("steps({count}, start)"),
            Self::CubicBezier(x1, y1, x2, y2) => format!("cubic-bezier({x1}, {y1}, {x2}, {y2})"),
            named => {
                let mut name = format!("{named:?}");
                name[..1].make_ascii_lowercase();
                name
            }
        })
    }
}

/// Reads `outQuad`, `quadOut`, `easeOutQuad` and `ease-out-quad`, in any case, and CSS's `steps(4)`,
/// `steps(4, start)`, `cubic-bezier(x1, y1, x2, y2)`, `ease`, `ease-in`, `ease-out`, `ease-in-out`, `step-start` and
/// `step-end`.
impl FromStr for Easing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lower = text.trim().to_ascii_lowercase();
        let (name, arguments) = lower.split_once('(').map_or((&*lower, None), |(name, rest)| (name, Some(rest)));
        let name = name.replace(['-', '_', '.', ' '], "");
        let list = arguments.and_then(|rest| rest.strip_suffix(')')).unwrap_or_default();
        let list: Vec<_> = list.splitn(5, ',').map(str::trim).collect();
        let wrong = |form| Error::invalid(format!("cannot read the easing \"{text}\"; write {form}"));
        match &*name {
            "steps" => steps(&list).ok_or_else(|| wrong("steps(n) or steps(n, start), with a whole n from 1")),
            "cubicbezier" => {
                bezier(&list).ok_or_else(|| wrong("cubic-bezier(x1, y1, x2, y2), with each x from 0 to 1"))
            }
            _ => named(&name)
                .filter(|_| arguments.is_none())
                .ok_or_else(|| Error::unknown_name("easing", text, Self::NAMED.iter().map(Self::to_string))),
        }
    }
}

fn steps(arguments: &[&str]) -> Option<Easing> {
    let count = arguments.first()?.parse().ok().filter(|&count| count > 0)?;
    match arguments[1..] {
        [] | ["end" | "jump-end"] => Some(Easing::Steps(count)),
        ["start" | "jump-start"] => Some(Easing::StepsAtStart(count)),
        _ => None,
    }
}

fn bezier(arguments: &[&str]) -> Option<Easing> {
    let numbers = <[&str; 4]>::try_from(arguments).ok()?.map(|text| text.parse().ok().filter(|n: &f32| n.is_finite()));
    let [Some(x1 @ 0.0..=1.0), Some(y1), Some(x2 @ 0.0..=1.0), Some(y2)] = numbers else { return None };
    Some(Easing::CubicBezier(x1, y1, x2, y2))
}

/// `name` is in lower case, with nothing between its words.
fn named(name: &str) -> Option<Easing> {
    // In the order of `Easing::NAMED`.
    const FAMILIES: [&str; 10] =
        ["quad", "cubic", "quart", "quint", "sine", "expo", "circ", "back", "elastic", "bounce"];
    const FORMS: [&str; 4] = ["in", "out", "inout", "outin"];
    if let Some(&(_, easing)) = CSS_KEYWORDS.iter().find(|&&(keyword, _)| keyword == name) {
        return Some(easing);
    }
    let name = name.strip_prefix("ease").unwrap_or(name);
    if name == "linear" {
        return Some(Easing::Linear);
    }
    FAMILIES.iter().zip(Easing::NAMED[1..].chunks(FORMS.len())).find_map(|(family, easings)| {
        let form = name.strip_suffix(family).or_else(|| name.strip_prefix(family))?;
        let form = form.strip_prefix("ease").unwrap_or(form);
        FORMS.iter().position(|&known| known == form).map(|index| easings[index])
    })
}

crate::text_form::serde_as_text!(Easing);
