//! Carries samples from the mixer's thread to the device's, and reports of their times back.
//!
//! The device's end, the `Tap`, takes no lock, and does not decode, allocate or free.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::task::Waker;
use std::time::Duration;

use rtrb::{Consumer, Producer, RingBuffer};
use truetick_core::host::Player;

/// Of sound, in the ring.
const CAPACITY: Duration = Duration::from_millis(500);
const MOST_REPORTS: usize = 256;

/// The mixer's end.
pub(super) struct Feeder {
    samples: Producer<[f32; 2]>,
    reports: Consumer<(u64, Duration)>,
    shared: Arc<Shared>,
    /// How many samples the ring holds beside those that the device may ask for at once.
    margin: usize,
}

/// The device's end.
pub(super) struct Tap {
    samples: Consumer<[f32; 2]>,
    reports: Producer<(u64, Duration)>,
    shared: Arc<Shared>,
    taken: u64,
}

#[derive(Default)]
struct Shared {
    /// The most samples that the device has asked for at once, if it cannot wait for them.
    largest_request: AtomicUsize,
    /// A device that can wait is woken with this when more have come.
    waker: OnceLock<Waker>,
    is_waiting: AtomicBool,
}

/// `margin` is for how long the mixer's thread may be late.
pub(super) fn ring(sample_rate: u32, margin: Duration) -> (Feeder, Tap) {
    let samples_in = |time: Duration| (time.as_secs_f64() * f64::from(sample_rate)).ceil() as usize;
    let (samples_in_end, samples_out_end) = RingBuffer::new(samples_in(CAPACITY));
    let (reports_in_end, reports_out_end) = RingBuffer::new(MOST_REPORTS);
    let shared = Arc::<Shared>::default();
    let tap = Tap { samples: samples_out_end, reports: reports_in_end, shared: Arc::clone(&shared), taken: 0 };
    (Feeder { samples: samples_in_end, reports: reports_out_end, shared, margin: samples_in(margin) }, tap)
}

impl Feeder {
    /// Fills the ring up, and tells whether the device had taken any samples.
    pub(super) fn feed(&mut self, player: &mut Player, now: Duration) -> bool {
        while let Ok((index, heard_at)) = self.reports.pop() {
            player.report(index, heard_at);
        }
        let capacity = self.samples.buffer().capacity();
        let wanted = (self.shared.largest_request.load(Ordering::Relaxed) + self.margin).min(capacity);
        let missing = wanted.saturating_sub(capacity - self.samples.slots());
        if missing > 0
            && let Ok(chunk) = self.samples.write_chunk_uninit(missing)
        {
            chunk.fill_from_iter(player.mix(missing, now));
        }
        if let Some(waker) = self.shared.waker.get().filter(|_| self.shared.is_waiting.swap(false, Ordering::AcqRel)) {
            waker.wake_by_ref();
        }
        missing > 0
    }
}

#[cfg_attr(all(target_os = "linux", not(feature = "alsa"), not(test)), expect(dead_code))]
impl Tap {
    /// Fills a buffer whose first sample is `heard_at` that time. Speakers past the first two stay silent, and so does
    /// what the ring lacks.
    pub(super) fn fill(&mut self, interleaved: &mut [f32], channels: usize, heard_at: Duration) {
        self.shared.largest_request.fetch_max(interleaved.len() / channels, Ordering::Relaxed);
        let _ = self.reports.push((self.taken, heard_at));
        interleaved.fill(0.0);
        for moment in interleaved.chunks_exact_mut(channels) {
            let Some([left, right]) = self.take() else { break };
            match moment {
                [first, second, ..] => (*first, *second) = (left, right),
                mono => mono.fill((left + right) / 2.0),
            }
        }
    }
}

impl Tap {
    pub(super) fn take(&mut self) -> Option<[f32; 2]> {
        self.samples.pop().ok().inspect(|_| self.taken += 1)
    }

    /// Has `waker` woken when more samples have come. It must be the same one each time.
    #[cfg(target_os = "linux")]
    pub(super) fn wait(&self, waker: &Waker) {
        self.shared.waker.get_or_init(|| waker.clone());
        self.shared.is_waiting.store(true, Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use test_support::heap;

    use super::*;

    #[global_allocator]
    static ALLOCATOR: heap::Counting = heap::Counting;

    #[test]
    fn the_callback_neither_allocates_nor_frees_with_samples_or_without() {
        let (mut feeder, mut tap) = ring(48_000, Duration::ZERO);
        (0..100).for_each(|_| feeder.samples.push([0.25, 0.75]).unwrap());
        let (mut mono, mut surround) = ([1.0; 60], [1.0; 6 * 60]);
        let before = (heap::allocations(), heap::frees());
        tap.fill(&mut mono, 1, Duration::ZERO);
        tap.fill(&mut surround, 6, Duration::ZERO);
        // These fill the ring of reports.
        (0..2 * MOST_REPORTS).for_each(|_| tap.fill(&mut [0.0; 8], 2, Duration::ZERO));
        assert_eq!((heap::allocations(), heap::frees()), before);
        assert_eq!((mono, &surround[..6]), ([0.5; 60], &[0.25, 0.75, 0.0, 0.0, 0.0, 0.0][..]));
        assert_eq!(surround[6 * 40..], [0.0; 6 * 20]);
    }
}
