mod palette;

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use gif::DisposalMethod;

use super::Image;
use crate::error::Error;
use crate::file::Draft;
use crate::time::Time;

/// Red, green, blue and 255, or `CLEAR`: GIF has no partial opacity.
type Pixel = [u8; 4];
const CLEAR: Pixel = [0; 4];

/// In hundredths of a second. Viewers show a shorter delay as 10.
const SHORTEST_DELAY: i64 = 2;
const LONGEST_FRAME: Time = Time::from_secs(24 * 60 * 60);

/// Writes a looping GIF frame by frame, in constant memory. The file appears at [`finish`](Self::finish).
///
/// GIF counts in hundredths of a second and shows at most 50 frames a second. Rounding is carried to the next frame,
/// and frames are left out where they come faster, so the speed stays right. Colours are exact in a frame that has at
/// most 256, counting clear as one. A pixel that is less than half opaque becomes clear, and any other solid.
///
/// ```
/// # use truetick_core::*;
/// fn film<A: App>(game: &mut Headless<A>) -> Result<(), Error> {
///     let mut gif = GifWriter::new("jump.gif")?;
///     for _ in 0..20 {
///         game.step(3)?;
///         gif.push(&game.render(1.0)?, Time::from_millis(50))?;
///     }
///     gif.finish()
/// }
/// ```
pub struct GifWriter {
    path: PathBuf,
    /// Made for the first frame, which gives the size.
    encoder: Option<gif::Encoder<Draft>>,
    size: (u32, u32),
    /// What a viewer shows before `waiting`.
    shown: Vec<Pixel>,
    /// The newest frame. How it is written depends on the one after it.
    waiting: Vec<Pixel>,
    starts_opaque: bool,
    elapsed: Time,
    /// The sum of the delays so far.
    written: i64,
}

impl GifWriter {
    /// A writer for the file at `path`. It fails for an ending other than `.gif`, or if it would replace another kind of
    /// file.
    pub fn new(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref().to_owned();
        if path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("gif")) {
            let cause = format!("{}: an animation is saved as GIF, so its name must end in .gif", path.display());
            return Err(Error::invalid(cause));
        }
        if path.extension().is_none() {
            crate::file::check_replaceable(&path, b"GIF8", "a GIF")?;
        }
        let (shown, waiting, elapsed) = (Vec::new(), Vec::new(), Time::ZERO);
        Ok(Self { path, encoder: None, size: (0, 0), shown, waiting, starts_opaque: true, elapsed, written: 0 })
    }

    /// Adds a frame that shows for `duration`, from zero to a day. It fails for another duration, for another size than the
    /// first frame's, or if the file cannot be written.
    pub fn push(&mut self, image: &Image, duration: Time) -> Result<(), Error> {
        if !(Time::ZERO..=LONGEST_FRAME).contains(&duration) {
            return Err(Error::invalid(format!("a GIF's frame lasts from zero to a day, not {duration:?}")));
        }
        let (size, (width, height)) = ((image.width(), image.height()), self.size);
        let flatten = |&[r, g, b, a]: &Pixel| if a < 128 { CLEAR } else { [r, g, b, 255] };
        let next: Vec<Pixel> = image.rgba().as_chunks().0.iter().map(flatten).collect();
        if self.encoder.is_none() {
            self.start(size)?;
        } else if size != self.size {
            return Err(Error::invalid(format!("a frame of {}×{} in a GIF of {width}×{height}", size.0, size.1)));
        } else if self.owed() > 0 {
            let uncovers = self.waiting.iter().zip(&next).any(|(&old, &new)| new == CLEAR && old != CLEAR);
            self.write_waiting(uncovers)?;
        }
        self.waiting = next;
        self.elapsed += duration;
        Ok(())
    }

    /// Completes the file. It fails if there is no frame, or if the file cannot be written. Then, as without this call, an
    /// older file at the path stays whole.
    pub fn finish(mut self) -> Result<(), Error> {
        if self.encoder.is_some() {
            // Some viewers draw the first frame over the last when they loop.
            self.write_waiting(!self.starts_opaque)?;
        }
        let encoder = self.encoder.ok_or_else(|| Error::invalid("a GIF needs at least one frame"))?;
        let mut draft = encoder.into_inner().map_err(|cause| failure(&self.path, cause))?;
        draft.commit().map_err(|source| Error::io(&self.path, source))
    }

    fn start(&mut self, (width, height): (u32, u32)) -> Result<(), Error> {
        let (Ok(across), Ok(down)) = (width.try_into(), height.try_into()) else {
            return Err(Error::invalid(format!("a GIF has at most 65535 pixels on a side, not {width}×{height}")));
        };
        let draft = Draft::create(&self.path).map_err(|source| Error::io(&self.path, source))?;
        let mut encoder = gif::Encoder::new(draft, across, down, &[]).map_err(|cause| failure(&self.path, cause))?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(|cause| failure(&self.path, cause))?;
        (self.encoder, self.size) = (Some(encoder), (width, height));
        self.shown = vec![CLEAR; width as usize * height as usize];
        Ok(())
    }

    /// The hundredths of a second that have been pushed and not written.
    fn owed(&self) -> i64 {
        const HUNDREDTH: i64 = Time::UNITS_PER_SEC / 100;
        self.elapsed.as_units().saturating_add(HUNDREDTH / 2) / HUNDREDTH - self.written
    }

    /// A frame can only paint over what is shown, so before one that uncovers a pixel, `then_clear` wipes it all.
    fn write_waiting(&mut self, then_clear: bool) -> Result<(), Error> {
        if self.written == 0 {
            self.starts_opaque = !self.waiting.contains(&CLEAR);
        }
        let mut frame = self.changes(then_clear);
        let mut delay = self.owed().max(SHORTEST_DELAY);
        self.written += delay;
        while let Some(encoder) = self.encoder.as_mut().filter(|_| delay > 0) {
            frame.delay = delay.try_into().unwrap_or(u16::MAX - SHORTEST_DELAY as u16);
            delay -= i64::from(frame.delay);
            frame.dispose = if then_clear && delay == 0 { DisposalMethod::Background } else { DisposalMethod::Keep };
            encoder.write_frame(&frame).map_err(|cause| failure(&self.path, cause))?;
        }
        std::mem::swap(&mut self.shown, &mut self.waiting);
        if then_clear {
            self.shown.fill(CLEAR);
        }
        Ok(())
    }

    /// The smallest rectangle that holds what `waiting` changes, and all that is to be wiped after it.
    fn changes(&self, then_clear: bool) -> gif::Frame<'static> {
        let width = self.size.0 as usize;
        let rows = || self.shown.chunks(width).zip(self.waiting.chunks(width));
        let matters = |(old, new): (&Pixel, &Pixel)| old != new || (then_clear && *new != CLEAR);
        let spans = rows().enumerate().filter_map(|(y, (old, new))| {
            Some([old.iter().zip(new).position(matters)?, y, old.iter().zip(new).rposition(matters)?, y])
        });
        let union = |a: [usize; 4], b: [usize; 4]| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]];
        let [left, top, right, bottom] = spans.reduce(union).unwrap_or_default();
        let (mut whole, mut changed) = (Vec::new(), Vec::new());
        for (old, new) in rows().take(bottom + 1).skip(top) {
            let (old, new) = (&old[left..=right], &new[left..=right]);
            whole.extend_from_slice(new);
            changed.extend(old.iter().zip(new).map(|(old, &new)| if *old == new { CLEAR } else { new }));
        }
        // Leaving holes packs better, but the hole is a colour too, and may be the 257th.
        let exact = palette::exact(&changed).or_else(|| palette::exact(&whole));
        let (mut colors, indices) = exact.unwrap_or_else(|| palette::reduced(&changed));
        // Some viewers wipe to a solid colour after a frame that has no clear index.
        if colors.len() < 256 && !colors.contains(&CLEAR) {
            colors.push(CLEAR);
        }
        gif::Frame {
            left: left as u16,
            top: top as u16,
            width: (right - left + 1) as u16,
            height: (bottom - top + 1) as u16,
            transparent: colors.iter().position(|&color| color == CLEAR).map(|index| index as u8),
            palette: Some(colors.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect()),
            buffer: indices.into(),
            ..gif::Frame::default()
        }
    }
}

fn failure(path: &Path, cause: gif::EncodingError) -> Error {
    match cause {
        gif::EncodingError::Io(source) => Error::io(path, source),
        other => Error::io(path, io::Error::other(other)),
    }
}

impl fmt::Debug for GifWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GifWriter").field("path", &self.path).field("elapsed", &self.elapsed).finish_non_exhaustive()
    }
}
