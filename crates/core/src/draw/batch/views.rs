//! One sprite of a batch, as a game sees it.

use std::fmt;

use glam::Vec2;

use super::animator::Animator;
use super::slots::{Slots, SpriteId};
use super::store::Store;
use crate::draw::retained::InterpolatedAttributes;
use crate::picture::{Color, Region};
use crate::time::Time;

/// Where a sprite's id and animation can be looked up, if they are asked for.
type Owner<'a> = (&'a Slots, &'a Animator, usize);

/// A sprite of a [`SpriteBatch`](super::SpriteBatch), to read. Its values are exact.
///
/// ```
/// # use truetick_core::*;
/// fn coin_at(coins: &SpriteBatch, hero: Vec2) -> Option<SpriteId> {
///     let coin: SpriteRef<()> = coins.iter().find(|coin| coin.position.distance(hero) < 8.0)?;
///     Some(coin.id())
/// }
/// ```
pub struct SpriteRef<'a, T> {
    /// Where its pivot is.
    pub position: Vec2,
    /// In radians, clockwise.
    pub rotation: f32,
    /// Multiplies its size.
    pub scale: Vec2,
    /// Multiplies its colours and its opacity.
    pub tint: Color,
    /// The game's own data.
    pub data: &'a T,
    owner: Owner<'a>,
}

/// A sprite of a [`SpriteBatch`](super::SpriteBatch), to change. Frames show each change happen in the course of
/// the tick.
///
/// ```
/// # use truetick_core::*;
/// fn fall(flakes: &mut SpriteBatch<f32>, tick: Tick) {
///     flakes.retain(tick, |flake: SpriteMut<f32>| {
///         flake.position.y += *flake.data * tick.secs();
///         flake.position.y < 720.0
///     });
/// }
/// ```
pub struct SpriteMut<'a, T> {
    /// Where its pivot is.
    pub position: &'a mut Vec2,
    /// In radians, clockwise. Between ticks it takes the shortest arc.
    pub rotation: &'a mut f32,
    /// Multiplies its size.
    pub scale: &'a mut Vec2,
    /// Multiplies its colours and its opacity.
    pub tint: &'a mut Color,
    /// The game's own data.
    pub data: &'a mut T,
    owner: Owner<'a>,
}

impl<'a, T> SpriteRef<'a, T> {
    #[inline]
    pub(super) fn new(store: &'a Store, index: usize, data: &'a T) -> Self {
        let (position, InterpolatedAttributes { scale, rotation, tint }) =
            (store.positions.now[index], store.looks.now[index]);
        Self { position, rotation, scale, tint, data, owner: (&store.slots, &store.animator, index) }
    }
}

impl<'a, T> SpriteMut<'a, T> {
    #[inline]
    pub(super) fn new(
        position: &'a mut Vec2,
        look: &'a mut InterpolatedAttributes,
        data: &'a mut T,
        owner: Owner<'a>,
    ) -> Self {
        Self { position, rotation: &mut look.rotation, scale: &mut look.scale, tint: &mut look.tint, data, owner }
    }
}

macro_rules! lookups {
    ($($view:ident),*) => {$(
        impl<T> $view<'_, T> {
            /// Its id.
            pub fn id(&self) -> SpriteId {
                self.owner.0.id(self.owner.2)
            }

            /// The frame that it shows after the last advance.
            pub fn region(&self) -> &Region {
                self.owner.1.region(self.owner.2)
            }

            /// Its time in its clip, or zero if it has none.
            pub fn time(&self) -> Time {
                self.owner.1.time(self.owner.2)
            }

            /// Whether its clip has played to the end.
            pub fn is_finished(&self) -> bool {
                self.owner.1.is_finished(self.owner.2)
            }
        }

        impl<T: fmt::Debug> fmt::Debug for $view<'_, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = f.debug_struct(stringify!($view));
                fields.field("position", &self.position).field("data", &self.data).finish_non_exhaustive()
            }
        }
    )*};
}
lookups!(SpriteRef, SpriteMut);
