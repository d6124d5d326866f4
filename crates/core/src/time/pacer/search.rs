//! Finds the rhythm that explains a run of frames best.

use super::rhythm::{Beat, Counting, Rhythm};
use super::{HISTORY, SWITCH_MARGIN};

/// The head start of the rate that the system reports, in nats a frame. It settles ties, such as a game that
/// steadily takes two refreshes a frame.
const HINT_BONUS: f64 = 0.1;
/// The handicap of a period shorter than any frame, which could pass late wake-ups off as missed refreshes.
const HANDICAP: f64 = 0.3;

/// `intervals` is oldest first, and not empty.
pub(super) fn best_rhythm(intervals: &[f64], hinted_period: Option<f64>, current: Option<&Rhythm>) -> Option<Rhythm> {
    let [short, median] = [0.125, 0.5].map(|share| quantile(intervals.iter().copied(), share));

    let hinted = hinted_period.map(|period| (period, Counting::Refreshes, HINT_BONUS));
    let current = current.map(Rhythm::guess).map(|(period, counting)| (period, counting, SWITCH_MARGIN));
    let measured = [(median, 0.0), (short, 0.0), (median / 2.0, -HANDICAP), (median / 3.0, -HANDICAP)];
    let measured = measured.map(|(period, bonus)| (period, Counting::Refreshes, bonus));
    let guesses = current.into_iter().chain(hinted).chain(measured).chain([(median, Counting::Frames, 0.0)]);
    let scored = guesses.filter_map(|(period, counting, bonus)| {
        let rhythm = try_on(intervals, period, counting)?;
        Some((rhythm.cost() - bonus, rhythm))
    });
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, rhythm)| rhythm)
}

/// Runs a rhythm of about `guess` seconds through the frames, and returns it if it is worth following.
fn try_on(intervals: &[f64], guess: f64, counting: Counting) -> Option<Rhythm> {
    const SHORTEST_PERIOD: f64 = 1e-4;
    if guess < SHORTEST_PERIOD {
        return None;
    }
    let beats = |interval: f64, period: f64| match counting {
        Counting::Refreshes => (interval / period).round(),
        Counting::Frames => 1.0,
    };
    let total: f64 = intervals.iter().sum();
    let refine = |period: f64| total / intervals.iter().map(|&interval| beats(interval, period)).sum::<f64>().max(1.0);
    let period = refine(refine(guess));
    // The middling gap between two normal errors is about one standard deviation, and spikes do not move it.
    let noise = quantile(intervals.iter().map(|&interval| (interval - beats(interval, period) * period).powi(2)), 0.6);

    let mut rhythm = Rhythm::new(period, noise, counting);
    let unbroken = intervals.iter().all(|&interval| matches!(rhythm.observe(interval), Beat::Kept { .. }));
    (unbroken && rhythm.is_convincing()).then_some(rhythm)
}

/// The value that `share` of `values` lie below.
fn quantile(values: impl ExactSizeIterator<Item = f64>, share: f64) -> f64 {
    let mut buffer = [0.0; HISTORY];
    let used = &mut buffer[..values.len()];
    used.iter_mut().zip(values).for_each(|(slot, value)| *slot = value);
    *used.select_nth_unstable_by((used.len() as f64 * share) as usize, f64::total_cmp).1
}
