//! The files of a game's site.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use crate::failure::Failure;
use crate::files::Files;

const INDEX: &str = "index.html";
const MANIFEST: &str = "game.json";
const PLAIN_HEAD: &str = r#"<link rel="icon" href="data:,">"#;

pub struct Site<'a> {
    /// It stands until the game sets its own.
    pub title: &'a str,
    pub program: Files,
    /// They are served as one file, since hosts limit the number.
    pub assets: Files,
    /// PNGs, each with the length of its side. With these the site installs, and starts offline.
    pub icons: Vec<(u32, Vec<u8>)>,
}

/// What `loader.js` reads first.
#[derive(Serialize)]
struct Manifest {
    /// It goes into each address, so that no cache mixes two builds.
    version: u32,
    wasm_bytes: usize,
    /// In the order of `assets.bin`.
    assets: Vec<Asset>,
    is_installable: bool,
}

#[derive(Serialize)]
struct Asset {
    path: String,
    bytes: usize,
}

impl Site<'_> {
    /// Fails if writing to `folder` would replace another site.
    pub fn check_place(folder: &Path) -> Result<(), Failure> {
        if folder.join(INDEX).exists() && !folder.join(MANIFEST).exists() {
            return Err(Failure::Call(format!("{} holds another site's {INDEX}", folder.display())));
        }
        Ok(())
    }

    pub fn into_files(self) -> Result<Files, Failure> {
        let (mut files, is_installable) = (self.program, !self.icons.is_empty());
        let head = if is_installable { add_app(&mut files, self.title, self.icons) } else { PLAIN_HEAD.into() };
        files.add(INDEX, include_str!("index.html").replace("{head}", &head).replace("{title}", &escaped(self.title)));
        files.add("loader.js", include_str!("loader.js"));

        let (mut packed, mut assets) = (Vec::new(), Vec::new());
        for (path, content) in &self.assets.0 {
            let bytes = content.read()?;
            assets.push(Asset { path: format!("/{path}"), bytes: bytes.len() });
            packed.extend_from_slice(&bytes);
        }
        files.add("assets.bin", packed);

        let mut sum = crc32fast::Hasher::new();
        sum.update(json!(assets).to_string().as_bytes());
        for content in files.0.values() {
            sum.update(&content.read()?);
        }
        let wasm_bytes = files.0.get("game_bg.wasm").map_or(Ok(0), |wasm| wasm.read().map(|bytes| bytes.len()))?;
        let manifest = Manifest { version: sum.finalize(), wasm_bytes, assets, is_installable };
        files.add(MANIFEST, json!(manifest).to_string());
        if is_installable {
            let build = json!({ "version": manifest.version, "files": Vec::from_iter(files.0.keys()) });
            files.add("offline.js", format!("const BUILD = {build};\n\n{}", include_str!("offline.js")));
        }
        Ok(files)
    }
}

/// Adds what a phone needs to install the site, and gives the lines of the page that name it.
fn add_app(files: &mut Files, title: &str, icons: Vec<(u32, Vec<u8>)>) -> String {
    let name = |side: u32| format!("icon-{side}.png");
    let listed = icons
        .iter()
        .map(|&(side, _)| json!({ "src": name(side), "sizes": format!("{side}x{side}"), "type": "image/png" }));
    let app = json!({
        "name": title,
        "start_url": INDEX,
        "display": "fullscreen",
        "background_color": "#14121f",
        "icons": Vec::from_iter(listed),
    });
    files.add("app.webmanifest", app.to_string());
    let first = name(icons[0].0);
    icons.into_iter().for_each(|(side, png)| files.add(&name(side), png));
    let links = [("manifest", "app.webmanifest"), ("icon", &first), ("apple-touch-icon", &first)];
    links.map(|(relation, file)| format!(r#"<link rel="{relation}" href="{file}">"#)).join("\n")
}

/// `text` as HTML shows it, in an element or in an attribute.
fn escaped(text: &str) -> String {
    let escape = |sign: char| if "&<>\"'".contains(sign) { format!("&#{};", u32::from(sign)) } else { sign.into() };
    text.chars().map(escape).collect()
}
