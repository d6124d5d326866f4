//! A page's output. It has no thread: `browser.js` schedules buffers ahead, from the page's own.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use truetick_core::host::platform::now;
use truetick_core::host::{Player, SoundDevice};
use wasm_bindgen::prelude::*;

use super::warn_of_silence;

#[wasm_bindgen(module = "/src/speakers/browser.js")]
extern "C" {
    type Speakers;

    #[wasm_bindgen(constructor, catch)]
    fn new(feed: &Closure<dyn FnMut()>) -> Result<Speakers, JsValue>;
    #[wasm_bindgen(method, getter, js_name = sampleRate)]
    fn sample_rate(this: &Speakers) -> u32;
    #[wasm_bindgen(method, js_name = nextHeardIn)]
    fn next_heard_in(this: &Speakers) -> Option<f64>;
    #[wasm_bindgen(method)]
    fn missing(this: &Speakers) -> usize;
    #[wasm_bindgen(method)]
    fn schedule(this: &Speakers, left: &[f32], right: &[f32]);
    #[wasm_bindgen(method)]
    fn close(this: &Speakers);
}

pub(crate) struct Device {
    output: Rc<RefCell<Output>>,
    /// A timer calls it, for when there are no frames.
    _feed: Closure<dyn FnMut()>,
}

struct Output {
    player: Player,
    speakers: Option<Speakers>,
    /// How many samples have been scheduled since the stream began. It is `None` while the page may not be heard.
    scheduled: Option<u64>,
}

impl Device {
    pub(crate) fn open(player: Player) -> Self {
        let output = Rc::new(RefCell::new(Output { player, speakers: None, scheduled: None }));
        let fed = Rc::clone(&output);
        let feed = Closure::new(move || fed.borrow_mut().feed());
        let speakers = Speakers::new(&feed).inspect_err(|_| warn_of_silence("this browser has no Web Audio"));
        output.borrow_mut().speakers = speakers.ok();
        Self { output, _feed: feed }
    }
}

impl SoundDevice for Device {
    fn notify(&mut self, _: bool) {
        self.output.borrow_mut().feed();
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        if let Some(speakers) = &self.output.borrow().speakers {
            speakers.close();
        }
    }
}

impl Output {
    fn feed(&mut self) {
        let playing = self.speakers.as_ref().and_then(|speakers| Some((speakers, speakers.next_heard_in()?)));
        let Some((speakers, heard_in)) = playing else {
            // Or else all that was played until the first gesture would sound at once.
            self.scheduled = None;
            return self.player.mix_for_nobody(now());
        };
        let scheduled = self.scheduled.get_or_insert_with(|| {
            self.player.begin_stream(speakers.sample_rate());
            0
        });
        self.player.report(*scheduled, now() + Duration::from_secs_f64(heard_in));
        let missing = speakers.missing();
        if missing > 0 {
            let (left, right): (Vec<f32>, Vec<f32>) = self.player.mix(missing, now()).map(<(f32, f32)>::from).unzip();
            speakers.schedule(&left, &right);
            *scheduled += missing as u64;
        }
    }
}
