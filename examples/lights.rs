//! Wisps drift through a crypt, with soft shadows and a normal map. The eye turns red when it sees one. The mouse is a torch.

use std::f32::consts::TAU;

use serde::Serialize;
use truetick::prelude::*;

const PLAN: [&str; 9] = [
    "################",
    "#..............#",
    "#..#...##...#..#",
    "#..............#",
    "#.#..........#.#",
    "#..............#",
    "#..#...##...#..#",
    "#..............#",
    "################",
];
const CELL: f32 = 60.0;
const EYE: Vec2 = vec2(480.0, 270.0);
/// The angle of the eye's beam.
const BEAM: f32 = 0.9;
const WISPS: [u32; 3] = [0xffa64d, 0x5ab8ff, 0x7dffa0];

#[derive(Clone)]
struct Crypt {
    stones: TileMap,
    normals: TileMap,
    walls: Occluders,
    seconds: Smooth<f32>,
    alarm: Smooth<f32>,
}

/// The plan, in the two tiles of that picture.
fn lay(ctx: &Context, picture: &str) -> AppResult<TileMap> {
    let mut map = TileMap::new(16, 9, Vec2::splat(CELL))?;
    let tiles =
        map.add_tileset("stones", Sheet::grid(&ctx.load(picture)?, 2, 1)?.frames().iter().map(TileInfo::new))?;
    for (layer, sign, tile) in [("floor", b'.', tiles[0]), ("walls", b'#', tiles[1])] {
        map.add_layer(layer)?;
        let cells = (0..16 * 9).map(|index| ivec2(index % 16, index / 16));
        for cell in cells.filter(|cell| PLAN[cell.y as usize].as_bytes()[cell.x as usize] == sign) {
            map.set_tile(layer, cell, tile)?;
        }
    }
    Ok(map)
}

/// Each goes round on a path between the pillars.
fn wisp(index: usize, seconds: f32) -> Vec2 {
    let way = Vec2::from_angle(seconds * [0.31, -0.45, 0.55][index] + index as f32 * TAU / 3.0);
    let squarish = way / way.abs().max_element();
    EYE + [squarish * vec2(392.0, 180.0), way * vec2(290.0, 62.0), squarish * vec2(150.0, 172.0)][index]
}

fn gaze(seconds: f32) -> f32 {
    0.7 * seconds
}

impl App for Crypt {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let (stones, normals) = (lay(ctx, "stones.png")?, lay(ctx, "stones-normal.png")?);
        let walls = Occluders::from_solids(&Solids::from_layer(&stones, "walls")?, stones.bounds());
        Ok(Self { stones, normals, walls, seconds: Smooth::new(0.0), alarm: Smooth::new(0.0) })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let (tick, seconds) = (ctx.tick(), ctx.time().as_secs_f32());
        self.seconds.set(tick, seconds);
        let is_seen = |at: Vec2| {
            Vec2::from_angle(gaze(seconds)).angle_to(at - EYE).abs() < BEAM / 2.0 && self.walls.sees(EYE, at)
        };
        let change = if (0..WISPS.len()).any(|index| is_seen(wisp(index, seconds))) { 8.0 } else { -2.0 };
        self.alarm.set(tick, (self.alarm.get() + change * tick.secs()).clamp(0.0, 1.0));
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let seconds = self.seconds.at(alpha);
        let wisps = || WISPS.iter().enumerate().map(|(index, &color)| (wisp(index, seconds), Color::hex(color)));
        let mood = Color::hex(0xfff0d0).interpolate(&Color::hex(0xff3048), self.alarm.at(alpha));
        frame.draw(&self.stones);
        let lighting = Lighting::new(Color::hex(0x1c1834))
            .occluders(&self.walls)
            .wall_depth(40.0)
            .normals(|frame| frame.draw(&self.normals))
            .light(Light::cone(EYE, 700.0, gaze(seconds), BEAM).color(mood).softness(5.0))
            .lights(wisps().map(|(at, color)| Light::point(at, 380.0).color(color).intensity(0.85).softness(9.0)))
            .lights(frame.cursor().map(|at| Light::point(at, 300.0).color(Color::hex(0xffc890)).softness(6.0)));
        frame.draw(lighting);
        let shine = |frame: &mut Frame| {
            wisps().chain([(EYE, mood)]).for_each(|(at, color)| frame.draw(Shape::circle(at, 10.0).color(color)))
        };
        frame.draw(Glow::new(shine).radius(28.0));
        frame.draw(Shape::circle(EYE + Vec2::from_angle(gaze(seconds)) * 4.0, 4.5).color(Color::hex(0x1c1834)));
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        (self.seconds, self.alarm)
    }
}

fn main() -> Result<(), Error> {
    run::<Crypt>(Config::new("Lights").size(960, 540).asset_dir("assets/lights").with_args())
}
