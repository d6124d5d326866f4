//! A file format of a game's own: a pattern of beads, as text. It loads, reloads when it is saved, is embedded, names
//! the place of a mistake, and is drawn from the GPU's memory.
//!
//! Run it, and edit `assets/beads/fox.beads`.

use std::collections::BTreeMap;

use truetick::glam::Affine2;
use truetick::prelude::*;

/// The side of a bead's picture, and of its place on the board.
const BEAD: u32 = 48;
const BOARD: Color = Color::hex(0x232a3d);
const PEG: Color = Color::hex(0x39435f);

/// First come lines such as `o = #f08030`. After an empty line come rows of those signs, with `.` for a bare peg.
#[derive(Clone)]
struct Pattern {
    beads: StaticBatch,
    size: Vec2,
}

impl Load for Pattern {
    fn load(file: &AssetFile) -> AppResult<Self> {
        let mut lines = file.text()?.lines().zip(1..);
        let mut colors = BTreeMap::<char, Color>::new();
        for (line, number) in lines.by_ref().take_while(|(line, _)| !line.trim().is_empty()) {
            let mistake = || file.error_at_line(number, "write a sign and its colour, as in `o = #f08030`");
            let (sign, color) = line.split_once('=').ok_or_else(mistake)?;
            let digits = color.trim().strip_prefix('#').filter(|digits| digits.len() == 6).ok_or_else(mistake)?;
            let color = Color::hex(u32::from_str_radix(digits, 16).map_err(|_| mistake())?);
            colors.insert(sign.trim().parse().map_err(|_| mistake())?, color);
        }

        let mut beads = StaticBatch::new();
        let bead = beads.add_picture(&ring(0.3, 0.98)?);
        let peg = beads.add_picture(&ring(-0.2, 0.2)?);
        let mut size = Vec2::ZERO;
        for (row, (line, number)) in lines.enumerate() {
            for (column, sign) in line.trim_end().chars().enumerate() {
                let corner = vec2(column as f32, row as f32) * BEAD as f32;
                let place = Affine2::from_translation(corner);
                size = size.max(corner + BEAD as f32);
                beads.push(peg, place, PEG);
                match colors.get(&sign) {
                    Some(&color) => beads.push(bead, place, color),
                    None if sign == '.' => {}
                    None => return Err(file.error_at(number, column + 1, format!("{sign:?} has no colour")).into()),
                }
            }
        }
        Ok(Self { beads, size })
    }
}

/// It lies on its board, around the origin.
impl Draw for &Pattern {
    fn draw(self, frame: &mut Frame) {
        let board = Rect::from_center(Vec2::ZERO, self.size + BEAD as f32);
        frame.draw(Shape::rect(board.position, board.size).rounded(BEAD as f32).color(BOARD));
        frame.transform(Affine2::from_translation(-self.size / 2.0), |frame| frame.draw(&self.beads));
    }
}

/// A grey ring between two radii, which is rounded and lit from the top left.
fn ring(inner: f32, outer: f32) -> Result<Region, Error> {
    let pixel = |index: u32| {
        let point = (vec2((index % BEAD) as f32, (index / BEAD) as f32) + 0.5) / BEAD as f32 * 2.0 - 1.0;
        let across = (2.0 * point.length() - inner - outer) / (outer - inner);
        let light = 0.9 - 0.14 * across * across - 0.1 * across * point.normalize().dot(Vec2::ONE);
        let cover = ((1.0 - across.abs()) * (outer - inner) * BEAD as f32 / 4.0).clamp(0.0, 1.0);
        [light, light, light, cover].map(|channel| (channel * 255.0) as u8)
    };
    Region::new(&Image::from_rgba(BEAD, BEAD, (0..BEAD * BEAD).flat_map(pixel).collect())?, 0, 0, BEAD, BEAD)
}

struct Beads(Handle<Pattern>);

impl App for Beads {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        Ok(Self(ctx.load(ctx.option::<String>("pattern")?)?))
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if ctx.input().pressed(Key::Escape) {
            ctx.quit();
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        let pattern = self.0.newest();
        let sway = Vec2::from_angle(frame.time().as_secs_f32() * 0.8).y * 0.04;
        let scale = (frame.size() / (pattern.size + 4.0 * BEAD as f32)).min_element();
        frame.clear(Color::hex(0x12151f));
        let place = Affine2::from_scale_angle_translation(Vec2::splat(scale), sway, frame.size() / 2.0);
        frame.transform(place, |frame| frame.draw(&*pattern));
    }
}

fn main() -> Result<(), Error> {
    let config =
        Config::new("Beads").asset_dir("assets/beads").embed(embed_assets!("$CARGO_MANIFEST_DIR/assets/beads"));
    run::<Beads>(config.option("pattern", "fox.beads", "The file to show").with_args())
}
