//! One player at a menu: the focus, and what this tick's input means.

use serde::{Deserialize, Serialize};
use truetick_core::{Actions, Binding, Input, Key, PadButton, ReaderRequest, Tick, Tilt, Time, Vec2};

use crate::arrange::reveal;
use crate::navigate::{in_order, scrolls, toward};
use crate::node::{Node, Sense, ancestors, focusable, top_layer};
use crate::pointer::Pointer;

/// In ems: how far a pointer goes before it drags, and how far a notch of the wheel or an arrow scrolls.
pub(crate) const DRAG: f32 = 0.6;
const NOTCH: f32 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Left,
    Right,
    Up,
    Down,
    Previous,
    Next,
    Confirm,
    Back,
    // These four are directions too, but not in a text field.
    W,
    A,
    S,
    D,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Seat {
    /// For each layer, so that the focus comes back after a dialog.
    pub(crate) focus: Vec<Option<u64>>,
    /// How long the focus has been where it is.
    pub(crate) rested: Time,
    pub(crate) pointer: Pointer,
    pub(crate) grip: Option<Grip>,
    /// A bit for each command that does not repeat until it is pressed anew.
    #[serde(skip)]
    stale: u16,
    #[serde(skip)]
    commands: Commands,
    #[serde(skip)]
    pub(crate) now: Intent,
}

/// What a pointer that is down has hold of, by its id.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Grip {
    Widget(u64),
    Scroll(u64),
    /// A part of the menu that does nothing.
    Panel,
}

/// What the player means in this tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub(crate) input: Input,
    /// It presses the widget that has its focus.
    pub(crate) confirms: bool,
    /// A pointer has gone down and come up on that widget.
    pub(crate) clicked: Option<u64>,
    pub(crate) goes_back: bool,
    /// To the left or the right, for a widget that takes that.
    pub(crate) step: i32,
    pub(crate) has_moved_focus: bool,
    /// The text field that had the focus when the tick began. What was typed is for that one, wherever the focus has gone.
    pub(crate) typed_in: Option<u64>,
    pub(crate) is_over_menu: bool,
    /// The menu has just opened, or a row has waited for a binding.
    pub(crate) is_deaf: bool,
}

#[derive(Clone, Debug)]
struct Commands(Actions<Command>);

impl Default for Commands {
    fn default() -> Self {
        Self(bindings().fold(Actions::new(), |actions, (command, binding)| actions.with(command, binding)))
    }
}

pub(crate) fn bindings() -> impl Iterator<Item = (Command, Binding)> {
    use Command::{Back, Confirm, Down, Left, Next, Previous, Right, Up};
    let keys = [
        (Left, Key::Left),
        (Right, Key::Right),
        (Up, Key::Up),
        (Down, Key::Down),
        (Next, Key::Tab),
        (Back, Key::Escape),
    ];
    let confirming = [Key::Enter, Key::NumpadEnter, Key::Space].map(|key| (Confirm, key));
    let cross = [(Left, PadButton::Left), (Right, PadButton::Right), (Up, PadButton::Up), (Down, PadButton::Down)];
    let others = [
        (Previous, PadButton::LeftBumper),
        (Next, PadButton::RightBumper),
        (Confirm, PadButton::South),
        (Back, PadButton::East),
    ];
    let tilts = [
        (Left, Tilt::LeftStickLeft),
        (Right, Tilt::LeftStickRight),
        (Up, Tilt::LeftStickUp),
        (Down, Tilt::LeftStickDown),
    ];
    let letters = [(Command::W, Key::W), (Command::A, Key::A), (Command::S, Key::S), (Command::D, Key::D)];
    let keys = keys.into_iter().chain(confirming).chain(letters).map(|(command, key)| (command, key.into()));
    let buttons = cross.into_iter().chain(others).map(|(command, button)| (command, button.into()));
    keys.chain(buttons).chain(tilts.map(|(command, tilt)| (command, tilt.into())))
}

pub(crate) fn is_shifted(input: &Input) -> bool {
    input.held(Key::ShiftLeft) || input.held(Key::ShiftRight)
}

impl Seat {
    pub(crate) fn focused(&self) -> Option<u64> {
        *self.focus.last()?
    }

    pub(crate) fn focus_on(&mut self, id: u64) {
        if let Some(focus) = self.focus.last_mut().filter(|focus| **focus != Some(id)) {
            (*focus, self.rested, self.now.has_moved_focus) = (Some(id), Time::ZERO, true);
        }
    }

    pub(crate) fn pressed_binding(&self) -> Option<Binding> {
        self.commands.0.pressed_binding()
    }

    /// Reads this tick's input against the `nodes` of the last. While it `is_deaf`, it only keeps up with the devices.
    pub(crate) fn listen(&mut self, tick: Tick, input: Input, nodes: &mut [Node], em: f32, is_deaf: bool) {
        self.commands.0.update(tick, input);
        self.grip.take_if(|_| self.pointer.is_released);
        self.pointer.update(&input);
        self.rested += tick.dt();
        let is_over_menu =
            self.pointer.at.is_some_and(|at| nodes.iter().any(|node| node.is_solid && node.shows_at(at)));
        self.now = Intent { input, is_over_menu, is_deaf, ..Intent::default() };
        self.focus.resize(usize::from(top_layer(nodes)) + 1, None);
        if !is_deaf {
            let field = nodes.iter().find(|node| Some(node.id) == self.focused() && node.sense == Some(Sense::Text));
            self.now.typed_in = field.filter(|_| !input.text().is_empty()).map(|node| node.id);
            self.follow_commands(nodes, em);
            self.follow_pointer(nodes, em);
        }
    }

    /// Does what a screen reader asks of the node `id`.
    pub(crate) fn follow_reader(&mut self, id: u64, request: ReaderRequest, nodes: &mut [Node], em: f32) {
        let Some(index) = focusable(nodes).find(|&index| nodes[index].id == id && !self.now.is_deaf) else { return };
        self.focus_on(id);
        reveal(nodes, index, em);
        match request {
            ReaderRequest::Press => self.now.clicked = Some(id),
            ReaderRequest::Increase => self.now.step += 1,
            ReaderRequest::Decrease => self.now.step -= 1,
            _ => {}
        }
    }

    /// What is held now does nothing more.
    pub(crate) fn stop_repeats(&mut self) {
        self.stale = u16::MAX;
    }

    fn follow_commands(&mut self, nodes: &mut [Node], em: f32) {
        let (commands, input) = (&self.commands.0, self.now.input);
        for (command, _) in bindings().filter(|&(command, _)| commands.pressed(command)) {
            self.stale &= !(1 << command as u16);
        }
        let repeats = |command: Command| i32::from(commands.repeated(command) && self.stale >> command as u16 & 1 == 0);
        let step = |back, on| repeats(on) - repeats(back);
        let (mut across, mut down) = (step(Command::Left, Command::Right), step(Command::Up, Command::Down));
        let onward = step(Command::Previous, Command::Next);
        self.now.goes_back = commands.pressed(Command::Back);
        self.now.confirms = commands.pressed(Command::Confirm);
        let Some(from) = nodes.iter().position(|node| Some(node.id) == self.focused()) else { return };
        let sense = nodes[from].sense;
        // In a text field a space is a letter.
        self.now.confirms &= sense != Some(Sense::Text) || !input.pressed(Key::Space);
        let letters = (step(Command::A, Command::D), step(Command::W, Command::S));
        if letters != (0, 0) && sense != Some(Sense::Text) {
            // That letter is not for a field which it leads to.
            ((across, down), self.now.typed_in) = (letters, self.focused());
        }
        let to = match &mut nodes[from].scroll {
            _ if onward != 0 => in_order(nodes, from, (onward > 0) != is_shifted(&input)),
            Some(scroll) if (down < 0 && scroll.goal > 0.0) || (down > 0 && scroll.goal < scroll.most) => {
                scroll.goal += down as f32 * NOTCH * em;
                None
            }
            _ if down != 0 => toward(nodes, from, Vec2::Y * down as f32),
            _ if across == 0 => None,
            _ if matches!(sense, Some(Sense::Sideways | Sense::Text)) => {
                self.now.step = across;
                None
            }
            _ => toward(nodes, from, Vec2::X * across as f32),
        };
        if let Some(to) = to {
            self.focus_on(nodes[to].id);
            reveal(nodes, to, em);
        }
    }

    fn follow_pointer(&mut self, nodes: &mut [Node], em: f32) {
        let pointer = self.pointer;
        let Some(at) = pointer.at else { return };
        let under = focusable(nodes)
            .rfind(|&index| nodes[index].shows_at(at) && nodes[index].scroll.is_none())
            .map(|index| nodes[index].id);
        if pointer.is_pressed {
            self.grip = under.map(Grip::Widget).or(self.now.is_over_menu.then_some(Grip::Panel));
        }
        let held = nodes.iter().find(|node| self.grip == Some(Grip::Widget(node.id))).and_then(|node| node.sense);
        // A mouse that passes by does not take the focus from a player who types.
        let is_typing = nodes.iter().any(|node| Some(node.id) == self.focused() && node.sense == Some(Sense::Text));
        let hovers =
            pointer.motion != Vec2::ZERO && !is_typing && (pointer.origin.is_none() || held == Some(Sense::Drag));
        if let Some(id) = under.filter(|_| pointer.is_pressed || hovers) {
            self.focus_on(id);
        }

        let travel = pointer.travel().abs();
        let is_scrolling = travel.y > DRAG * em && travel.y > travel.x && held != Some(Sense::Drag);
        if matches!(self.grip, Some(Grip::Widget(_) | Grip::Panel))
            && let Some(index) = pointer.origin.filter(|_| is_scrolling).and_then(|origin| scrolling_at(nodes, origin))
        {
            self.grip = Some(Grip::Scroll(nodes[index].id));
        }
        if let Some(scroll) =
            nodes.iter_mut().find(|node| self.grip == Some(Grip::Scroll(node.id))).and_then(|node| node.scroll.as_mut())
        {
            scroll.now -= pointer.motion.y.round();
            scroll.goal = scroll.now;
        }
        if let Some(scroll) = scrolling_at(nodes, at).and_then(|index| nodes[index].scroll.as_mut()) {
            scroll.goal -= (self.now.input.wheel().y * NOTCH * em).round();
        }
        // Another window lifts the pointer as it takes the focus.
        let is_lifted = pointer.is_released && !self.now.input.lost_focus();
        self.now.clicked = under.filter(|&id| is_lifted && self.grip == Some(Grip::Widget(id)));
    }
}

/// The innermost node at `point` that can scroll.
fn scrolling_at(nodes: &[Node], point: Vec2) -> Option<usize> {
    let layer = top_layer(nodes);
    let top = nodes
        .iter()
        .rposition(|node| node.layer == layer && node.shows_at(point) && (node.is_solid || node.scroll.is_some()))?;
    [top].into_iter().chain(ancestors(nodes, top)).find(|&index| scrolls(&nodes[index]))
}
