//! Films of the examples and of small scenes, read back by `ffprobe` and `ffmpeg`.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;
use truetick::prelude::*;

use crate::launch;
use crate::support::{self, Scene, canvas, scene};

fn tool(program: &str, before: &str, film: &Path, after: &str) -> Vec<u8> {
    let mut command = Command::new(program);
    command.args(["-v", "error"]).args(before.split_whitespace()).arg(film).args(after.split_whitespace());
    let output = command.output().expect("ffmpeg is needed: scripts/test installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// From its tick 45 on it is white, and hums.
fn flash(config: Config) -> Headless<Scene<bool>> {
    let update = |is_lit: &mut bool, ctx: &mut Context| {
        *is_lit = ctx.tick().index() >= 45;
        if ctx.tick().index() == 45 {
            ctx.play(&Sound::from_mono(48_000, [0.5; 48_000]).unwrap());
        }
    };
    let render = |is_lit: &bool, frame: &mut Frame, _| frame.clear(if *is_lit { Color::WHITE } else { Color::BLACK });
    scene(config, false, update, render)
}

fn film(mut game: Headless<impl App>, ticks: u64) {
    game.step(ticks).unwrap();
    game.finish().unwrap();
}

#[test]
#[ignore = "needs a GPU and ffmpeg"]
fn a_film_of_the_cutscene_has_the_frames_the_size_and_the_length_that_were_asked_for() {
    let (output, folder) = launch("cutscene", "--ticks 180 --capture a.mp4 --capture-size 321x180 --capture-fps 24");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(files(folder.path()), ["a.mp4"]);
    let probed = tool("ffprobe", "-count_frames -show_streams -of json", &folder.path().join("a.mp4"), "");
    let probed: Json = serde_json::from_slice(&probed).unwrap();
    let [video, audio] = [0, 1].map(|index| &probed["streams"][index]);
    assert_eq!((&video["width"], &video["height"]), (&322.into(), &180.into()));
    assert_eq!((&video["nb_read_frames"], &video["r_frame_rate"]), (&"72".into(), &"24/1".into()));
    for stream in [video, audio] {
        assert!((stream["duration"].as_str().unwrap().parse::<f64>().unwrap() - 3.0).abs() < 0.001, "{stream}");
    }
}

#[test]
#[ignore = "needs a GPU and ffmpeg"]
fn a_flash_and_a_click_on_one_key_lie_within_a_frame_in_each_kind_of_video() {
    let folder = tempfile::tempdir().unwrap();
    let sprite =
        |time, color| json!({"time": time, "value": {"Texture": "white.png", "Color": color, "Tween": "steps(1)"}});
    let sprites = [sprite(0, "#000000"), sprite(13, "#ffffff")];
    let audio = json!({"time": 13, "value": {"AudioEvent": {"file": "click.wav"}}});
    let layers = json!([{"type": "Sprite", "keyframes": sprites}, {"type": "Audio Event", "keyframes": [audio]}]);
    let timeline = json!({"framerate": 17, "duration": 34, "layers": layers});
    fs::write(folder.path().join("top.keys"), timeline.to_string()).unwrap();
    support::solid(1280, 720, [255; 4]).save(folder.path().join("white.png")).unwrap();
    fs::create_dir(folder.path().join("audio")).unwrap();
    fs::write(folder.path().join("audio/click.wav"), support::sounds::wav(1, 1, 8000, 8, &[224; 80])).unwrap();

    // A name that a shell or ffmpeg would read as more than a name.
    for name in ["-y 100%d: $(a).mp4", "a.mkv", "a.mov", "a.webm"] {
        let mut command = Command::new(support::command());
        command.args(["render", "top.keys", "--width=64", "--fps=50", &format!("--out={name}")]).current_dir(&folder);
        assert!(command.status().unwrap().success());
        let path = folder.path().join("film");
        fs::rename(folder.path().join(name), &path).unwrap();
        let levels = tool("ffmpeg", "-i", &path, "-vf scale=1:1,fps=1000 -pix_fmt gray -f rawvideo -");
        let samples =
            tool("ffmpeg", "-i", &path, "-af aresample=async=1:min_hard_comp=0.001:first_pts=0 -ac 1 -ar 8000 -f u8 -");
        let flash = levels.iter().position(|&level| level > 128).unwrap() as f64 / 1000.0;
        let click = samples.iter().position(|&level| level > 170).unwrap() as f64 / 8000.0;
        // ffmpeg 5 puts Opus 7 ms early.
        let leeway = if name.ends_with("webm") { 0.027 } else { 0.02 };
        assert!((flash - click).abs() < leeway && (click - 13.0 / 17.0).abs() < 0.025, "{name}: {flash} and {click}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn numbered_pictures_have_a_sound_that_is_right_to_the_sample_and_replace_a_longer_film() {
    let folder = tempfile::tempdir().unwrap();
    let config = canvas(4, 4).capture(folder.path().join("run.png")).capture_fps(4.0);
    film(flash(config.clone()), 120);
    film(flash(config), 60);
    assert_eq!(
        files(folder.path()),
        ["run-00000.png", "run-00001.png", "run-00002.png", "run-00003.png", "run-sound.wav"]
    );
    let assets = Assets::new(folder.path());
    let levels = [2, 3].map(|index| assets.load::<Image>(format!("run-0000{index}.png")).unwrap().pixel(0, 0)[0]);
    assert_eq!(levels, [0, 255]);
    let heard: Vec<f32> = assets.load::<Sound>("run-sound.wav").unwrap().samples().map(|[left, _]| left).collect();
    assert!(heard == [vec![0.0; 36_000], vec![0.5; 12_000]].concat());
}

#[test]
#[ignore = "needs a GPU"]
fn after_a_seek_the_sound_goes_on_with_the_pictures() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = flash(canvas(4, 4).capture(folder.path().join("run.png")).capture_fps(4.0));
    game.step(1).unwrap();
    game.seek(30).unwrap();
    film(game, 30);
    let sound = Assets::new(folder.path()).load::<Sound>("run-sound.wav").unwrap();
    assert_eq!((sound.samples().len(), sound.samples().position(|[left, _]| left > 0.0)), (36_000, Some(24_000)));
}

#[test]
#[ignore = "needs a GPU"]
fn blur_is_made_of_real_pictures_from_inside_a_tick() {
    let folder = tempfile::tempdir().unwrap();
    let config = canvas(8, 1).capture(folder.path().join("run.png")).capture_blur(4);
    let render = |_: &(), frame: &mut Frame, alpha: Alpha| {
        frame.draw(Shape::rect(vec2(alpha.fraction() * 8.0, 0.0), Vec2::ONE).hard_edges(true));
    };
    film(scene(config, (), |_, _| {}, render), 1);
    let picture = Assets::new(folder.path()).load::<Image>("run-00000.png").unwrap();
    // Level 137 has a quarter of white's light.
    assert_eq!(Vec::from_iter((0..8).map(|x| picture.pixel(x, 0)[0])), [137, 0, 137, 0, 137, 0, 137, 0]);
}

#[test]
fn a_missing_ffmpeg_is_named_and_an_older_film_stays() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.mp4"), "older").unwrap();
    let mut command = Command::new(support::example("minimal"));
    command.args(["--headless", "--ticks", "9", "--capture", "a.mp4"]).env("PATH", "").current_dir(&folder);
    let output = command.output().unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("needs ffmpeg"));
    assert_eq!(files(folder.path()), ["a.mp4"]);
    assert_eq!(fs::read_to_string(folder.path().join("a.mp4")).unwrap(), "older");
}

#[test]
fn wrong_settings_are_refused_before_the_game_starts() {
    let wrong = [
        ("--capture a.jpg", "must end in .gif, .png"),
        ("--capture no/a.png", "no/a.png"),
        ("--capture a.png --capture-size 1920", "WIDTHxHEIGHT"),
        ("--capture a.png --capture-size 0x9", "each side"),
        ("--capture a.png --capture-fps NaN", "frames a second"),
        ("--capture a.png --capture-blur 257", "1 to 256"),
        ("--capture-fps 30", "needs --capture"),
    ];
    for (flags, cause) in wrong {
        let error = Headless::with(canvas(4, 4).with_args_from(flags.split(' ')), |_| Ok(Scene::idle())).unwrap_err();
        assert!(error.to_string().contains(cause), "{flags}: {error}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs a GPU and ffmpeg"]
fn ctrl_c_completes_a_film() {
    use test_support::desktop::{signal, wait_for};

    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(support::example("minimal"));
    command.args(["--headless", "--ticks", "999999", "--capture", "a.mkv", "--capture-size", "64x36"]);
    let mut game = command.current_dir(&folder).spawn().unwrap();
    let has_pictures = |entry: fs::DirEntry| entry.path().join("pictures.mkv").exists();
    wait_for("the first frame", || fs::read_dir(&folder).unwrap().flatten().any(has_pictures).then_some(()));
    signal(game.id(), "INT");
    game.wait().unwrap();
    assert_eq!(files(folder.path()), ["a.mkv"]);
    assert!(!tool("ffmpeg", "-i", &folder.path().join("a.mkv"), "-f rawvideo -").is_empty());
}
