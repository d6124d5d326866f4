/// A value of one sound.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Level {
    Volume,
    Pitch,
    Pan,
    /// What its distance from the camera leaves of its volume.
    Nearness,
}

impl Level {
    pub(super) const ALL: [Self; 4] = [Self::Volume, Self::Pitch, Self::Pan, Self::Nearness];

    /// The nearest value that this level can have. A NaN has none.
    pub(crate) fn admit(self, value: f32) -> Option<f32> {
        match self {
            Self::Volume => clamp(value, 0.0, 16.0),
            Self::Pitch => clamp(value, 1.0 / 16.0, 16.0),
            Self::Pan => clamp(value, -1.0, 1.0),
            Self::Nearness => clamp(value, 0.0, 1.0),
        }
    }
}

pub(super) fn clamp(value: f32, least: f32, most: f32) -> Option<f32> {
    (!value.is_nan()).then(|| value.clamp(least, most))
}
