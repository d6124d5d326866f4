//! A batch's arrays: all of it but the game's own data.

use glam::Vec2;

use super::animator::Animator;
use super::columns::{Moves, Pair, put};
use super::copy_on_write::CopyOnWrite;
use super::slots::{Slots, SpriteId};
use crate::anim::Playback;
use crate::draw::Sprite;
use crate::draw::retained::{
    CHUNK, InterpolatedAttributes, Retained, SpriteArrays, StaticAttributes, Versions, chunks, new_version,
};
use crate::picture::Clip;
use crate::shader::word::{HAS_PIVOT, HAS_SIZE, effects, effects_in};
use crate::time::{Tick, TickStamp};

/// Each removal takes the sweep that closes gaps this many places further. So gaps stay a small share of the whole, and
/// no tick has to close them all.
const SWEPT_FOR_A_REMOVAL: usize = 6;
/// A shorter sweep would upload little less.
const LEAST_SWEEP: usize = 4 * CHUNK;

/// Unique in the process, and kept by a clone: so a clone that is drawn in its place costs only what differs.
#[derive(Clone, Debug)]
struct Identity(u64);

impl Default for Identity {
    fn default() -> Self {
        Self(new_version())
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Store {
    identity: Identity,
    /// The tick that last changed it.
    pub(super) stamp: TickStamp,
    pub(super) slots: CopyOnWrite<Slots>,
    pub(super) positions: Pair<Vec2>,
    pub(super) looks: Pair<InterpolatedAttributes>,
    forms: CopyOnWrite<Vec<StaticAttributes>>,
    form_versions: Versions,
    pub(super) animator: Animator,
    moves: CopyOnWrite<Moves>,
    /// How many places the sweep owes for the sprites that have been removed.
    owed: usize,
}

impl Retained for Store {
    fn instances(&self) -> SpriteArrays<'_> {
        SpriteArrays {
            identity: self.identity.0,
            alive: self.slots.alive(),
            positions: self.positions.view(),
            looks: self.looks.view(),
            frames: self.animator.frames(),
            forms: &self.forms,
            form_versions: &self.form_versions,
            sources: self.animator.sources(),
            switches: self.animator.switches(),
        }
    }
}

impl Store {
    /// The length of its arrays, gaps included.
    fn places(&self) -> usize {
        self.forms.len()
    }

    /// A copy with the newest versions of its pictures, unless it has them.
    pub(super) fn reloaded(&self) -> Option<Self> {
        self.animator.is_outdated().then(|| {
            let mut copy = self.clone();
            copy.animator.collect();
            copy
        })
    }

    /// The first change in a tick saves "before".
    #[inline]
    pub(super) fn begin(&mut self, tick: Tick) -> &mut Self {
        if self.stamp != TickStamp::of(tick) {
            self.stamp = TickStamp::of(tick);
            self.positions.settle();
            self.looks.settle();
            self.animator.settle();
        }
        self
    }

    pub(super) fn push(&mut self, sprite: &Sprite, playback: Option<&Playback<Clip>>) -> SpriteId {
        self.set(self.places(), sprite, playback);
        self.slots.push()
    }

    pub(super) fn set(&mut self, index: usize, sprite: &Sprite, playback: Option<&Playback<Clip>>) {
        self.positions.jump(index, sprite.at);
        self.looks
            .jump(index, InterpolatedAttributes { scale: sprite.scale, rotation: sprite.rotation, tint: sprite.tint });
        match playback {
            Some(playback) => self.animator.play(index, playback),
            None => self.animator.show(index, &sprite.region),
        }
        let given = sprite.size.map_or(0, |_| HAS_SIZE) | sprite.pivot.map_or(0, |_| HAS_PIVOT);
        let form = StaticAttributes {
            size: sprite.size.unwrap_or(Vec2::ONE) * sprite.flips(),
            pivot: sprite.pivot.unwrap_or_default(),
            flags: given | effects(sprite.additive, sprite.flash),
        };
        put(&mut self.forms, index, form);
        self.form_versions.touch(index / CHUNK);
    }

    /// What `set` would make the same of.
    pub(super) fn sprite(&self, index: usize) -> Sprite {
        let InterpolatedAttributes { scale, rotation, tint } = self.looks.now[index];
        let StaticAttributes { size, pivot, flags } = self.forms[index];
        let mut sprite = Sprite::new(self.animator.region(index)).at(self.positions.now[index]);
        sprite.size = (flags & HAS_SIZE != 0).then_some(size.abs());
        sprite.pivot = (flags & HAS_PIVOT != 0).then_some(pivot);
        let (additive, flash) = effects_in(flags);
        let sprite = sprite.flip_x(size.x < 0.0).flip_y(size.y < 0.0).additive(additive).flash(flash);
        sprite.scale(scale).rotation(rotation).tint(tint)
    }

    pub(super) fn set_flash(&mut self, index: usize, flash: f32) {
        let flags = &mut self.forms[index].flags;
        *flags = *flags & !effects(false, 1.0) | effects(false, flash);
        self.form_versions.touch(index / CHUNK);
    }

    pub(super) fn play(&mut self, index: usize, playback: &Playback<Clip>) {
        self.animator.play(index, playback);
    }

    pub(super) fn advance(&mut self, tick: Tick) {
        self.begin(tick).animator.advance(tick.dt());
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.remove_from_chunk(index / CHUNK, &[(index % CHUNK) as u16]);
    }

    /// `places` count from the chunk's start. An array at a time, the waits for memory overlap.
    pub(super) fn remove_from_chunk(&mut self, chunk: usize, places: &[u16]) {
        let indices = places.iter().map(|&at| chunk * CHUNK + usize::from(at));
        let slots = &mut *self.slots;
        indices.clone().for_each(|index| slots.remove(index));
        self.animator.hide(chunk, indices);
        self.owed += SWEPT_FOR_A_REMOVAL * places.len();
    }

    pub(super) fn clear<T>(&mut self, data: &mut Vec<T>) {
        for index in 0..self.places() {
            if self.slots.is_alive(index) {
                self.slots.remove(index);
            }
        }
        self.close_gaps(data);
        self.animator.collect();
    }

    /// Whether [`tidy`](Self::tidy) has enough to do.
    pub(super) fn is_untidy(&self) -> bool {
        self.owed >= self.places().clamp(1, LEAST_SWEEP)
    }

    /// Closes gaps, for as long as the removals have paid for. `data` has an entry for each place, and moves along.
    pub(super) fn tidy<T>(&mut self, data: &mut Vec<T>) {
        while self.is_untidy() && self.slots.alive() < self.places() {
            self.owed -= self.slots.sweep(self.owed, &mut self.moves);
            self.positions.apply(&self.moves);
            self.looks.apply(&self.moves);
            self.animator.apply(&self.moves);
            self.moves.apply(&mut self.forms);
            chunks(self.moves.filled()).for_each(|chunk| self.form_versions.touch(chunk));
            self.moves.apply_by_swapping(data);
        }
        if self.slots.alive() == self.places() {
            self.owed = 0;
        }
    }

    pub(super) fn close_gaps<T>(&mut self, data: &mut Vec<T>) {
        self.owed = usize::MAX;
        self.tidy(data);
    }
}
