//! Which files of a library use which, by their `use` declarations.

use std::collections::{BTreeMap, BTreeSet};

use crate::sources::{CRATES, Source, sources};

const LOADER: [&str; 6] =
    ["assets/cache", "assets/facade", "assets/load", "assets/loader", "assets/reader", "assets/reload"];

/// As in `draw::frame`.
type Name = Vec<String>;

struct Import {
    path: Name,
    is_exported: bool,
}

struct Library(BTreeMap<Name, Vec<Import>>);

impl Library {
    fn read(folder: &str) -> Self {
        let mut files = BTreeMap::new();
        for Source { path, text, .. } in sources(folder) {
            if path.extension().is_some_and(|ending| ending == "rs") {
                let name = path.with_extension("").iter().map(|part| part.to_str().unwrap().to_owned()).collect();
                files.insert(name, imports(&text));
            }
        }
        Self(files)
    }

    /// The file that defines what `path` names in the file `from`, unless another crate does.
    fn home(&self, from: &Name, path: &[String]) -> Option<Name> {
        let mut module = from.clone();
        for (index, part) in path.iter().enumerate() {
            let child = [module.clone(), vec![part.clone()]].concat();
            match part.as_str() {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if index == 0 => return None,
                _ => {
                    let passed_on = self.0.get(&module)?.iter().find(|import| import.path.last() == Some(part));
                    return passed_on.map_or(Some(module.clone()), |import| self.home(&module, &import.path));
                }
            }
        }
        Some(module)
    }

    /// A file and those in its own folder are one whole, so they do not count for each other.
    fn used_by(&self, file: &Name) -> Vec<Name> {
        let imports = self.0[file].iter().filter(|import| !import.is_exported);
        let homes = imports.filter_map(|import| self.home(file, &import.path));
        homes.filter(|home| !home.starts_with(file) && !file.starts_with(home)).collect()
    }

    fn leads_back_to_itself(&self, file: &Name) -> bool {
        let (mut waiting, mut reached) = (self.used_by(file), BTreeSet::new());
        while let Some(next) = waiting.pop() {
            if reached.insert(next.clone()) {
                waiting.extend(self.used_by(&next));
            }
        }
        reached.contains(file)
    }
}

fn imports(source: &str) -> Vec<Import> {
    let mut found = Vec::new();
    let mut lines = source.lines();
    while let Some(line) = lines.next() {
        let Some((before, rest)) = line.split_once("use ") else { continue };
        let is_exported = before == "pub " || before.starts_with("pub(") && before.ends_with(") ");
        if !before.is_empty() && !is_exported {
            continue;
        }
        let mut declaration = rest.to_owned();
        while !declaration.ends_with(';') {
            declaration += lines.next().unwrap();
        }
        // rustfmt's style has one pair of braces at most.
        let (start, list) = declaration.split_once('{').unwrap_or(("", &declaration));
        for item in list.split([',', '}', ';']).filter_map(|item| item.split_whitespace().next()) {
            found.push(Import { path: format!("{start}{item}").split("::").map(String::from).collect(), is_exported });
        }
    }
    found
}

#[test]
fn no_files_use_each_other_in_a_circle_but_those_of_the_loader() {
    let mut in_circles = Vec::new();
    for library in CRATES.map(Library::read) {
        in_circles
            .extend(library.0.keys().filter(|file| library.leads_back_to_itself(file)).map(|file| file.join("/")));
    }
    // This is recursion: an asset loads its parts through the loader that has called it.
    in_circles.retain(|file| !LOADER.contains(&file.as_str()));
    assert_eq!(in_circles, [""; 0]);
}
