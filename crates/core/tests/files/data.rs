//! `Data`: JSON, TOML and RON.

use crate::*;
use test_support::fuzzing::fuzz;

const JSON: &str = r##"{
  "name": "Fox",
  "gravity": 9.5,
  "spawn": [3, 4],
  "cooldown": 0.25,
  "tint": "#ff8000"
}
"##;
const RON: &str = r##"Tuning(
  name: "Fox", // a comment
  gravity: 9.5,
  spawn: (3, 4),
  cooldown: 0.25,
  tint: "#ff8000",
)
"##;
const FILES: [(&str, &str); 3] = [("tuning.json", JSON), ("tuning.toml", TUNING), ("tuning.ron", RON)];

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Data<Tuning>, Error> {
    Folder::new().write(name, bytes).assets().load(name)
}

#[test]
fn each_format_in_each_encoding_gives_the_same_value() {
    let (cooldown, tint) = (Time::from_millis(250), Color::rgb(255, 128, 0));
    let expected = Tuning { name: "Füchsin 🦊".into(), gravity: 9.5, spawn: vec2(3.0, 4.0), cooldown, tint };
    for (name, text) in FILES.into_iter().chain([("TUNING.TOML", TUNING), ("world.ldtk", JSON)]) {
        for bytes in encodings(&text.replace("Fox", &expected.name)) {
            assert_eq!(*load(name, bytes).unwrap(), expected, "{name}");
        }
    }
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause_in_each_format_and_encoding() {
    for ((name, text), line) in FILES.into_iter().zip([3, 2, 3]) {
        for bytes in encodings(&text.replace("9.5", "\"heavy\"")) {
            assert_refused(load(name, bytes), &format!("{name}: line {line}, column "));
        }
        assert_refused(load(name, text.replace("gravity", "gravty")), "`gravity`");
        assert_refused(load(name, text.replace("#ff8000", "orange")), "#rrggbb");
        assert_refused(load(name, text.replace("0.25", "true")), "a number of seconds");
        assert_refused(load(name, ""), &format!("{name}: line 1"));
    }
    assert_refused(load("tuning.json", "{\n// heavy\n}"), "line 2, column 1: JSON does not allow comments");
    assert_refused(load("tuning.cfg", TUNING), "tuning.cfg: its name: it must end in .json, .toml or .ron");
}

#[test]
fn each_format_refuses_a_long_list_and_a_number_that_its_type_cannot_hold() {
    for (name, text) in FILES {
        let three = text.replace("3.0, 4.0", "3, 4").replace("3, 4", "32,5, 64");
        assert_refused(load(name, three), "the list has too many items; expected 2");
        assert_refused(load(name, text.replace("9.5", "1e50")), "out of range");
        let nan = if name.ends_with("toml") { "nan" } else { "NaN" };
        assert_refused(load(name, text.replace("0.25", nan)), "NaN");
    }
    assert_eq!(load("tuning.toml", TUNING.replace("9.5", "inf")).unwrap().gravity, f32::INFINITY);
    assert_eq!(load("tuning.ron", RON.replace("9.5", "9")).unwrap().gravity, 9.0);
    assert_refused(load("tuning.json", JSON.replace("00\"", "00\",")), "JSON does not allow a trailing comma");
}

#[test]
fn a_control_character_in_a_name_is_shown_as_text() {
    let folder = Folder::new();
    folder.write("a.json", JSON.replace("#ff8000", "\\u001b[2J\\nerror: forged"));
    let assets = folder.assets();
    let errors =
        [assets.load::<Data<Tuning>>("a.json").unwrap_err(), assets.load::<Image>("\u{1b}[2J\n.png").unwrap_err()];
    for message in errors.map(|error| error.to_string()) {
        assert!(message.contains("\\n") && !message.replace("\n  ", "").contains(char::is_control), "{message}");
    }
}

#[test]
fn a_file_or_a_picture_that_memory_cannot_hold_is_refused() {
    caps::capped_at(512, || {
        let folder = Folder::new();
        fs::File::create(folder.path("huge.json")).unwrap().set_len(900_000_000).unwrap();
        assert_refused(folder.assets().load::<Data<Json>>("huge.json"), "900000000 bytes of text; the limit is");
        assert_refused(folder.assets().load::<Sheet>("huge.json"), "900000000 bytes of text; the limit is");
        assert_refused(folder.assets().load::<Level>("huge.json"), "900000000 bytes of memory");

        Image::from_rgba(1, 1, vec![0; 4]).unwrap().save(folder.path("dot.png")).unwrap();
        let mut png = fs::read(folder.path("dot.png")).unwrap();
        png[16..24].copy_from_slice(&[0, 0, 64, 0, 0, 0, 64, 0]);
        let crc = crc32fast::hash(&png[12..29]);
        png[29..33].copy_from_slice(&crc.to_be_bytes());
        folder.write("claim.png", png);
        folder.write("claim.qoi", b"qoif\0\0\x40\0\0\0\x40\0\x04\0\0\0\0\0\0\0\0\x01");
        assert_refused(folder.assets().load::<Image>("claim.png"), "cannot hold 16384×16384 pixels");
        assert_refused(folder.assets().load::<Sheet>("claim.png"), "cannot hold 16384×16384 pixels");
        assert_refused(folder.assets().load::<Image>("claim.qoi"), "bytes of memory");
    });
}

#[test]
fn deep_nesting_is_an_error_and_no_overflow() {
    let brackets = "[".repeat(100_000);
    let tables = format!("{}a = 1", "a.".repeat(100_000));
    for (name, text) in
        [("a.json", &brackets), ("a.ron", &brackets), ("a.toml", &format!("a = {brackets}")), ("b.toml", &tables)]
    {
        assert_refused(Folder::new().write(name, text).assets().load::<Data<Json>>(name), &format!("{name}: line 1"));
    }
    assert_refused(Folder::new().write("a.ron", brackets).assets().load::<Data<Json>>("a.ron"), "levels of nesting");
}

/// `bytes` after a few slips of an editor or a disk.
pub fn damaged(dice: &mut Rng, mut bytes: Vec<u8>) -> Vec<u8> {
    const WORDS: [&str; 14] = [" ", "\n", "\"", "[", "]", "{", "(", ",", "1e999", "-", "nan", "\\u", "é", "//"];
    for _ in 0..dice.range(1..4) {
        let at = dice.range(0..bytes.len());
        match dice.range(0..8) {
            0 => bytes[at] = dice.u32() as u8,
            1 | 2 if bytes.len() > 1 => _ = bytes.remove(at),
            3 => bytes.truncate(at + 1),
            _ => _ = bytes.splice(at..at, dice.choose(&WORDS).unwrap().bytes()),
        }
    }
    bytes
}

#[test]
fn a_damaged_data_file_loads_or_is_refused() {
    let folder = Folder::new();
    fuzz(3000, 256, |seed| {
        let mut dice = Rng::new(seed);
        let (name, text) = *dice.choose(&FILES).unwrap();
        let bytes = if dice.chance(0.2) { dice.choose(&encodings(text)).unwrap().clone() } else { text.into() };
        let assets = folder.write(name, damaged(&mut dice, bytes)).assets();
        let _ = assets.load::<Data<Json>>(name);
        let loaded = assets.load::<Data<Tuning>>(name).map(drop).map_err(|error| error.to_string());
        loaded.inspect_err(|message| assert!(message.contains(&format!("{name}: line ")), "{message}"))
    });
}
