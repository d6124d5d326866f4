use crate::*;

#[test]
fn a_target_has_1_to_16384_pixels_on_a_side_and_reads_as_clear() {
    for (width, height) in [(0, 5), (5, 16_385)] {
        let message = Target::new(width, height).unwrap_err().to_string();
        assert!(message.contains(&format!("{width}×{height}")) && message.contains("from 1 to 16384"), "{message}");
    }
    let target = Target::new(3, 2).unwrap();
    assert_eq!(Region::from(&target).to_image().unwrap(), solid(3, 2, CLEAR));
    assert!(target == target.clone() && target != Target::new(3, 2).unwrap());
}

#[test]
fn inside_a_target_the_size_and_what_is_visible_are_its_own_and_no_scope_holds() {
    let target = Target::new(8, 6).unwrap();
    let inside = |frame: &mut Frame| {
        assert_eq!(
            (frame.size(), frame.visible(), frame.pixels_per_unit()),
            (vec2(8.0, 6.0), rect(0.0, 0.0, 8.0, 6.0), 1.0)
        );
        frame.layer(0, Some(Camera::new(Vec2::ZERO)), |frame| assert_eq!(frame.visible(), rect(-4.0, -3.0, 8.0, 6.0)));
    };
    let draw = move |frame: &mut Frame| {
        frame.layer(0, Some(Camera::new(vec2(50.0, 50.0))), |frame| {
            frame.scissor(rect(0.0, 0.0, 1.0, 1.0), |frame| frame.draw_to(&target, inside));
        });
        assert_eq!(frame.size(), vec2(20.0, 10.0));
    };
    still(null(20, 10), draw).render_window(1.0, 60, 30).unwrap();
}

#[test]
#[ignore = "needs a GPU"]
fn a_target_keeps_its_pixels_from_frame_to_frame_until_it_is_cleared() {
    let render = |(target, x): &(Target, u32), frame: &mut Frame, _| {
        frame.draw(laid(target));
        frame.draw_to(target, |frame| {
            if *x == 3 {
                frame.clear(BLUE.into());
            }
            frame.draw(dot(RED).at(centre(*x, 0)));
        });
    };
    for &backend in backends() {
        let mut game =
            scene(canvas(4, 1).backend(backend), (Target::new(4, 1).unwrap(), 0), |(_, x), _| *x += 1, render);
        for row in
            [[RED, BLACK, BLACK, BLACK], [RED, RED, BLACK, BLACK], [RED, RED, RED, BLACK], [BLUE, BLUE, BLUE, RED]]
        {
            assert_near(&game.render(1.0).unwrap(), &painted(4, 1, |x, _| row[x as usize]), 0);
            game.step(1).unwrap();
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn passes_run_as_their_closures_end_and_no_clear_cancels_one() {
    let [first, second] = [(); 2].map(|()| Target::new(1, 1).unwrap());
    let draw = move |frame: &mut Frame| {
        let fill = |frame: &mut Frame, color: [u8; 4]| frame.draw_to(&first, |frame| frame.clear(color.into()));
        let show = |frame: &mut Frame, target: &Target, x| frame.draw(Sprite::new(target).at(centre(x, 0)));
        frame.group(Group::new().opacity(0.0), |frame| fill(frame, RED));
        frame.draw_to(&second, |frame| show(frame, &first, 0));
        frame.clear(Color::BLACK);
        show(frame, &first, 0);
        show(frame, &second, 1);
        frame.group(Group::new(), |frame| {
            show(frame, &first, 2);
            frame.group(Group::new(), |frame| show(frame, &first, 3));
            fill(frame, GREEN);
        });
        fill(frame, BLUE);
    };
    assert_draws(canvas(4, 1), draw, 0, |x, _| [BLUE, RED, GREEN, RED][x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_target_in_itself_is_skipped_and_the_rest_is_drawn() {
    let target = Target::new(4, 1).unwrap();
    let draw = move |frame: &mut Frame| {
        frame.draw_to(&target, |frame| frame.draw(dot(RED).at(centre(0, 0))));
        frame.draw_to(&target, |frame| {
            let moved = laid(&target).at(vec2(3.0, 0.0));
            let mut batch = SpriteBatch::new();
            batch.spawn(moved.clone());
            batch.spawn(dot(BLUE).at(centre(2, 0)));
            frame.draw(moved);
            frame.draw(block(rect(1.0, 0.0, 1.0, 1.0), GREEN));
            frame.draw(&batch);
            frame.shade(&shading("return vec4(1.0);").extra(1, &target), |frame| frame.draw(dot(RED).at(centre(3, 0))));
        });
        frame.draw(laid(&target));
    };
    assert_draws(canvas(4, 1), draw, 0, |x, _| [RED, GREEN, BLUE, BLACK][x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_group_inside_a_target_sees_that_target_as_it_was() {
    let target = Target::new(2, 1).unwrap();
    let draw = move |frame: &mut Frame| {
        frame.draw_to(&target, |frame| frame.clear(RED.into()));
        frame.draw_to(&target, |frame| {
            frame.clear(BLUE.into());
            frame.draw(dot(GREEN).at(centre(0, 0)));
            frame.group(Group::new(), |frame| frame.draw(laid(&target).at(Vec2::X)));
        });
        frame.draw(laid(&target));
    };
    assert_draws(canvas(2, 1), draw, 0, |x, _| [GREEN, RED][x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_smooth_target_that_is_drawn_small_is_averaged_anew_when_it_changes() {
    let render = |(target, every): &(Target, u32), frame: &mut Frame, _| {
        let lines = painted(64, 64, |x, _| if x % every == 0 { WHITE } else { BLACK });
        frame.draw_to(target, |frame| frame.draw(laid(lines)));
        frame.draw(laid(target).size(vec2(4.0, 4.0)));
    };
    for &backend in backends() {
        let state = (Target::new(64, 64).unwrap(), 4);
        let mut game = scene(canvas(4, 4).backend(backend), state, |(_, every), _| *every *= 2, render);
        for grey in [64, 32] {
            assert_near(&game.render(1.0).unwrap(), &solid(4, 4, [grey, grey, grey, 255]), 1);
            game.step(1).unwrap();
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn after_a_lost_device_a_target_is_blank_and_shaders_groups_and_scopes_draw_as_before() {
    let mask = Target::new(2, 1).unwrap();
    let masked = shading("return picture(at.uv) * extra(0, at.uv).a;").extra(0, &mask.with_filter(Filter::Sharp));
    for &backend in backends() {
        let (mask, masked, fills) = (mask.clone(), masked.clone(), std::rc::Rc::new(std::cell::Cell::new(0)));
        let counted = fills.clone();
        let mut game = still(canvas(4, 2).backend(backend), move |frame| {
            if frame.is_blank(&mask) {
                counted.set(counted.get() + 1);
                frame.draw_to(&mask, |frame| frame.draw(dot(WHITE).at(centre(0, 0))));
                assert!(!frame.is_blank(&mask));
            }
            // Drawing to it in the frame of the loss must not hide that the rest is gone.
            frame.draw_to(&mask, |_| {});
            frame.clear(BLUE.into());
            frame.group(Group::new().material(&masked).blend(BlendMode::Screen), |frame| {
                frame.layer(0, Some(Camera::new(Vec2::ZERO).with_rotation(std::f32::consts::PI)), |frame| {
                    frame.scissor(rect(-9.0, 0.0, 18.0, 9.0), |frame| {
                        frame.group(Group::new().opacity(0.4), |frame| frame.clear(RED.into()));
                    });
                });
            });
        });
        let expected = painted(4, 2, |x, y| if x < 2 && y == 0 { [102, 0, 255, 255] } else { BLUE });
        for losses in 0..3 {
            for _ in 0..2 {
                assert_near(&game.render(1.0).unwrap(), &expected, 1);
            }
            assert_eq!(fills.get(), losses + 1);
            game.lose_device();
        }
    }
}
