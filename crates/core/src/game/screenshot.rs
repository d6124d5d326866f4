//! Comparing a picture with one that is kept beside the tests.

use std::path::{Path, PathBuf};

use crate::assets::Assets;
use crate::error::Error;
use crate::picture::Image;

/// Set to 1, it makes each check that would fail save its picture as the right one.
const UPDATE: &str = "TRUETICK_UPDATE_SCREENSHOTS";
const MARK: [u8; 4] = [255, 0, 64, 255];

/// A PNG file that a test's picture must match.
///
/// ```no_run
/// # use truetick_core as truetick;
/// # use truetick::prelude::*;
/// # fn test<A: App>(mut game: Headless<A>) -> Result<(), Error> {
/// truetick::Screenshot::new("tests/title.png").tolerance(2).check(&game.render(1.0)?)?;
/// # Ok(())
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Screenshot {
    path: PathBuf,
    tolerance: u8,
    stray_pixels: u64,
}

impl Screenshot {
    /// The file at `path`, from the working folder. Every pixel must match exactly.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), tolerance: 0, stray_pixels: 0 }
    }

    /// How far each channel of a pixel may be off, of 255. GPUs round differently.
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
    }

    /// How many pixels may be off by more than that. GPUs put edges in slightly different places.
    pub fn stray_pixels(self, stray_pixels: u64) -> Self {
        Self { stray_pixels, ..self }
    }

    /// It fails if `picture` differs or the file is missing. It then leaves `NAME.actual.png` beside the file, and
    /// `NAME.diff.png` with the wrong pixels in red.
    ///
    /// With `TRUETICK_UPDATE_SCREENSHOTS=1` in the environment, it replaces the file instead.
    pub fn check(&self, picture: &Image) -> Result<(), Error> {
        let path = std::path::absolute(&self.path).map_err(|source| Error::io(&self.path, source))?;
        let [actual, diff] = ["actual.png", "diff.png"].map(|ending| path.with_extension(ending));
        // Those of an earlier failure would mislead.
        let _ = [&actual, &diff].map(std::fs::remove_file);
        let mismatch = match Assets::new("").load::<Image>(&path) {
            Ok(expected) => self.compare(&expected, picture)?,
            Err(Error::NotFound { .. }) => Some(Mismatch { cause: "there is no such file".into(), marked: None }),
            Err(other) => Some(Mismatch { cause: other.to_string(), marked: None }),
        };
        let Some(Mismatch { cause, marked }) = mismatch else { return Ok(()) };
        if std::env::var_os(UPDATE).is_some_and(|value| value == "1") {
            return save(picture, &path);
        }
        save(picture, &actual)?;
        marked.as_ref().map_or(Ok(()), |marked| marked.save(&diff))?;
        let evidence = if marked.is_some() { diff } else { actual };
        let cause = format!("{cause}; see {}, and run with {UPDATE}=1 if the new picture is right", evidence.display());
        Err(Error::Mismatch { path: self.path.clone(), cause })
    }

    fn compare(&self, expected: &Image, picture: &Image) -> Result<Option<Mismatch>, Error> {
        let (width, height) = (expected.width(), expected.height());
        if (picture.width(), picture.height()) != (width, height) {
            let cause = format!("the picture is {}×{}, not {width}×{height}", picture.width(), picture.height());
            return Ok(Some(Mismatch { cause, marked: None }));
        }
        let (mut wrong, mut first, mut worst) = (0_u64, None, 0);
        let mut marked = Vec::with_capacity(expected.rgba().len());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let (wanted, found) = (expected.pixel(x, y), picture.pixel(x, y));
            let distance = distance(wanted, found);
            if distance > self.tolerance {
                wrong += 1;
                worst = worst.max(distance);
                first.get_or_insert((x, y));
            }
            marked.extend(if distance > self.tolerance { MARK } else { faded(wanted) });
        }
        let Some((x, y)) = first.filter(|_| wrong > self.stray_pixels) else { return Ok(None) };
        let (tolerance, wanted, found) = (self.tolerance, expected.pixel(x, y), picture.pixel(x, y));
        let cause = format!(
            "{wrong} pixels are off by more than {tolerance}, and by up to {worst}; \
             ({x}, {y}) is {found:?}, not {wanted:?}"
        );
        Ok(Some(Mismatch { cause, marked: Some(Image::from_rgba(width, height, marked)?) }))
    }
}

struct Mismatch {
    cause: String,
    marked: Option<Image>,
}

/// Two clear pixels are alike, whatever their colour.
fn distance(one: [u8; 4], other: [u8; 4]) -> u8 {
    if one[3] == 0 && other[3] == 0 {
        return 0;
    }
    one.into_iter().zip(other).map(|(one, other)| one.abs_diff(other)).fold(0, u8::max)
}

/// A pale grey, against which the marks stand out.
fn faded([r, g, b, _]: [u8; 4]) -> [u8; 4] {
    let grey = 160 + r / 8 + g / 8 + b / 8;
    [grey, grey, grey, 255]
}

fn save(picture: &Image, path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|source| Error::io(path, source))?;
    picture.save(path)
}
