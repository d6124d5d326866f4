/// What the mouse looks like over the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's usual arrow.
    #[default]
    Arrow,
    /// Nothing, for a game that draws its own.
    Hidden,
    /// A pointing hand.
    Hand,
    /// A cross.
    Crosshair,
    /// The bar that stands over text.
    Text,
    /// An open hand.
    Grab,
}
