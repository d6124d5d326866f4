use crate::*;

const FRACTIONS: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

fn shown(playback: &Playback<Track<f64>>, tick: Tick) -> [Time; 5] {
    FRACTIONS.map(|fraction| playback.time_at(Alpha::new(tick, fraction)))
}

#[test]
fn a_wrap_a_bounce_and_an_end_inside_a_tick_are_exact() {
    let expected = [[85, 95, 100, 100, 100], [85, 95, 5, 15, 25], [85, 95, 95, 85, 75], [85, 95, 95, 85, 75]];
    for (looping, expected) in MODES.into_iter().zip(expected) {
        let mut playback = Playback::new(ramp(ms(100))).with_looping(looping);
        times(&mut playback, [85, 40]);
        assert_eq!(shown(&playback, tick(1, ms(40))), expected.map(ms));
    }
}

#[test]
fn frames_run_forward_through_a_wrap() {
    let mut playback = Playback::new(clip(4));
    times(&mut playback, [380, 60]);
    assert_eq!(FRACTIONS.map(|f| letter(playback.at(Alpha::new(tick(1, ms(60)), f)))), ['D', 'D', 'A', 'A', 'A']);
}

#[test]
fn a_frame_interpolates_before_it_eases() {
    let mut playback = Playback::new(ramp(ms(100))).with_easing(Easing::InQuad);
    times(&mut playback, [80]);
    assert_eq!(shown(&playback, tick(0, ms(80))), [0, 4, 16, 36, 64].map(ms));
}

#[test]
fn two_advances_in_one_tick_are_shown_as_one() {
    let (mut playback, tick) = (Playback::new(ramp(ms(100))), tick(0, ms(20)));
    playback.advance(tick);
    playback.advance(tick);
    assert_eq!(shown(&playback, tick), [0, 10, 20, 30, 40].map(ms));
}

#[test]
fn what_is_no_longer_updated_stands_still() {
    let (mut playback, mut x) = (Playback::new(ramp(ms(100))), Smooth::new(0.0_f32));
    let [moving, idle] = [0, 1].map(|index| tick(index, ms(40)));
    playback.advance(moving);
    x.set(moving, 50.0);
    *x.edit(moving) += 50.0;
    assert_eq!(FRACTIONS.map(|fraction| x.at(Alpha::new(moving, fraction))), [0.0, 25.0, 50.0, 75.0, 100.0]);
    assert_eq!(FRACTIONS.map(|fraction| x.at(Alpha::new(idle, fraction))), [100.0; 5]);
    assert_eq!(shown(&playback, idle), [ms(40); 5]);
}

#[test]
fn a_spawn_a_teleport_and_a_seek_are_never_shown_on_the_way() {
    let (mut playback, mut x, tick) = (Playback::new(ramp(ms(100))), Smooth::new(7.0_f32), tick(0, ms(20)));
    let places = |x: &Smooth<f32>| FRACTIONS.map(|fraction| x.at(Alpha::new(tick, fraction)));
    assert_eq!(places(&x), [7.0; 5]);
    x.set(tick, 9.0);
    x.teleport(500.0);
    assert_eq!(places(&x), [500.0; 5]);
    playback.advance(tick);
    playback.seek(ms(60));
    assert_eq!(shown(&playback, tick), [ms(60); 5]);
    playback.advance(tick);
    assert_eq!(shown(&playback, tick), [60, 65, 70, 75, 80].map(ms));
}

#[test]
fn a_rotation_from_350_to_10_degrees_passes_0() {
    let (mut angle, tick) = (Smooth::new(Angle::from_degrees(350.0)), Tick::new(0, 60));
    angle.set(tick, Angle::from_degrees(10.0));
    assert_near(Angle::ZERO.arc_to(angle.at(Alpha::new(tick, 0.5))), 0.0, 1e-5);
}
