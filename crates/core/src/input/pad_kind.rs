//! The makes of gamepad. Recordings store these numbers: add to the end, and never reorder.

listed! {
    /// Whose symbols a gamepad's buttons bear.
    ///
    /// [`InputDevice`](crate::InputDevice) has an example.
    pub enum PadKind {
        /// Any other, or one that is not known.
        Generic,
        Xbox,
        PlayStation,
        Nintendo,
    }
}

impl PadKind {
    /// One that a newer truetick has added is `Generic`.
    pub(crate) fn from_number(number: u8) -> Self {
        Self::all().nth(number.into()).unwrap_or(Self::Generic)
    }
}
