use crate::support::Scene;
use crate::*;

/// One thing, kept both ways: as a `Sprite` in the top half and in a batch in the bottom half.
struct Twins {
    position: Smooth<Vec2>,
    playback: Playback<Clip>,
    batch: SpriteBatch,
    id: SpriteId,
    to: Option<f32>,
}

fn twins(frame_time: Time) -> Headless<Scene<Twins>> {
    let sheet = Sheet::grid(&painted(4, 2, |x, _| if x < 2 { RED } else { GREEN }), 2, 1).unwrap();
    let playback = Playback::new(Clip::new(sheet.frames(), frame_time).unwrap());
    let mut batch = SpriteBatch::new();
    let id = batch.spawn(Sprite::new(playback.get()).at(vec2(11.0, 3.0)));
    batch.play(id, &playback);
    let update = |twins: &mut Twins, ctx: &mut Context| {
        let Some(x) = twins.to.take() else { return };
        twins.position.edit(ctx.tick()).x = x;
        twins.batch.get_mut(ctx.tick(), twins.id).unwrap().position.x = x;
        twins.playback.advance(ctx.tick());
        twins.batch.advance(ctx.tick());
    };
    let render = |twins: &Twins, frame: &mut Frame, alpha| {
        frame.draw(Sprite::new(twins.playback.at(alpha)).at(twins.position.at(alpha)));
        frame.draw(&twins.batch);
    };
    let position = Smooth::new(vec2(11.0, 1.0));
    scene(canvas(128, 4), Twins { position, playback, batch, id, to: Some(111.0) }, update, render)
}

#[test]
#[ignore = "needs a GPU"]
fn a_move_of_100_pixels_is_drawn_25_along_at_a_quarter() {
    let mut game = twins(Time::from_secs(1));
    game.step(1).unwrap();
    for (fraction, left) in [(0.0, 10), (0.25, 35), (1.0, 110)] {
        assert_eq!(lit(&game.render(fraction).unwrap()), Some([left, 0, left + 2, 4]));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_sprite_and_a_batch_switch_frames_at_the_same_fraction() {
    // 12.5 ms is three quarters of a tick.
    let mut game = twins(Time::from_secs_f64(0.0125));
    game.app_mut().state.to = Some(11.0);
    game.step(1).unwrap();
    for (fraction, color) in [(0.0, RED), (0.749, RED), (0.75, GREEN), (1.0, GREEN)] {
        assert_eq!(bounds(&game.render(fraction).unwrap(), |pixel| pixel == color), Some([10, 0, 12, 4]), "{fraction}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn what_is_no_longer_updated_stands_still_at_every_fraction() {
    let mut game = twins(Time::from_secs_f64(0.0125));
    game.step(2).unwrap();
    for fraction in [0.0, 0.5, 1.0] {
        assert_eq!(bounds(&game.render(fraction).unwrap(), |pixel| pixel == GREEN), Some([110, 0, 112, 4]));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn what_is_teleported_or_spawned_is_never_drawn_on_the_way() {
    let mut game = twins(Time::from_secs(1));
    game.step(1).unwrap();
    let Twins { position, batch, id, .. } = &mut game.app_mut().state;
    position.teleport(vec2(61.0, 1.0));
    batch.teleport(*id, vec2(61.0, 3.0));
    batch.spawn(dot(RED).at(vec2(62.5, 0.5)));
    for fraction in [0.0, 0.5] {
        assert_eq!(lit(&game.render(fraction).unwrap()), Some([60, 0, 63, 4]));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn rotation_takes_the_shortest_arc_and_scale_and_tint_interpolate() {
    let mut batch = SpriteBatch::new();
    batch.spawn(
        dot(WHITE).size(vec2(10.0, 2.0)).pivot(vec2(0.0, 0.5)).at(vec2(30.0, 30.0)).rotation(350_f32.to_radians()),
    );
    let update = |batch: &mut SpriteBatch, ctx: &mut Context| {
        batch.retain(ctx.tick(), |hand| {
            (*hand.rotation, *hand.scale, *hand.tint) =
                (10_f32.to_radians(), Vec2::splat(3.0), Color::rgb(255, 55, 255));
            true
        });
    };
    let mut game = scene(canvas(60, 60), batch, update, |batch, frame, _| frame.draw(batch));
    game.step(1).unwrap();
    assert_eq!(bounds(&game.render(0.5).unwrap(), |pixel| pixel == [255, 155, 255, 255]), Some([30, 28, 50, 32]));
}

#[test]
#[ignore = "needs a GPU"]
fn a_batch_can_be_drawn_without_interpolation() {
    let mut batch = SpriteBatch::new();
    batch.spawn(dot(RED).at(vec2(0.5, 0.5)));
    let update = |batch: &mut SpriteBatch, ctx: &mut Context| batch.for_each(ctx.tick(), |dot| dot.position.x += 4.0);
    let mut game =
        scene(canvas(5, 1), batch, update, |batch, frame, alpha| frame.draw(batch.at(alpha.with_fraction(1.0))));
    game.step(1).unwrap();
    assert_eq!(lit(&game.render(0.25).unwrap()), Some([4, 0, 5, 1]));
}

#[test]
#[ignore = "needs a GPU"]
fn positions_are_right_after_any_mix_of_ticks_frames_moves_and_jumps() {
    // One sprite in each of three chunks that are uploaded apart, each beside a `Smooth` twin.
    type Movers = (SpriteBatch, Vec<(SpriteId, Smooth<Vec2>)>);
    let mut batch = SpriteBatch::new();
    let ids: Vec<_> = (0..1500).map(|_| batch.spawn(dot(RED).at(vec2(-9.5, 0.5)))).collect();
    let movers = [0, 700, 1400].map(|index| (ids[index], Smooth::new(vec2(-9.5, 0.5)))).to_vec();
    let update = |(batch, movers): &mut Movers, ctx: &mut Context| {
        for (id, twin) in movers {
            let to = vec2(ctx.rng().range(0..60_u8) as f32 * 4.0 + 0.5, 0.5);
            match ctx.rng().range(0..12) {
                0 => {
                    batch.teleport(*id, to);
                    twin.teleport(to);
                }
                1..6 => {
                    *batch.get_mut(ctx.tick(), *id).unwrap().position = to;
                    twin.set(ctx.tick(), to);
                }
                _ => {}
            }
        }
    };
    let render = |(batch, movers): &Movers, frame: &mut Frame, alpha| {
        frame.draw(batch);
        movers.iter().for_each(|(_, twin)| frame.draw(dot(RED).at(twin.at(alpha) + Vec2::Y)));
    };
    let (mut game, mut rng) = (scene(canvas(240, 2), (batch, movers), update, render), Rng::new(3));
    for _ in 0..200 {
        game.step(*rng.choose(&[0, 1, 1, 1, 2]).unwrap()).unwrap();
        let image = game.render(0.25).unwrap();
        assert_eq!(image.rgba()[..960], image.rgba()[960..]);
    }
}

#[test]
fn a_stale_id_does_nothing_even_when_its_slot_is_used_again() {
    let (mut batch, tick) = (SpriteBatch::new(), Tick::new(0, 60));
    let old = batch.spawn_with(dot(RED), 'a');
    assert!(batch.remove(old));
    let new = batch.spawn_with(dot(RED), 'b');
    batch.teleport(old, Vec2::ONE);
    assert!(!batch.remove(old) && batch.get_mut(tick, old).is_none());
    assert_eq!(batch.get(new).map(|sprite| (*sprite.data, sprite.position, sprite.id())), Some(('b', Vec2::ZERO, new)));
    batch.clear();
    batch.spawn_with(dot(RED), 'c');
    assert_eq!((batch.contains(new), batch.len()), (false, 1));
}

#[test]
fn a_batch_knows_when_a_clip_has_finished() {
    let clip = Clip::new(&[solid(1, 1, RED).into(), solid(1, 1, GREEN).into()], Time::from_millis(50)).unwrap();
    let mut batch = SpriteBatch::new();
    let id = batch.spawn(dot(BLUE));
    batch.play(id, &Playback::new(clip).with_looping(Looping::Once));
    let lengths: Vec<_> = (0..7)
        .map(|index| {
            batch.advance(Tick::new(index, 60));
            batch.retain(Tick::new(index, 60), |sprite| !sprite.is_finished());
            batch.len()
        })
        .collect();
    assert_eq!(lengths, [1, 1, 1, 1, 1, 0, 0]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_clone_goes_its_own_way() {
    let mut first = SpriteBatch::new();
    let id = first.spawn(dot(RED).at(vec2(0.5, 0.5)));
    let mut game =
        scene(canvas(3, 1), vec![first], |_, _| {}, |all, frame, _| all.iter().for_each(|batch| frame.draw(batch)));
    game.render(1.0).unwrap();
    let all = &mut game.app_mut().state;
    all.push(all[0].clone());
    all[0].teleport(id, vec2(1.5, 0.5));
    all[1].teleport(id, vec2(2.5, 0.5));
    assert_eq!(game.render(1.0).unwrap(), painted(3, 1, |x, _| if x == 0 { BLACK } else { RED }));
}

#[test]
#[ignore = "needs a GPU"]
fn clones_that_are_drawn_in_turn_each_show_their_own_sprites() {
    // Three chunks, so that some are shared between the clones and some are not.
    let mut first = SpriteBatch::new();
    let ids: Vec<_> = (0..1100).map(|_| first.spawn(dot(RED).at(vec2(-9.5, 0.5)))).collect();
    let render = |batch: &SpriteBatch, frame: &mut Frame, alpha: Alpha| frame.draw(batch.at(alpha));
    let (mut game, mut rng) = (scene(canvas(40, 1), first.clone(), |_, _| {}, render), Rng::new(5));
    let mut clones = vec![first];
    for index in 0..150 {
        let mut batch = rng.choose(&clones).unwrap().clone();
        let (id, to) = (ids[*rng.choose(&[0, 600, 1099]).unwrap()], centre(rng.range(0..40), 0));
        match rng.range(0..4) {
            0 => batch.replace(id, dot([rng.range(1..=255), 9, 9, 255]).at(to)),
            1 => *batch.get_mut(Tick::new(1000 + index, 60), id).unwrap().position = to,
            2 => _ = batch.spawn(dot(BLUE).at(to)),
            _ => {}
        }
        let on_top = |x| batch.iter().filter(|sprite| sprite.position == centre(x, 0)).last();
        let expected = painted(40, 1, |x, _| on_top(x).map_or(BLACK, |sprite| sprite.region().pixel(0, 0)));
        game.app_mut().state = batch.clone();
        assert_near(&game.render(1.0).unwrap(), &expected, 0);
        clones.push(batch);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_batch_of_large_images_a_target_and_small_ones_draws_in_order() {
    let (target, mut batch) = (Target::new(1, 1).unwrap(), SpriteBatch::new());
    let (red, green) = (Region::from(solid(2100, 1, RED)), Region::from(solid(1, 2100, GREEN)));
    let (blue, white) = (Region::from(solid(1, 1, BLUE)), Region::from(&target));
    // Each sprite covers the rest of the row, so only the right order leaves one pixel of each.
    let order = [&red, &blue, &green, &white, &red, &white, &blue, &blue];
    let ids: Vec<_> =
        (0..).zip(order).map(|(x, it)| batch.spawn(laid(it).size(vec2(9.0, 1.0)).at(centre(x, 0) - 0.5))).collect();
    // The last changes from one texture to another, three quarters through the tick.
    batch.play(ids[7], &Playback::new(Clip::new(&[green, red], Time::from_secs_f64(0.0125)).unwrap()));
    for &backend in backends() {
        let render = |(batch, target): &(SpriteBatch, Target), frame: &mut Frame, _| {
            frame.draw_to(target, |frame| frame.clear(Color::WHITE));
            frame.draw(batch);
        };
        let state = (batch.clone(), target.clone());
        let mut game = scene(canvas(8, 1).backend(backend), state, |(batch, _), ctx| batch.advance(ctx.tick()), render);
        game.step(1).unwrap();
        for (fraction, last) in [(0.7, GREEN), (0.8, RED)] {
            let colors = [RED, BLUE, GREEN, WHITE, RED, WHITE, BLUE, last];
            assert_near(&game.render(fraction).unwrap(), &painted(8, 1, |x, _| colors[x as usize]), 0);
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_batch_lies_at_its_z_and_one_of_its_sprites_can_flash() {
    let mut batch = SpriteBatch::new().with_z(-1);
    let id = batch.spawn(Sprite::new(crate::support::solid(8, 8, [255, 0, 0, 255])).at(Vec2::splat(4.0)));
    let render = |batch: &SpriteBatch, frame: &mut Frame, _| {
        frame.draw(Shape::rect(Vec2::ZERO, Vec2::splat(8.0)).color(Color::rgb(0, 0, 255)));
        frame.draw(batch);
    };
    let mut game = crate::support::scene(crate::support::canvas(8, 8), batch, |_, _| {}, render);
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), [0, 0, 255, 255]);
    game.app_mut().state.set_z(1);
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), [255, 0, 0, 255]);
    game.app_mut().state.set_flash(id, 1.0);
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), [255; 4]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_large_batch_keeps_its_sprites_their_order_and_their_motion_while_its_gaps_are_closed() {
    /// A batch of all that the list has, which is drawn instead if the flag is set.
    type Twins = (SpriteBatch<Vec2>, Vec<(SpriteId, Smooth<Vec2>, Vec2, Color)>, Image, bool);
    let update = |(batch, list, image, _): &mut Twins, ctx: &mut Context| {
        let (tick, rng) = (ctx.tick(), ctx.rng());
        batch.for_each(tick, |sprite| *sprite.position += *sprite.data);
        list.iter_mut().for_each(|(_, position, velocity, _)| *position.edit(tick) += *velocity);
        let share = *rng.choose(&[0.0, 0.02, 0.02, 0.05, 0.7]).unwrap();
        list.retain(|&(id, ..)| !(rng.chance(share) && batch.remove(id)));
        while list.len() < 9000 {
            let (at, tint) =
                (rng.range(Vec2::ZERO..Vec2::splat(128.0)).floor() + 0.5, Color::hex(rng.range(0..1 << 24)));
            let velocity = if rng.chance(0.5) { Vec2::ZERO } else { vec2(2.0, -2.0) };
            list.push((
                batch.spawn_with(Sprite::new(&*image).at(at).tint(tint), velocity),
                Smooth::new(at),
                velocity,
                tint,
            ));
        }
        assert!(batch.iter().map(|sprite| (sprite.id(), *sprite.data)).eq(list.iter().map(|entry| (entry.0, entry.2))));
    };
    let render = |(batch, list, image, is_listed): &Twins, frame: &mut Frame, alpha| match is_listed {
        false => frame.draw(batch),
        true => list.iter().for_each(|(_, at, _, tint)| frame.draw(Sprite::new(image).at(at.at(alpha)).tint(*tint))),
    };
    let mut game =
        scene(canvas(128, 128).seed(1), (SpriteBatch::new(), Vec::new(), solid(1, 1, WHITE), false), update, render);
    for round in 0..40 {
        game.step(1 + u64::from(round % 7 == 0)).unwrap();
        let [batched, listed] = [false, true].map(|is_listed| {
            game.app_mut().state.3 = is_listed;
            game.render(0.5).unwrap()
        });
        assert_near(&batched, &listed, 0);
    }
}
