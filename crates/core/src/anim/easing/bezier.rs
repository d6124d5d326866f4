//! CSS's `cubic-bezier()`: both `x` and `y` are cubics of a parameter that runs from 0 to 1.

use super::first_reach;

#[derive(Clone, Copy)]
pub(super) struct Bezier {
    x: Cubic,
    y: Cubic,
}

/// The two inner control points of a cubic from 0 to 1.
#[derive(Clone, Copy)]
struct Cubic(f64, f64);

impl Bezier {
    pub(super) fn new(points: [f32; 4]) -> Self {
        let [x1, y1, x2, y2] = points.map(|value| if value.is_finite() { f64::from(value) } else { 0.0 });
        Self { x: Cubic(x1.clamp(0.0, 1.0), x2.clamp(0.0, 1.0)), y: Cubic(y1, y2) }
    }

    pub(super) fn apply(self, x: f64) -> f64 {
        self.y.at(self.x.solve(x))
    }

    pub(super) fn invert(self, y: f64) -> f64 {
        let turns = self.y.turns();
        if y == 1.0 && turns.clone().all(|turn| self.y.at(turn) < 1.0) {
            return 1.0;
        }
        self.x.at(first_reach(|t| self.y.at(t), turns, y))
    }

    pub(super) fn is_monotonic(self) -> bool {
        self.y.turns().next().is_none()
    }
}

impl Cubic {
    fn at(self, t: f64) -> f64 {
        let rest = 1.0 - t;
        3.0 * rest * t * (rest * self.0 + t * self.1) + t * t * t
    }

    /// A third of its slope is `a t² + 2 b t + c`.
    fn slope_terms(self) -> [f64; 3] {
        [3.0 * (self.0 - self.1) + 1.0, self.1 - 2.0 * self.0, self.0]
    }

    /// Where a cubic that never falls has `value`. Newton's method is quick, but fails where the curve is flat.
    fn solve(self, value: f64) -> f64 {
        let [a, b, c] = self.slope_terms();
        let mut t = value;
        for _ in 0..8 {
            let step = (self.at(t) - value) / (3.0 * ((a * t + 2.0 * b) * t + c));
            t = (t - step).clamp(0.0, 1.0);
            if step.abs() < 1e-12 {
                return t;
            }
        }
        first_reach(|t| self.at(t), [], value)
    }

    /// Where it changes direction between its ends, in order.
    fn turns(self) -> impl Iterator<Item = f64> + Clone {
        let [a, b, c] = self.slope_terms();
        let discriminant = b * b - a * c;
        // This form of the roots also holds when `a` is zero.
        let q = -(b + libm::sqrt(discriminant).copysign(b));
        let (first, second) = (q / a, c / q);
        [first.min(second), first.max(second)].into_iter().filter(move |&t| discriminant > 0.0 && t > 0.0 && t < 1.0)
    }
}
