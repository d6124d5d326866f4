//! A map's pixels as a picture, drawn as a game would draw them.

use truetick::prelude::*;

use super::Request;
use crate::failure::Failure;

/// The most pixels on a side of the picture.
const LARGEST: f32 = 16_384.0;

/// A sharp picture still blends the pixels that lie across two texels. This takes one texel, as the editors do.
const NEAREST: &str = "fn shade(at: Pixel) -> vec4f {
    // A centre that is on a border goes to the texel after it, whichever way its sum was rounded.
    let texel = clamp(floor(at.uv * at.size + 0.001), vec2(0.0), at.size - 1.0);
    return picture((texel + 0.5) / at.size) * at.tint;
}";

struct Still {
    nearest: Material,
    map: TileMap,
    center: Vec2,
}

impl App for Still {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("a picture needs a map".into())
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.clear(Color::TRANSPARENT);
        let map = PlacedMap::new(&self.map).parallax(false).time(Time::ZERO);
        frame.layer(0, Some(Camera::new(self.center)), |frame| frame.shade(&self.nearest, |frame| frame.draw(map)));
    }
}

/// From `X,Y,W,H`.
pub fn parse_area(text: &str) -> Result<Rect, &'static str> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, width, height]) if width.min(height) > 0 => {
            Ok(Rect::new(ivec2(x, y).as_vec2(), ivec2(width, height).as_vec2()))
        }
        _ => Err("write it as X,Y,W,H, in whole pixels, with a width and a height of at least 1"),
    }
}

pub fn render(map: TileMap, request: &Request<'_>) -> Result<(), Failure> {
    if request.is_gif || request.frame.is_some() || request.clip.is_some() || request.width.is_some() {
        return Err(Failure::Call("a map is saved as a PNG, and takes no --frame, --clip or --width".into()));
    }
    let all = map.picture_bounds();
    let area = request.area.unwrap_or(Rect::from_corners(all.position.floor(), all.end().ceil()));
    let size = area.size.max(Vec2::ONE);
    if size.max_element() > LARGEST {
        let cause = format!("{}×{} pixels is more than {LARGEST} on a side; choose a part with --area", size.x, size.y);
        return Err(Failure::Call(cause));
    }
    let config = Config::new("truetick").size(size.x as u32, size.y as u32).pixel_art(true);
    let nearest = Material::new(&Shader::from_wgsl(NEAREST)?);
    let mut stage = Headless::with(config, |_| Ok(Still { nearest, map, center: area.center() }))?;
    Ok(stage.render(1.0)?.save(request.out)?)
}
