//! A game for the tests of online play. Every key and every letter counts, and `cleanup` logs the outcome.

use truetick::prelude::*;

#[derive(Clone, Default, serde::Serialize)]
struct Probe {
    sum: u64,
    taps: u32,
    typed: String,
    /// In how many ticks a player was missing.
    absences: u32,
}

impl App for Probe {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        if let Some(error) = ctx.match_error() {
            return Err(error.into());
        }
        let address: String = ctx.option("invite")?;
        if !ctx.is_networked() && !address.is_empty() {
            ctx.host(address, 2, &"a private greeting");
        }
        ctx.set_text_input(Some(Rect::default()));
        Ok(Self::default())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        for player in 0..ctx.players() {
            let input = ctx.player(player);
            self.taps += u32::from(input.pressed(Key::Right));
            self.typed += input.text();
            self.absences += u32::from(!ctx.is_connected(player));
        }
        self.sum = Checksum::new().with(&(self.sum, self.taps, &self.typed, ctx.rng().u32())).get();
        if ctx.is_networked() && ctx.tick().index().is_multiple_of(100) {
            let tick = ctx.tick().index();
            ctx.effect(move || log::warn!("tick {tick} is confirmed"));
        }
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl serde::Serialize {
        self
    }

    fn cleanup(&mut self, ctx: &mut Context) {
        let Self { sum, taps, typed, absences } = self;
        if ctx.is_networked() {
            let (ticks, greeting) = (ctx.tick().index() + 1, ctx.greeting::<String>(0).unwrap_or_default());
            log::warn!("outcome: {ticks} ticks, {absences} absences, {taps} taps, {typed:?}, {greeting:?}, sum {sum}");
        }
    }
}

fn main() -> Result<(), Error> {
    run::<Probe>(
        Config::new("Online probe").size(64, 64).tick_rate(120).option("invite", "", "Where to host").with_args(),
    )
}
