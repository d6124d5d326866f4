use crate::*;

type Numbers = Mixer<Track<f64>>;

/// Playbacks "a", "b" and "c" that stay at 10, 20 and 50.
fn filled(mixer: Numbers, weights: [f32; 3]) -> Numbers {
    [("a", 10.0), ("b", 20.0), ("c", 50.0)].into_iter().zip(weights).fold(mixer, |mixer, ((name, value), weight)| {
        mixer.with(name, Playback::new(Track::new([(ms(0), value), (ms(100), value)]).unwrap()).with_weight(weight))
    })
}

fn quarter(index: u64) -> Tick {
    Tick::new(index, 4)
}

fn shown(mixer: &Numbers, index: u64) -> [f64; 3] {
    [0.0, 0.5, 1.0].map(|fraction| (mixer.at(Alpha::new(quarter(index), fraction)).unwrap() * 1e4).round() / 1e4)
}

fn fade(mixer: &mut Numbers, index: u64, name: &str) -> [f64; 3] {
    mixer.cross_fade(quarter(index), name, ms(1000), Easing::Linear).unwrap();
    mixer.advance(quarter(index));
    shown(mixer, index)
}

#[test]
fn ten_and_twenty_with_weights_1_and_3_blend_to_17_5_or_add_to_70() {
    assert_eq!(filled(Mixer::new(), [1.0, 3.0, 0.0]).get(), Some(17.5));
    assert_eq!(filled(Mixer::additive(0.0), [1.0, 3.0, 0.0]).get(), Some(70.0));
    assert_eq!(filled(Mixer::additive(5.0), [1.0, 3.0, 0.0]).get(), Some(55.0));
    assert_eq!(filled(Mixer::new(), [f32::MAX, f32::MAX, 0.0]).get(), Some(15.0));
}

#[test]
fn with_no_weight_there_is_no_mean_and_offsets_give_the_rest() {
    assert_eq!((Numbers::new().get(), filled(Mixer::new(), [0.0; 3]).get()), (None, None));
    assert_eq!(filled(Mixer::additive(5.0), [0.0; 3]).get(), Some(5.0));
}

#[test]
fn paused_and_finished_playbacks_count_and_stopped_and_disabled_ones_do_not() {
    type Control = fn(&mut Playback<Track<f64>>);
    let rows: [(Control, f64); 5] = [
        (Playback::play_backward, 15.0),
        (Playback::pause, 15.0),
        (|playback| playback.set_looping(Looping::Once), 15.0),
        (|playback| playback.set_enabled(false), 10.0),
        (Playback::stop, 10.0),
    ];
    for (control, expected) in rows {
        let mut mixer = filled(Mixer::new(), [1.0, 1.0, 0.0]);
        control(mixer.playback_mut(quarter(0), "b").unwrap());
        mixer.advance(quarter(0));
        assert_eq!((mixer.get(), shown(&mixer, 0)), (Some(expected), [expected; 3]));
    }
}

#[test]
fn a_cross_fade_is_12_5_after_a_quarter_and_may_be_asked_for_in_every_tick() {
    for mut mixer in [filled(Mixer::new(), [3.0, 0.0, 0.0]), filled(Mixer::additive(0.0), [1.0, 0.0, 0.0])] {
        assert_eq!(fade(&mut mixer, 0, "b"), [10.0, 11.25, 12.5]);
        assert!(mixer.is_fading());
        assert_eq!([1, 2, 3, 4].map(|index| fade(&mut mixer, index, "b")[1]), [13.75, 16.25, 18.75, 20.0]);
        assert!(!mixer.is_fading());
    }
}

#[test]
fn an_interrupted_cross_fade_goes_on_from_the_blend_as_it_stands() {
    let mut mixer = filled(Mixer::new(), [1.0, 0.0, 0.0]);
    fade(&mut mixer, 0, "b");
    fade(&mut mixer, 1, "b");
    mixer.cross_fade(quarter(1), "c", ms(1000), Easing::Linear).unwrap();
    assert_eq!(shown(&mixer, 1), [12.5, 13.75, 15.0]);
    assert_eq!(fade(&mut mixer, 2, "c"), [15.0, 19.375, 23.75]);
    assert_eq!(fade(&mut mixer, 3, "a")[0], 23.75);
}

#[test]
fn a_cross_fade_is_eased_at_alpha_and_ends_inside_a_tick() {
    let mut mixer = filled(Mixer::new(), [1.0, 0.0, 0.0]);
    mixer.cross_fade(quarter(0), "b", ms(200), Easing::InQuad).unwrap();
    mixer.advance(quarter(0));
    assert_near(shown(&mixer, 0)[1], 10.0 + 10.0 * 0.625 * 0.625, 1e-3);
    assert_eq!(mixer.at(Alpha::new(quarter(0), 0.9)), Some(20.0));
}

#[test]
fn a_cross_fade_of_no_duration_is_a_cut() {
    let mut mixer = filled(Mixer::new(), [1.0; 3]);
    mixer.cross_fade(quarter(0), "b", Time::ZERO, Easing::Linear).unwrap();
    mixer.advance(quarter(0));
    assert_eq!(shown(&mixer, 0), [20.0; 3]);
}

#[test]
fn a_cross_fade_restarts_a_one_shot_and_leaves_a_loop_in_step() {
    for (looping, time) in [(Looping::Once, 250), (Looping::Loop, 500)] {
        let silent = Playback::new(ramp(ms(900))).with_looping(looping).with_weight(0.0);
        let mut mixer = filled(Mixer::new(), [1.0, 0.0, 0.0]).with("next", silent);
        mixer.advance(quarter(0));
        fade(&mut mixer, 1, "next");
        assert_eq!(mixer.playback("next").unwrap().time(), ms(time));
    }
}

#[test]
fn a_new_weight_is_interpolated_in_its_tick_only_whether_set_before_or_after_the_advance() {
    for is_set_first in [true, false] {
        let mut mixer = filled(Mixer::new(), [1.0, 0.0, 0.0]);
        for is_first in [true, false] {
            if is_first == is_set_first {
                mixer.playback_mut(quarter(0), "b").unwrap().set_weight(3.0);
            } else {
                mixer.advance(quarter(0));
            }
        }
        assert_eq!((shown(&mixer, 0), shown(&mixer, 1)), ([10.0, 13.75, 17.5], [17.5; 3]));
        mixer.advance(quarter(1));
        assert_eq!(shown(&mixer, 1), [17.5; 3]);
    }
}

#[test]
fn events_come_with_the_name_of_their_playback_unless_it_has_no_share() {
    let steps = || Playback::new(ramp(ms(900)).with_event(ms(100), "step"));
    let mut mixer = Mixer::new().with("walk", steps()).with("sneak", steps().with_weight(0.0)).with("run", steps());
    mixer.advance(quarter(0));
    let events: Vec<_> = mixer.events().map(|(name, event)| (name, event.name())).collect();
    assert_eq!(events, [("walk", "step"), ("run", "step")]);
    assert_near(shown(&mixer, 0)[1], 125.0, 1e-3);
}

#[test]
fn a_name_can_be_replaced_and_removed_and_an_unknown_one_lists_the_others() {
    let mut mixer = filled(Mixer::new(), [1.0; 3]).with("a", Playback::new(Track::constant(0.0)));
    mixer.remove("c").unwrap();
    assert_eq!(mixer.get(), Some(10.0));
    let error = mixer.cross_fade(quarter(0), "jump", ms(1), Easing::Linear).unwrap_err();
    assert_eq!(error.to_string(), "no playback is named \"jump\"; there are: a, b");
    assert!(mixer.playback("c").is_err() && mixer.remove("c").is_err());
}
