//! The stick and the buttons on the screen.

use truetick_core::prelude::*;
use truetick_ui::TouchControls;

use crate::rig::{CANVAS, config};

struct Thumbs {
    controls: TouchControls<char>,
    actions: Actions<char>,
}

impl App for Thumbs {
    fn init(_: &mut Context) -> AppResult<Self> {
        let keys = [('l', Key::Left), ('r', Key::Right), ('u', Key::Up), ('d', Key::Down), ('j', Key::Space)];
        let actions = keys.into_iter().fold(Actions::new(), |actions, (action, key)| actions.with(action, key));
        Ok(Self { controls: TouchControls::new().with_stick(['l', 'r', 'u', 'd']).with_button('j', "Jump"), actions })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        self.controls.update(ctx, &mut self.actions);
        Ok(())
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}
}

#[test]
fn two_thumbs_work_the_stick_and_a_button_at_once() {
    let mut game = Headless::<Thumbs>::new(config()).unwrap();
    let read = |game: &mut Headless<Thumbs>| {
        game.step(1).unwrap();
        let actions = &game.app().actions;
        ((actions.axis('l', 'r') * 100.0).round(), actions.pressed('j'), actions.held('j'))
    };
    game.touch(1, vec2(200.0, 300.0));
    assert_eq!(read(&mut game), (0.0, false, false));
    game.touch(1, vec2(700.0, 300.0));
    game.touch(2, CANVAS - vec2(86.0, 130.0));
    assert_eq!(read(&mut game), (100.0, true, true));
    // The stick has followed the thumb, so half of its reach back is half of the speed.
    game.touch(1, vec2(700.0 - 35.1, 300.0));
    assert_eq!(read(&mut game), (50.0, false, true));
    game.lose_focus();
    assert_eq!(read(&mut game), (0.0, false, false));
    game.gain_focus();
    game.press(Key::Left);
    assert_eq!(read(&mut game), (-100.0, false, false));
}
