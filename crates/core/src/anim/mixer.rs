mod fade;
mod saved;

use fade::Fade;

use super::{Animation, Blend, Fired, Playback};
use crate::error::Error;
use crate::time::{Alpha, Lerp, Tick, TickStamp};

/// Named playbacks that advance together and blend by their weights.
///
/// ```
/// # use truetick_core as truetick;
/// use truetick::prelude::*;
///
/// let mut mixer = Mixer::new()
///     .with("low", Playback::new(Track::constant(10.0)))
///     .with("high", Playback::new(Track::constant(20.0)).with_weight(0.0));
/// let tick = Tick::new(0, 4);
/// mixer.cross_fade(tick, "high", Time::from_secs(1), Easing::Linear)?;
/// mixer.advance(tick);
/// assert_eq!(mixer.get(), Some(12.5));
/// assert_eq!(mixer.at(Alpha::new(tick, 0.5)), Some(11.25));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mixer<A: Animation> {
    entries: Vec<Entry<A>>,
    /// `None` for a normalised blend.
    offsets: Option<Offsets<A::Sample>>,
    fade: Option<Fade>,
    stamp: TickStamp,
}

#[derive(Clone, Debug)]
struct Entry<A> {
    name: String,
    playback: Playback<A>,
    /// Its share before the tick `stamp`.
    before: f32,
    /// Its weight at the start and at the end of the fade.
    fades: [f32; 2],
}

#[derive(Clone, Debug)]
struct Offsets<S> {
    rest: S,
    /// Kept here so that a normalised blend needs only `Lerp`.
    add: fn(&S, &S, &S, f32) -> S,
}

impl<A: Animation> Default for Mixer<A> {
    fn default() -> Self {
        Self { entries: Vec::new(), offsets: None, fade: None, stamp: TickStamp::NEVER }
    }
}

impl<A: Animation> Mixer<A> {
    /// An empty mixer that gives the weighted mean: 10 and 20 with weights 1 and 3 give 17.5.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty mixer that adds to `rest` each sample's offset from it, times its weight: from a rest of 0, 10 and
    /// 20 with weights 1 and 3 give 70.
    pub fn additive(rest: A::Sample) -> Self
    where
        A::Sample: Blend,
    {
        Self { offsets: Some(Offsets { rest, add: Blend::add_offset }), ..Self::default() }
    }

    /// The same mixer after [`insert`](Self::insert).
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, playback: Playback<A>) -> Self {
        self.insert(name, playback);
        self
    }

    /// Adds a playback, or replaces the one of that name. It is a jump, and ends any cross-fade where it stands.
    pub fn insert(&mut self, name: impl Into<String>, playback: Playback<A>) {
        let name = name.into();
        match self.entries.iter_mut().find(|entry| entry.name == name) {
            Some(entry) => entry.playback = playback,
            None => self.entries.push(Entry { name, playback, before: 0.0, fades: [0.0; 2] }),
        }
        self.fade = None;
        self.settle();
    }

    /// Takes a playback out. It is a jump. A cross-fade goes on, unless it led to that playback. It fails if there is none
    /// of that name.
    pub fn remove(&mut self, name: &str) -> Result<Playback<A>, Error> {
        let entry = self.entries.remove(self.find(name)?);
        self.fade.take_if(|_| entry.is_target());
        self.settle();
        Ok(entry.playback)
    }

    /// The playback of that name. It fails if there is none, and lists the names that exist.
    pub fn playback(&self, name: &str) -> Result<&Playback<A>, Error> {
        Ok(&self.entries[self.find(name)?].playback)
    }

    /// The playback of that name, to control in `tick`. Frames show a change of its weight in the course of that tick. It
    /// fails if there is none of that name.
    pub fn playback_mut(&mut self, tick: Tick, name: &str) -> Result<&mut Playback<A>, Error> {
        let index = self.find(name)?;
        self.begin(tick);
        Ok(&mut self.entries[index].playback)
    }

    /// Every playback with its name, in the order of insertion.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Playback<A>)> {
        self.entries.iter().map(|entry| (&*entry.name, &entry.playback))
    }

    /// Moves every playback, whatever its weight, and the cross-fade on by `tick`.
    pub fn advance(&mut self, tick: Tick) {
        self.begin(tick);
        self.advance_fade(tick.dt());
        for entry in &mut self.entries {
            entry.playback.advance(tick);
        }
    }

    /// The events that the last advance crossed, playback by playback, each with that playback's name.
    ///
    /// A playback that had no share of the blend in that tick is silent here.
    pub fn events(&self) -> impl Iterator<Item = (&str, Fired<'_>)> {
        let heard = self.entries.iter().filter(|entry| entry.before > 0.0 || entry.weight() > 0.0);
        heard.flat_map(|entry| entry.playback.events().map(|event| (&*entry.name, event)))
    }

    /// Whether an event of that name is among the [`events`](Self::events).
    pub fn fired(&self, name: &str) -> bool {
        self.events().any(|(_, event)| event.name() == name)
    }

    fn find(&self, name: &str) -> Result<usize, Error> {
        let found = self.entries.iter().position(|entry| entry.name == name);
        found.ok_or_else(|| Error::unknown_name("playback", name, self.iter().map(|(name, _)| name)))
    }

    /// The first change in a tick saves "before".
    fn begin(&mut self, tick: Tick) {
        if self.stamp != TickStamp::of(tick) {
            self.stamp = TickStamp::of(tick);
            self.settle();
        }
    }

    /// From here on, frames show the shares as they stand.
    fn settle(&mut self) {
        let divisor = self.divisor();
        for entry in &mut self.entries {
            entry.before = entry.share(divisor);
        }
        self.fade = self.fade.and_then(Fade::settled);
    }

    /// What turns weights into shares.
    fn divisor(&self) -> f64 {
        let total: f64 = self.entries.iter().map(|entry| f64::from(entry.weight())).sum();
        if self.offsets.is_none() && total > 0.0 { total } else { 1.0 }
    }
}

impl<A: Animation<Sample: Lerp>> Mixer<A> {
    /// The blend for logic. It is `None` if the mixer is normalised and no playback with a weight counts.
    pub fn get(&self) -> Option<A::Sample> {
        self.blend(Entry::weight, Playback::get)
    }

    /// The blend to draw: times, weights and the cross-fade are all taken at `alpha`.
    pub fn at(&self, alpha: Alpha) -> Option<A::Sample> {
        let sample = |playback: &Playback<A>| playback.at(alpha);
        let Some(fraction) = alpha.within(self.stamp) else { return self.blend(Entry::weight, sample) };
        match self.fade.and_then(|fade| fade.progress_within(fraction)) {
            Some(progress) => self.blend(|entry| entry.faded(progress), sample),
            None => {
                let divisor = self.divisor();
                self.blend(|entry| entry.before.interpolate(&entry.share(divisor), fraction), sample)
            }
        }
        .or_else(|| self.blend(Entry::weight, sample))
    }

    fn blend(
        &self,
        weight: impl Fn(&Entry<A>) -> f32,
        sample: impl Fn(&Playback<A>) -> A::Sample,
    ) -> Option<A::Sample> {
        let counted = self.entries.iter().filter(|entry| entry.playback.counts());
        let weighted = counted.map(|entry| (weight(entry), &entry.playback)).filter(|&(weight, _)| weight > 0.0);
        let samples = weighted.map(|(weight, playback)| (weight, sample(playback)));
        if let Some(Offsets { rest, add }) = &self.offsets {
            return Some(samples.fold(rest.clone(), |sum, (weight, sample)| add(&sum, &sample, rest, weight)));
        }
        let mean =
            samples.map(|(weight, sample)| (f64::from(weight), sample)).reduce(|(sum, mean), (weight, sample)| {
                (sum + weight, mean.interpolate(&sample, (weight / (sum + weight)) as f32))
            });
        mean.map(|(_, mean)| mean)
    }
}

impl<A: Animation> Entry<A> {
    fn weight(&self) -> f32 {
        if self.playback.counts() { self.playback.weight() } else { 0.0 }
    }

    fn share(&self, divisor: f64) -> f32 {
        (f64::from(self.weight()) / divisor) as f32
    }
}
