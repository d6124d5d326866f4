//! The `App`: which screen shows, and what leads from one to the next.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::{self, Action, Controls};
use super::effects::Sparks;
use super::gifts::Gift;
use super::media::{GOLD, Media};
use super::night::Night;
use super::settings::{self, Settings};
use super::{SCREEN, hud, menus, pause, scene};

/// Menus ignore presses for this long, since the player is still pressing dash when one opens.
const MENU_DELAY: Time = Time::from_millis(600);
const FADE: Time = Time::from_millis(400);
/// The name of the save that holds the high score.
const BEST: &str = "best";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Screen {
    Title,
    Cutscene,
    Playing,
    Choosing { offer: [Gift; 3], chosen: usize },
    Paused,
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub screen: Screen,
    pub night: Night,
    pub best: u32,
    pub settings: Settings,
    /// What went wrong with a save, for the menus to show.
    #[serde(skip)]
    pub trouble: Option<&'static str>,
    pause_menu: Ui,
    thumbs: TouchControls<Action>,
    /// How long this screen has shown.
    age: Time,
    cutscene: Playback<Timeline>,
    /// Slides a menu in, from 0 to 1.
    entrance: Playback<Track<f32>>,
    fireflies: Sparks,
    controls: Controls,
    music: SoundId,
    media: Media,
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let media = Media::load(ctx)?;
        ctx.set_cursor(Cursor::Hidden);
        ctx.set_icon(&media.idle.sample(Time::ZERO).to_image()?);
        let mut trouble = None;
        let settings = Settings::restore(saved_or_default(ctx, settings::SAVE, &mut trouble), ctx);
        let mut game = Self {
            screen: Screen::Title,
            night: Night::new(ctx, &media, 0),
            best: saved_or_default(ctx, BEST, &mut trouble),
            settings,
            trouble,
            pause_menu: Ui::new().with_theme(ctx.load("theme.toml")?),
            thumbs: controls::for_thumbs(),
            age: Time::ZERO,
            cutscene: Playback::new(media.dusk.clone()).with_looping(Looping::Once),
            entrance: Playback::new(Track::tween(0.0, 1.0, FADE, Easing::OutBack)),
            fireflies: Sparks::new(&media, ctx.rng().fork()),
            controls: Controls::default(),
            music: SoundId::default(),
            media,
        };
        if ctx.option::<u16>("practice")? > 0 {
            game.start_night(ctx)?;
        } else {
            game.music = ctx.play(Play::music(&game.media.sounds.lullaby).fade_in(FADE));
        }
        Ok(game)
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick();
        self.thumbs.update(ctx, &mut self.settings.actions);
        self.controls = Controls::read(&self.settings.actions, ctx.input(), self.controls);
        self.settings.follow_fullscreen(ctx)?;
        if ctx.save_error(BEST).or(ctx.save_error(settings::SAVE)).is_some() {
            self.trouble = Some("The game could not save");
        }
        self.age += tick.dt();
        self.entrance.advance(tick);
        match self.screen {
            Screen::Title => self.update_title(ctx),
            Screen::Cutscene => self.update_cutscene(ctx)?,
            Screen::Playing => self.update_night(ctx)?,
            Screen::Choosing { offer, chosen } => self.update_choice(ctx, offer, chosen),
            // The night is not updated, so everything stands still.
            Screen::Paused => self.update_pause(ctx)?,
            Screen::Over if self.controls.confirm && self.age > MENU_DELAY * 2 => self.start_night(ctx)?,
            Screen::Over if ctx.input().pressed(Key::Escape) && self.age > MENU_DELAY * 2 => ctx.quit(),
            Screen::Over => self.night.linger(tick),
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let (media, night, entrance) = (&self.media, &self.night, self.entrance.at(alpha));
        if !matches!(self.screen, Screen::Title | Screen::Cutscene) {
            scene::draw(frame, media, night, alpha);
            frame.layer(1, None, |frame| hud::draw(frame, media, night, &self.settings));
        }
        frame.layer(2, None, |frame| match self.screen {
            Screen::Title => menus::title(frame, media, &self.settings, self.best, &self.fireflies, self.age, entrance),
            Screen::Cutscene => menus::cutscene(frame, media, &self.cutscene.at(alpha)),
            Screen::Playing => frame.draw(&self.thumbs),
            Screen::Choosing { offer, chosen } => menus::gifts(frame, media, &night.gifts, offer, chosen, entrance),
            Screen::Paused => frame.draw(&self.pause_menu),
            Screen::Over => menus::over(frame, media, night, self.best, entrance),
        });
        if let Some(trouble) =
            self.trouble.filter(|_| matches!(self.screen, Screen::Title | Screen::Paused | Screen::Over))
        {
            frame.layer(2, None, |frame| menus::trouble(frame, media, trouble));
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        self
    }

    fn checksum(&self) -> Option<u64> {
        Some(self.night.checksum() ^ self.age.as_units() as u64)
    }
}

impl Game {
    fn show(&mut self, screen: Screen) {
        (self.screen, self.age) = (screen, Time::ZERO);
        self.entrance.restart();
    }

    fn start_night(&mut self, ctx: &mut Context) -> AppResult {
        let start = ctx.option("practice")?;
        self.night = Night::new(ctx, &self.media, start);
        self.music = ctx.cross_fade(self.music, &self.media.sounds.night, FADE);
        self.show(Screen::Playing);
        Ok(())
    }

    fn update_title(&mut self, ctx: &Context) {
        self.fireflies.drift(vec2(0.0, 130.0)..SCREEN, GOLD);
        self.fireflies.update(ctx.tick());
        if self.controls.confirm {
            ctx.play(&self.media.sounds.select);
            self.show(Screen::Cutscene);
        } else if ctx.input().pressed(Key::Escape) {
            ctx.quit();
        }
    }

    fn update_cutscene(&mut self, ctx: &mut Context) -> AppResult {
        if self.controls.confirm || self.controls.pause {
            self.cutscene.skip_remaining();
        }
        self.cutscene.advance(ctx.tick());
        ctx.play_audio_keys(&self.cutscene);
        if self.cutscene.events().any(|event| event.name() == "hush") {
            ctx.stop_sound(self.music, FADE * 3);
        }
        if self.cutscene.is_finished() {
            self.start_night(ctx)?;
        }
        Ok(())
    }

    fn update_night(&mut self, ctx: &mut Context) -> AppResult {
        let has_left = ctx.input().lost_focus() || (0..4).any(|pad| ctx.input().pad(pad).just_disconnected());
        if self.controls.pause || has_left {
            ctx.pause_bus(Bus::MUSIC, FADE);
            ctx.set_cursor(Cursor::Arrow);
            self.show(Screen::Paused);
            return self.update_pause(ctx);
        }
        self.night.update(ctx, &self.media, self.controls);
        let sounds = &self.media.sounds;
        if self.night.is_over() {
            self.night.end(ctx.tick(), &self.media);
            self.best = self.best.max(self.night.score.points);
            if ctx.option::<u16>("practice")? == 0 {
                ctx.save(BEST, &self.best)?;
            }
            ctx.stop_sound(self.music, FADE);
            ctx.play(if self.night.is_won() { &sounds.dawn } else { &sounds.fall });
            self.show(Screen::Over);
        } else if self.night.gifts.is_due() && !self.night.bearer.is_dashing() {
            ctx.play(&sounds.gift);
            ctx.set_bus_low_pass(Bus::MUSIC, 500.0, FADE);
            self.show(Screen::Choosing { offer: Gift::offer(ctx.rng()), chosen: 1 });
        }
        Ok(())
    }

    fn update_pause(&mut self, ctx: &mut Context) -> AppResult {
        if pause::show(&mut self.pause_menu, ctx, &mut self.settings)? {
            ctx.set_cursor(Cursor::Hidden);
            ctx.resume_bus(Bus::MUSIC, FADE);
            self.show(Screen::Playing);
        }
        Ok(())
    }

    fn update_choice(&mut self, ctx: &Context, offer: [Gift; 3], chosen: usize) {
        if self.age < MENU_DELAY {
            return;
        }
        if self.controls.confirm {
            let chosen = self.controls.tap.map_or(chosen, menus::gift_at);
            ctx.play(Play::new(&self.media.sounds.gift).pitch(1.5));
            ctx.set_bus_low_pass(Bus::MUSIC, f32::INFINITY, FADE);
            self.night.receive(offer[chosen]);
            self.show(Screen::Playing);
        } else if self.controls.step != 0 {
            ctx.play(&self.media.sounds.select);
            self.screen = Screen::Choosing { offer, chosen: chosen.saturating_add_signed(self.controls.step).min(2) };
        }
    }
}

/// A bad save must not stop the game, but the player should hear of it.
fn saved_or_default<T: DeserializeOwned + Default>(ctx: &Context, name: &str, trouble: &mut Option<&str>) -> T {
    let saved = ctx.saved(name);
    if saved.is_err() {
        *trouble = Some("A save could not be read");
    } else if ctx.save_was_restored(name) {
        *trouble = Some("A save was damaged, so the one before it is used");
    }
    saved.ok().flatten().unwrap_or_default()
}
