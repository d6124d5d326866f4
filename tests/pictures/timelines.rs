//! Poses as pixels.

#[allow(dead_code)]
#[path = "../../crates/timeline/tests/timeline/folder.rs"]
mod folder;

use folder::*;
use serde_json::json;
use truetick::prelude::*;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

type Place = fn(PlacedPose<'_>) -> PlacedPose<'_>;

struct Stage(Pose, Place);

impl App for Stage {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self(ctx.load::<Timeline>("top.keys")?.sample(Time::ZERO), |placed| placed))
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(self.1(PlacedPose::new(&self.0)));
    }
}

/// `quarters.png` is 40×40: red and green over blue and white. The clip `cycle` shows those for 100 ms each.
fn studio() -> Folder {
    let folder = Folder::new();
    let pixels = (0..1600).flat_map(|index| [RED, GREEN, BLUE, WHITE][index / 800 * 2 + index % 40 / 20]);
    Image::from_rgba(40, 40, pixels.collect()).unwrap().save(folder.path("quarters.png")).unwrap();
    let frame =
        |index: i32| json!({"frame": {"x": index % 2 * 20, "y": index / 2 * 20, "w": 20, "h": 20}, "duration": 100});
    let meta = json!({"image": "quarters.png", "frameTags": [{"name": "cycle", "from": 0, "to": 3}]});
    folder.write("quarters.json", json!({"frames": (0..4).map(frame).collect::<Json>(), "meta": meta}));
    folder
}

/// On a canvas of 200×200.
fn picture(pose: Pose, place: Place) -> Image {
    let config = Config::new("test").size(200, 200);
    Headless::with(config, |_| Ok(Stage(pose, place))).unwrap().render(1.0).unwrap()
}

fn drawn(layers: impl IntoIterator<Item = Json>, place: Place) -> Image {
    picture(pose(&studio().write("top.keys", file(1, layers)).load("top.keys"), 0), place)
}

fn pixels<const N: usize>(image: &Image, points: [(u32, u32); N]) -> [[u8; 4]; N] {
    points.map(|(x, y)| image.pixel(x, y))
}

fn quarters(value: Json) -> Json {
    still("Sprite", with(value, "Texture", "quarters.png"))
}

#[test]
fn a_game_registers_its_packs_and_libraries_in_its_config() {
    let folder = Folder::new();
    folder.write("game/top.keys", file(1, [references(&[(0, "owl", true)])]));
    folder.write("woods/keys/owl.keys", file(1, [with(quarters(json!({})), "target", "owl")]));
    let config = Config::new("test").asset_dir(folder.path("game")).pack("woods", "../woods").library("../woods/keys");
    assert_eq!(Headless::<Stage>::new(config).unwrap().app().0.text("owl", "Texture"), Some("woods://quarters.png"));
}

#[test]
#[ignore = "needs a GPU"]
fn a_sprite_is_scaled_then_turned_clockwise_then_moved_from_the_centre() {
    let image = drawn([quarters(json!({"Translate": [50, -20], "Scale": [2, 1], "Rotate": 90}))], |placed| placed);
    assert_eq!(pixels(&image, [(160, 45), (160, 115), (140, 45), (140, 115)]), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(pixels(&image, [(175, 80), (160, 35)]), [BLACK; 2]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_pose_is_placed_mirrored_and_tinted_as_a_whole() {
    let place: Place = |placed| placed.at(vec2(120.0, 50.0)).scale(vec2(-2.0, 2.0)).tint(Color::rgb(255, 0, 255));
    let image = drawn([quarters(json!({"Translate": [20, 0]}))], place);
    assert_eq!(pixels(&image, [(115, 15), (45, 15), (115, 85), (45, 85)]), [RED, BLACK, BLUE, [255, 0, 255, 255]]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_turned_sprite_stretches_with_its_pose() {
    // A diamond that reaches 28 pixels each way, and then 85 to the sides.
    let image = drawn([quarters(json!({"Rotate": 45}))], |placed| placed.scale(vec2(3.0, 1.0)));
    assert_eq!(pixels(&image, [(100, 80), (170, 100), (30, 100), (100, 120)]), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(pixels(&image, [(100, 66), (160, 115)]), [BLACK; 2]);
}

#[test]
#[ignore = "needs a GPU"]
fn sprites_go_by_z_and_then_by_layer_and_hide_or_fade() {
    // Each is seen where its texture is white.
    let top = |values: Vec<Json>| drawn(values.into_iter().map(quarters), |placed| placed).pixel(110, 110);
    let (red, blue) = (json!({"Color": "#ff0000"}), json!({"Color": "#0000ff"}));
    assert_eq!(top(vec![red.clone(), blue.clone()]), BLUE);
    assert_eq!(top(vec![with(red.clone(), "Z", 0.5), blue.clone()]), RED);
    assert_eq!(top(vec![red.clone(), with(blue.clone(), "Visible", false)]), RED);
    assert_eq!(top(vec![red, with(blue, "Alpha", 0.2)]), [204, 0, 51, 255]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_clip_runs_from_its_key_in_the_timelines_time_and_holds_with_it() {
    let folder = studio();
    let keys = [(0, json!({"Texture": "quarters.json", "Clip": "cycle"})), (4, json!({"Clip": "cycle"}))];
    folder.write("part.keys", file(17, [layer("Sprite", keys)]));
    let timeline = folder.write("top.keys", file(60, [references(&[(5, "part", true)])])).load("top.keys");
    let shown = [7, 8, 11, 17, 50].map(|frame| picture(pose(&timeline, frame), |placed| placed).pixel(100, 100));
    assert_eq!(shown, [RED, GREEN, BLUE, RED, GREEN]);
}

#[test]
#[ignore = "needs a GPU"]
fn the_overlay_covers_the_eye_which_bends_over_the_background() {
    let layers = [
        still("Overlay", json!({"Scale": 0.02})),
        still("Overlay Texture", json!({"Texture": "quarters.png", "Color": [100, 100, 100]})),
        still("Eye", json!({"Scale": 0.2, "Vertex 3": {"x": 480, "y": -480}})),
        still("Eye Texture", json!({"Texture": "quarters.png"})),
        still("Background Texture", json!({"Texture": "", "Color": [10, 20, 30]})),
    ];
    let image = drawn(layers, |placed| placed);
    assert_eq!(pixels(&image, [(45, 45), (175, 25), (45, 155), (155, 155)]), [RED, GREEN, BLUE, WHITE]);
    assert_eq!(pixels(&image, [(25, 25), (175, 175)]), [[10, 20, 30, 255]; 2]);
    assert_eq!(image.pixel(103, 103), [100, 100, 100, 255]);
}

#[test]
#[ignore = "needs a GPU"]
fn an_eye_without_a_texture_is_a_disc() {
    let image = drawn([still("Eye", json!({"Scale": 0.2}))], |placed| placed);
    assert_eq!(pixels(&image, [(45, 100), (45, 45)]), [WHITE, BLACK]);
}

#[test]
#[ignore = "needs a GPU"]
fn a_texture_is_found_from_the_root_of_its_own_pack() {
    let (game, woods) = (Folder::new(), studio());
    woods.write("deep/er/owl.keys", file(1, [quarters(json!({}))]));
    game.write("top.keys", file(1, [references(&[(0, "woods://deep/er/owl.keys", true)])]));
    let timeline = game.assets().with_pack("woods", woods.path("")).load("top.keys").unwrap();
    for timeline in [timeline, game.assets().load(woods.path("deep/er/owl.keys")).unwrap()] {
        assert_eq!(picture(pose(&timeline, 0), |placed| placed).pixel(110, 90), GREEN);
    }
}
