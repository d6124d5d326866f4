//! The `App`: which screen shows, and what leads from one to the next.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::{self, Action, Controls};
use super::gifts::Gift;
use super::media::Media;
use super::night::Night;
use super::settings::{self, Settings};
use super::{backdrops, hud, menus, scene};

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
    Choosing { offer: [Gift; 3] },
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
    menu: Ui,
    thumbs: TouchControls<Action>,
    /// How long this screen has shown.
    age: Time,
    cutscene: Playback<Timeline>,
    /// Slides a menu in, from 0 to 1.
    entrance: Playback<Track<f32>>,
    fireflies: Emitter,
    controls: Controls,
    music: SoundId,
    media: Media,
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let media = Media::load(ctx)?;
        ctx.set_icon(&media.idle.sample(Time::ZERO).to_image()?);
        let mut trouble = None;
        let settings = Settings::restore(saved_or_default(ctx, settings::SAVE, &mut trouble), ctx);
        let mut game = Self {
            screen: Screen::Title,
            night: Night::new(ctx, &media, 0),
            best: saved_or_default(ctx, BEST, &mut trouble),
            settings,
            trouble,
            menu: Ui::new().with_theme(ctx.load("theme.toml")?),
            thumbs: controls::for_thumbs(),
            age: Time::ZERO,
            cutscene: Playback::new(media.dusk.clone()).with_looping(Looping::Once),
            entrance: Playback::new(Track::tween(0.0, 1.0, FADE, Easing::OutBack)),
            fireflies: Emitter::new(&media.motes)
                .with_seed(ctx.rng().fork().u32())
                .with_position(vec2(208.0, 430.0))
                .prewarmed(),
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
        self.controls = Controls::read(&self.settings.actions, ctx.input());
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
            Screen::Choosing { offer } => self.update_choice(ctx, offer),
            // The night is not updated, so everything stands still.
            Screen::Paused => self.update_pause(ctx)?,
            Screen::Over => self.update_over(ctx)?,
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
            Screen::Title => {
                backdrops::title(frame, media, &self.settings, self.best, &self.fireflies, self.age, entrance)
            }
            Screen::Cutscene => backdrops::cutscene(frame, media, &self.cutscene.at(alpha)),
            Screen::Playing => frame.draw(&self.thumbs),
            Screen::Choosing { .. } => backdrops::dim(frame, entrance),
            Screen::Paused => {}
            Screen::Over => backdrops::verdict(frame, media, night, entrance),
        });
        frame.layer(2, None, |frame| frame.draw(&self.menu));
        if let Some(trouble) =
            self.trouble.filter(|_| matches!(self.screen, Screen::Title | Screen::Paused | Screen::Over))
        {
            frame.layer(2, None, |frame| backdrops::trouble(frame, media, trouble));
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
    fn show(&mut self, ctx: &mut Context, screen: Screen) {
        ctx.set_cursor(if matches!(screen, Screen::Playing | Screen::Cutscene) {
            Cursor::Hidden
        } else {
            Cursor::Arrow
        });
        (self.screen, self.age) = (screen, Time::ZERO);
        self.entrance.restart();
    }

    fn start_night(&mut self, ctx: &mut Context) -> AppResult {
        let start = ctx.option("practice")?;
        self.night = Night::new(ctx, &self.media, start);
        self.music = ctx.cross_fade(self.music, &self.media.sounds.night, FADE);
        self.show(ctx, Screen::Playing);
        Ok(())
    }

    fn update_title(&mut self, ctx: &mut Context) {
        self.fireflies.advance(ctx.tick());
        if self.menu.show(ctx, |ui| menus::title(ui, ctx)) {
            self.show(ctx, Screen::Cutscene);
        }
    }

    fn update_cutscene(&mut self, ctx: &mut Context) -> AppResult {
        if self.controls.skip || self.controls.pause {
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
            self.show(ctx, Screen::Paused);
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
            self.show(ctx, Screen::Over);
        } else if self.night.gifts.is_due() && !self.night.bearer.is_dashing() {
            ctx.play(&sounds.gift);
            ctx.set_bus_low_pass(Bus::MUSIC, 500.0, FADE);
            let offer = Gift::offer(ctx.rng());
            self.show(ctx, Screen::Choosing { offer });
        }
        Ok(())
    }

    fn update_pause(&mut self, ctx: &mut Context) -> AppResult {
        if menus::pause(&mut self.menu, ctx, &mut self.settings)? {
            ctx.resume_bus(Bus::MUSIC, FADE);
            self.show(ctx, Screen::Playing);
        }
        Ok(())
    }

    fn update_choice(&mut self, ctx: &mut Context, offer: [Gift; 3]) {
        let picked = self.menu.show(ctx, |ui| menus::gifts(ui, &self.media, &self.night.gifts, offer));
        if self.age < MENU_DELAY {
            self.menu.set_focus(offer[1].card().name);
        } else if let Some(gift) = picked {
            ctx.play(Play::new(&self.media.sounds.gift).pitch(1.5));
            ctx.set_bus_low_pass(Bus::MUSIC, f32::INFINITY, FADE);
            self.night.receive(gift);
            self.show(ctx, Screen::Playing);
        }
    }

    fn update_over(&mut self, ctx: &mut Context) -> AppResult {
        self.night.linger(ctx.tick());
        if self.menu.show(ctx, |ui| menus::over(ui, ctx, &self.night, self.best, self.age > MENU_DELAY * 2)) {
            self.start_night(ctx)?;
        }
        Ok(())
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
