//! A game in which every input of every player counts.

use std::cell::RefCell;

use truetick::prelude::*;

#[derive(Clone, Default)]
pub struct Tally {
    pub sum: u64,
    pub is_networked: bool,
    pub taps: [u32; 4],
    pub typed: [String; 4],
    pub lost_at: [Option<u64>; 4],
    /// How many ticks each player has been away for, and whether it is here now.
    pub absences: [(u64, bool); 4],
    pub greetings: Vec<Option<String>>,
    pub first_number: u64,
    pub level: String,
    pub saved: Option<u32>,
    pub error: Option<String>,
    /// The tick from which this machine counts wrongly.
    pub flaw: Option<u64>,
    /// Where H hosts and J joins.
    pub address: String,
    loading: Option<Loading<Bytes>>,
    beep: Option<Sound>,
}

thread_local!(static SEEN: RefCell<(Option<LobbyView>, Option<truetick::Connection>)> = RefCell::default());

/// What that game's `render` can know of its match.
pub fn seen(game: &mut Headless<Tally>) -> (Option<LobbyView>, Option<truetick::Connection>) {
    game.describe();
    SEEN.take()
}

pub fn config() -> Config {
    Config::new("Tally").size(64, 64).option("level", "plain", "")
}

impl App for Tally {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        // A test may put it there.
        let _ = ctx.load::<Bytes>("rules.txt");
        ctx.set_text_input(Some(Rect::default()));
        Ok(Self {
            is_networked: ctx.is_networked(),
            greetings: (0..ctx.players()).map(|player| ctx.greeting(player)).collect(),
            first_number: ctx.rng().u64(),
            level: ctx.option("level")?,
            saved: ctx.saved("best")?,
            error: ctx.match_error().map(String::from),
            beep: Some(Sound::from_mono(1000, [0.1; 50])?),
            ..Self::default()
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick().index();
        let mut sum = Checksum::new().with(&(self.sum, ctx.rng().u32(), self.flaw.is_some_and(|flaw| tick >= flaw)));
        for player in 0..ctx.players() {
            let input = ctx.player(player);
            if input.pressed(Key::Space) {
                self.taps[player] += 1;
                self.beep.iter().for_each(|beep| _ = ctx.play(beep));
            }
            if input.pressed(PadButton::South) {
                ctx.rumble(player, 1.0, 1.0, Time::from_millis(100));
            }
            self.typed[player] += input.text();
            if !ctx.is_connected(player) {
                self.lost_at[player].get_or_insert(tick);
                self.absences[player].0 += 1;
            }
            self.absences[player].1 = ctx.is_connected(player);
            let moves = (input.held(Key::Right), input.released(Key::Right), input.cursor(), input.wheel());
            sum = sum.with(&(moves, input.pad(0).left_stick(), input.lost_focus(), self.taps, self.lost_at));
            self.obey(ctx, input)?;
        }
        self.sum = sum.with(&self.loading.as_ref().map(|loading| loading.get(ctx).is_some())).get();
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        SEEN.set((frame.lobby(), frame.connection()));
        frame.clear(Color::rgb(frame.local_player().map_or(0, |player| 100 + player as u8), 0, 0));
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl serde::Serialize {
        // The filler takes many packets.
        std::collections::BTreeMap::from([("filler", vec![u64::MAX; 2000]), ("sums", vec![0, self.sum])])
    }

    fn checksum(&self) -> Option<u64> {
        Some(self.sum)
    }
}

impl Tally {
    fn obey(&mut self, ctx: &mut Context, input: Input) -> AppResult {
        for button in input.pressed_buttons() {
            match button {
                Button::Key(Key::H) => ctx.host(&self.address, 2, &"the host"),
                Button::Key(Key::J) => ctx.join(&self.address, &"g".repeat(4000)),
                Button::Key(Key::L) => ctx.leave(),
                Button::Key(Key::Q) => ctx.quit(),
                Button::Key(Key::S) => ctx.save("best", &9)?,
                Button::Key(Key::O) => self.loading = Some(ctx.load_later("hero.aseprite")),
                Button::Key(Key::R) => ctx.set_tick_rate(if ctx.tick_rate() == 60 { 50 } else { 60 })?,
                Button::Key(Key::E) => return Err("E was pressed".into()),
                _ => {}
            }
        }
        Ok(())
    }
}

/// What a busy player does before a tick. True if that is a tap of Space.
pub fn fidget(game: &mut Headless<Tally>, rng: &mut Rng) -> bool {
    match rng.range(0..40) {
        0..4 => game.press(Key::Right),
        4..8 => game.release(Key::Right),
        8..14 => game.move_cursor(rng.direction() * 30.0),
        14 => game.turn_wheel(Vec2::Y),
        15..18 => game.set_pad_axis(0, PadAxis::LeftX, rng.f32()),
        18 if rng.chance(0.1) => game.tap(*rng.choose(&[Key::O, Key::R]).unwrap()),
        19..25 => {
            game.tap(Key::Space);
            return true;
        }
        _ => {}
    }
    false
}
