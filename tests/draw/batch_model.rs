//! A batch against the plain way, a `Playback` and a `Smooth` for each sprite, under seeded random use.

use crate::*;

const SIDE: u32 = 48;
const FRAMES: u32 = 12;

struct Plain {
    id: SpriteId,
    cell: u32,
    playback: Playback<Clip>,
    shade: Smooth<Color>,
}

struct Model {
    sheet: Sheet,
    batch: SpriteBatch<u32>,
    plain: Vec<Plain>,
    free: Vec<u32>,
    alpha: Option<Alpha>,
}

fn random_playback(rng: &mut Rng, sheet: &Sheet) -> Playback<Clip> {
    let (count, longest) = (rng.range(1..=FRAMES as usize), *rng.choose(&[3, 40, 150, 4000]).unwrap());
    let even = rng.chance(0.5).then(|| rng.range(0..=longest));
    let frames = sheet.frames()[..count]
        .iter()
        .map(|frame| (frame.clone(), Time::from_millis(even.unwrap_or_else(|| rng.range(0..=longest)))));
    let mut playback = Playback::new(Clip::timed(frames).unwrap());
    playback.seek(playback.animation().length().scaled(rng.range(0.0..1.2)));
    if rng.chance(0.6) {
        playback.set_looping(
            *rng.choose(&[Looping::Once, Looping::Loop, Looping::PingPong, Looping::PingPongLoop]).unwrap(),
        );
        playback.set_passes(Some(rng.range(0..4)));
        playback.set_rate(*rng.choose(&[1.0, -1.0, 0.0, 0.25, 3.0, -2.5]).unwrap());
    }
    if rng.chance(0.3) {
        playback.set_easing(if rng.chance(0.1) { Easing::Steps(5) } else { *rng.choose(Easing::NAMED).unwrap() });
    }
    for index in 0..rng.range(0..4) {
        playback.advance(Tick::new(u64::MAX - index, 60));
    }
    match rng.range(0..10) {
        0 => playback.pause(),
        1 => playback.play_backward(),
        _ => {}
    }
    playback
}

fn update(model: &mut Model, ctx: &mut Context) {
    let (tick, rng) = (ctx.tick(), ctx.rng());
    let Model { sheet, batch, plain, free, .. } = model;
    let doomed: Vec<u32> = plain.iter().map(|sprite| sprite.cell).filter(|_| rng.chance(0.04)).collect();
    if rng.chance(0.5) {
        batch.retain(tick, |sprite| !doomed.contains(sprite.data));
    } else {
        plain.iter().filter(|sprite| doomed.contains(&sprite.cell)).for_each(|sprite| assert!(batch.remove(sprite.id)));
    }
    plain.retain(|sprite| !doomed.contains(&sprite.cell));
    for cell in std::mem::replace(free, doomed) {
        let at = vec2((cell % SIDE) as f32, (cell / SIDE) as f32) + 0.5;
        let id = batch.spawn_playing(&random_playback(rng, sheet), |sprite| sprite.at(at), cell);
        let playback = random_playback(rng, sheet);
        batch.play(id, &playback);
        plain.push(Plain { id, cell, playback, shade: Smooth::new(Color::WHITE) });
    }
    for _ in 0..rng.range(0..3) {
        let index = rng.range(0..plain.len());
        let (sprite, shade) = (&mut plain[index], Color::rgb(255, rng.range(0..=255), 255));
        sprite.shade.set(tick, shade);
        *batch.get_mut(tick, sprite.id).unwrap().tint = shade;
    }
    if rng.chance(0.1) {
        assert_eq!(batch.positions_mut(tick).len(), plain.len());
    }
    let steps: &[f64] = rng.choose(&[&[1.0][..], &[1.0], &[1.0], &[1.0], &[], &[0.5, 0.5], &[6.0]]).unwrap();
    steps.iter().for_each(|&scale| batch.advance(tick.scaled(scale)));
    if !steps.is_empty() {
        plain.iter_mut().for_each(|sprite| sprite.playback.advance(tick.scaled(steps.iter().sum())));
    }
    model.alpha = Some(Alpha::new(tick, 1.0));
}

fn model(seed: u64) -> Headless<support::Scene<Model>> {
    let sheet = Sheet::grid(&painted(FRAMES, 1, |x, _| [x as u8 + 1, 255, 255, 255]), FRAMES, 1).unwrap();
    let model =
        Model { sheet, batch: SpriteBatch::new(), plain: Vec::new(), free: (0..SIDE * SIDE).collect(), alpha: None };
    scene(canvas(SIDE, SIDE).seed(seed), model, update, |model, frame, _| frame.draw(&model.batch))
}

#[test]
fn logic_reads_from_a_batch_what_it_would_from_playbacks_in_spawn_order() {
    let mut game = model(1);
    for _ in 0..200 {
        game.step(1).unwrap();
        let Model { batch, plain, .. } = &game.app().state;
        assert_eq!(batch.iter().count(), plain.len());
        for (ours, plain) in batch.iter().zip(plain) {
            let playback = &plain.playback;
            assert_eq!((ours.id(), *ours.data, ours.tint), (plain.id, plain.cell, plain.shade.get()));
            assert_eq!(ours.region(), &playback.get(), "{playback:?}");
            // With nowhere to go, a batch's sprite is finished at once, and a playback at its next advance.
            let mut nudged = playback.clone();
            nudged.advance(Tick::new(0, 60).scaled(1e-6));
            assert!([playback, &nudged].iter().any(|plain| plain.is_finished() == ours.is_finished()), "{playback:?}");
            // The two ends of a loop are one place.
            let gap = (ours.time() - playback.time()).as_secs_f64().abs();
            let is_seam = gap == playback.animation().length().as_secs_f64() && playback.looping() == Looping::Loop;
            assert!(gap < 1e-6 || is_seam || playback.easing() == Easing::Steps(5), "{playback:?}");
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_batch_shows_the_frame_that_a_playback_gives_to_within_a_256th_of_a_tick() {
    let (mut game, mut rng) = (model(2), Rng::new(2));
    for _ in 0..60 {
        game.step(rng.range(1..=2)).unwrap();
        for fraction in [0.0, rng.f32(), rng.f32(), 1.0] {
            let image = game.render(fraction).unwrap();
            let Model { plain, free, alpha, .. } = &game.app().state;
            let (shown, alpha) =
                (|cell: u32| image.pixel(cell % SIDE, cell / SIDE), |at| alpha.unwrap().with_fraction(at));
            assert!(free.iter().all(|&cell| shown(cell) == BLACK));
            for Plain { cell, playback, shade, .. } in plain {
                let mut near =
                    (-64..=64).map(|step| playback.at(alpha(fraction + step as f32 / 64.0 / 256.0)).pixel(0, 0)[0]);
                assert!(near.any(|frame| frame == shown(*cell)[0]), "{:?} at {fraction}: {playback:?}", shown(*cell));
                assert!(shown(*cell)[1].abs_diff(shade.at(alpha(fraction)).g) <= 1);
            }
        }
    }
}
