//! What `page.js` and `text.js` do for the game.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen(module = "/src/process/browser/page.js")]
extern "C" {
    pub(super) fn begin(title: &str);
    #[wasm_bindgen(js_name = setState)]
    pub(super) fn set_state(state: &str, cause: &str);
    pub(super) fn flags() -> Vec<String>;
    pub(super) fn log(method: &str, text: &str);

    #[wasm_bindgen(js_name = setTitle)]
    pub(crate) fn set_title(title: &str);
    #[wasm_bindgen(js_name = setFullscreen)]
    pub(crate) fn set_fullscreen(is_on: bool);
    #[wasm_bindgen(js_name = isFullscreen)]
    pub(crate) fn is_fullscreen() -> bool;
    #[wasm_bindgen(js_name = isHidden)]
    pub(crate) fn is_hidden() -> bool;
    /// How many of the display's pixels are hidden at that side. They count from the left one, clockwise.
    pub(crate) fn inset(side: u8) -> f32;
    #[wasm_bindgen(js_name = keepAwake)]
    pub(crate) fn keep_awake(is_on: bool);

    /// A clear canvas over the picture, which takes the input and fills the page.
    #[wasm_bindgen(js_name = inputCanvas)]
    pub(crate) fn input_canvas() -> HtmlCanvasElement;
    /// A canvas to draw on, in place of the last one. No canvas can take a second kind of context.
    #[wasm_bindgen(js_name = newPicture)]
    pub(crate) fn new_picture() -> HtmlCanvasElement;
    /// Whether it has lost its WebGL context.
    #[wasm_bindgen(js_name = isPictureLost)]
    pub(crate) fn is_picture_lost() -> bool;
    /// Leaves a copy of what has just been drawn on the page.
    #[wasm_bindgen(js_name = keepPicture)]
    pub(crate) fn keep_picture();

    /// In milliseconds, of the event that is being handled.
    #[wasm_bindgen(js_name = eventAge)]
    pub(crate) fn event_age() -> f64;
}

#[wasm_bindgen(module = "/src/process/browser/text.js")]
extern "C" {
    /// An unseen field for `canvas`, since only a field gets an input method, a phone's keyboard and what is pasted.
    #[wasm_bindgen(js_name = addTextField)]
    pub(crate) fn add_text_field(canvas: &HtmlCanvasElement);
    #[wasm_bindgen(js_name = allowText)]
    pub(crate) fn allow_text(is_on: bool);
    /// In the display's pixels.
    #[wasm_bindgen(js_name = placeText)]
    pub(crate) fn place_text(x: f32, y: f32, width: f32, height: f32);
    /// What an input method is composing, if that has changed since the last call.
    #[wasm_bindgen(js_name = takeComposing)]
    pub(crate) fn take_composing() -> Option<String>;
    pub(crate) fn copy(text: &str);
}
