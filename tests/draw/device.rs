//! What the GPU cannot do, and what happens when it fails.

use crate::*;

#[test]
#[ignore = "needs a GPU"]
fn after_a_lost_device_the_next_picture_is_the_same() {
    let mut batch = SpriteBatch::new();
    batch.spawn(dot(RED).size(vec2(9.0, 9.0)));
    let mut game = still(canvas(40, 20), move |frame| {
        frame.draw(&batch);
        frame.draw(Text::new("lost").color(GREEN.into()));
    });
    let before = game.render(1.0).unwrap();
    for _ in 0..3 {
        game.lose_device();
        assert_eq!(game.render(1.0).unwrap(), before);
    }
    assert_eq!(before.pixel(0, 0), RED);
}

#[test]
#[ignore = "needs a GPU"]
fn images_keep_their_pixels_as_the_atlas_grows() {
    let render = |(images, batch): &(Vec<Image>, SpriteBatch), frame: &mut Frame, _| {
        frame.draw(batch);
        for (index, image) in images.iter().enumerate() {
            frame.draw(Sprite::new(image).size(Vec2::ONE).at(vec2(index as f32 + 0.5, 0.5)));
        }
    };
    let mut game = scene(canvas(8, 2), (Vec::new(), SpriteBatch::new()), |_, _| {}, render);
    let color = |index: u32| [index as u8 * 30, 200, 7, 255];
    for (index, (width, height)) in
        (0..).zip([(9, 9), (1000, 1000), (900, 900), (2048, 2048), (3000, 20), (1500, 1500), (7, 2500), (1, 1)])
    {
        let (images, batch) = &mut game.app_mut().state;
        images.push(solid(width, height, color(index)));
        batch.spawn(Sprite::new(&images[index as usize]).size(Vec2::ONE).at(vec2(index as f32 + 0.5, 1.5)));
        assert_eq!(game.render(1.0).unwrap(), painted(8, 2, |x, _| if x <= index { color(x) } else { BLACK }));
        let pixels: usize = game.app().state.0.iter().map(|image| image.rgba().len()).sum();
        assert!(game.draw(1.0).unwrap().gpu_bytes <= 2 * pixels as u64 + (32 << 20));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn thousands_of_different_frames_each_show_their_own_pixels() {
    let image = painted(64, 64, |x, y| [x as u8, y as u8, 9, 255]);
    let sheet = Sheet::grid(&image, 64, 64).unwrap();
    let place =
        |(index, frame): (usize, &Region)| Sprite::new(frame).at(vec2((index % 64) as f32, (index / 64) as f32) + 0.5);
    assert_eq!(both_ways(canvas(64, 64), Color::BLACK, sheet.frames().iter().enumerate().map(place).collect()), image);
}

#[test]
#[ignore = "needs a GPU"]
fn a_batch_of_more_than_128_mib_is_drawn_whole_and_in_order() {
    // Some GPUs allow no larger buffer, so the batch is split.
    let (mut batch, hidden) = (SpriteBatch::new(), dot(BLUE).at(vec2(-5.0, 0.5)));
    batch.spawn(dot(RED).size(vec2(2.0, 1.0)).at(vec2(1.0, 0.5)));
    for _ in 0..2_000_000 {
        batch.spawn(hidden.clone());
    }
    batch.spawn(dot(GREEN).at(vec2(1.5, 0.5)));
    assert_eq!(
        picture(canvas(3, 1), move |frame| frame.draw(&batch)),
        painted(3, 1, |x, _| [RED, GREEN, BLACK][x as usize])
    );
}

#[test]
fn an_image_larger_than_the_gpu_allows_is_an_error_with_both_sizes_and_the_game_can_go_on() {
    let mut game =
        scene(null(8, 8), solid(20_000, 2, RED), |_, _| {}, |image, frame, _| frame.draw(Sprite::new(image)));
    let message = game.draw(1.0).unwrap_err().to_string();
    assert!(message.contains("20000×2") && message.contains("16384×16384"), "{message}");
    game.app_mut().state = solid(2, 2, RED);
    assert_eq!(game.draw(1.0).unwrap().quads, 1);
}

fn draw_nonsense(config: Config) -> Image {
    const ODD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1e30, 1e-40, 0.0, -3.0, 5.0];
    let update = |batch: &mut SpriteBatch, ctx: &mut Context| {
        let (tick, rng) = (ctx.tick(), ctx.rng());
        let mut odd = || *rng.choose(&ODD).unwrap();
        let clip =
            Clip::new(&[solid(1, 1, RED).into(), solid(2, 1, RED).into()], Time::from_secs_f64(f64::from(odd()).abs()))
                .unwrap();
        let id = batch.spawn(dot(RED).size(vec2(odd(), odd())).pivot(vec2(odd(), odd())).flash(odd()));
        batch.play(
            id,
            &Playback::new(clip).with_rate(odd().into()).with_looping(if odd() > 0.0 {
                Looping::Loop
            } else {
                Looping::PingPong
            }),
        );
        batch.advance(tick.scaled(odd().into()));
        batch.retain(tick, |sprite| {
            (*sprite.position, *sprite.scale, *sprite.rotation) = (vec2(odd(), odd()), vec2(odd(), odd()), odd());
            true
        });
    };
    let render = |batch: &SpriteBatch, frame: &mut Frame, _| {
        let mut rng = Rng::new(batch.len() as u64);
        let mut odd = || if rng.chance(0.6) { rng.range(0.0..9.0) } else { *rng.choose(&ODD).unwrap() };
        frame.draw(batch);
        for _ in 0..30 {
            frame.layer(0, Some(Camera::new(vec2(odd(), odd())).with_zoom(odd()).with_rotation(odd())), |frame| {
                let points: [Vec2; 6] = std::array::from_fn(|_| vec2(odd(), odd()));
                frame.draw(dot(RED).at(points[0]).size(points[1]).rotation(odd()));
                frame.draw(
                    Text::new("a b\nc").at(points[0]).size(odd()).wrap(odd()).pivot(points[2]).line_spacing(odd()),
                );
                frame.draw(Shape::line(points[0], points[1], odd()).outline(odd()));
                frame.draw(Shape::polygon(&points).rotation(odd()));
                frame.draw(Shape::polygon(&points[..2]).outline(odd()));
                frame.draw(Mesh::new(&points.map(|at| Vertex::textured(at, at)), &[0, 1, 2]).texture(solid(1, 1, RED)));
                frame.draw(NineSlice::new(solid(3, 3, RED), [1, u32::MAX, 9, 1]).size(points[3]).border_scale(odd()));
                let group = Group::new().opacity(odd()).resolution(odd());
                frame.transform(Affine2::from_cols(points[0], points[1], points[2]), |frame| {
                    frame.scissor(Rect::new(points[3], points[4]), |frame| {
                        frame.draw(Shape::polygon(&points).outline(odd()));
                        frame.group(group, |frame| frame.draw(Text::new("a").at(points[5])));
                    });
                });
            });
        }
        frame.layer(1, None, |frame| frame.draw(Shape::rect(Vec2::ZERO, Vec2::ONE).color(GREEN.into())));
    };
    let mut game = scene(config, SpriteBatch::new(), update, render);
    for _ in 0..60 {
        game.step(3).unwrap();
        game.draw(0.5).unwrap();
    }
    game.render(f32::NAN).unwrap()
}

#[test]
fn nan_and_huge_numbers_never_panic() {
    assert_eq!(draw_nonsense(null(16, 16)).width(), 16);
}

#[test]
#[ignore = "needs a GPU"]
fn nan_and_huge_numbers_leave_the_rest_of_the_picture_whole() {
    assert_eq!(draw_nonsense(canvas(16, 16)).pixel(0, 0), GREEN);
}

#[test]
#[ignore = "needs a GPU"]
#[cfg(target_os = "linux")]
fn an_opengl_that_would_draw_wrongly_is_refused() {
    // Mesa then is 3.3 with compute shaders, as NVIDIA's driver is.
    const SETUP: &str = "unset MESA_EXTENSION_OVERRIDE; export MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 \
        __EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json";
    caps::under(SETUP, || {
        let message = still(canvas(1, 1).backend(Backend::Gl), |_| {}).draw(1.0).unwrap_err().to_string();
        assert!(message.contains("before 4.2") && message.contains("use Vulkan"), "{message}");
    });
}
