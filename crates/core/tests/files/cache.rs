//! What the cache keeps, and what it lets go.

use std::sync::Arc;

use truetick::Bytes;

use crate::*;
use test_support::caps::capped;
use test_support::desktop::wait_for;
use test_support::solid;

const MIB: u64 = 1 << 20;

/// Loads and drops more than the cache keeps.
fn flush(folder: &Folder, assets: &Assets) {
    for index in 0..20 {
        let name = format!("filler-{index}");
        fs::File::create(folder.path(&name)).unwrap().set_len(8 * MIB).unwrap();
        assets.load::<Bytes>(&name).unwrap();
    }
}

fn write_hero(folder: &Folder, color: [u8; 4]) {
    solid(2, 1, color).save(folder.path("hero.png")).unwrap();
    let frame = |x| serde_json::json!({"filename": format!("run_{x}"), "frame": {"x": x, "y": 0, "w": 1, "h": 1}});
    folder.write("hero.json", serde_json::json!({"frames": [frame(0), frame(1)]}).to_string());
}

/// A small file that names a large picture.
#[derive(Clone)]
struct Scene {
    backdrop: Image,
}

impl Load for Scene {
    fn load(file: &AssetFile) -> AppResult<Self> {
        Ok(Self { backdrop: file.load(file.path().with_extension("png"))? })
    }
}

#[test]
fn a_hundred_levels_are_loaded_and_dropped_in_flat_memory() {
    capped(|| {
        let folder = Folder::new();
        solid(1024, 1024, [1, 2, 3, 255]).save(folder.path("backdrop.png")).unwrap();
        for index in 0..100 {
            fs::copy(folder.path("backdrop.png"), folder.path(&format!("{index}.png"))).unwrap();
            folder.write(&format!("{index}.txt"), "");
        }
        for assets in [folder.assets(), folder.assets().with_hot_reload()] {
            let before = heap::live_bytes();
            let held = |index| {
                assert_eq!(assets.load::<Scene>(format!("{index}.txt")).unwrap().backdrop.width(), 1024);
                heap::live_bytes() - before
            };
            let held: Vec<u64> = (0..100).map(held).collect();
            let most = |levels: &[u64]| levels.iter().copied().max().unwrap();
            eprintln!("most bytes in the first and second fifty: {} and {}", most(&held[..50]), most(&held[50..]));
            // Each is 4 MiB.
            assert!(most(&held) <= 64 * MIB && most(&held[50..]) < most(&held[..50]) + MIB, "{held:?}");
        }
    });
}

/// Its clones share its bytes, which the cache cannot know.
#[derive(Clone)]
struct Blob(Arc<[u8]>);

impl Load for Blob {
    fn load(file: &AssetFile) -> AppResult<Self> {
        Ok(Self(file.bytes().into()))
    }
}

#[test]
fn of_every_kind_the_cache_keeps_at_most_64_mib_that_the_game_does_not_hold() {
    capped(|| {
        let folder = Folder::new();
        let header =
            b"RIFF\x24\0\x10\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\0\0\x10\0";
        folder.write("sound", [&header[..], &vec![0; 1 << 20]].concat());
        folder.write("text", format!("\"{}\"", "x".repeat(4 << 20)));
        solid(1024, 1024, [9; 4]).save(folder.path("picture")).unwrap();
        type Loader = fn(&Assets, &str) -> bool;
        let kinds: [(&str, Loader); 5] = [
            ("sound", |assets, name| assets.load::<Sound>(name).unwrap().samples().len() == 1 << 19),
            ("picture", |assets, name| assets.load::<Sheet>(name).unwrap().frames().len() == 1),
            ("text", |assets, name| assets.load::<Data<String>>(name).unwrap().len() == 4 << 20),
            ("text", |assets, name| assets.load::<Bytes>(name).unwrap().len() > 4 << 20),
            ("text", |assets, name| assets.load::<Blob>(name).unwrap().0.len() > 4 << 20),
        ];
        for (file, load) in kinds {
            let (assets, before) = (folder.assets(), heap::live_bytes());
            for name in (0..24).map(|index| format!("{file}-{index}.json")) {
                let _ = fs::hard_link(folder.path(file), folder.path(&name));
                assert!(load(&assets, &name));
            }
            // Each is 4 MiB, so 15 fit.
            let held = heap::live_bytes() - before;
            assert!((60 * MIB..=64 * MIB).contains(&held), "{file}: {held}");
        }
    });
}

/// It holds the files that its lines name.
#[derive(Clone)]
struct Web(#[allow(dead_code)] Arc<[Web]>);

impl Load for Web {
    fn load(file: &AssetFile) -> AppResult<Self> {
        Ok(Self(file.text()?.lines().map(|name| file.load(name)).collect::<Result<_, _>>()?))
    }
}

#[test]
fn a_file_that_is_reached_in_many_ways_is_weighed_once() {
    capped(|| {
        // There are 2⁴⁰ ways from the top to the bottom.
        let folder = Folder::new();
        for depth in 0..=40 {
            let next = if depth < 40 { format!("a{0}\nb{0}", depth + 1) } else { String::new() };
            folder.write(&format!("a{depth}"), &next).write(&format!("b{depth}"), &next);
        }
        let assets = folder.assets();
        assets.load::<Web>("a0").unwrap();
        drop(folder);
        assets.load::<Web>("a0").unwrap();
    });
}

#[test]
fn a_cached_load_needs_no_file_and_allocates_nothing() {
    for is_watched in [false, true] {
        let folder = Folder::new();
        write_hero(&folder, [7; 4]);
        let assets = if is_watched { folder.assets().with_hot_reload() } else { folder.assets() };
        folder.write("tuning.toml", TUNING);
        let load = || (assets.load::<Sheet>("hero.json").unwrap(), assets.load::<Data<Tuning>>("tuning.toml").unwrap());
        drop(load());
        drop(folder);
        let before = heap::allocations();
        let (sheet, tuning) = load();
        assert_eq!((heap::allocations() - before, sheet.frames().len(), tuning.gravity), (0, 2, 9.5));
    }
}

#[test]
fn what_the_game_holds_is_found_after_the_cache_has_let_go_and_the_rest_is_read_again() {
    let folder = Folder::new();
    write_hero(&folder, [7; 4]);
    let assets = folder.write("held", "kept").write("dropped", "old").assets();
    let image: Image = assets.load("hero.png").unwrap();
    let handle: Handle<Bytes> = assets.load("held").unwrap();
    assets.load::<Bytes>("dropped").unwrap();
    flush(&folder, &assets);
    ["hero.png", "held"].into_iter().for_each(|name| fs::remove_file(folder.path(name)).unwrap());
    assert_eq!(assets.load::<Image>("hero.png").unwrap().rgba().as_ptr(), image.rgba().as_ptr());
    assert!(assets.load::<Handle<Bytes>>("held").unwrap().is_same(&handle));
    folder.write("dropped", "new");
    assert_eq!(&assets.load::<Bytes>("dropped").unwrap()[..], b"new");
}

#[test]
fn a_sheet_that_was_freed_gives_equal_clips_so_a_playback_goes_on() {
    let (folder, assets) = (Folder::new(), Assets::new("assets"));
    let run = || assets.load::<Sheet>("hero.aseprite").unwrap().clip("run").unwrap();
    let mut playback = Playback::new(run());
    playback.advance(Tick::new(0, 100));
    for name in (0..20).map(|index| folder.path(&index.to_string())) {
        fs::File::create(&name).unwrap().set_len(8 * MIB).unwrap();
        assets.load::<Bytes>(name).unwrap();
    }
    let pixels = |clip: &Clip| clip.frames()[0].image().rgba().as_ptr();
    assert_ne!(pixels(&run()), pixels(playback.animation()), "it was decoded again");
    playback.play(&run());
    assert_eq!(playback.time(), Time::from_millis(10));
}

#[test]
fn a_clip_follows_a_reload_after_its_sheet_was_freed() {
    let folder = Folder::new();
    write_hero(&folder, [7; 4]);
    let assets = folder.assets().with_hot_reload();
    let run = || assets.load::<Sheet>("hero.json").unwrap().clip("run").unwrap();
    let first = run();
    flush(&folder, &assets);
    let second = run();
    flush(&folder, &assets);
    write_hero(&folder, [9; 4]);
    let is_new = |clip: &Clip| clip.newer().is_some_and(|newer| newer.frames()[0].pixel(0, 0) == [9; 4]);
    wait_for("the reload", || (assets.reload() > 0 && is_new(&first)).then_some(()));
    assert!(is_new(&second));
}

#[test]
fn a_picture_inside_a_games_own_kind_follows_a_reload_by_itself() {
    let folder = Folder::new();
    write_hero(&folder, [7; 4]);
    let assets = folder.write("hero.txt", "").assets().with_hot_reload();
    let clip = Clip::new(&[assets.load::<Scene>("hero.txt").unwrap().backdrop.into()], Time::ZERO).unwrap();
    write_hero(&folder, [9; 4]);
    wait_for("the reload", || (assets.reload() > 0).then_some(()));
    assert_eq!(clip.newer().unwrap().frames()[0].pixel(0, 0), [9; 4]);
}
