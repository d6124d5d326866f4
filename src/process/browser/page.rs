//! What `page.js` does for the game.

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
