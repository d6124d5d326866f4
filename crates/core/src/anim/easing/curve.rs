//! The named easings: each family is one "in" curve, and its other forms are made from it.

use std::f64::consts::{FRAC_PI_4, LN_2, PI, TAU};

use super::first_reach;

#[derive(Clone, Copy)]
pub(super) struct Shape(pub(super) Form, pub(super) Curve);

#[derive(Clone, Copy)]
pub(super) enum Form {
    In,
    Out,
    InOut,
    OutIn,
}

#[derive(Clone, Copy)]
pub(super) enum Curve {
    Quad,
    Cubic,
    Quart,
    Quint,
    Sine,
    Expo,
    Circ,
    /// With the strength of its pull.
    Back(f64),
    /// With the period of its swing.
    Elastic(f64),
    Bounce,
}

impl Shape {
    #[inline]
    pub(super) fn apply(self, x: f64) -> f64 {
        self.0.compose(x, |x| self.1.rise(x))
    }

    pub(super) fn invert(self, y: f64) -> f64 {
        let Self(form, curve) = self;
        if let Some(inverse) = curve.inverse() {
            return form.compose(y, inverse);
        }
        let rising = curve.turns();
        let mut settling = rising.map(|turn| 1.0 - turn);
        settling.reverse();
        let halves = |first: [f64; _], second: [f64; _]| {
            let turns = first.into_iter().chain([1.0]).chain(second.map(|turn| turn + 1.0));
            first_reach(|x| self.apply(x), turns.map(|turn| turn / 2.0), y)
        };
        match form {
            Form::In => first_reach(|x| self.apply(x), rising, y),
            Form::Out => first_reach(|x| self.apply(x), settling, y),
            Form::InOut => halves(rising, settling),
            Form::OutIn => halves(settling, rising),
        }
    }

    pub(super) fn is_monotonic(self) -> bool {
        self.1.inverse().is_some()
    }
}

impl Form {
    /// This form of the curve `ease_in`. The same steps make the form's inverse from the curve's inverse.
    #[inline]
    fn compose(self, x: f64, ease_in: impl Fn(f64) -> f64) -> f64 {
        let rise = |x: f64| if x > 0.0 && x < 1.0 { ease_in(x) } else { x };
        let settle = |x: f64| 1.0 - rise(1.0 - x);
        match self {
            Self::In => rise(x),
            Self::Out => settle(x),
            Self::InOut if x < 0.5 => rise(2.0 * x) / 2.0,
            Self::InOut => 0.5 + settle(2.0 * x - 1.0) / 2.0,
            Self::OutIn if x < 0.5 => settle(2.0 * x) / 2.0,
            Self::OutIn => 0.5 + rise(2.0 * x - 1.0) / 2.0,
        }
    }
}

impl Curve {
    /// The usual formulas for expo and elastic jump by up to 1/1024 at the start. These are shifted to start at 0.
    #[inline]
    fn rise(self, x: f64) -> f64 {
        let square = x * x;
        match self {
            Self::Quad => square,
            Self::Cubic => square * x,
            Self::Quart => square * square,
            Self::Quint => square * square * x,
            Self::Sine => {
                // 1 − cos(xπ/2), without its loss of digits near zero.
                let sine = libm::sin(x * FRAC_PI_4);
                2.0 * sine * sine
            }
            Self::Expo => (libm::exp2(10.0 * x) - 1.0) / 1023.0,
            Self::Circ => 1.0 - libm::sqrt((1.0 - x) * (1.0 + x)),
            Self::Back(pull) => square * ((pull + 1.0) * x - pull),
            Self::Elastic(period) => {
                let swing = |x: f64| libm::exp2(10.0 * (x - 1.0)) * libm::cos(TAU * (x - 1.0) / period);
                let start = swing(0.0);
                (swing(x) - start) / (1.0 - start)
            }
            Self::Bounce => {
                // Four parabolas, each half as wide as the next.
                let along = 2.75 * (1.0 - x);
                let (middle, height) = match along {
                    ..1.0 => (0.0, 1.0),
                    ..2.0 => (1.5, 0.25),
                    ..2.5 => (2.25, 0.0625),
                    _ => (2.625, 0.015625),
                };
                height - (along - middle) * (along - middle)
            }
        }
    }

    fn inverse(self) -> Option<fn(f64) -> f64> {
        Some(match self {
            Self::Quad => libm::sqrt,
            Self::Cubic => libm::cbrt,
            Self::Quart => |y| libm::sqrt(libm::sqrt(y)),
            Self::Quint => |y| libm::pow(y, 0.2),
            Self::Sine => |y| libm::asin(libm::sqrt(y / 2.0)) / FRAC_PI_4,
            Self::Expo => |y| libm::log2(1023.0 * y + 1.0) / 10.0,
            Self::Circ => |y| libm::sqrt(y * (2.0 - y)),
            Self::Back(_) | Self::Elastic(_) | Self::Bounce => return None,
        })
    }

    /// Each `x` at which it changes direction, in order, after as many zeros as fill the array.
    fn turns(self) -> [f64; 6] {
        match self {
            Self::Back(pull) => [0.0, 0.0, 0.0, 0.0, 0.0, 2.0 * pull / (3.0 * (pull + 1.0))],
            Self::Elastic(period) => {
                let frequency = TAU / period;
                let lead = libm::atan(10.0 * LN_2 / frequency);
                [6.0, 5.0, 4.0, 3.0, 2.0, 1.0].map(|swings| (1.0 + (lead - swings * PI) / frequency).max(0.0))
            }
            Self::Bounce => [2.625, 2.5, 2.25, 2.0, 1.5, 1.0].map(|along| 1.0 - along / 2.75),
            _ => [0.0; 6],
        }
    }
}
