//! Recordings depend on every number that comes out of this module: none of it may ever change.

mod walk;

use serde::Serialize;

use self::walk::Walk;
use crate::limits;

/// A sum of a game's state for [`App::checksum`](crate::App::checksum), the same on every platform and in every
/// version.
///
/// It takes whatever serde can write: numbers, text, tuples, lists, `Vec2`, `Smooth`, `Rng`, and a game's own types.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// let (lives, hero, coins) = (3, Smooth::new(vec2(1.0, 2.0)), [vec2(5.0, 5.0), vec2(9.0, 5.0)]);
/// let sum = Checksum::new().with(&(lives, hero)).with_all(coins.iter().map(|coin| coin.x)).get();
/// assert_ne!(sum, Checksum::new().with(&(lives - 1, hero)).with_all(coins.iter().map(|coin| coin.x)).get());
/// ```
///
/// Names of types and fields do not count, and neither does the order of a map. That of a `HashSet` does, so use a
/// `BTreeSet`. All NaNs are alike, and so are the two zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Checksum(u64);

impl Checksum {
    /// The sum of nothing.
    pub const fn new() -> Self {
        Self(walk::EMPTY)
    }

    /// The sum with `value` added. The order of the calls counts.
    pub fn with(self, value: &(impl Serialize + ?Sized)) -> Self {
        Self(Walk::<true>::over(value, self.0).hash)
    }

    /// The sum with all of `values` added, as a list of them would be.
    pub fn with_all(self, values: impl IntoIterator<Item: Serialize>) -> Self {
        let mut count = 0_u64;
        let sum = values.into_iter().inspect(|_| count += 1).fold(self, |sum, value| sum.with(&value));
        sum.with(&count)
    }

    /// The number.
    pub const fn get(self) -> u64 {
        self.0
    }
}

/// `None` for a state that holds nothing, or that refuses to be serialized.
pub(super) fn of_state<T: Serialize>(state: &T) -> Option<u64> {
    let walk = (size_of::<T>() > 0).then(|| Walk::<true>::over(state, walk::EMPTY))?;
    (!walk.has_failed).then_some(walk.hash)
}

impl Default for Checksum {
    fn default() -> Self {
        Self::new()
    }
}

/// It is also true of a state that refuses to be serialized.
pub(super) fn has_nan(state: &impl Serialize) -> bool {
    state.serialize(&mut Walk::<false>::new(0, f64::is_nan)).is_err()
}

/// Refuses what could be written but never read again.
pub(super) fn check_json(value: &impl Serialize) -> Result<(), String> {
    let mut walk = Walk::<false>::new(0, |_| true);
    value.serialize(&mut walk).map_err(|cause| cause.to_string())?;
    if walk.has_some_of_null {
        return Err("it holds a `Some(None)` or a `Some(())`, which JSON would give back as `None`".into());
    }
    limits::SAVE_NESTING.check(walk.deepest)
}
