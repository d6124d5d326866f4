//! The rules of one level. They make no sound and raise no dust: they tell what happened.

use serde::{Deserialize, Serialize};
use truetick::prelude::*;

use super::beetle::Beetle;
use super::controls::Controls;
use super::fox::Fox;
use super::lift::Lift;

const MUSHROOM_SPEED: f32 = 470.0;
const STOMP_SPEED: f32 = 250.0;
const RESPAWN: Time = Time::from_millis(600);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    Jump,
    Land,
    Bounce,
    Stomp,
    Hurt,
    Berry(Vec2),
    Lamp(Vec2),
    Goal,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Level {
    pub map: TileMap,
    pub fox: Fox,
    pub lifts: Vec<Lift>,
    pub beetles: Vec<Beetle>,
    /// Those that are left.
    pub berries: Vec<Rect>,
    pub berries_eaten: usize,
    pub mushrooms: Vec<Rect>,
    pub lamps: Vec<Rect>,
    pub flag: Rect,
    /// Where the fox comes back after a fall: the start, or the foot of a lamp.
    pub home: Vec2,
    /// When it does so, while it is gone.
    pub back_at: Option<Time>,
    pub clock: Time,
    /// The clock when the fox reached the flag.
    pub finish: Option<Time>,
    solids: Solids,
}

/// The middle of the bottom edge.
pub fn foot(rect: Rect) -> Vec2 {
    vec2(rect.center().x, rect.end().y)
}

impl Level {
    pub fn new(map: TileMap) -> AppResult<Self> {
        let mut solids = Solids::from_layer(&map, "Ground")?;
        let bounds = map.bounds();
        for x in [bounds.position.x, bounds.end().x] {
            solids.add_shape(&MapObject::polyline(&[vec2(x, -bounds.size.y), vec2(x, bounds.end().y)]));
        }
        let rects = |class| Vec::from_iter(map.objects_of(class).map(MapObject::bounds));
        let home = map.object("Start")?.position();
        Ok(Self {
            fox: Fox::new(home),
            lifts: map.objects_of("Lift").map(|line| Lift::new(line, &mut solids)).collect::<AppResult<_>>()?,
            beetles: rects("Beetle").into_iter().map(foot).map(Beetle::new).collect(),
            berries: rects("Berry"),
            berries_eaten: 0,
            mushrooms: rects("Mushroom"),
            lamps: rects("Lamp"),
            flag: *rects("Flag").first().ok_or("the level has no flag")?,
            home,
            back_at: None,
            clock: Time::ZERO,
            finish: None,
            solids,
            map,
        })
    }

    pub fn title(&self) -> &str {
        self.map.properties().get("title").and_then(Json::as_str).unwrap_or(self.map.name())
    }

    /// Whether the fox has set out, and has not reached the flag.
    pub fn is_under_way(&self) -> bool {
        let has_left = |start: &MapObject| start.position().distance(self.fox.body.feet()) > 16.0;
        self.finish.is_none() && (self.berries_eaten > 0 || self.map.object("Start").is_ok_and(has_left))
    }

    pub fn berries_in_all(&self) -> usize {
        self.berries_eaten + self.berries.len()
    }

    pub fn update(&mut self, tick: Tick, controls: Controls) -> Vec<Happening> {
        self.clock += tick.dt();
        // Platforms move first, and take the fox with them.
        for lift in &mut self.lifts {
            lift.update(tick, self.clock, &mut self.solids, &mut self.fox.body);
        }
        for beetle in &mut self.beetles {
            beetle.update(tick, &self.solids);
        }
        if let Some(time) = self.back_at {
            if self.clock >= time {
                (self.fox, self.back_at) = (Fox::new(self.home), None);
            }
            return Vec::new();
        }
        let mut happenings = Vec::from_iter(self.fox.update(tick, controls, &self.solids));
        if self.finish.is_none() {
            happenings.extend(self.eat());
            happenings.extend(self.bounce(tick));
            happenings.extend(self.arrive());
            happenings.extend(self.get_hurt());
        }
        happenings
    }

    fn eat(&mut self) -> Option<Happening> {
        let index = self.berries.iter().position(|berry| berry.overlaps(self.fox.body.rect()))?;
        self.berries_eaten += 1;
        Some(Happening::Berry(self.berries.remove(index).center()))
    }

    fn bounce(&mut self, tick: Tick) -> Option<Happening> {
        let (fox, is_falling) = (self.fox.body.rect(), self.fox.velocity.y > 0.0);
        let cap = |mushroom: &Rect| Rect::from_center(foot(*mushroom), vec2(12.0, 18.0));
        if self.fox.velocity.y >= 0.0 && self.mushrooms.iter().any(|mushroom| cap(mushroom).overlaps(fox)) {
            self.fox.bounce(tick, MUSHROOM_SPEED);
            return Some(Happening::Bounce);
        }
        let index = self.beetles.iter().position(|beetle| is_falling && beetle.body.rect().overlaps(fox))?;
        self.beetles.remove(index);
        self.fox.bounce(tick, STOMP_SPEED);
        Some(Happening::Stomp)
    }

    /// A lamp or the flag counts also when the fox jumps over it.
    fn arrive(&mut self) -> Option<Happening> {
        let feet = self.fox.body.feet();
        let is_passed = |post: Rect| (feet.x - post.center().x).abs() < 10.0 && feet.y <= post.end().y;
        if is_passed(self.flag) {
            self.finish = Some(self.clock);
            return Some(Happening::Goal);
        }
        let lamp = *self.lamps.iter().find(|&&lamp| is_passed(lamp) && foot(lamp) != self.home)?;
        self.home = foot(lamp);
        Some(Happening::Lamp(lamp.center()))
    }

    fn get_hurt(&mut self) -> Option<Happening> {
        let body = &self.fox.body;
        // Only the lower half of a cell hurts, so a near miss is a miss.
        let is_in_danger = self.map.layer("Dangers").is_ok_and(|dangers| {
            let cell = dangers.cell_at(body.feet() - vec2(0.0, 8.0));
            dangers.tile(cell).is_some()
        });
        let is_bitten =
            self.fox.velocity.y >= 0.0 && self.beetles.iter().any(|it| it.body.rect().overlaps(body.rect()));
        let has_fallen = body.rect().position.y > self.map.bounds().end().y;
        if !(is_in_danger || is_bitten || has_fallen || body.is_crushed()) {
            return None;
        }
        self.back_at = Some(self.clock + RESPAWN);
        Some(Happening::Hurt)
    }
}
