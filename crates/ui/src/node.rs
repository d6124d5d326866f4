//! The boxes that a menu is made of. They stand in one list, each after its parent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use truetick_core::{Color, Rect, Region, Role, Smooth, Vec2, is_default};
use truetick_text::Align;

use crate::layout::Layout;

/// The place of the node that stands for the safe area. It is its own parent.
pub(crate) const SCREEN: usize = 0;

/// What a box shows behind its content.
///
/// [`Layout`] has an example.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Look {
    /// Nothing.
    #[default]
    None,
    /// The theme's panel.
    Panel,
    /// The theme's widget, as of a button.
    Widget,
    /// A hollow, as of a slider's track or a text field.
    Well,
    /// The accent, as of a tick or the filled part of a bar.
    Accent,
    /// A veil over what lies behind a dialog.
    Scrim,
    /// A plain colour.
    Color(Color),
    /// A picture, as large as fits.
    Picture(Region),
}

/// Which input a widget takes, beside a press.
///
/// [`Layout`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sense {
    /// None. A drag that begins on it scrolls.
    Press,
    /// Left and right, and a drag to the side, as a slider does.
    Sideways,
    /// A drag in any direction.
    Drag,
    /// Typing, and all that [`Sideways`](Self::Sideways) does.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lettering {
    pub(crate) size: f32,
    pub(crate) align: Align,
    pub(crate) is_accent: bool,
    /// It is one line, which is cut at the node's edges.
    pub(crate) field: Option<FieldView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FieldView {
    /// While it is edited: the caret's offset, and that of the other end of the selection.
    pub(crate) selection: Option<(usize, usize)>,
    /// How far it is scrolled.
    pub(crate) shift: f32,
}

/// Only what input needs is saved. The next tick declares the rest again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    /// It is the same in each tick.
    pub(crate) id: u64,
    pub(crate) parent: usize,
    /// A widget's label, or the words that it shows.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) label: Option<Arc<str>>,
    /// Where it would be if nothing were scrolled.
    pub(crate) placed: Rect,
    /// How many dialogs it lies in. Only the highest layer takes input.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) layer: u8,
    /// It has one if it can have the focus.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sense: Option<Sense>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) scroll: Option<Scroll>,
    /// It hides what lies behind it, so a click on it is the menu's.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) is_solid: bool,
    /// It is drawn over all the others, as a tooltip is, and takes no input.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) is_floating: bool,
    /// Where it is, and the part of the screen in which it can show.
    #[serde(skip)]
    pub(crate) rect: Rect,
    #[serde(skip)]
    pub(crate) clip: Rect,
    #[serde(skip)]
    pub(crate) layout: Layout,
    #[serde(skip)]
    pub(crate) look: Look,
    #[serde(skip)]
    pub(crate) lettering: Option<Lettering>,
    /// It has one if a screen reader is told of it.
    #[serde(skip)]
    pub(crate) role: Option<Role>,
    #[serde(skip)]
    pub(crate) is_disabled: bool,
    /// It is `None` until its first tick has ended.
    #[serde(skip)]
    pub(crate) shown: Option<Shown>,
}

/// How far a node's content is moved up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scroll {
    pub(crate) now: f32,
    pub(crate) goal: f32,
    pub(crate) most: f32,
}

/// What frames interpolate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shown {
    pub(crate) position: Smooth<Vec2>,
    pub(crate) size: Smooth<Vec2>,
    /// It is 1 with the focus, and 2 at a press.
    pub(crate) glow: Smooth<f32>,
    /// Whose focus it has, or had last.
    pub(crate) player: usize,
}

impl Node {
    pub(crate) fn shows_at(&self, point: Vec2) -> bool {
        self.rect.contains(point) && self.clip.contains(point) && !self.is_floating
    }

    /// Whether it needs the same room as `other`, and gives its content the same.
    pub(crate) fn is_laid_out_like(&self, other: &Self) -> bool {
        let size = |node: &Self| node.lettering.map(|it| (it.size, it.field.is_some()));
        let has_same_words = self.lettering.is_none_or(|it| it.field.is_some()) || self.label == other.label;
        (self.id, self.parent, self.layout, size(self)) == (other.id, other.parent, other.layout, size(other))
            && has_same_words
    }
}

/// The nodes that `index` lies in, from its parent outward.
pub(crate) fn ancestors(nodes: &[Node], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| (index != SCREEN).then(|| nodes[index].parent)).skip(1)
}

pub(crate) fn top_layer(nodes: &[Node]) -> u8 {
    nodes.iter().map(|node| node.layer).max().unwrap_or(0)
}

/// The nodes that can have the focus now, in order.
pub(crate) fn focusable(nodes: &[Node]) -> impl DoubleEndedIterator<Item = usize> + Clone {
    let layer = top_layer(nodes);
    (0..nodes.len()).filter(move |&index| nodes[index].sense.is_some() && nodes[index].layer == layer)
}
