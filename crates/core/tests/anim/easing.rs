use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use Easing::*;

use crate::*;

fn grid(points: u32) -> impl Iterator<Item = f64> {
    (0..=points).map(move |index| f64::from(index) / f64::from(points))
}

#[test]
fn every_curve_runs_from_0_to_1_and_clamps_its_input() {
    let odd = [Steps(0), Steps(u32::MAX), CubicBezier(f32::NAN, f32::INFINITY, 7.0, f32::MAX)];
    for easing in all_easings().into_iter().chain(odd) {
        assert_eq!([f64::NAN, -1.0, 0.0, 1.0, f64::INFINITY].map(|x| easing.apply(x)), [0.0, 0.0, 0.0, 1.0, 1.0]);
        assert_eq!([f64::NAN, -1.0, 0.0].map(|y| easing.invert(y)), [0.0; 3]);
        assert!(grid(50).all(|x| easing.apply(x).is_finite() && (0.0..=1.0).contains(&easing.invert(x))), "{easing}");
    }
}

#[test]
fn the_four_forms_of_each_family_have_their_worked_values() {
    let at_half = [0.25, 0.125, 0.0625, 0.03125, 1.0 - FRAC_1_SQRT_2, 31.0 / 1023.0, 1.0 - 0.75_f64.sqrt()];
    assert_eq!(Easing::NAMED.len(), 41);
    for (forms, y) in Easing::NAMED[1..].chunks(4).zip(at_half) {
        assert_near(forms[0].apply(0.5), y, 1e-15);
        assert_near(forms[1].apply(0.5), 1.0 - y, 1e-15);
        assert_near(forms[2].apply(0.25), y / 2.0, 1e-15);
        assert_near(forms[2].apply(0.75), 1.0 - y / 2.0, 1e-15);
        assert_near(forms[3].apply(0.25), 0.5 - y / 2.0, 1e-15);
        assert_near(forms[3].apply(0.75), 0.5 + y / 2.0, 1e-15);
    }
}

#[test]
fn back_elastic_and_bounce_follow_the_usual_formulas() {
    for x in grid(100) {
        assert_near(OutBack.apply(x), 1.0 + 2.70158 * (x - 1.0).powi(3) + 1.70158 * (x - 1.0).powi(2), 1e-12);
        assert_near(OutElastic.apply(x), (-10.0 * x).exp2() * ((10.0 * x - 0.75) * TAU / 3.0).sin() + 1.0, 1e-3);
        let in_out = -(10.0 * x - 10.0).exp2() * ((10.0 * x - 11.125) * TAU / 4.5).sin() / 2.0;
        assert_near(InOutElastic.apply(x / 2.0), in_out, 1e-3);
    }
    for (along, y) in [(0.5, 0.25), (1.0, 1.0), (1.5, 0.75), (2.25, 0.9375), (2.625, 0.984375)] {
        assert_near(OutBounce.apply(along / 2.75), y, 1e-12);
    }
}

#[test]
fn apply_undoes_invert_and_no_earlier_point_is_higher() {
    for easing in all_easings().into_iter().filter(|easing| !matches!(easing, Steps(_) | StepsAtStart(_))) {
        let heights: Vec<_> = grid(2000).map(|x| (x, easing.apply(x))).collect();
        for y in grid(500) {
            let first = easing.invert(y);
            assert!((easing.apply(first) - y).abs() < 1e-9, "{easing} at {y}");
            assert!(heights.iter().all(|&(x, height)| x >= first || height <= y + 1e-9), "{easing} at {y}");
        }
    }
    assert_near(OutBounce.invert(1.0), 1.0 / 2.75, 1e-12);
}

#[test]
fn steps_jump_exactly_on_their_marks() {
    assert_eq!([0.24, 0.25, 0.99].map(|x| Steps(4).apply(x)), [0.0, 0.25, 0.75]);
    assert_eq!([0.01, 0.25, 0.26].map(|x| StepsAtStart(4).apply(x)), [0.25, 0.25, 0.5]);
    assert_eq!(Steps(4).invert(0.3), 0.5);
    for count in 1..120 {
        for y in grid(count) {
            assert_eq!((Steps(count).apply(y), Steps(count).invert(y)), (y, y));
            assert_eq!(StepsAtStart(count).apply(StepsAtStart(count).invert(y)), y);
        }
    }
}

#[test]
fn a_cubic_bezier_passes_through_the_points_of_its_curve() {
    for [x1, y1, x2, y2] in
        [[0.25, 0.125, 0.25, 1.0], [1.0, 0.0, 0.0, 1.0], [0.0, 1.5, 0.0, -0.5], [1.0, 0.0, 1.0, 0.0]]
    {
        let at =
            |t: f64, a: f32, b: f32| 3.0 * (1.0 - t) * t * ((1.0 - t) * f64::from(a) + t * f64::from(b)) + t.powi(3);
        for t in grid(99) {
            assert_near(CubicBezier(x1, y1, x2, y2).apply(at(t, x1, x2)), at(t, y1, y2), 1e-9);
        }
    }
}

#[test]
fn every_easing_is_read_back_from_its_text() {
    for easing in all_easings() {
        assert_eq!(easing.to_string().parse::<Easing>().unwrap(), easing);
    }
    assert_eq!(InOutSine.to_string(), "inOutSine");
}

#[test]
fn the_common_spellings_are_read() {
    let read = |text: &str| text.parse::<Easing>().unwrap();
    for text in ["outQuad", "quadOut", "ease-out-quad", "easeOutQuad", " OUT_QUAD ", "Quad.easeOut"] {
        assert_eq!(read(text), OutQuad);
    }
    assert_eq!(["sineIn", "cubicInOut", "quintOutIn"].map(read), [InSine, InOutCubic, OutInQuint]);
    assert_eq!(["steps(4, end)", "steps( 2,jump-start )"].map(read), [Steps(4), StepsAtStart(2)]);
    assert_eq!(read("cubic-bezier(.42,0,.58,1)"), read("ease-in-out"));
}

#[test]
fn a_wrong_easing_says_what_to_write() {
    let error = |text: &str| text.parse::<Easing>().unwrap_err().to_string();
    assert!(error("outQaud").contains("did you mean \"outQuad\""));
    for text in ["steps", "steps(0)", "steps(4", "steps(-1)", "steps(2, both)"] {
        assert!(error(text).contains("steps(n)"));
    }
    for text in ["cubic-bezier(0,0,1)", "cubic-bezier(2,0,1,1)", "cubic-bezier(0,nan,1,1)", "cubic-bezier(0,0,1,1,1)"] {
        assert!(error(text).contains("each x from 0 to 1"));
    }
    assert!(["", "quad", "linear(0, 1)", "é"].map(error).iter().all(|text| text.contains("no easing is named")));
}
