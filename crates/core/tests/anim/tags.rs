//! Clips that start as a tag in an artist's file says.

use crate::*;

/// The frame that shows in the middle of each 100 ms, until it finishes.
fn shown(style: PlayStyle) -> String {
    let mut playback = Playback::new(clip(3).with_style(style));
    let frames = (0..10).map_while(|index| {
        let (tick, was_finished) = (Tick::new(index, 10), playback.is_finished());
        playback.advance(tick);
        let [early, late] = [0.01, 0.99].map(|fraction| playback.at(Alpha::new(tick, fraction)));
        assert_eq!(early, late, "each frame shows for its own time");
        (!was_finished).then(|| letter(early))
    });
    frames.collect()
}

#[test]
fn a_ping_pong_shows_its_end_frames_once() {
    assert_eq!(shown(style(Looping::PingPongLoop, false, 0)), "ABCBABCBAB");
    assert_eq!(shown(style(Looping::PingPong, false, 0)), "ABCBA");
}

#[test]
fn a_reversed_clip_starts_at_its_end() {
    assert_eq!(letter(Playback::new(clip(3).with_style(style(Looping::Loop, true, 0))).get()), 'C');
    assert_eq!(shown(style(Looping::Loop, true, 0)), "CBACBACBAC");
    assert_eq!(shown(style(Looping::Once, true, 0)), "CBA");
    assert_eq!(shown(style(Looping::PingPongLoop, true, 0)), "CBABCBABCB");
}

#[test]
fn one_pass_is_one_direction() {
    assert_eq!(shown(style(Looping::Loop, false, 2)), "ABCABC");
    assert_eq!(shown(style(Looping::Loop, true, 3)), "CBACBACBA");
    assert_eq!(shown(style(Looping::PingPongLoop, false, 1)), "ABC");
    assert_eq!(shown(style(Looping::PingPongLoop, false, 3)), "ABCBABC");
    assert_eq!(shown(style(Looping::PingPongLoop, true, 2)), "CBABC");
}

#[test]
fn play_takes_the_style_of_the_new_clip_and_does_not_hand_it_on() {
    let mut playback = Playback::new(clip(2));
    playback.play(&clip(3).with_style(style(Looping::Once, true, 0)));
    assert_eq!(times(&mut playback, [100, 900]), [200.0, 0.0]);
    playback.play(&clip(2));
    assert_eq!(times(&mut playback, [250]), [50.0]);
}

#[test]
fn an_event_beyond_a_turn_fires_once_at_the_turn() {
    let clip = clip(3).with_event(ms(0), "A").with_event(ms(100), "B").with_event(ms(200), "C");
    let mut playback = Playback::new(clip).with_looping(Looping::PingPongLoop);
    times(&mut playback, [880]);
    assert_eq!(fired(&playback), "ABCCBABCCBA");
}
