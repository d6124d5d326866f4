//! Sprites that stay on the GPU.
//!
//! Each property is an array of its own, so a loop over one vectorises and only the arrays that changed are
//! uploaded. A removed sprite leaves a gap that draws nothing, and a sweep closes the gaps, a few in each tick.

mod animator;
mod columns;
mod copy_on_write;
mod reloaded;
mod saved;
mod slots;
mod store;
mod views;

use std::sync::Arc;

use glam::Vec2;
pub(super) use reloaded::ReloadedBatches;
pub use slots::SpriteId;
use store::Store;
pub use views::{SpriteMut, SpriteRef};

use super::Sprite;
use super::frame::{Draw, Frame};
use super::retained::CHUNK;
use crate::anim::Playback;
use crate::picture::Clip;
use crate::time::{Alpha, Tick};

/// Many sprites, kept on the GPU, each with a `T` of the game's own. `frame.draw(&batch)` draws them in the order
/// in which they were spawned, in one draw call.
///
/// What changed is uploaded once a tick, and the vertex shader interpolates, so a frame without a tick costs the
/// same for a million sprites as for one.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// let dot = Image::from_rgba(1, 1, vec![255; 4])?;
/// let mut sparks = SpriteBatch::new();
/// sparks.spawn_with(Sprite::new(&dot).at(vec2(10.0, 10.0)), vec2(0.0, 120.0));
///
/// let tick = Tick::new(0, 60);
/// sparks.retain(tick, |spark| {
///     *spark.position += *spark.data * tick.secs();
///     spark.position.y < 360.0
/// });
/// assert_eq!(sparks.positions_mut(tick), [vec2(10.0, 12.0)]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct SpriteBatch<T = ()> {
    /// A frame's draw list shares it until the frame is drawn, and a clone until either changes.
    store: Arc<Store>,
    data: Vec<T>,
    z: i32,
}

impl<T> SpriteBatch<T> {
    /// An empty batch at z 0.
    pub fn new() -> Self {
        Self { store: Arc::default(), data: Vec::new(), z: 0 }
    }

    /// Its place within a layer.
    pub fn z(&self) -> i32 {
        self.z
    }

    /// Within a layer, a higher z covers a lower one.
    pub fn set_z(&mut self, z: i32) {
        self.z = z;
    }

    /// The same batch at another z.
    #[must_use]
    pub fn with_z(self, z: i32) -> Self {
        Self { z, ..self }
    }

    /// How many sprites it has.
    pub fn len(&self) -> usize {
        self.store.slots.alive()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a sprite that carries `data`, on top of the others. It appears where it is put, and is never drawn on the
    /// way there.
    pub fn spawn_with(&mut self, sprite: Sprite, data: T) -> SpriteId {
        self.data.push(data);
        Arc::make_mut(&mut self.store).push(&sprite, None)
    }

    /// Adds a sprite that carries `data` and is animated as by [`play`](Self::play). `place` is given the sprite of the
    /// playback's current frame, to position and adjust.
    pub fn spawn_playing(
        &mut self,
        playback: &Playback<Clip>,
        place: impl FnOnce(Sprite) -> Sprite,
        data: T,
    ) -> SpriteId {
        let sprite = place(Sprite::new(playback.get()));
        self.data.push(data);
        Arc::make_mut(&mut self.store).push(&sprite, Some(playback))
    }

    /// Removes a sprite, and tells whether it was there. The others keep their order.
    ///
    /// Its `T` is dropped later, together with those of other removed sprites.
    pub fn remove(&mut self, id: SpriteId) -> bool {
        let found = self.change(id, Store::remove);
        self.tidy();
        found
    }

    /// Removes every sprite. Their ids stay stale.
    pub fn clear(&mut self) {
        Arc::make_mut(&mut self.store).clear(&mut self.data);
    }

    /// Whether the sprite is still there.
    pub fn contains(&self, id: SpriteId) -> bool {
        self.store.slots.find(id).is_some()
    }

    /// Animates a sprite as `playback` would go on from now: its clip, time, direction, rate, looping and easing.
    /// [`advance`](Self::advance) moves it on. A batch fires no events.
    pub fn play(&mut self, id: SpriteId, playback: &Playback<Clip>) {
        self.change(id, |store, index| store.play(index, playback));
    }

    /// Moves every sprite's animation on by `tick`.
    pub fn advance(&mut self, tick: Tick) {
        Arc::make_mut(&mut self.store).advance(tick);
    }

    /// Moves a sprite at once: no frame shows it on the way.
    pub fn teleport(&mut self, id: SpriteId, position: Vec2) {
        self.change(id, |store, index| store.positions.jump(index, position));
    }

    /// Makes a sprite look like `sprite`, at once, and ends its animation. It keeps its id, its order and its `T`.
    pub fn replace(&mut self, id: SpriteId, sprite: Sprite) {
        self.change(id, |store, index| store.set(index, &sprite, None));
    }

    /// Turns a sprite white, from 0 to 1, as [`Sprite::flash`] does.
    pub fn set_flash(&mut self, id: SpriteId, flash: f32) {
        self.change(id, |store, index| store.set_flash(index, flash));
    }

    /// A sprite, to read.
    pub fn get(&self, id: SpriteId) -> Option<SpriteRef<'_, T>> {
        let index = self.store.slots.find(id)?;
        Some(SpriteRef::new(&self.store, index, &self.data[index]))
    }

    /// A sprite, to change in the course of `tick`.
    pub fn get_mut(&mut self, tick: Tick, id: SpriteId) -> Option<SpriteMut<'_, T>> {
        let index = self.store.slots.find(id)?;
        let Store { positions, looks, slots, animator, .. } = Arc::make_mut(&mut self.store).begin(tick);
        let (position, look) = (positions.edit(index), looks.edit(index));
        Some(SpriteMut::new(position, look, &mut self.data[index], (slots, animator, index)))
    }

    /// Every sprite, in spawn order.
    pub fn iter(&self) -> impl Iterator<Item = SpriteRef<'_, T>> {
        let alive = self.data.iter().enumerate().filter(|&(index, _)| self.store.slots.is_alive(index));
        alive.map(|(index, data)| SpriteRef::new(&self.store, index, data))
    }

    /// Lets `keep` change each sprite in the course of `tick`, in spawn order, and removes those for which it
    /// returns false.
    #[inline]
    pub fn retain(&mut self, tick: Tick, mut keep: impl FnMut(SpriteMut<'_, T>) -> bool) {
        let store = Arc::make_mut(&mut self.store).begin(tick);
        let mut listed = [0; CHUNK];
        for (chunk, data) in self.data.chunks_mut(CHUNK).enumerate() {
            let first = chunk * CHUNK;
            // Gaps and removals come at random: listing them without a branch is faster than guessing wrong.
            let alive = store.slots.list_alive(first..first + data.len(), &mut listed);
            let (positions, looks) = (store.positions.lend(chunk), store.looks.lend(chunk));
            let (mut removed, mut has_new_look) = (0, false);
            for place in 0..alive {
                let at = usize::from(listed[place]);
                let owner = (&*store.slots, &store.animator, first + at);
                // Where `keep` leaves the copy alone, the compiler drops all of this, and no look is even read.
                let old_look = looks[at];
                let mut look = old_look;
                let kept = keep(SpriteMut::new(&mut positions[at], &mut look, &mut data[at], owner));
                if look.bits() != old_look.bits() {
                    looks[at] = look;
                    has_new_look = true;
                }
                listed[removed] = at as u16;
                removed += usize::from(!kept);
            }
            store.positions.take_back(chunk);
            if has_new_look {
                store.looks.take_back(chunk);
            }
            if removed > 0 {
                store.remove_from_chunk(chunk, &listed[..removed]);
            }
        }
        self.tidy();
    }

    /// Lets `change` change each sprite in the course of `tick`, in spawn order.
    #[inline]
    pub fn for_each(&mut self, tick: Tick, mut change: impl FnMut(SpriteMut<'_, T>)) {
        self.retain(tick, |sprite| {
            change(sprite);
            true
        });
    }

    /// Every sprite's position, in spawn order, to change in the course of `tick`: the fastest way to move them.
    pub fn positions_mut(&mut self, tick: Tick) -> &mut [Vec2] {
        self.positions_and_data_mut(tick).0
    }

    /// Every sprite's position and `T`, in spawn order.
    pub fn positions_and_data_mut(&mut self, tick: Tick) -> (&mut [Vec2], &mut [T]) {
        self.close_gaps();
        (Arc::make_mut(&mut self.store).begin(tick).positions.edit_all(), &mut self.data)
    }

    /// The batch, to draw at another `alpha` than the frame's own.
    pub fn at(&self, alpha: Alpha) -> impl Draw {
        AtAlpha(self, alpha)
    }

    fn change(&mut self, id: SpriteId, change: impl FnOnce(&mut Store, usize)) -> bool {
        self.store.slots.find(id).map(|index| change(Arc::make_mut(&mut self.store), index)).is_some()
    }

    fn tidy(&mut self) {
        if self.store.is_untidy() {
            Arc::make_mut(&mut self.store).tidy(&mut self.data);
        }
    }

    fn close_gaps(&mut self) {
        if self.len() < self.data.len() {
            Arc::make_mut(&mut self.store).close_gaps(&mut self.data);
        }
    }
}

impl SpriteBatch {
    /// Adds a sprite to a batch that carries no data, as [`spawn_with`](Self::spawn_with) does.
    pub fn spawn(&mut self, sprite: Sprite) -> SpriteId {
        self.spawn_with(sprite, ())
    }
}

impl<T> Default for SpriteBatch<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> std::fmt::Debug for SpriteBatch<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SpriteBatch").field("len", &self.len()).field("z", &self.z).finish_non_exhaustive()
    }
}

impl<T> Draw for &SpriteBatch<T> {
    fn draw(self, frame: &mut Frame) {
        frame.draw(self.at(frame.alpha));
    }
}

struct AtAlpha<'a, T>(&'a SpriteBatch<T>, Alpha);

impl<T> Draw for AtAlpha<'_, T> {
    fn draw(self, frame: &mut Frame) {
        let Self(batch, alpha) = self;
        if !batch.is_empty() {
            let store = frame.reloaded_batches.newest(&batch.store);
            frame.list.push_retained(batch.z, store, alpha.within(batch.store.stamp).unwrap_or(1.0));
        }
    }
}
