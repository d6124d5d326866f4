//! Particles, where their closed forms put them.

use crate::*;

/// `frames.png` beside it is a red, a green and a blue frame.
fn emitter(text: &str) -> Emitter {
    let folder = tempfile::tempdir().unwrap();
    solid(2, 2, WHITE).save(folder.path().join("white.png")).unwrap();
    painted(6, 2, |x, _| [RED, GREEN, BLUE][x as usize / 2]).save(folder.path().join("frames.png")).unwrap();
    let frame =
        |index: u32| format!(r#"<SubTexture name="burn{index}" x="{}" y="0" width="2" height="2"/>"#, 2 * index);
    let atlas =
        format!(r#"<TextureAtlas imagePath="frames.png">{}</TextureAtlas>"#, String::from_iter((0..3).map(frame)));
    std::fs::write(folder.path().join("frames.xml"), atlas).unwrap();
    std::fs::write(folder.path().join("effect.toml"), text).unwrap();
    Emitter::new(&Assets::new(folder.path()).load("effect.toml").unwrap())
}

fn game(config: Config, emitter: Emitter) -> Headless<support::Scene<Emitter>> {
    scene(config, emitter, |emitter, ctx| emitter.advance(ctx.tick()), |emitter, frame, _| frame.draw(emitter))
}

fn burst_after(ticks: u64, backend: Backend, text: &str, burst: Burst) -> Image {
    let mut game = game(canvas(200, 200).backend(backend), emitter(text));
    game.app_mut().state.burst(burst);
    game.step(ticks).unwrap();
    game.render(0.5).unwrap()
}

fn shining(image: &Image) -> Vec<Vec2> {
    let points = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    points.filter(|&(x, y)| image.pixel(x, y) != BLACK).map(|(x, y)| vec2(x as f32, y as f32) + 0.5).collect()
}

#[test]
#[ignore = "needs a GPU"]
fn one_flies_as_small_steps_of_its_gravity_and_drag_would_take_it() {
    for (&backend, drag) in backends().iter().flat_map(|backend| [0.0, 0.01, 1.5].map(|drag| (backend, drag))) {
        let text = format!(
            "picture = 'white.png'\ncount = 1\nlife = 9\nspread = 0\ndirection = 30\ngravity = [0, 150]\ndrag = {drag}"
        );
        let shot = burst_after(60, backend, &text, Burst::at(vec2(20.0, 100.0)).rotation(-1.0).speed(1.5));
        let (mut position, mut velocity) = (vec2(20.0, 100.0), Vec2::from_angle(30_f32.to_radians() - 1.0) * 150.0);
        for _ in 0..5950 {
            velocity += (vec2(0.0, 150.0) - velocity * drag) / 6000.0;
            position += velocity / 6000.0;
        }
        let points = shining(&shot);
        assert!(
            points.len() == 4 && (points.iter().sum::<Vec2>() / 4.0).distance(position) < 0.75,
            "{points:?} {position}"
        );
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_stream_leaves_in_the_direction_to_which_it_is_turned() {
    for &backend in backends() {
        let text = "picture = 'white.png'\nrate = 20\nspread = 0\ndirection = 0";
        let mut stream = emitter(text).with_position(Vec2::splat(100.0));
        stream.set_rotation(std::f32::consts::FRAC_PI_2);
        let mut game = game(canvas(200, 200).backend(backend), stream);
        game.step(30).unwrap();
        let points = shining(&game.render(0.5).unwrap());
        assert!(points.iter().all(|point| (point.x - 100.0).abs() < 2.0), "{points:?}");
        assert!(points.iter().any(|point| point.y > 140.0), "{points:?}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn its_size_colour_turn_and_frame_follow_its_age() {
    let at = Burst::at(Vec2::splat(100.0));
    let still = "count = 1\nspeed = 0\nlife = 1.0166667\n";
    for &backend in backends() {
        let text = format!(
            "{still}picture = 'white.png'\nsize = 20\nsizes = [1, 3]\nspin = 88.5\ncolors = ['#ff0000', '#0000ff']"
        );
        let shot = burst_after(31, backend, &text, at.tint(Color::rgb(255, 255, 128)));
        assert_eq!(lit(&shot), Some([72, 72, 128, 128]), "a square of 40 stands on its corner");
        assert!(
            shot.pixel(100, 100)
                .into_iter()
                .zip([128, 0, 64, 255])
                .all(|(found, expected)| found.abs_diff(expected) <= 1)
        );
        let text = format!("{still}picture = 'frames.xml'\nclip = 'burn'");
        assert_eq!(
            [5, 31, 55, 63].map(|ticks| burst_after(ticks, backend, &text, at).pixel(100, 100)),
            [RED, GREEN, BLUE, BLACK]
        );
    }
}

#[test]
#[ignore = "needs a GPU"]
fn they_are_born_all_over_their_shape_and_nowhere_else() {
    let born = |fields: &str| {
        let text = format!("picture = 'white.png'\nsize = 1\ncount = 60000\nlife = 9\n{fields}");
        shining(&burst_after(61, Backend::Auto, &text, Burst::at(Vec2::splat(100.0))))
            .into_iter()
            .map(|point| point - 100.0)
    };
    assert_eq!(
        born("speed = 0\nfrom = { rect = [40, 20] }").filter(|at| at.x.abs() < 20.0 && at.y.abs() < 10.0).count(),
        800
    );
    for (fields, radii, least) in [
        ("speed = 0\nfrom = { circle = 30 }", 0.0..31.0, 2800),
        ("speed = 40\nspread = 0\noutward = true\nfrom = { ring = 30 }", 69.0..71.5, 440),
    ] {
        assert!(born(fields).all(|at| radii.contains(&at.length())) && born(fields).count() > least, "{fields}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_trail_has_no_gaps_and_is_the_same_at_any_tick_rate() {
    let shots = [5, 300].map(|rate| {
        let emitter = emitter("picture = 'white.png'\nrate = 100\nspeed = 0\nlife = 9").with_position(vec2(1.0, 5.0));
        let fly = |emitter: &mut Emitter, ctx: &mut Context| {
            emitter.set_position(vec2(1.0 + 200.0 * (ctx.time() + ctx.tick().dt()).as_secs_f32(), 5.0));
            emitter.advance(ctx.tick());
        };
        let mut game = scene(canvas(300, 10).tick_rate(rate), emitter, fly, |emitter, frame, _| frame.draw(emitter));
        game.step(rate.into()).unwrap();
        game.render(1.0).unwrap()
    });
    assert_eq!((lit(&shots[0]), area(&shots[0])), (Some([0, 4, 200, 6]), 400.0));
    assert_near(&shots[0], &shots[1], 0);
}

#[test]
fn a_million_are_one_draw_call_and_upload_nothing() {
    let mut game = game(canvas(9, 9).backend(Backend::Null), emitter("rate = 1000000").prewarmed());
    game.step(60).unwrap();
    game.draw(1.0).unwrap();
    let stats = game.draw(1.0).unwrap();
    assert_eq!((stats.quads, stats.draw_calls, stats.uploaded_bytes), (1_000_000, 1, 0));
}
