use std::f64::consts::FRAC_PI_2;

/// A curve from (0, 0) to (1, 1) that shapes the pace of a change.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Easing {
    #[default]
    Linear,
    InQuad,
    OutQuad,
    InOutQuad,
    OutInQuad,
    InCubic,
    OutCubic,
    InOutCubic,
    OutInCubic,
    InQuart,
    OutQuart,
    InOutQuart,
    OutInQuart,
    InQuint,
    OutQuint,
    InOutQuint,
    OutInQuint,
    InSine,
    OutSine,
    InOutSine,
    OutInSine,
}

#[derive(Clone, Copy)]
enum Form {
    In,
    Out,
    InOut,
    OutIn,
}

#[derive(Clone, Copy)]
enum Curve {
    Power(f64),
    Sine,
}

impl Easing {
    /// The curve's height at `x`, which is clamped to the range from 0 to 1.
    pub fn apply(self, x: f64) -> f64 {
        self.shape(x, |curve, x| match curve {
            Curve::Power(power) => libm::pow(x, power),
            Curve::Sine => 1.0 - libm::cos(x * FRAC_PI_2),
        })
    }

    /// The first `x` at which the curve reaches `y`.
    pub fn invert(self, y: f64) -> f64 {
        self.shape(y, |curve, y| match curve {
            Curve::Power(power) => libm::pow(y, 1.0 / power),
            Curve::Sine => libm::acos(1.0 - y) / FRAC_PI_2,
        })
    }

    /// Whether the curve never falls.
    pub(crate) fn is_monotonic(self) -> bool {
        true
    }

    fn shape(self, x: f64, ease_in: impl Fn(Curve, f64) -> f64) -> f64 {
        if x.is_nan() || x <= 0.0 {
            return 0.0;
        }
        let Some((form, curve)) = self.parts().filter(|_| x < 1.0) else { return x.min(1.0) };
        let rise = |x: f64| ease_in(curve, x);
        let settle = |x: f64| 1.0 - rise(1.0 - x);
        match form {
            Form::In => rise(x),
            Form::Out => settle(x),
            Form::InOut if x < 0.5 => rise(2.0 * x) / 2.0,
            Form::InOut => 0.5 + settle(2.0 * x - 1.0) / 2.0,
            Form::OutIn if x < 0.5 => settle(2.0 * x) / 2.0,
            Form::OutIn => 0.5 + rise(2.0 * x - 1.0) / 2.0,
        }
    }

    fn parts(self) -> Option<(Form, Curve)> {
        let index = (self as usize).checked_sub(1)?;
        let curve = if index / 4 == 4 { Curve::Sine } else { Curve::Power((index / 4 + 2) as f64) };
        Some(([Form::In, Form::Out, Form::InOut, Form::OutIn][index % 4], curve))
    }
}

impl std::str::FromStr for Easing {
    type Err = crate::error::Error;

    /// Reads `outQuad`, `quadOut` or `out-quad`, in any case.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        use Easing::*;
        let all = [
            Linear, InQuad, OutQuad, InOutQuad, OutInQuad, InCubic, OutCubic, InOutCubic, OutInCubic, InQuart,
            OutQuart, InOutQuart, OutInQuart, InQuint, OutQuint, InOutQuint, OutInQuint, InSine, OutSine, InOutSine,
            OutInSine,
        ];
        let wanted = name.to_lowercase().replace(['-', '_'], "");
        let found = all.into_iter().find(|easing| {
            let ours = format!("{easing:?}");
            let (form, curve) = ours.split_at(ours.rfind(char::is_uppercase).unwrap_or(0));
            wanted == ours.to_lowercase() || wanted == format!("{curve}{form}").to_lowercase()
        });
        found.ok_or_else(|| Self::Err::unknown_name("easing", name, all.map(|easing| format!("{easing:?}"))))
    }
}
