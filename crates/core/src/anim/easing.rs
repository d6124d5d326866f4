mod bezier;
mod curve;
mod names;

use bezier::Bezier;
use curve::{Curve, Form, Shape};

macro_rules! easings {
    ($($(#[$doc:meta])* $name:ident: $form:ident, $curve:ident $(($parameter:expr))?;)*) => {
        /// A curve from (0, 0) to (1, 1) that shapes the pace of a change.
        ///
        /// ```
        /// # use truetick_core as truetick;
        /// use truetick::prelude::*;
        ///
        /// assert_eq!(Easing::OutQuad.apply(0.5), 0.75);
        /// assert_eq!(Easing::OutQuad.invert(0.75), 0.5);
        /// assert_eq!("ease-out-quad".parse::<Easing>()?, Easing::OutQuad);
        /// # Ok::<(), Error>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub enum Easing {
            /// An even pace.
            #[default]
            Linear,
            $($(#[$doc])* $name,)*
            /// That many equal jumps, each at the end of its interval: CSS's `steps(n)`. Zero is taken as one.
            Steps(u32),
            /// That many equal jumps, each just after the start of its interval: CSS's `steps(n, start)`.
            StepsAtStart(u32),
            /// CSS's `cubic-bezier(x1, y1, x2, y2)`. Each `x` is clamped to the range from 0 to 1, and a number that
            /// is not finite is taken as 0.
            CubicBezier(f32, f32, f32, f32),
        }

        impl Easing {
            /// Every easing that takes no numbers: `Linear`, then the in, out, in-out and out-in of each family.
            pub const NAMED: &[Self] = &[Self::Linear, $(Self::$name),*];

            #[inline]
            fn kind(self) -> Kind {
                match self {
                    Self::Linear => Kind::Linear,
                    $(Self::$name => Kind::Shape(Shape(Form::$form, Curve::$curve $(($parameter))?)),)*
                    Self::Steps(count) => Kind::Steps { count: count.max(1).into(), at_start: false },
                    Self::StepsAtStart(count) => Kind::Steps { count: count.max(1).into(), at_start: true },
                    Self::CubicBezier(x1, y1, x2, y2) => Kind::Bezier(Bezier::new([x1, y1, x2, y2])),
                }
            }
        }
    };
}

easings! {
    /// Starts slowly: `x²`.
    InQuad: In, Quad;
    /// Ends slowly: `InQuad` turned about its centre.
    OutQuad: Out, Quad;
    /// Slow at both ends: `InQuad`, then `OutQuad`.
    InOutQuad: InOut, Quad;
    /// Slow in the middle: `OutQuad`, then `InQuad`.
    OutInQuad: OutIn, Quad;
    /// Starts slowly: `x³`.
    InCubic: In, Cubic;
    /// Ends slowly: `InCubic` turned about its centre.
    OutCubic: Out, Cubic;
    /// Slow at both ends: `InCubic`, then `OutCubic`.
    InOutCubic: InOut, Cubic;
    /// Slow in the middle: `OutCubic`, then `InCubic`.
    OutInCubic: OutIn, Cubic;
    /// Starts slowly: `x⁴`.
    InQuart: In, Quart;
    /// Ends slowly: `InQuart` turned about its centre.
    OutQuart: Out, Quart;
    /// Slow at both ends: `InQuart`, then `OutQuart`.
    InOutQuart: InOut, Quart;
    /// Slow in the middle: `OutQuart`, then `InQuart`.
    OutInQuart: OutIn, Quart;
    /// Starts slowly: `x⁵`.
    InQuint: In, Quint;
    /// Ends slowly: `InQuint` turned about its centre.
    OutQuint: Out, Quint;
    /// Slow at both ends: `InQuint`, then `OutQuint`.
    InOutQuint: InOut, Quint;
    /// Slow in the middle: `OutQuint`, then `InQuint`.
    OutInQuint: OutIn, Quint;
    /// Starts slowly: a quarter of a sine wave.
    InSine: In, Sine;
    /// Ends slowly: `InSine` turned about its centre.
    OutSine: Out, Sine;
    /// Slow at both ends: `InSine`, then `OutSine`.
    InOutSine: InOut, Sine;
    /// Slow in the middle: `OutSine`, then `InSine`.
    OutInSine: OutIn, Sine;
    /// Starts slowly: ten doublings.
    InExpo: In, Expo;
    /// Ends slowly: `InExpo` turned about its centre.
    OutExpo: Out, Expo;
    /// Slow at both ends: `InExpo`, then `OutExpo`.
    InOutExpo: InOut, Expo;
    /// Slow in the middle: `OutExpo`, then `InExpo`.
    OutInExpo: OutIn, Expo;
    /// Starts slowly: a quarter of a circle.
    InCirc: In, Circ;
    /// Ends slowly: `InCirc` turned about its centre.
    OutCirc: Out, Circ;
    /// Slow at both ends: `InCirc`, then `OutCirc`.
    InOutCirc: InOut, Circ;
    /// Slow in the middle: `OutCirc`, then `InCirc`.
    OutInCirc: OutIn, Circ;
    /// Draws back by a tenth before it starts.
    InBack: In, Back(1.70158);
    /// Overshoots by a tenth, and returns.
    OutBack: Out, Back(1.70158);
    /// Draws back, then overshoots.
    InOutBack: InOut, Back(1.70158 * 1.525);
    /// Overshoots the middle, and draws back from it.
    OutInBack: OutIn, Back(1.70158);
    /// Swings ever wider about the start, then leaves.
    InElastic: In, Elastic(0.3);
    /// Swings about the end like a spring.
    OutElastic: Out, Elastic(0.3);
    /// Swings about the start, then about the end.
    InOutElastic: InOut, Elastic(0.45);
    /// Swings about the middle.
    OutInElastic: OutIn, Elastic(0.3);
    /// Bounces ever higher off the start.
    InBounce: In, Bounce;
    /// Bounces off the end like a dropped ball.
    OutBounce: Out, Bounce;
    /// Bounces off the start, then off the end.
    InOutBounce: InOut, Bounce;
    /// Bounces off the middle, from each side.
    OutInBounce: OutIn, Bounce;
}

enum Kind {
    Linear,
    Shape(Shape),
    Steps { count: f64, at_start: bool },
    Bezier(Bezier),
}

impl Easing {
    /// The curve's height at `x`, which is clamped to the range from 0 to 1; NaN is taken as 0.
    ///
    /// It is exactly 0 at 0 and 1 at 1. In between, back, elastic and Bézier curves may leave that range.
    pub fn apply(self, x: f64) -> f64 {
        let x = unit(x);
        match self.kind() {
            _ if x == 0.0 || x == 1.0 => x,
            Kind::Linear => x,
            Kind::Shape(shape) => shape.apply(x),
            Kind::Steps { count, at_start: false } => steps_within(x, count) / count,
            Kind::Steps { count, at_start: true } => (steps_within(x.next_down(), count) + 1.0) / count,
            Kind::Bezier(bezier) => bezier.apply(x),
        }
    }

    /// The first `x` at which the curve reaches `y`, which is clamped like the `x` of [`apply`](Self::apply).
    ///
    /// `apply(invert(y))` is `y` for every curve but steps, where it is the first step that is not below `y`.
    pub fn invert(self, y: f64) -> f64 {
        let y = unit(y);
        match self.kind() {
            _ if y == 0.0 => y,
            Kind::Linear => y,
            Kind::Shape(shape) => shape.invert(y),
            Kind::Steps { count, at_start: false } => (steps_within(y.next_down(), count) + 1.0) / count,
            Kind::Steps { count, at_start: true } => (steps_within(y.next_down(), count) / count).next_up(),
            Kind::Bezier(bezier) => bezier.invert(y),
        }
    }

    /// Whether the curve never falls.
    fn is_monotonic(self) -> bool {
        match self.kind() {
            Kind::Linear | Kind::Steps { .. } => true,
            Kind::Shape(shape) => shape.is_monotonic(),
            Kind::Bezier(bezier) => bezier.is_monotonic(),
        }
    }

    /// Each `x` at which the curve turns from rising to falling or back, in order.
    pub(crate) fn turns(self) -> Vec<f64> {
        /// Far more than any curve has swings.
        const SAMPLES: usize = 256;
        if self.is_monotonic() {
            return Vec::new();
        }
        let points: Vec<_> =
            (0..=SAMPLES).map(|index| index as f64 / SAMPLES as f64).map(|x| (x, self.apply(x))).collect();
        let turn = |&[(mut low, before), (_, middle), (mut high, after)]: &[(f64, f64); 3]| {
            let is_peak = middle > before;
            (is_peak != (after > middle)).then(|| {
                while high - low > 1e-12 {
                    let (left, right) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
                    if (self.apply(left) < self.apply(right)) == is_peak { low = left } else { high = right }
                }
                low
            })
        };
        points.array_windows().filter_map(turn).collect()
    }

    pub(super) fn is_stepped(self) -> bool {
        matches!(self.kind(), Kind::Steps { .. })
    }
}

fn unit(value: f64) -> f64 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// The greatest whole `k` with `k / count <= x`. The floor of a product can miss it: 1/49 × 49 is below 1.
fn steps_within(x: f64, count: f64) -> f64 {
    let nearest = libm::round(x * count);
    if nearest / count <= x { nearest } else { nearest - 1.0 }
}

/// The first `x` from 0 to 1 at which `curve` reaches `y`. `turns` holds, in order, each `x` at which it peaks.
fn first_reach(curve: impl Fn(f64) -> f64, turns: impl IntoIterator<Item = f64>, y: f64) -> f64 {
    // A bounce that touches `y` may miss it by a rounding.
    const TOUCH: f64 = 1e-14;
    let (mut low, mut high) = (0.0, 1.0);
    for turn in turns {
        if turn > 0.0 && curve(turn) >= y - TOUCH {
            high = turn;
            break;
        }
        low = turn;
    }
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        if curve(middle) >= y { high = middle } else { low = middle }
    }
    high
}
