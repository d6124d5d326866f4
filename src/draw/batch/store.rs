//! A batch's arrays: all of it but the game's own data.

use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::animator::Animator;
use super::columns::{CHUNK, Kept, Pair, Versions, put};
use super::slots::{Slots, SpriteId};
use crate::anim::Playback;
use crate::draw::Sprite;
use crate::draw::list::effects;
use crate::picture::{Clip, Color};
use crate::time::Tick;

/// What interpolates, beside the position.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Look {
    pub(crate) scale: Vec2,
    pub(crate) rotation: f32,
    pub(crate) tint: Color,
}

/// What does not interpolate. `shaders/batch.wgsl` reads this layout.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Form {
    /// With `HAS_SIZE` the size to stretch each frame to, and otherwise ones. Negative along a flipped axis.
    size: Vec2,
    pivot: Vec2,
    /// The flags below, and `effects`.
    flags: u32,
}

impl Form {
    pub(crate) fn is_stretched(&self) -> bool {
        self.flags & HAS_SIZE != 0
    }
}

const HAS_SIZE: u32 = 1;
const HAS_PIVOT: u32 = 2;

/// Unique in the process. A clone gets its own, because its versions go their own way from there.
#[derive(Debug)]
struct Identity(u64);

impl Default for Identity {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    identity: Identity,
    /// The tick that last changed it.
    pub(super) stamp: Option<u64>,
    pub(super) slots: Slots,
    pub(crate) positions: Pair<Vec2>,
    pub(crate) looks: Pair<Look>,
    pub(crate) forms: Vec<Form>,
    pub(crate) form_versions: Versions,
    pub(crate) animator: Animator,
    kept: Kept,
}

impl Store {
    pub(crate) fn identity(&self) -> u64 {
        self.identity.0
    }

    /// The length of its arrays, gaps included.
    pub(crate) fn places(&self) -> usize {
        self.forms.len()
    }

    pub(crate) fn alive(&self) -> usize {
        self.slots.alive()
    }

    /// The first change in a tick saves "before".
    #[inline]
    pub(super) fn begin(&mut self, tick: Tick) -> &mut Self {
        if self.stamp != Some(tick.index()) {
            self.stamp = Some(tick.index());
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
        self.looks.jump(index, Look { scale: sprite.scale, rotation: sprite.rotation, tint: sprite.tint });
        match playback {
            Some(playback) => self.animator.play(index, playback),
            None => self.animator.show(index, &sprite.region),
        }
        let given = sprite.size.map_or(0, |_| HAS_SIZE) | sprite.pivot.map_or(0, |_| HAS_PIVOT);
        let form = Form {
            size: sprite.size.unwrap_or(Vec2::ONE) * sprite.flips(),
            pivot: sprite.pivot.unwrap_or_default(),
            flags: given | effects(sprite.additive, sprite.flash),
        };
        put(&mut self.forms, index, form);
        self.form_versions.touch(index / CHUNK);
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
        self.slots.remove(index);
        self.animator.hide(index);
    }

    pub(super) fn clear(&mut self) {
        for index in 0..self.places() {
            if self.slots.is_alive(index) {
                self.slots.remove(index);
            }
        }
        self.close_gaps();
        self.animator.collect();
    }

    pub(super) fn close_gaps(&mut self) {
        self.slots.close_gaps(&mut self.kept);
        self.positions.keep(&self.kept);
        self.looks.keep(&self.kept);
        self.animator.keep(&self.kept);
        self.kept.apply(&mut self.forms);
        (self.kept.first / CHUNK..self.places().div_ceil(CHUNK)).for_each(|chunk| self.form_versions.touch(chunk));
    }
}
