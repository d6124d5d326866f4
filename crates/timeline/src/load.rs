//! Timelines: finds the files, packs and pictures that a `.keys` file names.

mod document;
mod library;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use truetick_core::formats::{nearest, write_file};
use truetick_core::{AppResult, AssetFile, AssetReader, Error, Load, Sheet, WeakAsset};

use self::document::KeysDocument;
use self::library::Library;
use crate::audio_file::Audio;
use crate::settings::Settings;
use crate::{Document, Link, Resolver, Timeline, split_pack};

const PROJECT: &str = "project";

impl Load for Timeline {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let (path, reader) = (file.path(), file.reader());
        let folder = |dir: &PathBuf| reader.find(dir).map(|found| reader.canonical(&found));
        let settings = reader.settings::<Settings>().cloned().unwrap_or_default();
        let packs = settings.packs.iter().map(|(name, dir)| Ok((name.as_str().into(), folder(dir)?)));
        let packs = packs.collect::<Result<_, Error>>()?;
        let mut shelves = settings.libraries.iter().map(folder).collect::<Result<Vec<_>, _>>()?;
        if let Some(file) = shelves.iter().find(|shelf| !reader.is_folder(shelf)) {
            return Err(Error::bad_file(file, "the library", "it is not a folder").into());
        }
        let project = reader.roots().iter().filter(|root| reader.is_folder(root));
        let project = project.map(|root| reader.canonical(root)).collect();
        let path = reader.canonical(path);
        if shelves.is_empty() {
            shelves.extend(path.parent().map(Path::to_owned));
        }
        let KeysDocument(top) = reader.load(&path)?;
        let mut files = Files { reader, packs, project, shelves, libraries: None, named: HashMap::new() };
        Ok(Self::expand(top, &mut files, file.asset_path())?)
    }

    fn weight(&self, sources: u64) -> u64 {
        sources.saturating_add(self.expansion_bytes())
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of_handle(self, |timeline| &timeline.0, Self))
    }
}

impl Timeline {
    /// Saves what [`flatten`](Self::flatten) writes. It fails if the file cannot be written, and an older one at `path`
    /// then stays whole.
    pub fn save_flattened(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_file(path.as_ref(), |out| self.flatten(out))
    }
}

/// All paths here are canonical.
struct Files<'a> {
    reader: &'a AssetReader,
    packs: Vec<(Arc<str>, PathBuf)>,
    /// The places of the asset folder.
    project: Vec<PathBuf>,
    /// The libraries' folders.
    shelves: Vec<PathBuf>,
    /// Read at the first reference by name.
    libraries: Option<Vec<Library>>,
    named: HashMap<String, PathBuf>,
}

impl Resolver for Files<'_> {
    fn find(&mut self, from: &Document, link: &Link) -> Result<PathBuf, String> {
        let file = match link {
            Link::Name(name) => return self.find_named(name),
            Link::File(file) if split_pack(file).is_some() => return self.locate(from, "", file),
            Link::File(file) => file,
        };
        let place = from.path.with_file_name("").join(file.replace('\\', "/"));
        self.first_file(vec![place]).map_err(|cause| format!("cannot find \"{file}\": {cause}"))
    }

    fn document(&mut self, path: &Path) -> Result<Arc<Document>, Error> {
        self.reader.load(path).map(|KeysDocument(document)| document)
    }

    fn pack(&self, of: &Document) -> Arc<str> {
        let declared = self.packs.iter().find(|(name, _)| Some(&**name) == of.pack.as_deref());
        let around = self.packs.iter().filter(|(_, root)| of.path.starts_with(root));
        let pack = declared.or_else(|| around.max_by_key(|(_, root)| root.as_os_str().len()));
        // The asset folder may lie inside a pack, as well as the other way round.
        let is_nearer = |root: &PathBuf| {
            self.project.iter().any(|own| own != root && own.starts_with(root) && of.path.starts_with(own))
        };
        let pack = pack.filter(|(_, root)| declared.is_some() || !is_nearer(root));
        pack.map_or_else(|| PROJECT.into(), |(name, _)| name.clone())
    }

    fn locate(&self, from: &Document, folder: &str, path: &str) -> Result<PathBuf, String> {
        let own = self.pack(from);
        let (pack, inner) = split_pack(path).unwrap_or((&own, path));
        let above = from.path.ancestors().skip(1).map(Path::to_owned);
        let mut roots: Vec<PathBuf> = match self.packs.iter().find(|(name, _)| **name == *pack) {
            Some((_, root)) => vec![root.clone()],
            // For a file that is opened on its own nothing is registered, and its roots are guessed.
            None if pack == PROJECT => {
                let project = self.project.iter().cloned();
                let (around, elsewhere): (Vec<_>, Vec<_>) = project.partition(|root| from.path.starts_with(root));
                around.into_iter().chain(above).chain(elsewhere).collect()
            }
            None => above.map(|dir| dir.join(pack)).filter(|root| self.reader.is_folder(root)).take(1).collect(),
        };
        let mut seen = HashSet::new();
        roots.retain(|root| seen.insert(root.clone()));
        if roots.is_empty() {
            let known = self.packs.iter().map(|(name, _)| &**name).chain([PROJECT]);
            return Err(Error::unknown_name("pack", pack, known).to_string());
        }
        let inner = inner.replace('\\', "/");
        let places = roots.into_iter().map(|root| root.join(folder).join(&inner));
        self.first_file(places.collect()).map_err(|cause| format!("cannot find \"{path}\": {cause}"))
    }

    fn audio(&mut self, path: &Path) -> Result<Audio, String> {
        self.reader.load_optional(path).map_err(|cause| cause.to_string())
    }

    fn sheet(&mut self, path: &Path) -> Result<Sheet, String> {
        if self.reader.settings::<Settings>().is_some_and(|settings| settings.skips_textures) {
            return Err("the timeline was loaded without its textures".into());
        }
        self.reader.load_optional(path).map_err(|cause| cause.to_string())
    }
}

impl Files<'_> {
    fn first_file(&self, places: Vec<PathBuf>) -> Result<PathBuf, String> {
        let found = places.iter().find(|place| self.reader.is_file(place));
        found.map(|place| self.reader.canonical(place)).ok_or_else(|| {
            let hint = places.iter().map(|place| self.reader.hint(place)).find(|hint| !hint.is_empty());
            format!("tried {}{}", listed(&places, ", "), hint.unwrap_or_default())
        })
    }

    fn find_named(&mut self, name: &str) -> Result<PathBuf, String> {
        let wanted = name.to_lowercase();
        if let Some(path) = self.named.get(&wanted) {
            return Ok(path.clone());
        }
        if self.libraries.is_none() {
            let libraries = self.shelves.iter().map(|shelf| self.reader.consult(shelf));
            self.libraries = Some(libraries.collect::<Result<_, _>>().map_err(|cause| cause.to_string())?);
        }
        let libraries = self.libraries.as_deref().unwrap_or_default();
        let mut found: Vec<_> = libraries.iter().flat_map(|library| library.find(&wanted, self.reader)).collect();
        found.sort();
        found.dedup();
        match &found[..] {
            [path] => Ok(self.named.entry(wanted).or_insert_with(|| path.clone()).clone()),
            [] => {
                let guess = nearest(name, libraries.iter().flat_map(Library::names));
                let guess = guess.map(|other| format!("; did you mean \"{other}\"?")).unwrap_or_default();
                Err(format!("no timeline is named \"{name}\" in the library {}{guess}", listed(&self.shelves, " or ")))
            }
            _ => Err(format!("{} files answer to the name \"{name}\": {}", found.len(), listed(&found, " and "))),
        }
    }
}

fn listed(paths: &[PathBuf], separator: &str) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(separator)
}
