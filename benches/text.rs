//! The engine's CPU time for a frame of 10,000 short strings, with no GPU.
//!
//! The ratio is to a frame of as many sprites as the strings have glyphs, which is the least that text could cost.

use std::hint::black_box;
use std::time::Instant;

use truetick::prelude::*;

const STRINGS: usize = 10_000;
const FRAMES: usize = 60;

type Drawing = fn(&Labels, &mut Frame);

const CASES: [(&str, Drawing); 7] = [
    ("sprites, one a glyph", Labels::draw_sprites),
    ("unchanged strings", |labels, frame| labels.texts().for_each(|text| frame.draw(text))),
    ("in a kerned font", |labels, frame| labels.texts().for_each(|text| frame.draw(text.font(&labels.kerned)))),
    ("centred and wrapped", |labels, frame| {
        labels.texts().for_each(|text| frame.draw(text.wrap(60.0).pivot(Vec2::splat(0.5))));
    }),
    ("outlined", |labels, frame| labels.texts().for_each(|text| frame.draw(text.outline(1.0, Color::BLACK)))),
    ("all new in each frame", |labels, frame| {
        for index in 0..STRINGS {
            frame.draw(Text::new(label(index + STRINGS * labels.ticks)).at(place(index)));
        }
    }),
    ("all new, in a kerned font", |labels, frame| {
        for index in 0..STRINGS {
            frame.draw(Text::new(label(index + STRINGS * labels.ticks)).font(&labels.kerned).at(place(index)));
        }
    }),
];

struct Labels {
    strings: Vec<String>,
    kerned: Font,
    image: Image,
    ticks: usize,
    drawing: Drawing,
}

fn label(number: usize) -> String {
    format!("Score {number:06}")
}

fn place(index: usize) -> Vec2 {
    vec2((index % 100) as f32 * 11.5, (index / 100) as f32 * 7.0)
}

impl Labels {
    fn texts(&self) -> impl Iterator<Item = Text<'_>> {
        self.strings.iter().enumerate().map(|(index, string)| Text::new(string).at(place(index)))
    }

    fn draw_sprites(&self, frame: &mut Frame) {
        for (index, string) in self.strings.iter().enumerate() {
            for column in 1..string.len() {
                frame.draw(Sprite::new(&self.image).at(place(index) + Vec2::X * column as f32));
            }
        }
    }
}

impl App for Labels {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self {
            strings: (0..STRINGS).map(label).collect(),
            kerned: Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT)?,
            image: Image::from_rgba(8, 8, vec![255; 8 * 8 * 4])?,
            ticks: 0,
            drawing: |_, _| {},
        })
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        self.ticks += 1;
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        (self.drawing)(self, frame);
    }
}

/// The median time of a frame, in milliseconds.
fn time(drawing: Drawing) -> Result<f64, Error> {
    let mut game = Headless::<Labels>::new(Config::new("Bench").size(1280, 720).backend(Backend::Null))?;
    game.app_mut().drawing = drawing;
    let mut times = Vec::new();
    for _ in 0..FRAMES {
        game.step(1)?;
        let started = Instant::now();
        black_box(game.draw(1.0)?);
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[FRAMES / 2])
}

fn main() -> Result<(), Error> {
    println!("{:26}{:>10}{:>10}", "10,000 strings", "ms", "ratio");
    let mut floor = None;
    for (name, drawing) in CASES {
        let millis = time(drawing)?;
        println!("{name:26}{millis:>10.2}{:>10.2}", millis / *floor.get_or_insert(millis));
    }
    Ok(())
}
