use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::encoded::{Encoded, Fault};
use super::sound::{sample_at, time_of};
use crate::error::Error;
use crate::saved::AssetPath;
use crate::time::Time;

/// A long piece that stays compressed in memory, and is decoded as it plays. It loads the files that a
/// [`Sound`](crate::Sound) does, and is cheap to clone.
///
/// ```
/// # use truetick_core as truetick;
/// # use truetick::prelude::*;
///
/// # fn start(ctx: &Context) -> AppResult {
/// let calm: Music = ctx.load("calm.ogg")?;
/// let battle: Music = ctx.load("battle.ogg")?;
/// let playing = ctx.play(&calm);
/// // Later:
/// let playing = ctx.cross_fade(playing, &battle, Time::from_secs(2));
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Music {
    name: Arc<str>,
    pub(super) path: AssetPath,
    file: Arc<Encoded>,
    /// Inside the file, and empty only if that is.
    looped: Range<usize>,
    /// The game has chosen that loop.
    pub(super) has_own_loop: bool,
}

impl Music {
    /// From the bytes of a WAV, OGG Vorbis, FLAC or MP3 file. It fails if they are none of those, or past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_file(bytes.to_vec(), &"a piece of music").map_err(|fault| Error::invalid(fault.cause))
    }

    /// `subject` names the file in warnings.
    pub(crate) fn from_file(bytes: Vec<u8>, subject: &dyn fmt::Display) -> Result<Self, Fault> {
        let file = Encoded::read(bytes, subject)?;
        let looped = file.looped_samples(subject);
        Ok(Self { name: "".into(), path: AssetPath::default(), file: Arc::new(file), looped, has_own_loop: false })
    }

    /// The same music with another loop: it plays from its start to the end of `range`, and then repeats `range`.
    /// Each time is rounded to a sample. It fails if the range is empty or not inside the music.
    pub fn with_loop(self, range: Range<Time>) -> Result<Self, Error> {
        let start = sample_at(range.start, self.sample_rate());
        let end = sample_at(range.end, self.sample_rate());
        if range.start < Time::ZERO || start >= end || end > self.file.length() as u64 {
            return Err(Error::invalid(format!("cannot loop {range:?} of {self:?}, which lasts {:?}", self.length())));
        }
        Ok(Self { looped: start as usize..end as usize, has_own_loop: true, ..self })
    }

    /// The part that repeats: what [`with_loop`](Self::with_loop) or the file's loop points say, or else all of it.
    pub fn loop_range(&self) -> Range<Time> {
        time_of(self.looped.start, self.sample_rate())..time_of(self.looped.end, self.sample_rate())
    }

    /// The same music, under the name that [`Headless::sounds`](crate::HeadlessOn::sounds) lists.
    #[must_use]
    pub fn with_name(self, name: impl AsRef<str>) -> Self {
        Self { name: name.as_ref().into(), ..self }
    }

    /// Its file's name without the folder, such as `theme.ogg`. Empty for music that has no file and was given none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Samples in a second.
    pub fn sample_rate(&self) -> u32 {
        self.file.sample_rate()
    }

    /// How long it plays at a pitch of 1, if it does not loop.
    pub fn length(&self) -> Time {
        time_of(self.file.length(), self.sample_rate())
    }

    pub(super) fn file(&self) -> &Encoded {
        &self.file
    }

    pub(super) fn looped_samples(&self) -> Range<usize> {
        self.looped.clone()
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.looped == other.looped && (Arc::ptr_eq(&self.file, &other.file) || self.file.is_like(&other.file))
    }

    /// The same music, which has just been read from that file.
    pub(crate) fn with_path(self, path: AssetPath) -> Self {
        Self { path, ..self }
    }

    /// A function that gives it back for as long as something holds it.
    pub(crate) fn weak(&self) -> impl Fn() -> Option<Self> + Send + use<> {
        let (name, file, looped) = (Arc::clone(&self.name), Arc::downgrade(&self.file), self.looped.clone());
        let path = self.path.clone();
        move || {
            Some(Self {
                name: Arc::clone(&name),
                path: path.clone(),
                file: file.upgrade()?,
                looped: looped.clone(),
                has_own_loop: false,
            })
        }
    }
}

impl fmt::Debug for Music {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Music({:?}, {} samples at {} Hz)", self.name, self.file.length(), self.sample_rate())
    }
}
