//! The awkward fonts in `cases`.

use truetick::prelude::*;

use crate::shared;

struct Letter(Font);

impl App for Letter {
    fn init(_: &mut Context) -> AppResult<Self> {
        Ok(Self(Font::default()))
    }

    fn update(&mut self, _: &mut Context) -> AppResult {
        Ok(())
    }

    fn render(&self, frame: &mut Frame, _: Alpha) {
        frame.draw(Text::new("A").font(&self.0).size(40.0));
    }
}

fn load(name: &str) -> Result<Font, Error> {
    Assets::new(shared().join("cases")).load(name)
}

/// The pixels that an A of size 40 covers.
fn area(font: Font) -> u32 {
    let mut game = Headless::with(Config::new("Test").size(64, 64), |_| Ok(Letter(font))).unwrap();
    let red: u32 = game.render(1.0).unwrap().rgba().chunks(4).map(|pixel| u32::from(pixel[0])).sum();
    (red + 127) / 255
}

#[test]
#[ignore = "needs the shared files and a GPU"]
fn a_symbol_font_a_collection_and_a_variable_font_draw_their_own_letters() {
    let [symbol, two, variable] =
        ["symbol.ttf", "two.ttc", "variable_thin_default.ttf"].map(|name| load(name).unwrap());
    assert_eq!(area(symbol), 400);
    assert_eq!([area(two.clone()), area(two.with_face(1).unwrap())], [400, 200]);
    assert_eq!([area(variable.clone()), area(variable.with_weight(400.0))], [40, 400]);
}

#[test]
#[ignore = "needs the shared files"]
fn a_web_font_is_named_in_its_error() {
    let error = load("plain.woff2").unwrap_err().to_string();
    assert!(error.contains("plain.woff2") && error.contains("WOFF2") && error.contains(".ttf"), "{error}");
}
