/// What the mouse looks like over the window.
///
/// ```
/// # use truetick_core::*;
/// fn point_at(ctx: &mut Context, door: Rect) {
///     let is_over = ctx.input().cursor().is_some_and(|cursor| door.contains(cursor));
///     ctx.set_cursor(if is_over { Cursor::Hand } else { Cursor::Arrow });
/// }
/// ```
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
