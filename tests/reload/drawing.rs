//! What a game has kept is drawn in its newest version.

use truetick::prelude::*;

use crate::studio::*;
use crate::support::{canvas, painted, scene, solid};

const BLACK: [u8; 4] = [0, 0, 0, 255];

#[test]
#[ignore = "needs a GPU"]
fn every_way_to_draw_an_image_shows_its_new_pixels_and_size_without_a_tick() {
    let studio = Studio::new();
    let image: Image = studio.save("a.png", strip(4, &[RED])).load("a.png");
    let cell = Sheet::grid(&image, 1, 1).unwrap().whole_clip();
    let mut batch = SpriteBatch::<()>::new();
    batch.spawn(Sprite::new(&image).at(vec2(50.0, 10.0)));
    let playing = batch.spawn(Sprite::new(&image).at(vec2(70.0, 10.0)));
    batch.play(playing, &Playback::new(cell.clone()));
    let render = |(image, cell, batch): &(Image, Clip, SpriteBatch), frame: &mut Frame, _| {
        frame.draw(Sprite::new(image).at(vec2(10.0, 10.0)));
        frame.draw(Sprite::new(&cell.frames()[0]).at(vec2(30.0, 10.0)));
        frame.draw(batch);
        frame.draw(NineSlice::new(image, [1; 4]).at(vec2(80.0, 0.0)).size(vec2(20.0, 20.0)));
    };
    let mut game = scene(canvas(100, 20).pixel_art(true), (image, cell, batch), |_, _| {}, render);
    for (side, color) in [(4, RED), (12, GREEN), (8, BLUE)] {
        if color != RED {
            studio.change("a.png", strip(side, &[color]));
        }
        let picture = game.render(1.0).unwrap();
        for x in [10, 30, 50, 70] {
            let across = [x - side / 2 - 1, x - side / 2, x + side / 2 - 1, x + side / 2].map(|x| picture.pixel(x, 10));
            assert_eq!(across, [BLACK, color, color, BLACK], "at {x}");
        }
        assert_eq!(picture.pixel(90, 10), color);
    }
    game.app_mut().state.2.advance(tick(0));
    assert_eq!(game.render(1.0).unwrap().pixel(70, 10), BLUE);
}

#[test]
#[ignore = "needs a GPU"]
fn a_timeline_shows_its_saved_texture() {
    let studio = Studio::new();
    studio.save("textures/dot.png", strip(64, &[RED])).save("top.keys", showing("textures/dot.png"));
    let playback = Playback::new(studio.load::<Timeline>("top.keys"));
    let mut game = scene(canvas(8, 8), playback, |_, _| {}, |playback, frame, alpha| frame.draw(playback.at(alpha)));
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), RED);
    studio.change("textures/dot.png", strip(64, &[GREEN]));
    assert_eq!(game.render(1.0).unwrap().pixel(4, 4), GREEN);
}

#[test]
fn text_is_set_in_the_saved_font() {
    let studio = Studio::new();
    let font: Font = studio.save("a.ttf", epaint_default_fonts::HACK_REGULAR).load("a.ttf");
    let width = |text| Text::new(text).font(&font).measure().x;
    assert_eq!(width("i"), width("m"));
    studio.change("a.ttf", epaint_default_fonts::UBUNTU_LIGHT);
    assert!(width("i") * 2.0 < width("m"));
}

#[test]
#[ignore = "needs a GPU"]
fn a_saved_shader_is_used_at_once_and_a_broken_save_keeps_the_old_one_and_names_its_line() {
    let flat = |fields: &str, color: &str| {
        format!("struct Params {{ {fields} }}\nfn shade(at: Pixel) -> vec4f {{\n    return {color};\n}}\n")
    };
    let studio = Studio::new();
    let shader: Shader = studio.save("flat.wgsl", flat("level: f32", "vec4(params.level, 0, 0, 1)")).load("flat.wgsl");
    let render = |material: &Material, frame: &mut Frame, _| frame.group(Group::new().material(material), |_| {});
    let mut game = scene(canvas(1, 1), Material::new(&shader).set("level", 1.0), |_, _| {}, render);
    assert_eq!(game.render(1.0).unwrap().pixel(0, 0), RED);
    // The parameter has moved, and is still found by its name.
    studio.change("flat.wgsl", flat("blue: vec4f, level: f32", "vec4(0, params.level, params.blue.x, 1)"));
    assert_eq!(game.render(1.0).unwrap().pixel(0, 0), GREEN);
    studio.save("flat.wgsl", flat("level: f32", "vec4(0, 0, levle, 1)")).wait_for_error("flat.wgsl: line 3");
    assert_eq!(game.render(1.0).unwrap().pixel(0, 0), GREEN);
}

#[test]
#[ignore = "needs a GPU"]
fn an_image_keeps_its_filter_through_a_reload_and_one_that_was_edited_stays_as_it_is() {
    let studio = Studio::new();
    let image: Image = studio.save("a.png", strip(1, &[RED, RED])).load("a.png");
    let mut edited = image.clone();
    edited.set_pixels(1, 0, &solid(1, 1, WHITE)).unwrap();
    let render = |(sharp, edited): &(Image, Image), frame: &mut Frame, _| {
        frame.draw(Sprite::new(sharp).pivot(Vec2::ZERO).size(vec2(8.0, 1.0)));
        frame.draw(Sprite::new(edited).pivot(Vec2::ZERO).at(vec2(8.0, 0.0)));
    };
    let mut game = scene(canvas(10, 1), (image.with_filter(Filter::Sharp), edited), |_, _| {}, render);
    studio.change("a.png", strip(1, &[GREEN, BLUE]));
    let colors = [GREEN, GREEN, GREEN, GREEN, BLUE, BLUE, BLUE, BLUE, RED, WHITE];
    assert_eq!(game.render(1.0).unwrap(), painted(10, 1, |x, _| colors[x as usize]));
}

#[test]
fn a_sheet_keeps_the_filter_that_it_was_given_through_a_reload() {
    let studio = Studio::new();
    let image: Image = studio.save("a.png", strip(4, &[RED])).load("a.png");
    let sheet = Sheet::grid(&image, 1, 1).unwrap().with_filter(Filter::Smooth);
    studio.change("a.png", strip(4, &[GREEN]));
    let (old, new) = (&sheet.frames()[0], sheet.whole_clip().frames()[0].newer().unwrap());
    let look = |frame: &Region| (frame.pixel(0, 0), frame.image().filter());
    assert_eq!([old, &new].map(look), [RED, GREEN].map(|color| (color, Some(Filter::Smooth))));
}
