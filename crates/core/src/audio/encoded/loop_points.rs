//! The part that a file marks as its loop.

use std::ops::Range;

use symphonia::core::meta::Tag;

/// In samples, as the file gives them.
#[derive(Default)]
pub(super) struct LoopPoints {
    start: Option<u64>,
    /// The first sample after the loop.
    end: Option<u64>,
    /// A tag that could not be read.
    bad_tag: Option<String>,
}

impl LoopPoints {
    pub(super) fn new(start: u64, end: u64) -> Self {
        Self { start: Some(start), end: Some(end), bad_tag: None }
    }

    /// From the Vorbis comments `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`.
    pub(super) fn from_tags(tags: &[Tag], sample_rate: u32) -> Self {
        let mut bad_tag = None;
        let mut read = |name: &str| {
            let tag = tags.iter().find(|tag| tag.raw.key.replace(['_', '-'], "").eq_ignore_ascii_case(name))?;
            let value = tag.raw.value.to_string();
            let sample = parse(value.trim(), sample_rate);
            if sample.is_none() {
                bad_tag = Some(format!("its tag {name} is {value:?}, and not a count of samples or a time"));
            }
            sample
        };
        let start = read("LOOPSTART");
        // Editors write 0 for "to the end".
        let length = read("LOOPLENGTH").filter(|&length| length > 0);
        let end = read("LOOPEND").filter(|&end| end > 0);
        let end = length.map(|length| length.saturating_add(start.unwrap_or(0))).or(end);
        Self { start, end, bad_tag }
    }

    /// The loop in a file of `length` samples. An end past the file's is the file's.
    pub(super) fn within(&self, length: usize) -> Result<Range<usize>, String> {
        if let Some(cause) = &self.bad_tag {
            return Err(cause.clone());
        }
        let end = self.end.unwrap_or(u64::MAX).min(length as u64);
        match self.start {
            Some(start) if start >= end => Err(format!("its loop starts at sample {start} and ends at {end}")),
            start => Ok(start.unwrap_or(0) as usize..end as usize),
        }
    }
}

/// A whole number counts samples. `12.5`, `1:02.5` and `0:01:02` are times.
fn parse(value: &str, sample_rate: u32) -> Option<u64> {
    if !value.contains([':', '.']) {
        return value.parse().ok();
    }
    let mut seconds = 0.0;
    for field in value.split(':') {
        seconds = 60.0 * seconds + field.parse::<f64>().ok().filter(|&count| count >= 0.0)?;
    }
    Some((seconds * f64::from(sample_rate)).round() as u64)
}
