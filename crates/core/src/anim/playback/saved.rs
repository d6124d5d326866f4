//! A `Playback` in a save. It holds all that decides the ticks to come, and nothing of the last one.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::transport::{Controls, Heading, Mode, Position, Report, Skip, Transport};
use super::{FASTEST, Playback, State};
use crate::anim::{Animation, Easing, Looping, PhaseMapping, PlayStyle, SavedRoute};
use crate::saved::is_default;
use crate::time::Time;

#[derive(Serialize, Deserialize)]
struct Saved<A> {
    animation: A,
    time: Time,
    style: PlayStyle,
    /// It has none from a jump until its next move.
    #[serde(default, skip_serializing_if = "is_default")]
    route: Option<SavedRoute>,
    #[serde(default, skip_serializing_if = "is_default")]
    mode: Mode,
    /// These two are left out when they are 1.
    #[serde(default, skip_serializing_if = "is_default")]
    rate: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    weight: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    easing: Easing,
    #[serde(default, skip_serializing_if = "is_default")]
    waits_at: Option<Box<str>>,
    /// For how long it has run at this rate. The distance is rounded once for all that time.
    #[serde(default, skip_serializing_if = "is_default")]
    steady_for: Time,
    #[serde(default, skip_serializing_if = "is_default")]
    flags: Vec<Flag>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Flag {
    Disabled,
    Waiting,
    /// The next advance carries out a skip.
    Skipping,
    /// It was playing backward when it set out on its route.
    SetOutBackward,
    /// Its last move was toward the start of its route.
    Retreating,
    /// It has not moved since a jump.
    Unmoved,
    /// It has reported its finish, and has not moved since.
    FinishReported,
    /// A control has changed it since the last advance.
    Changed,
}

impl<A: Animation + Serialize> Serialize for Playback<A> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Transport { controls, position, report } = &*self.transport();
        let flags = [
            (Flag::Disabled, !controls.enabled),
            (Flag::Waiting, controls.is_waiting),
            (Flag::Skipping, controls.skip == Skip::Asked),
            (Flag::SetOutBackward, position.heading == Some(Heading::Backward)),
            (Flag::Retreating, position.retreating),
            (Flag::Unmoved, position.armed),
            (Flag::FinishReported, position.is_spent),
            (Flag::Changed, report.touched),
        ];
        let is_rounded = position.heading.is_some_and(|heading| controls.velocity(heading) != 1.0);
        let saved = Saved {
            animation: &self.animation,
            time: position.time(),
            style: controls.style,
            route: position.heading.map(|_| SavedRoute::new(&position.course, position.phase)),
            mode: controls.mode,
            rate: Some(controls.rate).filter(|&rate| rate != 1.0),
            weight: Some(controls.weight).filter(|&weight| weight != 1.0),
            easing: position.course.easing(),
            waits_at: controls.waits_at.clone(),
            steady_for: if is_rounded { position.elapsed } else { Time::ZERO },
            flags: flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).collect(),
        };
        saved.serialize(serializer)
    }
}

impl<'de, A: Animation + Deserialize<'de>> Deserialize<'de> for Playback<A> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let controls = saved.controls();
        let position = saved.position(&controls);
        let report = Report { touched: saved.has(Flag::Changed), ..Report::default() };
        Ok(Self { animation: saved.animation, state: State::from(Transport { controls, position, report }) })
    }
}

impl<A: Animation> Saved<A> {
    fn has(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }

    fn controls(&self) -> Controls {
        Controls {
            rate: self.rate.filter(|rate| rate.is_finite()).map_or(1.0, |rate| rate.clamp(-FASTEST, FASTEST)),
            weight: self.weight.filter(|weight| weight.is_finite()).map_or(1.0, |weight| weight.max(0.0)),
            style: self.style,
            mode: self.mode,
            enabled: !self.has(Flag::Disabled),
            skip: if self.has(Flag::Skipping) { Skip::Asked } else { Skip::No },
            waits_at: self.waits_at.clone(),
            is_waiting: self.has(Flag::Waiting),
        }
    }

    /// The animation may have become shorter since the save.
    fn position(&self, controls: &Controls) -> Position {
        let plain = PhaseMapping::new(&self.animation, PlayStyle::new(Looping::Once), self.easing, false);
        let time = self.time.clamp(Time::ZERO, Time::from_units(plain.length()));
        let (course, phase) = match self.route {
            Some(route) => route.lay(&self.animation, self.easing),
            None => (plain, plain.place_of(time)),
        };
        let mut position = Position {
            retreating: self.has(Flag::Retreating),
            armed: self.has(Flag::Unmoved),
            is_spent: self.has(Flag::FinishReported),
            ..Position::at(course, course.clamp(phase))
        };
        position.sought = Some(time).filter(|&time| self.route.is_none() || time != position.time());
        if self.route.is_some() {
            let heading = if self.has(Flag::SetOutBackward) { Heading::Backward } else { Heading::Forward };
            position.heading = Some(heading);
            position.elapsed = self.steady_for;
            position.anchor =
                position.phase.saturating_sub(self.steady_for.scaled(controls.velocity(heading)).as_units());
        }
        position
    }
}
