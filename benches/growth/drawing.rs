//! Sprites, batches, shapes, text, groups and targets.

use std::f32::consts::TAU;

use test_support::swarm;
use truetick::glam::Affine2;
use truetick::prelude::*;

use crate::{Case, Setup, Work, constant, frames, image, linear, places};

pub const CASES: &[Case] = &[
    constant("an empty frame", 1, |_| frames((), |_, _| {}, |_, _, _| {})),
    linear("sprites", 2000, |setup| each(setup, |frame, art, at| frame.draw(Sprite::new(art).at(at)))),
    linear("sprites, sorted by y", 2000, |setup| {
        each(setup, |frame, art, at| frame.draw(Sprite::new(art).at(at).z(at.y as i32)))
    }),
    linear("sprites, each in a transform", 2000, |setup| {
        each(setup, |frame, art, at| {
            frame.transform(Affine2::from_translation(at), |frame| frame.draw(Sprite::new(art)))
        })
    }),
    linear("nine-slices", 200, |setup| {
        each(setup, |frame, art, at| frame.draw(NineSlice::new(art, [4; 4]).at(at).size(Vec2::splat(50.0))))
    }),
    linear("small groups", 20, |setup| {
        each(setup, |frame, art, at| frame.group(Group::new(), |frame| frame.draw(Sprite::new(art).at(at))))
    }),
    linear("playbacks, eased with a bounce", 2000, playbacks),
    linear("a batch that moves", 10_000, |setup| batch(setup, Easing::Linear)),
    linear("a batch, eased with a bounce", 2000, |setup| batch(setup, Easing::OutBounce)),
    linear("a batch, eased with a spring", 2000, |setup| batch(setup, Easing::OutInElastic)),
    linear("a batch, 2% played a shared clip", 2000, |setup| replayed(setup, Clip::clone)),
    linear("a batch, 2% played a restyled clip", 2000, |setup| replayed(setup, |clip| clip.clone().looped())),
    linear("a batch, 2% replaced", 10_000, particles),
    constant("100 triangles of 45°, by height", 60, |setup| triangles(setup, 45.0)),
    constant("100 triangles of 10°, by height", 60, |setup| triangles(setup, 10.0)),
    constant("100 triangles of 0.5°, by height", 60, |setup| triangles(setup, 0.5)),
    linear("a polygon, filled", 1000, |setup| {
        frames(blob(setup), |_, _| {}, |points, frame, _| frame.draw(Shape::polygon(points)))
    }),
    linear("a polygon, outlined", 1000, |setup| {
        frames(blob(setup), |_, _| {}, |points, frame, _| frame.draw(Shape::polygon(points).outline(2.0)))
    }),
    constant("a moving crop, drawn small, by pixels", 512 * 512, moving_crop),
    linear("a new image, by pixels", 1 << 20, new_image),
    linear("targets drawn to", 1000, targets),
    linear("labels that stay", 1000, |setup| labels(setup, Font::default(), 0)),
    linear("labels that are new", 1000, |setup| labels(setup, Font::default(), 1)),
    linear("kerned labels that stay", 1000, |setup| labels(setup, kerned(), 0)),
    linear("kerned labels that are new", 1000, |setup| labels(setup, kerned(), 1)),
];

fn each(Setup { size, mut rng, .. }: Setup, draw: fn(&mut Frame, &Image, Vec2)) -> Work {
    let state = (places(&mut rng, size), image(16, 16), draw);
    frames(state, |_, _| {}, |(places, art, draw), frame, _| places.iter().for_each(|&at| draw(frame, art, at)))
}

fn eased(Setup { size, rng, .. }: &mut Setup, easing: Easing) -> Vec<Playback<Clip>> {
    let mut playback = swarm(0).1.with_easing(easing);
    let mut next = || {
        playback.advance(Tick::new(rng.u64() >> 1, 60).scaled(rng.range(0.0..48.0)));
        playback.clone()
    };
    (0..*size).map(|_| next()).collect()
}

fn playbacks(mut setup: Setup) -> Work {
    frames(
        eased(&mut setup, Easing::OutBounce),
        |all, ctx| all.iter_mut().for_each(|playback| playback.advance(ctx.tick())),
        |all, frame, alpha| all.iter().for_each(|playback| frame.draw(Sprite::new(playback.at(alpha)))),
    )
}

fn batch(mut setup: Setup, easing: Easing) -> Work {
    let mut batch = SpriteBatch::new();
    for playback in eased(&mut setup, easing) {
        batch.spawn_playing(&playback, |sprite| sprite, ());
    }
    let update = |batch: &mut SpriteBatch, ctx: &mut Context| {
        batch.advance(ctx.tick());
        batch.positions_mut(ctx.tick()).iter_mut().for_each(|at| *at += 1.0);
    };
    frames(batch, update, |batch, frame, _| frame.draw(batch))
}

fn replayed(setup: Setup, clip_from: fn(&Clip) -> Clip) -> Work {
    let (batch, playback) = swarm(setup.size);
    let ids: Vec<SpriteId> = batch.iter().map(|sprite| sprite.id()).collect();
    frames(
        (batch, ids, playback.animation().clone(), clip_from),
        |(batch, ids, clip, clip_from), ctx| {
            batch.advance(ctx.tick());
            (0..ids.len() / 50)
                .for_each(|_| batch.play(*ctx.rng().choose(ids).unwrap(), &Playback::new(clip_from(clip))));
        },
        |(batch, ..), frame, _| frame.draw(batch),
    )
}

fn particles(setup: Setup) -> Work {
    let update = |(batch, playback): &mut (SpriteBatch, Playback<Clip>), ctx: &mut Context| {
        let (tick, count) = (ctx.tick(), batch.len());
        batch.advance(tick);
        batch.retain(tick, |sprite| {
            *sprite.position += 1.0;
            !ctx.rng().chance(0.02)
        });
        (batch.len()..count).for_each(|_| _ = batch.spawn_playing(playback, |sprite| sprite, ()));
    };
    frames(swarm(setup.size), update, |(batch, _), frame, _| frame.draw(batch))
}

fn triangles(Setup { size, mut rng, .. }: Setup, degrees: f32) -> Work {
    let sides = [0.0, degrees].map(|turn| Vec2::from_angle((80.0 + turn).to_radians()) * size as f32);
    let all: Vec<_> = places(&mut rng, 100).into_iter().map(|at| [at, at + sides[0], at + sides[1]]).collect();
    frames(all, |_, _| {}, |all, frame, _| all.iter().for_each(|points| frame.draw(Shape::polygon(points))))
}

/// A circle with waves in its edge.
fn blob(Setup { size, mut rng, .. }: Setup) -> Vec<Vec2> {
    let waves = rng.range(5..12) as f32;
    let point = |angle: f32| vec2(640.0, 360.0) + Vec2::from_angle(angle) * (300.0 + 40.0 * (waves * angle).sin());
    (0..size).map(|index| point(index as f32 / size as f32 * TAU)).collect()
}

fn moving_crop(setup: Setup) -> Work {
    let side = setup.size.isqrt() as u32;
    frames(
        (Region::from(image(2048, 2048)), side, 0),
        |(.., x), _| *x = (*x + 1) % 400,
        |(whole, side, x), frame, _| {
            frame.draw(Sprite::new(whole.crop(*x, 0, *side, *side)).scale(Vec2::splat(0.25)));
        },
    )
}

fn new_image(setup: Setup) -> Work {
    let side = setup.size.isqrt() as u32;
    let renew = |art: &mut Image, _: &mut Context| {
        *art = Image::from_rgba(art.width(), art.height(), art.rgba().to_vec()).unwrap()
    };
    frames(image(side, side), renew, |art, frame, _| frame.draw(Sprite::new(art)))
}

fn targets(setup: Setup) -> Work {
    let all: Vec<_> = (0..setup.size).map(|_| Target::new(8, 8).unwrap()).collect();
    frames(
        all,
        |_, _| {},
        |all, frame, _| all.iter().for_each(|target| frame.draw_to(target, |frame| frame.clear(Color::WHITE))),
    )
}

fn kerned() -> Font {
    Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap()
}

/// Each number goes up by `pace` times their count in a tick.
fn labels(Setup { size, mut rng, .. }: Setup, font: Font, pace: usize) -> Work {
    frames(
        (places(&mut rng, size), font, pace * size, 0),
        |(_, _, step, first), _| *first += *step,
        |(places, font, _, first), frame, _| {
            for (number, &at) in (*first..).zip(places) {
                frame.draw(Text::new(format!("Score {number:06}")).font(font).at(at));
            }
        },
    )
}
