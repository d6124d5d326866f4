//! A menu from tick to tick.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Deserializer, Serialize, de};
use truetick_core::{Binding, Button, Context, Draw, Frame, Rect, Smooth, Tick, Time};
use truetick_text::Font;

use crate::arrange::{ease, lay_out, reveal, scroll_into_place};
use crate::builder::{Scratch, Widgets};
use crate::describe::describe;
use crate::draw::draw;
use crate::memory::Memory;
use crate::navigate::scrolls;
use crate::node::{Node, SCREEN, Sense, Shown, ancestors, focusable, top_layer};
use crate::seat::{Seat, bindings};
use crate::theme::{Style, Theme};

/// A glow covers this share of the way that it has left in a sixtieth of a second.
const GLOWING: f32 = 0.35;

/// A menu: declared in `update`, and drawn in `render`. It clones and saves, so it rewinds with its game.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_ui::Ui;
/// #[derive(Clone, Default)]
/// struct Title {
///     ui: Ui,
///     volume: f32,
/// }
///
/// impl App for Title {
///     fn init(_: &mut Context) -> AppResult<Self> {
///         Ok(Self::default())
///     }
///     fn update(&mut self, ctx: &mut Context) -> AppResult {
///         self.ui.show(ctx, |ui| {
///             ui.slider("Music", &mut self.volume, 0.0..=1.0);
///             if ui.button("Quit").clicked() {
///                 ctx.quit();
///             }
///         });
///         Ok(())
///     }
///     fn render(&self, frame: &mut Frame, _: Alpha) {
///         frame.draw(&self.ui);
///     }
/// }
///
/// let mut game = Headless::<Title>::new(Config::new("Title"))?;
/// game.step(1)?;
/// game.tap(Key::Down);
/// game.step(1)?;
/// assert_eq!(game.app().ui.focused(), Some("Quit"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ui {
    theme: Theme,
    /// It takes the place of the theme's.
    font: Option<Font>,
    scale: f32,
    seats: Vec<Seat>,
    #[serde(deserialize_with = "checked")]
    nodes: Vec<Node>,
    memory: Memory,
    /// The end of the tick in which it was last shown. One that was loaded has none, and goes on at any time.
    #[serde(skip)]
    shown_until: Option<Time>,
    /// The theme with the font, as the nodes were laid out for them. It is `None` when they have changed since.
    #[serde(skip)]
    style: Option<Arc<Style>>,
    #[serde(skip)]
    em: f32,
    #[serde(skip)]
    scratch: Scratch,
}

impl Default for Ui {
    fn default() -> Self {
        let (theme, nodes, memory, scratch) = Default::default();
        Self {
            theme,
            font: None,
            scale: 1.0,
            seats: vec![Seat::default()],
            nodes,
            memory,
            shown_until: Some(Time::ZERO),
            style: None,
            em: 0.0,
            scratch,
        }
    }
}

impl Ui {
    /// An empty one in the default theme, with one focus that every device of the machine moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, after [`set_theme`](Self::set_theme).
    #[must_use]
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.set_theme(theme);
        self
    }

    /// Changes how it looks and sounds.
    pub fn set_theme(&mut self, theme: Theme) {
        (self.theme, self.style) = (theme, None);
    }

    /// Writes in `font` and not in the theme's, as for a language that needs another.
    pub fn set_font(&mut self, font: Font) {
        (self.font, self.style) = (Some(font), None);
    }

    /// Makes the text, and all lengths with it, that many times as large as the theme says: from 0.25 to 8.
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = scale;
    }

    /// The same, with a focus for each of 1 to 4 players. Each moves it with its own [`Context::player`].
    #[must_use]
    pub fn with_players(self, players: usize) -> Self {
        Self { seats: vec![Seat::default(); players.clamp(1, 4)], ..self }
    }

    /// Reads this tick's input, and has `declare` say what the menu holds. With no more said, that is a centred column.
    ///
    /// Call it once in each tick in which the menu shows. After a tick without it the menu opens afresh, and the press that
    /// has opened it does nothing in it.
    pub fn show<R>(&mut self, ctx: &Context, declare: impl FnOnce(&mut Widgets) -> R) -> R {
        let area = self.begin(ctx);
        let is_restyled = self.style.is_none();
        let Self { theme, font, style, seats, nodes, memory, scratch, em, .. } = self;
        let style = style.get_or_insert_with(|| Arc::new(theme.0.with_font(font.as_ref()))).clone();
        let result = Widgets::begin(ctx, &style, *em, area, (nodes, scratch), seats, memory).main_panel(declare);
        self.end(ctx, area, &style, is_restyled);
        result
    }

    /// The label of the widget that has the focus; with several players, that of player 0.
    pub fn focused(&self) -> Option<&str> {
        self.focused_by(0)
    }

    /// The label of the widget that has that player's focus.
    pub fn focused_by(&self, player: usize) -> Option<&str> {
        self.focus_of(self.seats.get(player)?)?.label.as_deref()
    }

    /// Gives every player's focus to the widget with that label, if the last [`show`](Self::show) has declared one that
    /// can have it. A key that is held does not move it on from there.
    pub fn set_focus(&mut self, label: &str) {
        let nodes = &self.nodes;
        let Some(index) = focusable(nodes).find(|&index| nodes[index].label.as_deref() == Some(label)) else { return };
        for seat in &mut self.seats {
            seat.focus_on(nodes[index].id);
            seat.stop_repeats();
        }
        reveal(&mut self.nodes, index, self.em);
    }

    /// Where the widget with that label is, or else the text with those words. One in a dialog comes first.
    pub fn rect_of(&self, label: &str) -> Option<Rect> {
        let named = self.nodes.iter().filter(|node| node.label.as_deref() == Some(label));
        named.min_by_key(|node| (u8::MAX - node.layer, node.sense.is_none())).map(|node| node.rect)
    }

    /// Whether a control is the menu's in this tick, so that the game should pay it no heed. Ask after [`show`](Self::show).
    ///
    /// The mouse is while it is over the menu or has gone down on it. The controls that work a menu are while a widget has the
    /// focus, and every key is while the player types. All are in the tick in which it opens, and while a row waits for one.
    pub fn takes(&self, ctx: &Context, control: impl Into<Binding>) -> bool {
        let control = control.into();
        let takes = |seat: &Seat| match (control, self.focus_of(seat).and_then(|node| node.sense)) {
            _ if self.memory.listening.is_some() || seat.now.is_deaf => true,
            (Binding::Button(Button::Mouse(_)) | Binding::Wheel(_), _) if seat.pointer.origin.is_some() => {
                seat.grip.is_some()
            }
            (Binding::Button(Button::Mouse(_)) | Binding::Wheel(_), _) => seat.now.is_over_menu,
            (Binding::Button(Button::Key(_)), Some(Sense::Text)) => true,
            (_, sense) => sense.is_some() && bindings().any(|(_, binding)| binding == control),
        };
        self.shown_until.is_some_and(|until| until > ctx.time()) && self.seats.iter().any(takes)
    }

    fn focus_of(&self, seat: &Seat) -> Option<&Node> {
        self.nodes.iter().find(|node| Some(node.id) == seat.focused())
    }

    /// It gives the area that the menu may cover.
    fn begin(&mut self, ctx: &Context) -> Rect {
        if let Some(newer) = self.theme.0.newer() {
            self.set_theme(Theme(newer));
        }
        let scale = if self.scale.is_nan() { 1.0 } else { self.scale.clamp(0.25, 8.0) };
        self.em = (self.theme.0.em(ctx.size()) * scale).round().max(1.0);
        let is_opening = self.shown_until.is_some_and(|until| until < ctx.time());
        if is_opening {
            self.nodes.clear();
            self.memory = Memory::default();
            for seat in &mut self.seats {
                (seat.focus, seat.grip) = Default::default();
                seat.stop_repeats();
            }
        }
        let (is_alone, is_deaf) = (self.seats.len() == 1, is_opening || self.memory.listening.is_some());
        for (player, seat) in self.seats.iter_mut().enumerate() {
            let input = if is_alone { ctx.input() } else { ctx.player(player) };
            seat.listen(ctx.tick(), input, &mut self.nodes, self.em, is_deaf);
        }
        for (player, id, request) in ctx.reader_requests() {
            if let Some(seat) = self.seats.get_mut(player) {
                seat.follow_reader(id, request, &mut self.nodes, self.em);
            }
        }
        let safe = ctx.safe_area();
        Rect::from_corners(safe.position.ceil(), safe.end().floor())
    }

    fn end(&mut self, ctx: &Context, area: Rect, style: &Style, is_restyled: bool) {
        // The scratch now has the nodes of the last tick.
        std::mem::swap(&mut self.nodes, &mut self.scratch.nodes);
        let old = &self.scratch.nodes;
        let is_same = !is_restyled
            && old.len() == self.nodes.len()
            && old[SCREEN].placed.position == area.position
            && old.iter().zip(&self.nodes).all(|(old, new)| old.is_laid_out_like(new));
        if !is_same {
            lay_out(&mut self.nodes, area, style).expect("each node is in the tree");
        }
        self.let_scrolls_be_focused();
        self.mend_focus();
        ease(&mut self.nodes, ctx.tick());
        scroll_into_place(&mut self.nodes);
        self.animate(ctx.tick());
        self.tell(ctx);
        self.shown_until = Some(ctx.time() + ctx.tick().dt());
    }

    /// Keys and pads scroll by moving the focus. Where there is nothing to move it to, what scrolls takes the focus itself.
    fn let_scrolls_be_focused(&mut self) {
        for index in (0..self.nodes.len()).rev() {
            let nodes = &self.nodes;
            let mut inside = (index + 1..nodes.len()).filter(|&inner| nodes[inner].sense.is_some());
            if scrolls(&nodes[index]) && !inside.any(|inner| ancestors(nodes, inner).any(|outer| outer == index)) {
                self.nodes[index].sense = Some(Sense::Press);
            }
        }
    }

    /// A focus whose widget is gone goes to the one in its place, or on a new screen to the first.
    fn mend_focus(&mut self) {
        let old = &self.scratch.nodes;
        for seat in &mut self.seats {
            let nodes = &self.nodes;
            seat.focus.resize(usize::from(top_layer(nodes)) + 1, None);
            if focusable(nodes).any(|index| Some(nodes[index].id) == seat.focused()) {
                continue;
            }
            let ids = FxHashSet::from_iter(focusable(nodes).map(|index| nodes[index].id));
            let kept = focusable(old).filter(|&index| ids.contains(&old[index].id)).count();
            let place = focusable(old).position(|index| Some(old[index].id) == seat.focused());
            let is_same_screen = kept * 2 >= focusable(old).count() || is_relabelled(old, nodes, seat.focused());
            let place = place.filter(|_| is_same_screen).unwrap_or(0);
            let next = focusable(nodes).nth(place).or(focusable(nodes).next_back());
            seat.focus.pop();
            seat.focus.push(next.map(|index| nodes[index].id));
            seat.rested = Time::ZERO;
            // A list that the wheel has taken away from the focus must not jump back.
            if let Some(next) = next.filter(|_| kept == 0) {
                reveal(&mut self.nodes, next, self.em);
            }
        }
    }

    fn animate(&mut self, tick: Tick) {
        let share = (GLOWING * 60.0 * tick.secs()).min(1.0);
        for node in &mut self.nodes {
            let player = self.seats.iter().position(|seat| node.sense.is_some() && seat.focused() == Some(node.id));
            let is_pressed = player
                .is_some_and(|player| self.seats[player].now.confirms || self.seats[player].now.clicked.is_some());
            let (rect, goal) = (node.rect, f32::from(player.is_some()));
            let first = || Shown {
                position: Smooth::new(rect.position),
                size: Smooth::new(rect.size),
                glow: Smooth::new(goal),
                player: 0,
            };
            let shown = node.shown.get_or_insert_with(first);
            shown.position.set(tick, rect.position);
            shown.size.set(tick, rect.size);
            let glow = shown.glow.get() + (goal - shown.glow.get()) * share;
            shown.glow.set(
                tick,
                if is_pressed {
                    2.0
                } else if (glow - goal).abs() < 0.01 {
                    goal
                } else {
                    glow
                },
            );
            shown.player = player.unwrap_or(shown.player);
        }
    }

    /// Plays the theme's sounds, and tells the window where text is typed.
    fn tell(&self, ctx: &Context) {
        let style = &self.theme.0;
        let presses = |seat: &Seat| (seat.now.confirms && seat.focused().is_some()) || seat.now.clicked.is_some();
        let sound = match self.seats.iter().any(presses) {
            true => style.press_sound.as_ref(),
            false => style
                .move_sound
                .as_ref()
                .filter(|_| self.seats.iter().any(|seat| seat.now.has_moved_focus || seat.now.step != 0)),
        };
        if let Some(sound) = sound {
            ctx.play(sound);
        }
        let field =
            self.seats.iter().filter_map(|seat| self.focus_of(seat)).find(|node| node.sense == Some(Sense::Text));
        if let Some(field) = field {
            ctx.keep_text_input(field.rect);
        }
    }
}

/// It draws nothing unless it was shown in the newest tick.
impl Draw for &Ui {
    fn draw(self, frame: &mut Frame) {
        if self.shown_until.is_none_or(|until| frame.time() > until) {
            return;
        }
        if frame.is_for_reader() {
            let seat = self.seats.get(frame.local_player().unwrap_or(0));
            describe(frame, &self.nodes, seat.and_then(Seat::focused));
        } else {
            draw(frame, &self.nodes, self.style.as_deref().unwrap_or(&self.theme.0), self.em);
        }
    }
}

fn checked<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Node>, D::Error> {
    let mut nodes = Vec::<Node>::deserialize(deserializer)?;
    if nodes.iter().enumerate().any(|(index, node)| node.parent >= index.max(1)) {
        return Err(de::Error::custom("each box must come after its parent"));
    }
    scroll_into_place(&mut nodes);
    Ok(nodes)
}

/// Whether the `new` widgets are the `old` ones in other words, as after a choice of language. A button may lead to another
/// screen that looks the same, so the `focus` must be on a widget that takes left and right.
fn is_relabelled(old: &[Node], new: &[Node], focus: Option<u64>) -> bool {
    let was_choosing = old.iter().any(|node| Some(node.id) == focus && node.sense == Some(Sense::Sideways));
    was_choosing && focusable(old).map(|index| old[index].sense).eq(focusable(new).map(|index| new[index].sense))
}
