//! Hit boxes, light, particles, scripts and menus.

use std::hint::black_box;

use truetick::prelude::*;

use crate::{Case, Setup, Work, constant, frames, linear, places};

pub const CASES: &[Case] = &[
    linear("hit boxes that move, and their pairs", 2000, |setup| {
        let (mut boxes, points) = crowd(setup);
        let mut shift = Vec2::ONE;
        Box::new(move || {
            shift = -shift;
            for (key, &point) in points.iter().enumerate() {
                boxes.set(key, Hitbox::circle(8.0).at(point + shift));
            }
            black_box(boxes.pairs());
        })
    }),
    constant("100 short rays, by hit boxes", 2000, |setup| {
        let (boxes, points) = crowd(setup);
        Box::new(move || points[..100].iter().for_each(|&from| _ = black_box(boxes.ray(from, from + 60.0, |_| true))))
    }),
    constant("100 short looks, by occluders", 1000, |setup| {
        let (walls, points) = pillars(setup);
        Box::new(move || points[..100].iter().for_each(|&eye| _ = black_box(walls.sees(eye - 9.0, eye + 60.0))))
    }),
    linear("seen_from, by occluders in reach", 50, |setup| {
        let (walls, _) = pillars(setup);
        Box::new(move || drop(black_box(walls.seen_from(Vec2::splat(200.0), 2000.0))))
    }),
    linear("adding occluders", 1000, |mut setup| {
        let points = scattered(&mut setup);
        Box::new(move || drop(black_box(pillars_at(&points))))
    }),
    constant("one light, by occluders", 1000, |setup| {
        let torch = |walls: &Occluders, frame: &mut Frame, _| {
            frame.draw(Lighting::new(Color::BLACK).occluders(walls).light(Light::point(Vec2::splat(200.0), 150.0)));
        };
        frames(pillars(setup).0, |_, _| {}, torch)
    }),
    linear("lights", 100, |mut setup| {
        let lamps = |points: &Vec<Vec2>, frame: &mut Frame, _| {
            frame.draw(Lighting::new(Color::BLACK).lights(points.iter().map(|&point| Light::point(point, 80.0))));
        };
        frames(places(&mut setup.rng, setup.size), |_, _| {}, lamps)
    }),
    linear("emitters", 100, |mut setup| {
        std::fs::write(setup.folder.join("smoke.toml"), "rate = 100").unwrap();
        let smoke = Assets::new(&setup.folder).load("smoke.toml").unwrap();
        let chimney = |point| Emitter::new(&smoke).with_position(point).prewarmed();
        frames(
            Vec::from_iter(places(&mut setup.rng, setup.size).into_iter().map(chimney)),
            |emitters, ctx| emitters.iter_mut().for_each(|emitter| emitter.advance(ctx.tick())),
            |emitters, frame, _| emitters.iter().for_each(|emitter| frame.draw(emitter)),
        )
    }),
    linear("a script built, by steps", 1000, |setup| Box::new(move || drop(black_box(script(setup.size))))),
    constant("a script's tick and snapshot, by steps", 1000, |setup| {
        let mut script = Script::new().forever(script(setup.size));
        Box::new(move || {
            script.advance(Tick::new(0, 60));
            drop(black_box(script.clone()));
        })
    }),
    linear("a menu that stays, by buttons", 100, |setup| menu(setup, |ui, _| _ = ui.button("Buy"))),
    linear("a menu with a counter, by buttons", 100, |setup| {
        menu(setup, |ui, count| _ = ui.button(&count.map_or("Buy".into(), |count| count.to_string())))
    }),
];

/// As dense at every size.
fn scattered(setup: &mut Setup) -> Vec<Vec2> {
    let side = 40.0 * (setup.size as f32).sqrt();
    (0..setup.size).map(|_| setup.rng.range(Vec2::ZERO..Vec2::splat(side))).collect()
}

fn crowd(mut setup: Setup) -> (Hitboxes<usize>, Vec<Vec2>) {
    let (mut boxes, points) = (Hitboxes::new(), scattered(&mut setup));
    for (key, &point) in points.iter().enumerate() {
        boxes.set(key, Hitbox::circle(8.0).at(point));
    }
    (boxes, points)
}

fn pillars(mut setup: Setup) -> (Occluders, Vec<Vec2>) {
    let points = scattered(&mut setup);
    (pillars_at(&points), points)
}

fn pillars_at(points: &[Vec2]) -> Occluders {
    let mut walls = Occluders::new();
    for &point in points {
        walls.add(&Hitbox::rect(Vec2::splat(8.0)).at(point));
    }
    walls
}

fn script(steps: usize) -> Script<usize> {
    (0..steps).fold(Script::new(), |script, cue| script.fire(cue).wait(Time::from_millis(20)))
}

/// The first row is given the tick's index.
fn menu(setup: Setup, row: fn(&mut Widgets, Option<u64>)) -> Work {
    frames(
        (Ui::new(), setup.size, row),
        |(menu, rows, row), ctx| {
            menu.show(ctx, |ui| (0..*rows).for_each(|index| row(ui, (index == 0).then_some(ctx.tick().index()))));
        },
        |(menu, ..), frame, _| frame.draw(menu),
    )
}
