//! Every writer, on a full disk and in a read-only folder.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use test_support::caps::{small_disk, under};
use test_support::*;
use truetick::GifWriter;
use truetick::prelude::*;

use crate::files_common::assert_refused;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");

/// A file's name, and what writes more than 512 bytes to it.
type Writer = (&'static str, fn(&Path) -> Result<(), String>);

const WRITERS: [Writer; 9] = [
    ("image.png", |path| noise(0).save(path).map_err(said)),
    ("writer.gif", |path| {
        let mut gif = GifWriter::new(path).map_err(said)?;
        (0..3).try_for_each(|seed| gif.push(&noise(seed), Time::from_millis(40))).and(gif.finish()).map_err(said)
    }),
    ("screenshot.png", |path| game("--screenshot", path)),
    ("capture.gif", |path| game("--capture", path)),
    ("record.replay", |path| game("--record", path)),
    ("saved.keys", |path| {
        Assets::new(ASSETS).load::<Timeline>("cutscene/meadow/hop.keys").unwrap().save_flattened(path).map_err(said)
    }),
    ("flatten.keys", |path| command("flatten", "cutscene/meadow/hop.keys", path)),
    ("render.png", |path| command("render", "cutscene/meadow/art/sprout.png", path)),
    ("render.gif", |path| command("render", "cutscene/meadow/art/sprout.json", path)),
];

/// What each file holds beforehand. A recording replaces only a file that starts as one does.
const OLD: &[u8] = b"\x89TRUETICK\n";

fn said(error: Error) -> String {
    assert!(matches!(error, Error::Io { .. }), "{error}");
    error.to_string()
}

fn noise(seed: u64) -> Image {
    let mut rng = Rng::new(seed);
    Image::from_rgba(128, 128, (0..128 * 128 * 4).map(|_| rng.u32() as u8).collect()).unwrap()
}

/// Its title is so long that a recording fails at its start. One that fails later has replaced the old file by then.
fn game(flag: &str, path: &Path) -> Result<(), String> {
    let config = Config::new("A long title ".repeat(50)).size(512, 512).backend(Backend::Null);
    let config = config.with_args_from(["--headless", "--ticks", "100", flag, path.to_str().unwrap()]);
    run_with(config, |_| Ok(Scene::idle())).map_err(said)
}

fn command(verb: &str, input: &str, path: &Path) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_truetick"));
    let output = command.arg(verb).arg(Path::new(ASSETS).join(input)).arg("--out").arg(path).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {message}", output.status);
    if output.status.success() { Ok(()) } else { Err(message) }
}

/// Runs each writer over an old file, in a folder of that `mode`.
fn assert_all_fail(mode: u32, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let set_mode = |mode| fs::set_permissions(folder.path(), PermissionsExt::from_mode(mode)).unwrap();
    WRITERS.iter().for_each(|(name, _)| fs::write(folder.path().join(name), OLD).unwrap());
    set_mode(mode);
    for (name, write) in WRITERS {
        let message = write(&folder.path().join(name)).expect_err(name);
        assert!(message.contains(name) && message.contains(cause), "{message}");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), OLD, "{name}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), WRITERS.len(), "{name} left a draft");
    }
    set_mode(0o755);
}

#[test]
fn with_room_every_writer_replaces_the_old_file() {
    under("", || {
        let folder = tempfile::tempdir().unwrap();
        for (name, write) in WRITERS {
            let path = folder.path().join(name);
            fs::write(&path, OLD).unwrap();
            write(&path).unwrap();
            assert!(fs::metadata(path).unwrap().len() > 512, "{name}");
        }
    });
}

#[test]
fn on_a_full_disk_every_writer_says_so_and_leaves_the_old_file_whole() {
    under(&small_disk(1), || assert_all_fail(0o755, "File too large"));
}

#[test]
fn in_a_read_only_folder_every_writer_says_so_and_leaves_the_old_file_whole() {
    // Root may write anywhere, unless it gives up that right.
    let humble =
        r#"[ "$(id -u)" != 0 ] || exec setpriv --inh-caps=-dac_override --bounding-set=-dac_override "$0" "$@""#;
    under(humble, || assert_all_fail(0o555, "Permission denied"));
}

#[test]
fn a_gif_that_lost_a_part_does_not_replace_the_old_one_when_there_is_room_again() {
    under(&small_disk(1), || {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.gif");
        fs::write(&path, "old").unwrap();
        let mut gif = GifWriter::new(&path).unwrap();
        let pushed = (0..9).try_for_each(|seed| gif.push(&noise(seed), Time::from_millis(40)));
        assert_refused(pushed, "File too large");
        let ours = format!("--pid={}", std::process::id());
        assert!(Command::new("prlimit").args([&ours, "--fsize=10000000:"]).status().unwrap().success());
        assert_refused(gif.finish(), "an earlier write failed");
        assert_eq!(fs::read(path).unwrap(), b"old");
    });
}
