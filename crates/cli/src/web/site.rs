//! The files of a game's site, and writing them as a folder and as a zip.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path, PathBuf};

use serde::Serialize;
use truetick::Embedded;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::failure::Failure;

const INDEX: &str = "index.html";
const MANIFEST: &str = "game.json";
/// Deeper than this, a link leads round in a circle.
const DEEPEST: usize = 32;

pub struct Site {
    /// By their paths in the site.
    files: BTreeMap<String, Vec<u8>>,
    /// By their paths in the package. They are served as one file, since hosts limit the number.
    assets: BTreeMap<String, Vec<u8>>,
    /// Where those were read, with no link in the way.
    asset_folders: Vec<PathBuf>,
}

/// What `loader.js` reads first.
#[derive(Serialize)]
struct Manifest<'a> {
    /// It goes into each address, so that no cache mixes two builds.
    version: u32,
    wasm_bytes: usize,
    /// In the order of `assets.bin`.
    assets: Vec<Asset<'a>>,
}

#[derive(Serialize)]
struct Asset<'a> {
    path: &'a str,
    bytes: usize,
}

impl Site {
    /// `name` is the title until the game sets its own.
    pub fn new(name: &str) -> Self {
        let index = include_str!("index.html").replace("{name}", &escaped(name));
        let files = [(INDEX.into(), index.into()), ("loader.js".into(), include_str!("loader.js").into())];
        Self { files: files.into(), assets: BTreeMap::new(), asset_folders: Vec::new() }
    }

    pub fn add_assets(&mut self, package: &Path, folder: &Path) -> Result<(), Failure> {
        let mut path = String::new();
        for part in folder.components() {
            match part {
                Component::Normal(name) => path += &format!("/{}", name.display()),
                Component::CurDir => {}
                _ => return Err(Failure::Call(format!("{}: give a path inside the package", folder.display()))),
            }
        }
        self.asset_folders.push(resolved(&package.join(folder)));
        gather(&package.join(folder), &path, &mut self.assets)
    }

    pub fn add_program(&mut self, folder: &Path) -> Result<(), Failure> {
        let mut files = BTreeMap::new();
        gather(folder, "", &mut files)?;
        self.files.extend(files.into_iter().map(|(path, bytes)| (path[1..].to_owned(), bytes)));
        Ok(())
    }

    /// Fails if writing to `folder` would replace another's files, or put this site into the next one.
    pub fn check_place(&self, folder: &Path) -> Result<(), Failure> {
        let refuse = |path: &Path, cause: &str| Err(Failure::Call(format!("{} {cause}", path.display())));
        let (whole, zip) = (resolved(folder), zip_of(folder));
        if self.asset_folders.iter().any(|assets| whole.starts_with(assets)) {
            return refuse(
                folder,
                "lies among the assets, so it would be packed into the next site; give another --out",
            );
        }
        if folder.join(INDEX).exists() && !folder.join(MANIFEST).exists() {
            return refuse(folder, &format!("holds another site's {INDEX}"));
        }
        if zip.exists() && !is_site(&zip) {
            return refuse(&zip, "is not the zip of a game's site, so it is not replaced; give another --out");
        }
        Ok(())
    }

    /// Returns the zip's path. Other files in `folder` stay.
    pub fn write(mut self, folder: &Path) -> Result<PathBuf, Failure> {
        self.pack_assets();
        for (path, bytes) in &self.files {
            replace(&folder.join(path), bytes)?;
        }
        let zip = zip_of(folder);
        replace(&zip, &self.zipped().map_err(|cause| Failure::io(&zip, cause))?)?;
        Ok(zip)
    }

    fn pack_assets(&mut self) {
        self.files.insert("assets.bin".into(), self.assets.values().flatten().copied().collect());
        let mut version = crc32fast::Hasher::new();
        self.files.values().for_each(|bytes| version.update(bytes));
        let manifest = Manifest {
            version: version.finalize(),
            wasm_bytes: self.files.get("game_bg.wasm").map_or(0, Vec::len),
            assets: self.assets.iter().map(|(path, bytes)| Asset { path, bytes: bytes.len() }).collect(),
        };
        self.files.insert(MANIFEST.into(), serde_json::json!(manifest).to_string().into());
    }

    fn zipped(&self) -> io::Result<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.files {
            zip.start_file(path, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn zip_of(folder: &Path) -> PathBuf {
    let named = if folder.file_name().is_some() { folder.components().collect() } else { resolved(folder) };
    named.with_added_extension("zip")
}

fn is_site(zip: &Path) -> bool {
    let archive = zip.is_file().then(|| ZipArchive::new(fs::File::open(zip).ok()?).ok()).flatten();
    archive.is_some_and(|archive| [MANIFEST, "assets.bin"].iter().all(|name| archive.index_for_name(name).is_some()))
}

/// `path` from the root, with no link and no `..`. It need not exist.
fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            name => whole.push(name),
        }
        whole = fs::canonicalize(&whole).unwrap_or(whole);
    }
    whole
}

/// `text` as HTML shows it, in an element or in an attribute.
fn escaped(text: &str) -> String {
    let escape = |sign: char| if "&<>\"'".contains(sign) { format!("&#{};", u32::from(sign)) } else { sign.into() };
    text.chars().map(escape).collect()
}

/// Reads what lies at `place` into `files`, under `path`. Hidden files and editors' backups are left out.
fn gather(place: &Path, path: &str, files: &mut BTreeMap<String, Vec<u8>>) -> Result<(), Failure> {
    let failed = |cause| Failure::io(place, cause);
    let found = fs::metadata(place).map_err(failed)?;
    if found.is_file() {
        files.insert(path.to_owned(), fs::read(place).map_err(failed)?);
    } else if path.matches('/').count() > DEEPEST {
        return Err(failed(io::Error::other(format!("folders nest more than {DEEPEST} deep"))));
    } else if found.is_dir() {
        for entry in fs::read_dir(place).map_err(failed)? {
            let name = entry.map_err(failed)?.file_name();
            if !Embedded::leaves_out(&name.to_string_lossy()) {
                gather(&place.join(&name), &format!("{path}/{}", name.display()), files)?;
            }
        }
    }
    Ok(())
}

fn replace(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let draft = path.with_added_extension("tmp");
    let written = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(&draft, bytes))
        .and_then(|()| fs::rename(&draft, path));
    written.map_err(|cause| {
        let _ = fs::remove_file(&draft);
        Failure::io(path, cause)
    })
}
