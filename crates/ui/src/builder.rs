//! What a game declares its widgets with. Every widget is made of the three calls here: `group`, `text` and `widget`.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use truetick_core::{Context, Input, Rect, Role, Vec2, vec2};
use truetick_text::Align;

use crate::layout::{Layout, Length};
use crate::memory::Memory;
use crate::node::{Lettering, Look, Node, SCREEN, Scroll, Sense, top_layer};
use crate::seat::{Grip, Seat};
use crate::theme::Style;

/// What [`Ui::show`](crate::Ui::show) hands out to declare widgets with.
///
/// A widget is known by its label, so it keeps the focus while others come and go. Several may have the same.
///
/// ```
/// # use {truetick_core::*, truetick_ui::*};
/// fn shop(ui: &mut Widgets, coins: &mut u32) {
///     ui.heading("Shop");
///     let buy: Response = ui.enabled(*coins >= 5, |ui| ui.button("Potion"));
///     ui.tooltip(&buy, "It costs five coins.");
///     if buy.clicked() {
///         *coins -= 5;
///     }
/// }
/// ```
pub struct Widgets<'a> {
    pub(crate) ctx: &'a Context,
    pub(crate) style: &'a Style,
    pub(crate) seats: &'a mut [Seat],
    pub(crate) memory: &'a mut Memory,
    em: f32,
    old: &'a [Node],
    scratch: &'a mut Scratch,
    /// The layer that takes input.
    top_layer: u8,
    pub(crate) place: Place,
    /// The id of the node that was declared last.
    last: u64,
}

/// Where the next node goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub(crate) parent: usize,
    /// Labels are told apart within it.
    pub(crate) scope: u64,
    pub(crate) layer: u8,
    pub(crate) is_disabled: bool,
    pub(crate) is_floating: bool,
}

/// It is kept only for its memory, so a clone is empty.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) nodes: Vec<Node>,
    ids: FxHashSet<u64>,
    /// For an id that several widgets have asked for, the one that the last of them got.
    repeats: FxHashMap<u64, u64>,
    /// The place of each old node, once one has not been where it was.
    old_places: FxHashMap<u64, usize>,
}

/// What the player has done with a widget in this tick.
///
/// [`Widgets`] has an example.
#[derive(Clone, Copy, Debug, Default)]
pub struct Response {
    pub(crate) id: u64,
    rect: Rect,
    /// Whose focus it has.
    pub(crate) player: Option<usize>,
    clicked_by: Option<usize>,
    step: i32,
    drag: Option<(Vec2, Vec2)>,
    pub(crate) is_changed: bool,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Response {
    /// Whether it was pressed, by any device.
    pub fn clicked(&self) -> bool {
        self.clicked_by.is_some()
    }

    /// The player who pressed it.
    pub fn clicked_by(&self) -> Option<usize> {
        self.clicked_by
    }

    /// Whether it has changed its value.
    pub fn changed(&self) -> bool {
        self.is_changed
    }

    /// Whether it has a player's focus.
    pub fn is_focused(&self) -> bool {
        self.player.is_some()
    }

    /// −1 for left and 1 for right, if it takes [those](Sense::Sideways). They repeat while they are held.
    pub fn step(&self) -> i32 {
        self.step
    }

    /// While a pointer that went down on it is down, and in the tick in which that comes up: where it began, and where it is.
    pub fn drag(&self) -> Option<(Vec2, Vec2)> {
        self.drag
    }

    /// Where it was in the last tick.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The same, for a widget of your own to say whether it has [`changed`](Self::changed).
    #[must_use]
    pub fn with_changed(self, is_changed: bool) -> Self {
        Self { is_changed, ..self }
    }
}

impl<'a> Widgets<'a> {
    pub(crate) fn begin(
        ctx: &'a Context,
        style: &'a Style,
        em: f32,
        area: Rect,
        (old, scratch): (&'a [Node], &'a mut Scratch),
        seats: &'a mut [Seat],
        memory: &'a mut Memory,
    ) -> Self {
        scratch.nodes.clear();
        scratch.ids.clear();
        scratch.repeats.clear();
        scratch.old_places.clear();
        let mut widgets = Self {
            ctx,
            style,
            seats,
            memory,
            em,
            old,
            scratch,
            top_layer: top_layer(old),
            place: Place::default(),
            last: 0,
        };
        widgets.add(None, Node { layout: Layout::column().size(area.size), ..Node::default() }, None);
        widgets
    }

    /// The panel in the middle, which shows only if something is in it.
    pub(crate) fn main_panel<R>(mut self, declare: impl FnOnce(&mut Widgets) -> R) -> R {
        let (result, panel) = self.panel_at(Vec2::splat(0.5), Look::None, |ui| (declare(ui), ui.place.parent));
        let nodes = &mut self.scratch.nodes;
        if !nodes.iter().any(|node| node.parent == panel) {
            (nodes[panel].look, nodes[panel].is_solid) = (Look::None, false);
        }
        // A row that waited for a binding may be gone.
        self.memory.listening.take_if(|(id, _)| !self.scratch.ids.contains(id));
        result
    }

    /// The size of ordinary text. Lengths that are multiples of it suit every canvas and theme.
    pub fn em(&self) -> f32 {
        self.em
    }

    /// Where the box that is being filled was in the last tick.
    pub fn rect(&self) -> Rect {
        self.parent().rect
    }

    /// Whether the player has pressed Escape or East for the part that is being declared: its dialog, or the menu if none
    /// is open. It is false in a part that is not [`enabled`](Self::enabled).
    pub fn back(&self) -> bool {
        self.is_live()
            && !self.place.is_disabled
            && self.memory.carried.is_none()
            && self.seats.iter().any(|seat| seat.now.goes_back)
    }

    /// A box with that `layout` and `look`, which `content` fills.
    pub fn group<R>(&mut self, layout: Layout, look: Look, content: impl FnOnce(&mut Self) -> R) -> R {
        let parent = self.add(None, Node { layout, look, ..Node::default() }, None);
        self.within(Place { parent, ..self.place }, content)
    }

    /// Words that wrap, `scale` times as large as ordinary text.
    pub fn text(&mut self, words: &str, scale: f32, align: Align, layout: Layout) {
        self.lettered(words, Lettering { size: self.em * scale, align, is_accent: false, field: None }, layout);
    }

    /// A box that can have the focus and be pressed. `content` fills it, and can change a value by the response.
    pub fn widget(
        &mut self,
        label: &str,
        sense: Sense,
        layout: Layout,
        look: Look,
        content: impl FnOnce(&mut Self, &Response),
    ) -> Response {
        let (id, sense) =
            (self.unique(label), Some(sense).filter(|_| !self.place.is_disabled && !self.place.is_floating));
        let parent =
            self.add(Some(id), Node { layout, look, sense, role: Some(Role::Button), ..Node::default() }, Some(label));
        let mut response = Response { id, rect: self.scratch.nodes[parent].rect, ..Response::default() };
        let is_live = sense.is_some() && self.is_live();
        for (player, seat) in self.seats.iter_mut().enumerate().rev().filter(|_| is_live) {
            // On a menu's first tick, the first widget has the focus at once.
            let is_focused = seat.focus.last_mut().is_some_and(|focus| *focus.get_or_insert(id) == id);
            if is_focused {
                response.player = Some(player);
                response.step += seat.now.step;
            }
            if (is_focused && seat.now.confirms) || seat.now.clicked == Some(id) {
                response.clicked_by = Some(player);
            }
            if seat.grip == Some(Grip::Widget(id)) {
                response.drag = seat.pointer.origin.zip(seat.pointer.at);
            }
        }
        self.within(Place { parent, scope: id, ..self.place }, |ui| content(ui, &response));
        response
    }

    /// Tells screen readers what the box that is being filled is. A widget is otherwise a button. The words in it are its value.
    pub fn role(&mut self, role: Role) {
        self.scratch.nodes[self.place.parent].role = Some(role);
    }

    /// Declares `content`, which is dim and takes no input unless it `is_enabled`.
    pub fn enabled<R>(&mut self, is_enabled: bool, content: impl FnOnce(&mut Self) -> R) -> R {
        self.within(Place { is_disabled: self.place.is_disabled || !is_enabled, ..self.place }, content)
    }

    /// Declares `content` as belonging to `key`, such as an item's id. Its widgets then keep the focus when they move among
    /// others with the same labels, and a new key gives the focus to the first.
    pub fn keyed<R>(&mut self, key: impl Serialize, content: impl FnOnce(&mut Self) -> R) -> R {
        self.last = self.unique(("key", key));
        self.within(Place { scope: self.last, ..self.place }, content)
    }

    /// A whole number of pixels near that many ems.
    pub(crate) fn ems(&self, ems: f32) -> f32 {
        (ems * self.em).round().max(1.0)
    }

    /// The input of the player who has the focus of that widget.
    pub(crate) fn input_of(&self, response: &Response) -> Option<Input> {
        Some(self.seats[response.player?].now.input)
    }

    pub(crate) fn parent(&self) -> &Node {
        &self.scratch.nodes[self.place.parent]
    }

    pub(crate) fn screen(&self) -> Rect {
        self.scratch.nodes[SCREEN].rect
    }

    pub(crate) fn within<R>(&mut self, place: Place, content: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.place, place);
        let result = content(self);
        self.place = outer;
        result
    }

    pub(crate) fn lettered(&mut self, words: &str, lettering: Lettering, layout: Layout) {
        let role = Some(if lettering.is_accent { Role::Heading } else { Role::Text });
        self.add(None, Node { layout, lettering: Some(lettering), role, ..Node::default() }, Some(words));
    }

    /// A box that scrolls if its content is higher than it can be.
    pub(crate) fn scrolling<R>(
        &mut self,
        label: &str,
        layout: Layout,
        look: Look,
        content: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let id = self.unique(label);
        let label = Some(label).filter(|label| !label.is_empty());
        let node = Node { layout, look, scroll: Some(Scroll::default()), role: Some(Role::Group), ..Node::default() };
        let parent = self.add(Some(id), node, label);
        self.within(Place { parent, scope: id, ..self.place }, content)
    }

    /// A box over the whole screen, whose content stands at that `anchor`.
    pub(crate) fn sheet<R>(&mut self, anchor: Vec2, look: Look, content: impl FnOnce(&mut Self) -> R) -> R {
        let whole = Layout::column().at(Vec2::ZERO).width(Length::Share(1.0)).height(Length::Share(1.0));
        let layout = whole.padding(Vec2::splat(self.ems(0.7))).gap(self.ems(0.4)).align(anchor);
        self.within(Place { parent: SCREEN, ..self.place }, |ui| ui.group(layout, look, content))
    }

    pub(crate) fn panel_at<R>(&mut self, anchor: Vec2, behind: Look, content: impl FnOnce(&mut Self) -> R) -> R {
        let room = self.scratch.nodes[SCREEN].layout.width;
        let least = if let Length::Pixels(room) = room { self.ems(18.0).min(room - 2.0 * self.ems(0.7)) } else { 0.0 };
        let layout = Layout::column().padding(Vec2::splat(self.ems(1.0))).gap(self.ems(0.4)).min_size(vec2(least, 0.0));
        self.sheet(anchor, behind, |ui| ui.scrolling("", layout.max_height(Length::Share(1.0)), Look::Panel, content))
    }

    /// An id for `key` in this scope that nothing else has had in this tick.
    pub(crate) fn unique(&mut self, key: impl Serialize) -> u64 {
        let first = hash((self.place.scope, self.place.layer, key));
        if self.scratch.ids.insert(first) {
            return first;
        }
        let id = self.scratch.repeats.entry(first).or_insert(first);
        while !self.scratch.ids.insert(*id) {
            *id = hash((*id, 1));
        }
        *id
    }

    fn is_live(&self) -> bool {
        self.place.layer == self.top_layer
    }

    /// A node with no `id` is known by the one before it. It takes over what it had in the last tick.
    fn add(&mut self, id: Option<u64>, mut node: Node, label: Option<&str>) -> usize {
        let (Place { parent, layer, is_disabled, is_floating, .. }, index) = (self.place, self.scratch.nodes.len());
        self.last = id.unwrap_or_else(|| hash(self.last));
        (node.id, node.parent, node.layer, node.is_disabled, node.is_floating) =
            (self.last, parent, layer, is_disabled, is_floating);
        node.is_solid = node.look != Look::None || node.sense.is_some();
        if let Some(old) = self.find_old(node.id, index) {
            (node.placed, node.rect, node.shown) = (old.placed, old.rect, old.shown);
            node.scroll = node.scroll.map(|new| old.scroll.unwrap_or(new));
            node.label = old.label.clone().filter(|old| Some(&**old) == label);
        }
        node.label = node.label.or_else(|| label.map(Into::into));
        self.scratch.nodes.push(node);
        index
    }

    fn find_old(&mut self, id: u64, index: usize) -> Option<&'a Node> {
        let old = self.old;
        old.get(index).filter(|node| node.id == id).or_else(|| {
            if self.scratch.old_places.is_empty() {
                self.scratch.old_places.extend(old.iter().map(|node| node.id).zip(0..));
            }
            Some(&old[*self.scratch.old_places.get(&id)?])
        })
    }
}

impl std::fmt::Debug for Widgets<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Widgets({} boxes)", self.scratch.nodes.len())
    }
}

/// Ids are saved and summed, so they are the same on every machine.
fn hash(value: impl Serialize) -> u64 {
    truetick_core::Checksum::new().with(&value).get()
}
