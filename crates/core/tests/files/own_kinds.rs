//! `Load` and `Bytes`.

use truetick::Bytes;

use crate::*;
use test_support::desktop::wait_for;

#[test]
fn a_level_and_the_file_that_it_names_load_from_the_disk_and_from_the_executable() {
    let embedded = Folder::new().assets().with_embedded(embed_assets!("$CARGO_MANIFEST_DIR/tests/files/assets"));
    for assets in [Assets::new("tests/files/assets"), embedded] {
        let level: Level = assets.load("levels/one.txt").unwrap();
        assert_eq!((level.rows, level.tuning.gravity), (vec!["#..#".to_owned(), "####".into()], 9.5));
        assert!(std::ptr::eq(&*level.tuning, &*assets.load::<Data<Tuning>>("tuning.toml").unwrap()));
        assert_eq!(&assets.load::<Bytes>("tuning.toml").unwrap()[..], TUNING.as_bytes());
    }
}

#[test]
fn a_byte_order_mark_line_endings_utf_16_and_backslashes_do_no_harm() {
    for bytes in encodings("..\\shared\\tuning.toml\n#.\n.#\n") {
        let folder = Folder::new();
        folder.write("shared/tuning.toml", TUNING).write("levels/one.txt", &bytes);
        assert_eq!(folder.assets().load::<Level>("levels/one.txt").unwrap().rows, ["#.", ".#"]);
        assert_eq!(folder.assets().load::<Bytes>("levels/one.txt").unwrap()[..], bytes);
    }
}

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let folder = Folder::new();
    folder.write("tuning.toml", TUNING).write("bad.toml", "name = 5");
    let cases: [(&[u8], &str); 5] = [
        (b"tuning.toml\n##\n#x\n", "one.txt: line 3: a tile is not known"),
        (b"tuning.toml\n\xe9\n", "one.txt: line 2: the encoding is not UTF-8"),
        (b"", "one.txt: its content: it has no rows"),
        (b"gone.toml\n", "one.txt: a file that it uses: cannot find gone.toml"),
        (b"bad.toml\n", "bad.toml: line 1, column 8: invalid type"),
    ];
    for (bytes, words) in cases {
        assert_refused(folder.write("one.txt", bytes).assets().load::<Level>("one.txt"), words);
    }
}

#[test]
fn a_path_in_the_wrong_case_or_with_backslashes_gets_a_hint() {
    let embedded = Folder::new().assets().with_embedded(embed_assets!("$CARGO_MANIFEST_DIR/tests/files/assets"));
    let on_disk = cfg!(target_os = "linux").then(|| Assets::new("tests/files/assets"));
    for assets in on_disk.into_iter().chain([embedded]) {
        for path in ["levels/One.txt", "Levels\\one.TXT"] {
            assert_refused(assets.load::<Bytes>(path), "did you mean levels/one.txt?");
        }
        assert_refused(assets.load::<Bytes>("levels/two.txt"), "cannot find levels/two.txt; tried:");
    }
}

/// It loads the file that it names, if any.
#[derive(Clone)]
struct Link;

impl Load for Link {
    fn load(file: &AssetFile) -> AppResult<Self> {
        Ok(if file.bytes().is_empty() { Self } else { file.load(file.text()?)? })
    }
}

#[test]
fn files_that_load_each_other_are_refused_and_a_chain_has_at_most_64() {
    let folder = Folder::new();
    assert_refused(folder.write("a", "b").write("b", "./a").assets().load::<Link>("a"), "they lead back to it");
    (0..64).for_each(|index| _ = folder.write(&index.to_string(), (index + 1).to_string()));
    folder.write("64", "").assets().load::<Link>("1").unwrap();
    assert_refused(folder.assets().load::<Link>("0"), "65 levels of nesting; the limit is 64");
}

#[test]
fn own_files_have_the_limits_of_any_file() {
    caps::capped(|| {
        let folder = Folder::new();
        let sized = |bytes| fs::File::create(folder.path("big.json")).unwrap().set_len(bytes).unwrap();
        sized((1 << 30) + 1);
        assert_refused(folder.assets().load::<Bytes>("big.json"), "1073741825 bytes; the limit is 1073741824");
        sized((1 << 26) + 1);
        assert_refused(folder.assets().load::<Level>("big.json"), "67108865 bytes of text; the limit is");
        assert_refused(folder.assets().load::<Data<Json>>("big.json"), "67108865 bytes of text; the limit is");
    });
}

#[test]
fn a_level_is_reloaded_with_a_file_that_it_uses_and_stays_while_that_is_broken() {
    let folder = Folder::new();
    let assets = folder.write("tuning.toml", TUNING).write("one.txt", "tuning.toml\n#\n").assets().with_hot_reload();
    let gravity = || {
        assets.reload();
        assets.load::<Level>("one.txt").unwrap().tuning.gravity
    };
    let first: Level = assets.load("one.txt").unwrap();
    folder.write("tuning.toml", "gravity = ");
    wait_for("the error", || (gravity() == 9.5 && !assets.reload_errors().is_empty()).then_some(()));
    folder.write("tuning.toml", TUNING.replace("9.5", "2.0"));
    wait_for("the new level", || (gravity() == 2.0).then_some(()));
    assert_eq!((first.tuning.gravity, assets.reload_errors()), (9.5, vec![]));
}
