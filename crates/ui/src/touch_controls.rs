//! A stick and buttons on the screen.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use truetick_core::{Actions, Color, Context, Draw, Frame, InputDevice, Rect, Shape, Vec2, vec2};
use truetick_text::Text;

/// As shares of the shorter side of the safe area: how far the stick goes, and the radius of a button.
const REACH: f32 = 0.13;
const RADIUS: f32 = 0.1;
const DEAD_ZONE: f32 = 0.15;

/// A stick for the left thumb and buttons for the right, which work a game's [`Actions`].
///
/// They show from the first touch until a key or a pad is used. The stick is wherever a finger lands on the left half.
///
/// ```
/// # use truetick_core::prelude::*;
/// # use truetick_ui::TouchControls;
/// # #[derive(Clone, Copy, PartialEq)]
/// # enum Move { Left, Right, Up, Down, Dash }
/// # fn both(ctx: &Context, frame: &mut Frame, actions: &mut Actions<Move>) {
/// let mut controls = TouchControls::new().with_stick([Move::Left, Move::Right, Move::Up, Move::Down]).with_button(Move::Dash, "Dash");
/// controls.update(ctx, actions); // in `update`, in place of `actions.update`
/// frame.draw(&controls); // in `render`
/// # }
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TouchControls<A> {
    stick: Option<[A; 4]>,
    buttons: Vec<(A, Arc<str>)>,
    hands: Hands,
}

/// What the fingers do now.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Hands {
    is_shown: bool,
    area: Rect,
    thumb: Option<Thumb>,
    /// A bit for each button that is down.
    down: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Thumb {
    finger: usize,
    center: Vec2,
    /// It is at most 1 long.
    tilt: Vec2,
}

impl<A> Default for TouchControls<A> {
    fn default() -> Self {
        Self { stick: None, buttons: Vec::new(), hands: Hands::default() }
    }
}

impl<A: Copy + PartialEq> TouchControls<A> {
    /// It has no stick and no buttons.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, with a stick for those actions: left, right, up and down.
    #[must_use]
    pub fn with_stick(self, actions: [A; 4]) -> Self {
        Self { stick: Some(actions), ..self }
    }

    /// The same, with one more button. The first is nearest to the bottom right corner.
    #[must_use]
    pub fn with_button(mut self, action: A, label: &str) -> Self {
        self.buttons.push((action, label.into()));
        self
    }

    /// Reads the fingers, and updates `actions` with them and with all their bindings. Each action must have a binding.
    pub fn update(&mut self, ctx: &Context, actions: &mut Actions<A>) {
        let (input, hands) = (ctx.input(), &mut self.hands);
        hands.area = ctx.safe_area();
        let is_touched = input.touches().next().is_some();
        hands.is_shown =
            is_touched || (hands.is_shown && !input.any_pressed() && input.last_device() == InputDevice::Keyboard);

        let landing = input
            .touches()
            .find(|touch| touch.is_new && touch.position.x < hands.area.center().x && self.stick.is_some());
        let thumb =
            hands.thumb.or(landing.map(|touch| Thumb { finger: touch.id, center: touch.position, tilt: Vec2::ZERO }));
        hands.thumb = thumb.and_then(|thumb| {
            let at = input.touches().find(|touch| touch.id == thumb.finger)?.position;
            let tilt = ((at - thumb.center) / hands.reach()).clamp_length_max(1.0);
            // The stick follows a thumb that has gone past its rim, so that turning back takes no long way.
            Some(Thumb { center: at - tilt * hands.reach(), tilt, ..thumb })
        });
        let others = || input.touches().filter(|touch| hands.thumb.is_none_or(|thumb| thumb.finger != touch.id));
        let is_down = |&index: &usize| {
            others().any(|touch| touch.position.distance(hands.center_of(index)) < 1.2 * hands.radius())
        };
        hands.down = (0..self.buttons.len().min(64)).filter(is_down).fold(0, |bits, index| bits | 1 << index);
        actions.update_with(ctx.tick(), input, |action| self.value(action));
    }

    fn value(&self, action: A) -> f32 {
        let tilt =
            self.hands.thumb.map(|thumb| thumb.tilt).filter(|tilt| tilt.length() > DEAD_ZONE).unwrap_or_default();
        let ways = self.stick.into_iter().flatten().zip([-tilt.x, tilt.x, -tilt.y, tilt.y]);
        let buttons =
            self.buttons.iter().enumerate().map(|(index, (action, _))| (*action, f32::from(self.hands.is_down(index))));
        ways.chain(buttons).filter(|(own, _)| *own == action).map(|(_, value)| value).fold(0.0, f32::max)
    }
}

impl Hands {
    fn reach(&self) -> f32 {
        REACH * self.area.size.min_element()
    }

    fn radius(&self) -> f32 {
        RADIUS * self.area.size.min_element()
    }

    fn is_down(&self, index: usize) -> bool {
        index < 64 && self.down >> index & 1 == 1
    }

    /// They stand two in a row, the second of each a little lower, as on a pad.
    fn center_of(&self, index: usize) -> Vec2 {
        let (column, row) = ((index % 2) as f32, (index / 2) as f32);
        self.area.end() - self.radius() * vec2(1.6 + 2.5 * column, 2.4 - 0.9 * column + 2.5 * row)
    }
}

impl<A> Draw for &TouchControls<A> {
    fn draw(self, frame: &mut Frame) {
        let hands = &self.hands;
        if !hands.is_shown {
            return;
        }
        let disc = |frame: &mut Frame, center: Vec2, radius: f32, is_used: bool| {
            frame.draw(Shape::circle(center, radius).color(Color::WHITE.faded(if is_used { 0.4 } else { 0.12 })));
            frame.draw(Shape::circle(center, radius).outline(hands.radius() / 16.0).color(Color::WHITE.faded(0.5)));
        };
        if self.stick.is_some() {
            let resting = vec2(hands.area.position.x, hands.area.end().y) + vec2(1.6, -1.6) * hands.reach();
            let (center, tilt) = hands.thumb.map_or((resting, Vec2::ZERO), |thumb| (thumb.center, thumb.tilt));
            disc(frame, center, hands.reach(), false);
            disc(frame, center + tilt * hands.reach(), hands.reach() / 2.0, hands.thumb.is_some());
        }
        for (index, (_, label)) in self.buttons.iter().enumerate() {
            disc(frame, hands.center_of(index), hands.radius(), hands.is_down(index));
            frame.draw(
                Text::new(&**label).size(hands.radius() / 2.0).pivot(Vec2::splat(0.5)).at(hands.center_of(index)),
            );
        }
    }
}
