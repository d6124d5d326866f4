//! Events that fire when their frame appears, and clips that always loop.

use crate::*;

/// Each frame has an event that is named by its letter.
fn lettered(frames: u32) -> Clip {
    (0..frames).fold(clip(frames), |clip, index| clip.with_frame_event(index as usize, char::from(b'A' + index as u8)))
}

#[test]
fn a_frame_event_fires_in_exactly_the_ticks_in_which_its_frame_appears() {
    for looping in MODES {
        for (backward, frames, millis) in
            [false, true].into_iter().flat_map(|back| [(back, 2, 25), (back, 3, 50), (back, 4, 7)])
        {
            let mut playback = Playback::new(lettered(frames).with_style(style(looping, backward, 0)));
            let mut before = None;
            for index in 0..200 {
                playback.advance(tick(index, ms(millis)));
                let shown = letter(playback.get());
                let expected = if before.replace(shown) == Some(shown) { String::new() } else { shown.into() };
                assert_eq!(fired(&playback), expected, "{looping:?} {backward} {frames} frames, tick {index}");
                assert_eq!(playback.fired("B"), expected == "B");
            }
        }
    }
}

#[test]
fn a_long_step_fires_each_frame_that_it_passes_and_a_turn_fires_nothing_again() {
    let mut playback = Playback::new(lettered(3)).with_looping(Looping::PingPongLoop);
    playback.advance(tick(0, ms(740)));
    assert_eq!(fired(&playback), "ABCBABCB");
    playback.play_backward();
    playback.advance(tick(1, ms(30)));
    assert_eq!(fired(&playback), "");
    playback.advance(tick(2, ms(30)));
    assert_eq!((fired(&playback), letter(playback.get())), ("C".into(), 'C'));
}

#[test]
fn on_a_frame_that_is_not_there_a_frame_event_is_left_out() {
    assert_eq!(clip(2).with_frame_event(2, "late").with_frame_event(usize::MAX, "later").events(), []);
}

#[test]
fn a_mixer_says_what_has_fired() {
    let mut mixer = Mixer::new().with("only", Playback::new(ramp(ms(100)).with_event(ms(50), "step")));
    let steps = [0, 1, 2].map(|index| {
        mixer.advance(tick(index, ms(30)));
        mixer.fired("step")
    });
    assert_eq!(steps, [false, true, false]);
}

#[test]
fn a_looped_clip_has_no_end_and_keeps_its_direction() {
    let cases = [
        (style(Looping::Once, false, 1), "ABCABCAB"),
        (style(Looping::Loop, true, 2), "CBACBACB"),
        (style(Looping::PingPong, false, 0), "ABCBABCB"),
    ];
    for (tagged, expected) in cases {
        let mut playback = Playback::new(clip(3).with_style(tagged).looped());
        let shown = (0..8).map(|index| {
            playback.advance(tick(index, ms(if index == 0 { 10 } else { 100 })));
            letter(playback.get())
        });
        assert_eq!(shown.collect::<String>(), expected);
    }
}
