use crate::*;

fn column(x: f32, width: f32, color: [u8; 4]) -> Shape<'static> {
    block(rect(x, 0.0, width, 99.0), color)
}

#[test]
#[ignore = "needs a GPU"]
fn a_group_inside_a_group_fades_as_a_whole_each_time() {
    let draw = |frame: &mut Frame| {
        frame.clear(BLUE.into());
        frame.group(Group::new().opacity(0.6), |frame| {
            frame.draw(column(0.0, 3.0, RED));
            frame.group(Group::new().opacity(0.5), |frame| {
                frame.draw(column(1.0, 3.0, WHITE));
                frame.draw(column(2.0, 2.0, GREEN));
            });
        });
    };
    // Inside the outer group: red, half white on red, half green on red, half green on nothing, and nothing.
    let row = [[153, 0, 102, 255], [153, 77, 179, 255], [77, 77, 102, 255], [0, 77, 179, 255], BLUE];
    assert_draws(canvas(5, 1), draw, 1, |x, _| row[x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_group_takes_one_place_in_the_order_whatever_its_contents_have() {
    let draw = |frame: &mut Frame| {
        frame.group(Group::new().z(1), |frame| {
            frame.layer(9, None, |frame| frame.draw(column(2.0, 9.0, BLUE)));
            frame.draw(column(1.0, 9.0, GREEN).z(-9));
        });
        frame.draw(column(3.0, 9.0, WHITE).z(2));
        frame.draw(column(0.0, 9.0, RED));
    };
    assert_draws(canvas(4, 1), draw, 0, |x, _| [RED, GREEN, BLUE, WHITE][x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_scene_is_lit_by_clearing_to_the_ambient_colour_adding_lights_and_multiplying() {
    let draw = |frame: &mut Frame| {
        frame.clear(Color::rgb(200, 100, 50));
        frame.group(Group::new().blend(BlendMode::Multiply), |frame| {
            frame.draw(column(0.0, 9.0, WHITE));
            frame.clear(Color::rgb(51, 51, 102));
            frame.blend(BlendMode::Add, |frame| {
                frame.draw(column(1.0, 9.0, [102, 0, 0, 255]));
                frame.draw(column(2.0, 9.0, [204, 204, 0, 255]));
            });
        });
    };
    assert_draws(canvas(3, 1), draw, 1, |x, _| {
        [[40, 20, 20, 255], [120, 20, 20, 255], [200, 100, 20, 255]][x as usize]
    });
}

#[test]
#[ignore = "needs a GPU"]
fn additive_light_in_a_group_still_adds_to_what_is_behind_the_group() {
    let draw = |frame: &mut Frame| {
        frame.clear(Color::rgb(0, 0, 100));
        frame.group(Group::new().opacity(0.5), |frame| frame.draw(column(0.0, 1.0, [200, 0, 100, 255]).additive(true)));
    };
    assert_draws(canvas(1, 1), draw, 1, |_, _| [100, 0, 150, 255]);
}

#[test]
#[ignore = "needs a GPU"]
fn the_scopes_around_a_group_apply_once_to_its_picture() {
    let draw = |frame: &mut Frame| {
        frame.clear(Color::rgb(0, 0, 100));
        frame.transform(Affine2::from_translation(Vec2::X), |frame| {
            frame.scissor(rect(0.0, 0.0, 3.0, 1.0), |frame| {
                frame.blend(BlendMode::Add, |frame| {
                    frame.shade(&shading("return picture(at.uv).grba;"), |frame| {
                        frame.group(Group::new(), |frame| {
                            frame.draw(column(-5.0, 20.0, [100, 0, 0, 255]));
                            frame.layer(1, None, |frame| frame.draw(column(1.0, 1.0, [0, 60, 0, 255])));
                        });
                    });
                });
            });
        });
    };
    let row = [[0, 0, 100, 255], [0, 100, 100, 255], [60, 0, 100, 255], [0, 100, 100, 255], [0, 0, 100, 255]];
    assert_draws(canvas(5, 1), draw, 0, |x, _| row[x as usize]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_plain_group_changes_no_pixel_in_any_window() {
    let contents = |frame: &mut Frame| {
        frame.draw(Text::new("Aa").at(vec2(3.2, 1.0)));
        frame.scissor(rect(-4.0, 12.0, 25.0, 9.0), |frame| {
            frame.draw(Shape::circle(vec2(4.0, 15.0), 9.0).color(RED.into()))
        });
        frame.draw(dot(GREEN).size(vec2(5.0, 5.0)).at(vec2(25.3, 9.0)));
    };
    for scaling in [Scaling::Fit, Scaling::Integer, Scaling::Expand] {
        let render = |(is_grouped, contents): &(bool, fn(&mut Frame)), frame: &mut Frame, _| {
            frame.layer(0, Some(Camera::new(vec2(14.0, 10.0))), |frame| {
                if *is_grouped { frame.group(Group::new(), contents) } else { contents(frame) }
            });
        };
        let mut game = scene(canvas(30, 20).scaling(scaling), (false, contents as fn(&mut Frame)), |_, _| {}, render);
        let plain = game.render_window(1.0, 131, 67).unwrap();
        game.app_mut().state.0 = true;
        assert!(area(&plain) > 500.0);
        assert_near(&game.render_window(1.0, 131, 67).unwrap(), &plain, 1);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_groups_uv_goes_over_the_canvas_and_its_size_follows_its_resolution() {
    let probe = shading("return vec4(at.uv.x, at.position.y / 10.0, (at.size.x + 1.0 / at.unit.x) / 255.0, 1.0);");
    for (scaling, resolution) in [(Scaling::Fit, 1.0), (Scaling::Fit, 0.5), (Scaling::Expand, 0.25)] {
        let group = Group::new().material(&probe).resolution(resolution);
        let mut game = still(canvas(20, 10).scaling(scaling), move |frame| frame.group(group.clone(), |_| {}));
        let expected = painted(120, 40, |x, y| {
            let shares = (centre(x, y) - vec2(20.0, 0.0)) / vec2(80.0, 40.0) * 255.0 + 0.5;
            let is_bar = scaling == Scaling::Fit && !(20..100).contains(&x);
            if is_bar { BLACK } else { [shares.x as u8, shares.y as u8, (80.0 * resolution) as u8 + 20, 255] }
        });
        assert_near(&game.render_window(1.0, 120, 40).unwrap(), &expected, 1);
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_group_at_a_quarter_of_the_resolution_has_blocks_if_it_is_sharp_and_a_slope_if_it_is_smooth() {
    let coarse = |filter| {
        let group = Group::new().resolution(0.25).filter(filter);
        move |frame: &mut Frame| frame.group(group.clone(), |frame| frame.draw(column(0.0, 3.0, RED).hard_edges(true)))
    };
    assert_draws(canvas(8, 4), coarse(Filter::Sharp), 0, |x, _| if x < 4 { RED } else { BLACK });
    assert_draws(canvas(8, 4), coarse(Filter::Smooth), 1, |x, _| {
        [[255, 255, 223, 159, 96, 32, 0, 0][x as usize], 0, 0, 255]
    });
}

#[test]
fn a_hundred_groups_side_by_side_share_a_texture_which_stays_while_it_is_used_and_no_longer() {
    let render = |&count: &u32, frame: &mut Frame, _| {
        for _ in 0..count {
            frame.group(Group::new(), |frame| frame.group(Group::new(), |frame| frame.clear(RED.into())));
        }
    };
    let mut game = scene(null(1024, 1024), 0, |_, _| {}, render);
    let mut megabytes_with = |count, frames| {
        game.app_mut().state = count;
        (0..frames).map(|_| game.draw(1.0).unwrap().gpu_bytes >> 20).collect::<Vec<_>>()
    };
    let without = megabytes_with(0, 1)[0];
    // A texture that was made anew in each frame would show, as the old ones are kept for a few.
    assert_eq!(megabytes_with(100, 20), [without + 2 * 4; 20]);
    assert_eq!(megabytes_with(0, 10)[9], without);
}

#[test]
fn a_group_takes_the_room_of_its_contents() {
    let bytes_with = |area: Rect| {
        let draw = move |frame: &mut Frame| frame.group(Group::new(), |frame| frame.draw(block(area, RED)));
        still(null(2048, 2048), draw).draw(1.0).unwrap().gpu_bytes
    };
    let saved = bytes_with(rect(0.0, 0.0, 2048.0, 2048.0)) - bytes_with(rect(900.0, 1500.0, 400.0, 200.0));
    assert_eq!(saved, (2048 * 2048 - 512 * 256) * 4);
}

#[test]
#[ignore = "needs a GPU"]
fn a_small_group_looks_as_it_does_when_it_fills_the_canvas() {
    let stripes = painted(9, 7, |x, y| [x as u8 * 30, y as u8 * 40, 99, 255]);
    let render = |(seed, is_whole, stripes, by_place): &(u64, bool, Image, Material), frame: &mut Frame, _| {
        let mut rng = Rng::new(*seed);
        let at = rng.range(vec2(-20.0, -20.0)..vec2(300.0, 200.0));
        let group = Group::new().resolution(*rng.choose(&[1.0, 1.0, 0.5, 2.0]).unwrap()).filter(Filter::Smooth);
        let mut camera = Camera::new(vec2(150.0, 100.0));
        camera.rotation = rng.range(-0.3..0.3);
        let contents = |frame: &mut Frame| match seed % 6 {
            0 => frame.draw(Sprite::new(stripes).at(at).scale(vec2(-3.3, 2.0)).rotation(0.4)),
            1 => frame.draw(Shape::circle(at, 17.0)),
            2 => frame.draw(Shape::polygon(&[at, at + vec2(40.0, 3.0), at + vec2(40.0, 9.0)])),
            3 => frame.shade(by_place, |frame| frame.draw(Sprite::new(stripes).at(at))),
            4 => frame.scissor(Rect::new(at, vec2(30.0, 20.0)), |frame| frame.draw(Shape::circle(at, 99.0))),
            _ => frame.group(Group::new().opacity(0.5), |frame| frame.draw(Text::new("Hi").at(at))),
        };
        frame.group(group, |frame| {
            frame.layer(0, Some(camera), contents);
            if *is_whole {
                frame.draw(block(rect(0.0, 0.0, 300.0, 200.0), CLEAR));
            }
        });
    };
    let by_place = shading("return vec4(fract(at.position / 16.0), 0.0, 1.0);");
    let mut game = scene(canvas(300, 200), (0, false, stripes, by_place), |_, _| {}, render);
    let mut seen = 0;
    for seed in 0..60 {
        let [small, whole] = [false, true].map(|is_whole| {
            (game.app_mut().state.0, game.app_mut().state.1) = (seed, is_whole);
            game.render(1.0).unwrap()
        });
        // In a texture of another size, a rasteriser can round a slanted edge the other way.
        let differences = small.rgba().iter().zip(whole.rgba()).filter(|(one, other)| one.abs_diff(**other) > 2);
        assert!(differences.count() <= 6, "{seed}");
        seen += usize::from(lit(&small).is_some());
    }
    assert!(seen > 40);
}
