//! What the first use of each kind of drawing adds to a frame, and what a group's size does, on this machine's own adapter.
//!
//! A frame's time runs until its picture has been read back, so it includes whatever the driver compiles. Mesa keeps
//! compiled shaders between runs, unless `MESA_SHADER_CACHE_DISABLE=true`.

use std::time::Instant;

use truetick::prelude::*;

type Drawing = fn(&Things, &mut Frame);

const STEPS: [(&str, Drawing); 10] = [
    ("all pipelines, and a sprite", |things, frame| frame.draw(Sprite::new(&things.image))),
    ("a shape", |_, frame| frame.draw(Shape::circle(Vec2::ZERO, 9.0))),
    ("a batch", |things, frame| frame.draw(&things.batch)),
    ("600 regions", |things, frame| things.sheet.frames().iter().for_each(|cell| frame.draw(Sprite::new(cell)))),
    ("mipmaps", |things, frame| frame.draw(Sprite::new(&things.image).scale(Vec2::splat(0.1)))),
    ("a group", |_, frame| frame.group(Group::new(), |_| {})),
    ("a blend mode", |_, frame| {
        frame.group(Group::new().blend(BlendMode::Multiply), |frame| frame.clear(Color::WHITE))
    }),
    ("a shader", |things, frame| frame.group(Group::new().material(&things.crt), |_| {})),
    ("a shader on a batch", |things, frame| frame.shade(&things.crt, |frame| frame.draw(&things.batch))),
    ("nothing new", |things, frame| frame.draw(Sprite::new(&things.image))),
];

struct Things {
    image: Image,
    sheet: Sheet,
    batch: SpriteBatch,
    crt: Material,
    drawing: Drawing,
}

impl App for Things {
    fn init(_: &mut Context) -> AppResult<Self> {
        let image = Image::from_rgba(60, 40, vec![255; 60 * 40 * 4])?;
        let mut batch = SpriteBatch::new();
        batch.spawn(Sprite::new(&image));
        let (sheet, crt) = (Sheet::grid(&image, 30, 20)?, Material::new(&Shader::crt()));
        Ok(Self { image, sheet, batch, crt, drawing: |_, _| {} })
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        (self.drawing)(self, frame);
    }
}

/// The milliseconds that one of many groups takes, each with a rectangle of that `size` in it.
fn time_groups(size: Vec2) -> Result<f64, Error> {
    const GROUPS: u32 = 50;
    let render = |&size: &Vec2, frame: &mut Frame, _| {
        (0..GROUPS)
            .for_each(|_| frame.group(Group::new().opacity(0.5), |frame| frame.draw(Shape::rect(Vec2::ZERO, size))));
    };
    let mut game: Headless<_> = test_support::scene_on(Config::new("Bench").size(1280, 720), size, |_, _| {}, render);
    game.render(1.0)?;
    let started = Instant::now();
    game.render(1.0)?;
    Ok(started.elapsed().as_secs_f64() * 1e3 / f64::from(GROUPS))
}

fn main() -> Result<(), Error> {
    let mut game = Headless::<Things>::new(Config::new("Bench").size(64, 64))?;
    println!("{:28}{:>12}{:>12}", "ms for a frame with", "the first", "the second");
    for (name, drawing) in STEPS {
        game.app_mut().drawing = drawing;
        let mut time_frame = || {
            let started = Instant::now();
            game.render(1.0).map(|_| started.elapsed().as_secs_f64() * 1e3)
        };
        println!("{name:28}{:>12.1}{:>12.1}", time_frame()?, time_frame()?);
    }
    let [whole, tenth] = [time_groups(vec2(1280.0, 720.0))?, time_groups(vec2(405.0, 228.0))?];
    println!(
        "a group over the whole screen takes {whole:.2} ms, and over a tenth {tenth:.2} ms: {:.2} of it",
        tenth / whole
    );
    Ok(())
}
