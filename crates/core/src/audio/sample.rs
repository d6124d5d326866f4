use kira::Frame;

/// A sample of a float file may be louder than 1. This keeps every sum of them finite.
const LOUDEST_SAMPLE: f32 = 16.0;

pub(super) fn frame(samples: [f32; 2]) -> Frame {
    let tame = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE) };
    Frame::new(tame(samples[0]), tame(samples[1]))
}
