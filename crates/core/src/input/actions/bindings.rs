//! Changing, listing and saving what the actions are bound to.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Actions, Entry, Reading};
use crate::input::Binding;
use crate::time::Time;

impl<A: Copy + PartialEq> Actions<A> {
    /// The same actions after [`bind`](Self::bind).
    #[must_use]
    pub fn with(mut self, action: A, binding: impl Into<Binding>) -> Self {
        self.bind(action, binding);
        self
    }

    /// Adds a binding to an action. Other actions may have it too.
    pub fn bind(&mut self, action: A, binding: impl Into<Binding>) {
        let (bindings, binding) = (self.bindings_mut(action), binding.into());
        if !bindings.contains(&binding) {
            bindings.push(binding);
        }
    }

    /// Takes a binding from an action.
    pub fn unbind(&mut self, action: A, binding: impl Into<Binding>) {
        let binding = binding.into();
        self.bindings_mut(action).retain(|&bound| bound != binding);
    }

    /// What an options screen does: puts `binding` in place of the action's first one on the same device, a gamepad or
    /// the keyboard with the mouse.
    ///
    /// It returns the other actions that it took `binding` from. They get the old one in exchange, if there was one.
    pub fn rebind(&mut self, action: A, binding: impl Into<Binding>) -> Vec<A> {
        let (bindings, new) = (self.bindings_mut(action), binding.into());
        if bindings.contains(&new) {
            return Vec::new();
        }
        let old = bindings.iter().copied().find(|bound| bound.is_on_pad() == new.is_on_pad());
        let mut taken_from = Vec::new();
        for entry in &mut self.entries {
            if entry.action == action {
                replace(&mut entry.bindings, old, Some(new));
            } else if entry.bindings.contains(&new) {
                replace(&mut entry.bindings, Some(new), old);
                taken_from.push(entry.action);
            }
        }
        taken_from
    }

    /// An action's bindings, in the order in which they were added.
    pub fn bindings(&self, action: A) -> &[Binding] {
        self.entry(action).map_or(&[], |entry| &entry.bindings)
    }

    /// Takes the bindings of each action that `saved` has. Those that are new since it was saved keep theirs.
    pub fn restore(&mut self, saved: &Self) {
        for entry in &saved.entries {
            self.bindings_mut(entry.action).clone_from(&entry.bindings);
        }
    }

    fn bindings_mut(&mut self, action: A) -> &mut Vec<Binding> {
        let index = self.entries.iter().position(|entry| entry.action == action).unwrap_or(self.entries.len());
        if index == self.entries.len() {
            let (bindings, reading) = (Vec::new(), Reading::default());
            self.entries.push(Entry { action, bindings, reading, pushed: reading, next_repeat: None, repeated: false });
        }
        &mut self.entries[index].bindings
    }
}

/// Puts `new` where `old` is, or else last. No binding is there twice.
fn replace(bindings: &mut Vec<Binding>, old: Option<Binding>, new: Option<Binding>) {
    let new = new.filter(|new| !bindings.contains(new));
    match bindings.iter().position(|&bound| Some(bound) == old) {
        Some(index) => _ = bindings.splice(index..=index, new),
        None => bindings.extend(new),
    }
}

/// What [`Actions::with_pad`] and [`Actions::with_repeat`] have set.
#[derive(PartialEq, Serialize, Deserialize)]
struct Options {
    pad: Option<usize>,
    repeat: (Time, Time),
}

impl<A> Actions<A> {
    fn options(&self) -> Options {
        Options { pad: self.devices.only_pad, repeat: (self.repeat_delay, self.repeat_interval) }
    }
}

/// As a map from each action to a list of names. With a pad or times of its own, as a list of that map and those.
impl<A: Serialize> Serialize for Actions<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A checksum has the bindings alone, and recordings depend on that.
        if serializer.is_human_readable() && self.options() != Self::default().options() {
            return (Bindings(self), self.options()).serialize(serializer);
        }
        Bindings(self).serialize(serializer)
    }
}

struct Bindings<'a, A>(&'a Actions<A>);

impl<A: Serialize> Serialize for Bindings<'_, A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.entries.iter().map(|entry| (&entry.action, &entry.bindings)))
    }
}

/// An action that the game no longer has is left out.
impl<'de, A: Copy + PartialEq + Deserialize<'de>> Deserialize<'de> for Actions<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = InOrder(PhantomData);
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(visitor)
        } else {
            deserializer.deserialize_map(visitor)
        }
    }
}

struct InOrder<A>(PhantomData<A>);

impl<'de, A: Copy + PartialEq + Deserialize<'de>> Visitor<'de> for InOrder<A> {
    type Value = Actions<A>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from actions to lists of buttons")
    }

    fn visit_seq<L: SeqAccess<'de>>(self, mut list: L) -> Result<Actions<A>, L::Error> {
        let short = || de::Error::invalid_type(Unexpected::Seq, &self);
        let mut actions: Actions<A> = list.next_element()?.ok_or_else(short)?;
        let Options { pad, repeat: (delay, interval) } = list.next_element()?.ok_or_else(short)?;
        actions.devices.only_pad = pad;
        Ok(actions.with_repeat(delay, interval))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Actions<A>, M::Error> {
        let mut actions = Actions::new();
        while let Some(action) = map.next_key_seed(KnownAction(PhantomData))? {
            match action {
                Some(action) => *actions.bindings_mut(action) = map.next_value()?,
                None => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(actions)
    }
}

/// Reads a name, and gives `None` if no action has it.
struct KnownAction<A>(PhantomData<A>);

impl<'de, A: Deserialize<'de>> DeserializeSeed<'de> for KnownAction<A> {
    type Value = Option<A>;

    fn deserialize<D: Deserializer<'de>>(self, name: D) -> Result<Option<A>, D::Error> {
        Ok(A::deserialize(name).inspect_err(|cause| log::warn!("an action's bindings are left out: {cause}")).ok())
    }
}
