//! `truetick ship`, on a package that builds in a second. `scripts/check-release` ships a whole game, and for Windows too.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

const TITLE: &str = r#"Fox & <b>"Hound"</b>"#;

struct Package(tempfile::TempDir);

impl Package {
    /// It prints an asset, and the path of a source that it links.
    fn new(listing: &str) -> Self {
        let package = Self(tempfile::tempdir().unwrap());
        let library = |name: &str, more: &str| {
            package.write(
                &format!("{name}/Cargo.toml"),
                &format!("[package]\nname = '{name}'\nversion = '2.0.0'\n{more}"),
            );
            package.write(&format!("{name}/src/lib.rs"), "pub const FILE: &str = file!();");
        };
        library("worded", "license = 'MIT'");
        library("named", "license = 'Zlib'");
        library("tested", "license = 'ISC'");
        package.write("worded/LICENSE-MIT", "Its own words.\r\n");
        package.write("worded/fonts/Face.txt", "The font's terms.");
        let dependencies = "[dependencies]\nworded.path = '../worded'\nnamed.path = '../named'\n[dev-dependencies]\ntested.path = '../tested'";
        let head = "[package]\nname = 'fox'\nversion = '1.2.3-beta'\nedition = '2024'";
        package.write("fox/Cargo.toml", &format!("{head}\n[package.metadata.truetick]\n{listing}\n{dependencies}"));
        let asset =
            r#"std::fs::read_to_string(std::env::current_exe().unwrap().with_file_name("assets/é/a.txt")).unwrap()"#;
        package.write("fox/src/main.rs", &format!(r#"fn main() {{ print!("{{}} {{}}", {asset}, worded::FILE); }}"#));
        ["é/a.txt", ".env", "a.png~"]
            .into_iter()
            .for_each(|name| package.write(&format!("fox/assets/{name}"), "Hello"));
        package
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_truetick"));
        command.arg("ship").args(args).current_dir(self.path("fox")).env_remove("CARGO_TARGET_DIR");
        command
    }

    fn refusal(&self, args: &[&str]) -> String {
        let output = self.command(args).output().unwrap();
        assert!(!output.status.success() && !self.path("fox/target").exists(), "nothing is built");
        String::from_utf8(output.stderr).unwrap()
    }
}

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_archive_for_linux_plays_elsewhere_with_its_assets_and_licences() {
    let package = Package::new("");
    for _ in 0..2 {
        assert!(succeed(&mut package.command(&["--out", "../shop"])).contains("It needs glibc 2."));
    }
    fs::remove_dir_all(package.path("fox")).unwrap();
    assert_eq!(package.path("shop").read_dir().unwrap().count(), 1);
    let listed = succeed(
        Command::new("tar")
            .args(["--quoting-style=literal", "-xvf", "shop/fox-1.2.3-beta-linux.tar.gz"])
            .current_dir(package.path("")),
    );
    let expected = ["LICENSES.txt", "assets/é/a.txt", "fox", "icon.png"].map(|name| format!("fox-1.2.3-beta/{name}"));
    assert_eq!(Vec::from_iter(listed.lines()), expected);
    assert_eq!(succeed(&mut Command::new(package.path("fox-1.2.3-beta/fox"))), "Hello worded/src/lib.rs");

    let licences = fs::read_to_string(package.path("fox-1.2.3-beta/LICENSES.txt")).unwrap();
    for words in
        ["worded 2.0.0: MIT", "Its own words.\n", "The font's terms.", "named 2.0.0\n\nzlib License", "Apache License"]
    {
        assert!(licences.contains(words), "{words}");
    }
    assert!(!licences.contains("tested"));
}

#[test]
fn what_cannot_be_shipped_is_refused_before_any_build() {
    let package = Package::new("");
    package.write("shop/fox-1.2.3-beta-linux.tar.gz", "mine");
    assert!(package.refusal(&["--out", "../shop"]).contains("was not made by this command"));
    assert_eq!(fs::read_to_string(package.path("shop/fox-1.2.3-beta-linux.tar.gz")).unwrap(), "mine");
    for (args, words) in [
        (&["--out", "assets/shop"][..], "lies among the assets"),
        (&["--assets", "../worded"], "inside the package"),
        (&["--target", "amiga"], "give linux, windows, macos, web"),
        (&["--target", "linux,macos"], "Run this on a Mac"),
        (&["--target", "x86_64-pc-windows-msvc"], "Microsoft's linker"),
        (&["--target", "sparc64-unknown-linux-gnu"], "apt install gcc-sparc64-linux-gnu"),
        (&["--target", "web"], if has_wasm() { "does not depend on truetick" } else { "rustup target add" }),
    ] {
        assert!(package.refusal(args).contains(words), "{args:?}");
    }
    for (listing, words) in
        [("titel = 'Fox'", "titel"), ("title = \"a\\nb\"", "one line"), ("icon = 'gone.png'", "gone.png")]
    {
        assert!(Package::new(listing).refusal(&[]).contains(words), "{listing}");
    }
}

fn has_wasm() -> bool {
    let folder =
        succeed(Command::new("rustc").args(["--print", "target-libdir", "--target", "wasm32-unknown-unknown"]));
    Path::new(folder.trim()).exists()
}

/// Scripts stand in for a Mac's compiler and for the build.
#[test]
fn a_bundle_for_macos_has_its_icon_and_its_title_as_text() {
    let package = Package::new(&format!("title = '{TITLE}'"));
    let real = |tool: &str| Path::new(env!("CARGO")).with_file_name(tool).display().to_string();
    let cargo = format!(
        r#"[ $1 = build ] && echo '{{"executable": "src/main.rs"}}' || RUSTC={} {} "$@""#,
        real("rustc"),
        real("cargo")
    );
    for (name, line) in [("rustc", "[ $2 = host-tuple ] && echo aarch64-apple-darwin || echo /"), ("cargo", &cargo)] {
        package.write(&format!("tools/{name}.txt"), &format!("#!/bin/sh\n{line}\n"));
        // Copied by another process: a file that this one had open for writing could be busy when it is run.
        succeed(Command::new("cp").args([format!("{name}.txt"), name.into()]).current_dir(package.path("tools")));
        fs::set_permissions(package.path("tools").join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    succeed(package.command(&[]).env("PATH", package.path("tools")));

    let mut zip =
        zip::ZipArchive::new(File::open(package.path("fox/target/ship/fox-1.2.3-beta-macos.zip")).unwrap()).unwrap();
    let mut read = |name: &str| {
        let (mut file, mut bytes) =
            (zip.by_name(&format!(r#"Fox & <b>"Hound"< b>.app/Contents/{name}"#)).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (bytes, file.unix_mode().unwrap() & 0o777)
    };
    assert_eq!(read("MacOS/fox").1, 0o755);
    assert_eq!(read("Resources/assets/é/a.txt"), (b"Hello".into(), 0o644));
    assert_eq!(icns::IconFamily::read(&read("Resources/icon.icns").0[..]).unwrap().available_icons().len(), 6);
    let info = plist::Value::from_reader_xml(&read("Info.plist").0[..]).unwrap().into_dictionary().unwrap();
    let keys = ["CFBundleName", "CFBundleExecutable", "CFBundleVersion", "CFBundleIdentifier"];
    assert_eq!(keys.map(|key| info[key].as_string().unwrap()), [TITLE, "fox", "1.2.3", "game.fox"]);
}
