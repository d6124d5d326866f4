//! Mixing poses, which may come from timelines with different targets and channels.

use truetick_core::{Blend, Lerp};

use super::{Pose, Target};
use crate::channel::{Channel, Kind};
use crate::value::Value;

impl Lerp for Pose {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        if t == 0.0 || t == 1.0 || !t.is_finite() {
            return if t == 1.0 { to } else { self }.clone();
        }
        let share = f64::from(t);
        let mut targets = Vec::with_capacity(self.targets.len().max(to.targets.len()));
        for ours in &self.targets {
            targets.push(match to.target(&ours.name) {
                Some(theirs) => ours.toward(theirs, share),
                None => ours.weighed(1.0 - share),
            });
        }
        let new = to.targets.iter().filter(|theirs| self.target(&theirs.name).is_none());
        targets.extend(new.map(|theirs| theirs.weighed(share)));
        Self::of(targets)
    }
}

impl Blend for Pose {
    fn add_offset(&self, value: &Self, rest: &Self, weight: f32) -> Self {
        let mut sum = Self::of(self.targets.clone());
        if weight == 0.0 || !weight.is_finite() {
            return sum;
        }
        let weight = f64::from(weight);
        for moved in &value.targets {
            let rest = rest.target(&moved.name);
            match self.place_of(&moved.name) {
                Some(slot) => sum.targets[slot].add_offset(moved, rest, weight),
                None if moved.kind == Kind::Sprite => sum.targets.push(moved.weighed(weight)),
                None => {
                    let mut target = Target { channels: Vec::new(), ..moved.clone() };
                    target.add_offset(moved, rest, weight);
                    sum.targets.push(target);
                }
            }
        }
        sum
    }
}

impl Target {
    fn toward(&self, to: &Self, share: f64) -> Self {
        let (near, far) = if share < 0.5 { (self, to) } else { (to, self) };
        let new = to.channels.iter().filter(|(channel, _)| self.get(channel).is_none());
        let channels = self.channels.iter().chain(new).map(|(channel, given)| {
            let [from, to] =
                [self, to].map(|side| side.get(channel).cloned().unwrap_or_else(|| neutral(channel, given)));
            let nearer = if share < 0.5 { &from } else { &to };
            (channel.clone(), from.between(&to, share).unwrap_or_else(|| nearer.clone()))
        });
        let clip_secs = if near.get(&Channel::Clip).is_some() { near.clip_secs } else { far.clip_secs };
        Self { name: near.name.clone(), kind: near.kind, channels: channels.collect(), clip_secs }
    }

    /// What is left of it at `weight` against a pose that lacks it.
    fn weighed(&self, weight: f64) -> Self {
        let mut weighed = self.clone();
        match self.kind {
            Kind::Sprite => match weighed.get_mut(&Channel::Alpha) {
                Some(Value::Number(alpha)) => *alpha *= weight.clamp(0.0, 1.0),
                _ => weighed.channels.push((Channel::Alpha, Value::Number(weight.clamp(0.0, 1.0)))),
            },
            // At rest a colour is white, and a dark background must not flash on its way out.
            Kind::Surface => {}
            _ => weighed = Self { channels: Vec::new(), ..weighed }.toward(self, weight),
        }
        weighed
    }

    fn add_offset(&mut self, moved: &Self, rest: Option<&Self>, weight: f64) {
        for (channel, value) in &moved.channels {
            if self.get(channel).is_none() {
                self.channels.push((channel.clone(), neutral(channel, value)));
            }
            let rest = rest.and_then(|rest| rest.get(channel)).cloned().unwrap_or_else(|| neutral(channel, value));
            if let Some(base) = self.get_mut(channel)
                && let Some(offset) = value.zip(&rest, &|value, rest| (value - rest) * weight)
                && let Some(sum) = base.zip(&offset, &|base, offset| base + offset)
            {
                *base = sum;
            }
        }
    }
}

/// What stands in for a channel that a pose lacks: its rest value, or zeros in the shape of `like`, or `like`.
fn neutral(channel: &Channel, like: &Value) -> Value {
    channel.rest().or_else(|| like.zip(like, &|_, _| 0.0)).unwrap_or_else(|| like.clone())
}
