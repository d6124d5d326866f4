//! The `App`: which level is played, the camera, and when the menu shows.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::controls::{self, Controls};
use super::effects::Effects;
use super::level::{Happening, Level};
use super::media::{INK, Media};
use super::menu::{Menu, Outcome};
use super::saves::{Best, PROGRESS, Progress, Settings, UNFINISHED, Unfinished};
use super::{SCREEN, hud, scene};

pub const LEVELS: [&str; 3] = ["platformer/meadow.tmx", "platformer/river.tmx", "platformer/peak.tmx"];
/// The result ignores presses for this long, since the player may still be jumping.
const RESULT_DELAY: Time = Time::from_millis(700);

#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub level: Level,
    /// The level's place in `LEVELS`.
    pub number: usize,
    pub progress: Progress,
    pub settings: Settings,
    /// While it shows, the level stands still.
    pub menu: Option<Menu>,
    camera: Smooth<Camera>,
    minimap: Target,
    effects: Effects,
    media: Media,
}

impl App for Game {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let media = Media::load(ctx)?;
        let progress: Progress = ctx.saved_or_default(PROGRESS)?;
        let open_levels = LEVELS.len().min(progress.bests.len() + 1);
        let unfinished: Option<Unfinished> = ctx.saved_or_default(UNFINISHED)?;
        let (number, level, menu) = match unfinished.filter(|saved| saved.number < open_levels) {
            // The fox may be in mid-jump, so the game waits in its menu.
            Some(Unfinished { number, level }) => (number, level, Some(Menu::new(ctx, open_levels)?)),
            None => {
                let number = progress.level.min(open_levels - 1);
                (number, Level::new(ctx.load(LEVELS[number])?)?, None)
            }
        };
        Ok(Self {
            number,
            progress,
            settings: Settings::restore(ctx)?,
            menu,
            camera: Smooth::new(camera_on(&level)),
            minimap: blank_minimap(&level)?,
            effects: Effects::new(&media),
            media,
            level,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.settings.actions.update(ctx.tick(), ctx.input());
        self.settings.follow_fullscreen(ctx)?;
        if ctx.reloaded(LEVELS[self.number]) {
            self.reload(ctx);
        }
        let had_menu = self.menu.is_some();
        if !had_menu && controls::pauses(ctx.input()) {
            self.menu = Some(Menu::new(ctx, LEVELS.len().min(self.progress.bests.len() + 1))?);
        }
        if let Some(menu) = &mut self.menu {
            match menu.update(ctx, &mut self.settings)? {
                Outcome::Stay => {}
                Outcome::GoOn => self.menu = None,
                Outcome::Start { level } => self.start(ctx, level)?,
            }
        } else {
            self.play(ctx)?;
        }
        if self.menu.is_some() != had_menu || ctx.tick().index() == 0 {
            ctx.set_cursor(if self.menu.is_some() { Cursor::Arrow } else { Cursor::Hidden });
        }
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let (media, level) = (&self.media, &self.level);
        frame.clear(INK);
        frame.layer(0, Some(self.camera.at(alpha)), |frame| scene::draw(frame, media, level, &self.effects, alpha));
        frame.layer(1, None, |frame| {
            hud::berries(frame, media, level);
            hud::minimap(frame, level, &self.minimap);
            match (&self.menu, self.progress.bests.get(self.number)) {
                (Some(menu), _) => frame.draw(&menu.ui),
                (None, Some(&best)) if level.finish.is_some() => {
                    hud::result(frame, media, level, best, self.number + 1 == LEVELS.len());
                }
                (None, _) => hud::greeting(frame, media, level, &self.settings),
            }
        });
    }

    fn cleanup(&mut self, ctx: &mut Context) {
        let unfinished = Unfinished { number: self.number, level: self.level.clone() };
        let saved =
            if self.level.is_under_way() { ctx.save(UNFINISHED, &unfinished) } else { ctx.delete_save(UNFINISHED) };
        if let Err(error) = saved {
            eprintln!("{error}");
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn state(&self) -> impl Serialize {
        self
    }

    fn checksum(&self) -> Option<u64> {
        let Level { fox, beetles, berries, .. } = &self.level;
        let sum = Checksum::new().with(&(self.number, fox.body.rect(), fox.velocity, berries));
        Some(sum.with_all(beetles.iter().map(|beetle| &beetle.feet)).get())
    }
}

impl Game {
    fn start(&mut self, ctx: &mut Context, number: usize) -> AppResult {
        self.level = Level::new(ctx.load(LEVELS[number])?)?;
        self.number = number;
        self.menu = None;
        self.camera.teleport(camera_on(&self.level));
        self.minimap = blank_minimap(&self.level)?;
        self.effects = Effects::new(&self.media);
        Ok(())
    }

    /// The editor has saved the level. The fox stays where it is, and a level that breaks the rules is passed over.
    fn reload(&mut self, ctx: &mut Context) {
        let (fox, camera, clock) = (self.level.fox.clone(), self.camera.get(), self.level.clock);
        match self.start(ctx, self.number) {
            Ok(()) => (self.level.fox, self.camera, self.level.clock) = (fox, Smooth::new(camera), clock),
            Err(error) => eprintln!("{}: {error}", LEVELS[self.number]),
        }
    }

    fn play(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick();
        let controls =
            if self.level.finish.is_some() { Controls::default() } else { Controls::read(&self.settings.actions) };
        let next = (self.number + 1) % LEVELS.len();
        for happening in self.level.update(tick, controls) {
            self.effects.show(ctx, happening, &self.level)?;
            if happening == Happening::Goal {
                self.progress.note(self.number, Best { berries: self.level.berries_eaten, time: self.level.clock });
                self.progress.level = next;
                ctx.save(PROGRESS, &self.progress)?;
            }
        }
        self.effects.update(tick, &self.level);

        let (camera, goal) = (self.camera.edit(tick), camera_on(&self.level));
        camera.position += (goal.position - camera.position) * vec2(0.07, 0.09);

        let has_seen_result = self.level.finish.is_some_and(|time| self.level.clock > time + RESULT_DELAY);
        if has_seen_result && controls::confirms(ctx.input()) {
            self.start(ctx, next)?;
        }
        Ok(())
    }
}

/// It looks ahead of the fox.
fn camera_on(level: &Level) -> Camera {
    let ahead = vec2(level.fox.velocity.x * 0.5, -20.0);
    Camera::new(level.fox.body.feet() + ahead).within(level.map.bounds(), SCREEN)
}

fn blank_minimap(level: &Level) -> Result<Target, Error> {
    let cells = level.map.size_in_cells().as_uvec2();
    Target::new(cells.x, cells.y)
}
