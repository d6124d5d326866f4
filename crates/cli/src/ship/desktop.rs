//! How a game is laid out on each desktop. Each function takes the program's bytes, and the `data` that goes beside it.

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{VersionInfo, VersionStringTable};

use super::listing::Listing;
use crate::failure::Failure;
use crate::files::{Content, Files};

pub fn for_linux(listing: &Listing, program: Vec<u8>, mut data: Files) -> Files {
    data.0.insert(listing.name.clone(), Content::Program(program));
    data.add("icon.png", listing.icon.png(256));
    data.inside(&format!("{}-{}", listing.name, listing.version))
}

/// The minor number of the newest version of glibc that `program` names.
pub fn glibc_needed_by(program: &[u8]) -> Option<u32> {
    let names = program.split(|&byte| byte == 0).filter_map(|name| name.strip_prefix(b"GLIBC_2."));
    names.filter_map(|rest| str::from_utf8(rest).ok()?.split('.').next()?.parse().ok()).max()
}

pub fn for_windows(listing: &Listing, program: Vec<u8>, mut data: Files) -> Result<Files, Failure> {
    let name = format!("{}.exe", listing.name);
    let program =
        dressed(listing, program).map_err(|cause| Failure::File(format!("cannot give {name} its icon: {cause}")))?;
    data.0.insert(name, Content::Program(program));
    Ok(data.inside(&format!("{}-{}", listing.name, listing.version)))
}

/// `program` with its icon and its title, and with no console.
fn dressed(listing: &Listing, program: Vec<u8>) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut image = editpe::Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(listing.icon.ico())?;
    if resources.get_version_info()?.is_none() {
        resources.set_version_info(&version_info(listing))?;
    }
    image.set_resource_directory(resources)?;
    image.set_subsystem(IMAGE_SUBSYSTEM_WINDOWS_GUI);
    Ok(image.data().to_vec())
}

fn version_info(listing: &Listing) -> VersionInfo {
    let [major, minor, patch] = listing.numbers().map(|number| number.min(0xffff));
    let version = VersionU32 { major: major << 16 | minor, minor: patch << 16 };
    let texts = [
        ("ProductName", &listing.title),
        ("FileDescription", &listing.title),
        ("ProductVersion", &listing.version),
        ("FileVersion", &listing.version),
    ];
    // Both numbers say US English, in Unicode.
    VersionInfo {
        info: FixedFileInfo { file_version: version, product_version: version, ..FixedFileInfo::default() },
        strings: vec![VersionStringTable {
            key: "040904B0".into(),
            strings: texts.into_iter().map(|(key, text)| (key.into(), text.clone())).collect(),
        }],
        vars: vec![VersionU16 { major: 0x0409, minor: 0x04b0 }],
    }
}

pub fn for_macos(listing: &Listing, program: Vec<u8>, mut data: Files) -> Files {
    data.add("icon.icns", listing.icon.icns());
    let mut contents = data.inside("Resources");
    contents.0.insert(format!("MacOS/{}", listing.name), Content::Program(program));
    contents.add("Info.plist", info(listing));
    let name = listing.title.replace(['/', '\\', ':'], " ");
    let name =
        Some(name.trim_matches([' ', '.'])).filter(|name| (1..=200).contains(&name.len())).unwrap_or(&listing.name);
    contents.inside(&format!("{name}.app/Contents"))
}

fn info(listing: &Listing) -> Vec<u8> {
    let version = listing.numbers().map(|number| number.to_string()).join(".");
    let mut info = plist::Dictionary::from_iter([
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleExecutable", &listing.name),
        ("CFBundleIdentifier", &listing.bundle_id),
        ("CFBundleName", &listing.title),
        ("CFBundleDisplayName", &listing.title),
        ("CFBundleVersion", &version),
        ("CFBundleShortVersionString", &version),
        ("CFBundleIconFile", "icon.icns"),
        ("LSApplicationCategoryType", "public.app-category.games"),
    ]);
    info.insert("NSHighResolutionCapable".into(), true.into());
    let mut bytes = Vec::new();
    plist::Value::from(info).to_writer_xml(&mut bytes).expect("it is written to memory");
    bytes
}
