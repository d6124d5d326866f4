//! Every easing: its curve, and beside it a ball that moves by it. Space pauses.

use truetick::prelude::*;

const CARD: Vec2 = vec2(114.0, 130.0);
const GAP: f32 = 10.0;
const PLOT: Vec2 = vec2(76.0, 62.0);
const COLORS: [u32; 5] = [0xffd45e, 0xffa3c0, 0x86e398, 0x74cbf5, 0xc9adff];

struct Easings {
    /// Goes from 0 to 1, with a rest at each end.
    progress: Playback<Track<f32>>,
}

impl App for Easings {
    fn init(_: &mut Context) -> AppResult<Self> {
        let keys = [(300, 0.0), (2300, 1.0), (2900, 1.0)].map(|(millis, value)| (Time::from_millis(millis), value));
        Ok(Self { progress: Playback::new(Track::new(keys)?) })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if ctx.input().pressed(Key::Space) {
            if self.progress.is_paused() { self.progress.play_forward() } else { self.progress.pause() }
        }
        if ctx.input().pressed(Key::Escape) {
            ctx.quit();
        }
        self.progress.advance(ctx.tick());
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        frame.clear(Color::hex(0x1b1533));
        let progress = self.progress.at(alpha);
        // After `Linear`, the named easings come in families of four: a column for each.
        for (column, family) in Easing::NAMED[1..].chunks(4).enumerate() {
            for (row, &easing) in family.iter().enumerate() {
                draw_card(frame, column, row, easing, &format!("{easing:?}"), progress);
            }
        }
        let others = [
            (Easing::Linear, "Linear"),
            (Easing::Steps(5), "Steps"),
            (Easing::StepsAtStart(5), "StepsAtStart"),
            (Easing::CubicBezier(0.25, 0.1, 0.25, 1.0), "CubicBezier"),
        ];
        for (column, (easing, label)) in others.into_iter().enumerate() {
            draw_card(frame, column, 4, easing, label, progress);
        }
        let help = Text::new("Time runs to the right, and the value upward. Space pauses.").size(18.0);
        frame.draw(help.color(Color::hex(0xb9a8e0)).pivot(vec2(1.0, 0.5)).at(vec2(1250.0, 640.0)));
    }
}

fn draw_card(frame: &mut Frame, column: usize, row: usize, easing: Easing, label: &str, progress: f32) {
    let corner = vec2(25.0, 15.0) + vec2(column as f32, row as f32) * (CARD + GAP);
    let color = Color::hex(COLORS[column % COLORS.len()]);
    let plot = corner + vec2(10.0, 24.0);
    let point = |x: f32| plot + vec2(x, 1.0 - easing.apply(x.into()) as f32) * PLOT;

    frame.draw(Shape::rect(corner, CARD).rounded(10.0).color(Color::hex(0x2b2450)));
    frame.draw(Shape::rect(plot, PLOT).color(Color::hex(0x231d43)));
    for step in 0..76 {
        let (from, to) = (step as f32 / 76.0, (step + 1) as f32 / 76.0);
        let shade = if from < progress { color } else { Color::hex(0x5e5490) };
        frame.draw(Shape::line(point(from), point(to), 2.0).color(shade));
    }
    let (dot, rail) = (point(progress), corner.x + CARD.x - 14.0);
    frame.draw(Shape::line(vec2(rail, plot.y), vec2(rail, plot.y + PLOT.y), 2.0).color(Color::hex(0x453c74)));
    frame.draw(Shape::circle(dot, 3.0));
    frame.draw(Shape::circle(vec2(rail, dot.y), 6.5).color(color));
    frame.draw(Text::new(label).size(14.0).pivot(vec2(0.5, 1.0)).at(corner + vec2(CARD.x / 2.0, CARD.y - 6.0)));
}

fn main() -> Result<(), Error> {
    run::<Easings>(Config::new("Easings").with_args())
}
