//! Hit boxes, against plain searches.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_4, SQRT_2, TAU};

use truetick::prelude::*;

fn any(rng: &mut Rng, size: f32, spread: f32) -> Hitbox {
    let point = |rng: &mut Rng| rng.range(Vec2::NEG_ONE..Vec2::ONE) * size;
    let hitbox = match rng.range(0..6) {
        0 => Hitbox::circle(rng.f32() * size),
        1 => Hitbox::capsule(point(rng), point(rng), rng.f32() * size / 2.0),
        2 => Hitbox::capsule(point(rng), point(rng), 0.0),
        3 => Hitbox::rect(point(rng) * 2.0),
        4 => Hitbox::rect(point(rng)).rounded(size / 4.0),
        _ => Hitbox::polygon(&Vec::from_iter((0..rng.range(0..9)).map(|_| point(rng)))),
    };
    let angle = if rng.chance(0.3) { 0.0 } else { rng.f32() * TAU };
    hitbox.at(rng.range(Vec2::NEG_ONE..Vec2::ONE) * spread).rotation(angle)
}

/// The distance of two convex shapes is the widest gap that any direction shows between them.
fn searched_distance(one: &Hitbox, other: &Hitbox) -> f32 {
    let reach =
        |hitbox: &Hitbox, way: Vec2| hitbox.corners().map(|it| it.dot(way)).fold(f32::MIN, f32::max) + hitbox.radius();
    let ways = (0..4096).map(|step| Vec2::from_angle(step as f32 * TAU / 4096.0));
    ways.map(|way| -reach(one, -way) - reach(other, way)).fold(f32::MIN, f32::max)
}

fn moved(hitbox: &Hitbox, by: Vec2) -> Hitbox {
    hitbox.clone().at(hitbox.position() + by)
}

#[test]
fn known_shapes_have_their_distances() {
    let diamond = Hitbox::rect(Vec2::splat(20.0)).rotation(FRAC_PI_4);
    assert!((Hitbox::circle(5.0).at(vec2(30.0, 0.0)).distance(&diamond) - (25.0 - 10.0 * SQRT_2)).abs() < 1e-4);
    let square = Hitbox::from(Rect::new(Vec2::ZERO, Vec2::splat(10.0)));
    assert!(!square.overlaps(&moved(&square, vec2(10.0, 3.0))), "they only touch");
    assert_eq!(moved(&square, vec2(7.0, 1.0)).separation(&square), Some(vec2(3.0, 0.0)));
    let stick = Hitbox::capsule(Vec2::ZERO, vec2(3.0, 4.0), 1.0);
    assert_eq!(moved(&stick, vec2(6.0, 8.0)).distance(&stick), 3.0);
    assert!(square.contains(vec2(1.0, 9.0)) && !square.contains(vec2(-1.0, 9.0)));
}

#[test]
fn distances_and_separations_are_those_of_a_search_of_all_directions() {
    let (mut rng, mut overlaps) = (Rng::new(1), 0);
    for _ in 0..1500 {
        let [one, other] = [(); 2].map(|()| any(&mut rng, 20.0, 25.0));
        let distance = one.distance(&other);
        assert!((distance - searched_distance(&one, &other)).abs() < 0.05, "{one:?} {other:?}");
        if let Some(way) = one.separation(&other) {
            assert!(moved(&one, way).distance(&other).abs() < 1e-3 && (way.length() + distance).abs() < 1e-3);
            overlaps += 1;
        }
        let point = |at: Vec2| Hitbox::circle(0.0).at(at);
        assert!(one.outline(4).into_iter().all(|at| point(at).distance(&one).abs() < 1e-3), "{one:?}");
    }
    assert!((300..1200).contains(&overlaps), "{overlaps}");
}

#[test]
fn a_sweep_stops_at_the_first_touch_and_can_then_slide_or_leave() {
    let (mut rng, mut hits) = (Rng::new(2), 0);
    for _ in 0..4000 {
        let [one, other] = [(); 2].map(|()| any(&mut rng, 20.0, 60.0));
        let motion = (other.position() - one.position() + rng.direction() * 30.0) * rng.range(0.2..4.0);
        let hit = one.sweep(motion, &other);
        if one.overlaps(&other) {
            assert!(one.distance(&other) > -0.02 || hit.unwrap().fraction() == 0.0);
            continue;
        }
        let free = motion * hit.map_or(1.0, SweepHit::fraction);
        assert!(
            (0..=100).all(|step| moved(&one, free * step as f32 / 100.0).distance(&other) > -0.02),
            "{one:?} {other:?} {motion}"
        );
        let Some(hit) = hit else { continue };
        let stopped = one.clone().at(hit.position());
        assert!(stopped.distance(&other).abs() < 0.02 && hit.normal().dot(motion) < 0.0, "{one:?} {other:?} {motion}");
        assert!((moved(&stopped, hit.normal()).distance(&other) - 1.0).abs() < 0.02, "{one:?} {other:?} {motion}");
        if one.radius() + other.radius() > 1.0 {
            assert_eq!([hit.normal(), hit.normal().perp()].map(|way| stopped.sweep(way * 9.0, &other)), [None; 2]);
        }
        hits += 1;
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_set_answers_as_a_search_of_all_does_whatever_its_history() {
    let (mut rng, mut set, mut all) = (Rng::new(3), Hitboxes::new(), BTreeMap::new());
    let any = |rng: &mut Rng| {
        let size = *rng.choose(&[4.0, 4.0, 30.0, 30.0, 200.0, 900.0]).unwrap();
        any(rng, size, 1500.0)
    };
    for round in 0..3000 {
        let (key, probe, motion) = (rng.range(0..300), any(&mut rng), rng.direction() * 2000.0);
        if rng.chance(0.25) {
            assert_eq!(set.remove(key), all.remove(&key));
        } else {
            let hitbox = any(&mut rng);
            set.set(key, hitbox.clone());
            all.insert(key, hitbox);
        }
        if round % 10 != 0 {
            continue;
        }
        assert_eq!(
            set.overlapping(&probe),
            Vec::from_iter(all.keys().copied().filter(|key| probe.overlaps(&all[key])))
        );
        let hits =
            all.iter().filter(|(key, _)| *key % 2 == 0).filter_map(|(&key, it)| Some((key, probe.sweep(motion, it)?)));
        let first = hits.min_by(|one, other| one.1.fraction().total_cmp(&other.1.fraction()));
        assert_eq!(set.sweep(&probe, motion, |key| key % 2 == 0), first);
        if round % 300 == 0 {
            let every = all.keys().flat_map(|&one| all.range(one + 1..).map(move |(&other, _)| (one, other)));
            assert_eq!(set.pairs(), Vec::from_iter(every.filter(|(one, other)| all[one].overlaps(&all[other]))));
            set = serde_json::from_str(&serde_json::to_string(&set).unwrap()).unwrap();
            assert!(set.iter().eq(all.iter().map(|(&key, hitbox)| (key, hitbox))));
        }
    }
    assert!(set.pairs().len() > 200);
}

#[test]
fn wild_numbers_meet_nothing_and_cause_no_panic() {
    let square = Hitbox::rect(Vec2::splat(10.0));
    for wild in [f32::NAN, f32::INFINITY, f32::MAX] {
        let lost = [Hitbox::circle(1.0), Hitbox::rect(Vec2::ONE)].map(|it| it.at(Vec2::splat(wild)));
        let set = Hitboxes::from_iter((0..).zip(lost.into_iter().chain([square.clone(), square.clone()])));
        assert_eq!((set.overlapping(&square), set.pairs().last()), (vec![2, 3], Some(&(2, 3))));
        assert!(set.ray(vec2(20.0, 20.0), Vec2::splat(wild), |key| key > 1).is_none());
    }
}
