//! The licences of all that a game links, as one text.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use spdx::{Expression, ParseMode};

use crate::failure::Failure;
use crate::files::Files;
use crate::package::Member;

const RULE: &str = "================================================================================";
const STANDARD_LIBRARY: &str = "Rust's standard library";
/// How the files that hold a licence begin, in lower case.
const NAMES: [&str; 6] = ["license", "licence", "unlicense", "copying", "copyright", "notice"];

/// A list of the `packages` with where their source is, and then each licence once, under those that it is for.
pub fn text(packages: &[&Member]) -> Result<String, Failure> {
    let mut list = format!(
        "This game is made with the following software.\n\n{STANDARD_LIBRARY}: MIT OR Apache-2.0, https://github.com/rust-lang/rust\n"
    );
    let mut users = BTreeMap::<String, BTreeSet<String>>::new();
    standard_texts("MIT OR Apache-2.0")
        .into_iter()
        .for_each(|text| _ = users.entry(text).or_default().insert(STANDARD_LIBRARY.into()));
    for package in packages {
        let Member { name, version, license, repository, authors, .. } = package;
        let authors = authors.iter().map(|author| format!("by {}", author.split(" <").next().unwrap_or_default()));
        let facts = Vec::from_iter(license.clone().into_iter().chain(repository.clone()).chain(authors));
        list += &format!("{name} {version}: {}\n", facts.join(", "));
        for text in texts_of(package)? {
            users.entry(text).or_default().insert(format!("{name} {version}"));
        }
    }
    let sections =
        users.into_iter().map(|(text, users)| format!("\n{RULE}\n{}\n\n{text}\n", Vec::from_iter(users).join(", ")));
    Ok(list + &String::from_iter(sections))
}

/// Its own files, with those of the fonts that it holds. If it has none at its top, it has the usual words of its licence.
fn texts_of(package: &Member) -> Result<Vec<String>, Failure> {
    let folder = package.folder();
    let mut files = Files::default();
    for entry in folder.read_dir().map_err(|cause| Failure::io(&folder, cause))?.flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if is_licence(&name) || name == "fonts" {
            files.add_folder(&name, &entry.path())?;
        }
    }
    if let Some(file) = &package.license_file {
        files.add_folder("license-file", &folder.join(file))?;
    }
    files.0.retain(|path, _| is_licence(path) || Path::new(path).extension().is_some_and(|ending| ending == "txt"));
    let mut texts = Vec::new();
    if !files.0.keys().any(|path| is_licence(path)) {
        texts.extend(standard_texts(package.license.as_deref().unwrap_or_default()));
    }
    for content in files.0.values() {
        texts.push(String::from_utf8_lossy(&content.read()?).replace("\r\n", "\n").trim().to_owned());
    }
    Ok(texts)
}

fn is_licence(name: &str) -> bool {
    NAMES.iter().any(|start| name.starts_with(start))
}

fn standard_texts(expression: &str) -> Vec<String> {
    let Ok(expression) = Expression::parse_mode(expression, ParseMode::LAX) else { return Vec::new() };
    expression.requirements().filter_map(|needed| Some(needed.req.license.id()?.text().trim().to_owned())).collect()
}
