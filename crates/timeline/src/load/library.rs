//! A folder of timelines, indexed by the names that they answer to.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use truetick_core::{AppResult, AssetFile, AssetReader, Error, Json, Load, WeakAsset};

use super::document::{KeysDocument, KeysText};
use crate::limits::{self, Limit};

/// So much of a library's text stays in the cache. A file beyond that is read a second time if it is used.
const KEPT_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub(super) struct Library(Arc<Index>);

struct Index {
    /// By name in lower case.
    claims: BTreeMap<String, Vec<Claim>>,
    /// Of `claims`. Every timeline that uses the library asks for it.
    hash: u64,
}

impl Hash for Library {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash.hash(hasher);
    }
}

#[derive(Hash)]
struct Claim {
    /// As it was written.
    name: String,
    path: PathBuf,
    is_stem: bool,
}

impl Load for Library {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (root, reader) = (file.path(), file.reader());
        let mut claims = BTreeMap::<String, Vec<Claim>>::new();
        let mut kept = 0;
        for listed in keys_files(root, reader, &limits::LIBRARY_ENTRIES)? {
            let path = reader.canonical(&listed);
            let source = if kept < KEPT_BYTES { reader.load(&path) } else { KeysText::read(&path, reader) };
            // A file that cannot be read answers to its stem alone, and fails only those that use it.
            let text = source.as_ref().map_or("", |source| &source.0);
            kept += text.len();
            let stem = listed.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            for (name, is_stem) in skim_names(text).map(|name| (name, false)).chain([(stem, true)]) {
                claims.entry(name.to_lowercase()).or_default().push(Claim { name, path: path.clone(), is_stem });
            }
        }
        reader.forget_weights();
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&claims);
        Ok(Self(Arc::new(Index { claims, hash })))
    }

    /// It holds the names, and not the texts that it read them from.
    fn weight(&self, _: u64) -> u64 {
        let bytes = |claim: &Claim| size_of::<Claim>() + 2 * claim.name.len() + claim.path.as_os_str().len();
        self.0.claims.values().flatten().map(bytes).sum::<usize>() as u64
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of(&self.0, Self))
    }
}

impl Library {
    /// The files that answer to `wanted`, which is in lower case.
    pub(super) fn find(&self, wanted: &str, reader: &AssetReader) -> Vec<PathBuf> {
        let claims = self.0.claims.get(wanted).map_or(&[][..], Vec::as_slice);
        let (mut sound, mut broken) = (Vec::new(), Vec::new());
        for claim in claims {
            match reader.load::<KeysDocument>(&claim.path) {
                _ if claim.is_stem => sound.push(claim.path.clone()),
                Ok(KeysDocument(document)) if document.name.as_ref() == Some(&claim.name) => {
                    sound.push(claim.path.clone())
                }
                Ok(_) => {}
                Err(_) => broken.push(claim.path.clone()),
            }
        }
        // With nothing better, a broken file's own error says the most.
        if sound.is_empty() { broken } else { sound }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.claims.values().flatten().map(|claim| &*claim.name)
    }
}

/// Every name that may be the file's `animdb.name`. This is many times faster than parsing, and `find` checks it.
fn skim_names(text: &str) -> impl Iterator<Item = String> {
    text.split("\"animdb\"").skip(1).filter_map(|after| {
        let value = after.trim_start().strip_prefix(':')?;
        let animdb = serde_json::Deserializer::from_str(value).into_iter::<Json>().next()?.ok()?;
        Some(animdb.get("name")?.as_str()?.to_owned())
    })
}

fn keys_files(root: &Path, reader: &AssetReader, limit: &Limit) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut waiting, mut count) = (Vec::new(), reader.list(root)?, 0);
    // A link may lead back to a folder above.
    let mut entered = HashSet::from([root.to_owned()]);
    while let Some(path) = waiting.pop() {
        count += 1;
        if count > limit.most {
            let cause = format!("it has more than {limit}; give a narrower one");
            return Err(Error::bad_file(root, "the library", cause));
        }
        if reader.is_folder(&path) {
            if entered.insert(reader.canonical(&path)) {
                waiting.extend(reader.list(&path).unwrap_or_default());
            }
        } else if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("keys")) {
            files.push(path);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many timelines a folder has, under a limit of 64 entries.
    #[derive(Clone, Debug)]
    struct Count(usize);

    impl Load for Count {
        const READS_ITSELF: bool = true;

        fn load(folder: &AssetFile) -> AppResult<Self> {
            Ok(Self(keys_files(folder.path(), folder.reader(), &Limit::new(64, "files and folders"))?.len()))
        }
    }

    #[test]
    fn a_library_is_refused_at_the_first_entry_past_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let listed = (0..65).map(|index| {
            std::fs::write(folder.path().join(format!("{index}.keys")), "").unwrap();
            truetick_core::Assets::new(".").load::<Count>(folder.path())
        });
        let listed: Vec<_> = listed.collect();
        assert_eq!(listed[63].as_ref().unwrap().0, 64);
        assert!(listed[64].as_ref().unwrap_err().to_string().contains("more than the limit of 64"));
    }
}
