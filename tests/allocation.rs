//! Counts allocations and memory with an allocator of its own, which is why it is a test binary of its own.

mod support;

use std::alloc::{GlobalAlloc, Layout, System};
use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};

use support::{canvas, scene, solid, swarm};
use truetick::prelude::*;

thread_local! {
    static IS_WATCHING: Cell<bool> = const { Cell::new(false) };
    static TRACES: RefCell<Vec<Backtrace>> = const { RefCell::new(Vec::new()) };
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
}

struct Watcher;

// SAFETY: every request goes to `System` unchanged.
unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        if IS_WATCHING.replace(false) {
            TRACES.with_borrow_mut(|traces| traces.push(Backtrace::force_capture()));
            IS_WATCHING.set(true);
        }
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watcher = Watcher;

/// The traces of the allocations in `work` that were not made inside wgpu.
fn our_allocations(work: impl FnOnce()) -> Vec<String> {
    IS_WATCHING.set(true);
    work();
    IS_WATCHING.set(false);
    let is_in_wgpu =
        |line: &str| line.split_once(": ").is_some_and(|(_, name)| name.trim_start_matches('<').starts_with("wgpu"));
    TRACES.take().iter().map(Backtrace::to_string).filter(|trace| !trace.lines().any(is_in_wgpu)).collect()
}

#[test]
fn a_steady_tick_and_frame_allocate_nothing_in_our_code() {
    // A debug build of wgpu takes backtraces if this allows it, and taking one inside another would deadlock.
    // SAFETY: the only other test here never reads the environment.
    unsafe { std::env::set_var("RUST_LIB_BACKTRACE", "0") };
    let update = |((batch, playback), _): &mut ((SpriteBatch, Playback<Clip>), Image), ctx: &mut Context| {
        playback.advance(ctx.tick());
        batch.advance(ctx.tick());
        let mut index = 0;
        batch.retain(ctx.tick(), |sprite| {
            *sprite.rotation += 0.1;
            index += 1;
            index > 20
        });
        for _ in 0..20 {
            let id = batch.spawn(Sprite::new(playback.get()));
            batch.play(id, playback);
        }
    };
    let render = |((batch, playback), image): &((SpriteBatch, Playback<Clip>), Image), frame: &mut Frame, alpha| {
        frame.draw(Sprite::new(playback.at(alpha)).z(2));
        frame.layer(-1, Some(Camera::new(Vec2::ZERO)), |frame| frame.draw(batch));
        frame.draw(Sprite::new(image));
        frame.draw(NineSlice::new(image, [1; 4]));
        frame.draw(Text::new("Score 10").wrap(50.0));
        frame.scissor(Rect::new(Vec2::ZERO, vec2(9.0, 9.0)), |frame| {
            frame.group(Group::new().opacity(0.5), |frame| frame.draw(Sprite::new(image).scale(Vec2::splat(0.3))));
        });
        frame.draw(Shape::polygon(&[Vec2::ZERO, vec2(30.0, 2.0), vec2(30.0, 2.5)]));
        frame.draw(Shape::circle(Vec2::ZERO, 5.0));
        frame.draw(Shape::polygon(&[Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]));
    };
    let mut game = scene(canvas(64, 64).backend(Backend::Null), (swarm(1000), solid(3, 3, [255; 4])), update, render);
    let mut play = |ticks| {
        for _ in 0..ticks {
            game.tap(Key::A);
            game.step(2).unwrap();
            game.draw(0.2).unwrap();
            game.draw(0.7).unwrap();
        }
    };
    play(100);
    assert_eq!(our_allocations(|| play(10)).first(), None);

    let fox: Skeleton = Assets::new("assets").load("puppet/puppet.toml").unwrap();
    let clips = [fox.clip("walk").unwrap(), fox.clip("run").unwrap(), fox.clip("aim").unwrap().part("arm").unwrap()];
    let mixer =
        clips.into_iter().fold(Mixer::new(), |mixer, clip| mixer.with(clip.name().to_owned(), Playback::new(clip)));
    let render = |mixer: &Mixer<SkeletonClip>, frame: &mut Frame, alpha| {
        let mut pose = mixer.at(alpha).unwrap().pose();
        pose.move_bone("foot", Vec2::ZERO).unwrap();
        frame.draw(pose);
    };
    let mut game = scene(canvas(64, 64).backend(Backend::Null), mixer, |mixer, ctx| mixer.advance(ctx.tick()), render);
    let mut play = |ticks| (0..ticks).for_each(|_| _ = game.step(1).and_then(|()| game.draw(0.5)).unwrap());
    play(100);
    assert_eq!(our_allocations(|| play(10)).first(), None);

    // The count can fail: a first spawn allocates.
    assert!(!our_allocations(|| drop(swarm(1))).is_empty());
}

#[test]
fn a_million_batch_sprites_take_at_most_128_bytes_each() {
    let before = LIVE_BYTES.get();
    let (mut batch, _) = swarm(1_000_000);
    for tick in (0..3).map(|index| Tick::new(index, 60)) {
        batch.advance(tick);
        batch.positions_mut(tick)[0].x += 1.0;
    }
    let each = (LIVE_BYTES.get() - before) as f64 / 1e6;
    println!("{each:.1} bytes a sprite");
    assert!((50.0..=128.0).contains(&each), "{each}");
}
