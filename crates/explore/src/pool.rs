//! The workers' threads, and the watch for one that hangs.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use truetick_core::Error;
use truetick_core::host::platform::{lock, spawn};
use truetick_core::host::sandbox::Blueprint;

use crate::panics::{catch, keep_quiet};
use crate::player::Pulse;
use crate::route::{Move, Spot};
use crate::rules::Rules;
use crate::worker::Worker;

/// A tick hangs if it is found running this many times in a row. A machine that was suspended counts only once.
const LOOKS: u32 = 10;

type Task = Box<dyn FnOnce(&mut Thread) + Send>;

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) blueprint: Blueprint,
    pub(crate) rules: Arc<Rules>,
    pub(crate) threads: usize,
    /// Over all threads.
    pub(crate) most_states: usize,
    pub(crate) patience: Duration,
}

pub(crate) struct Pool {
    pub(crate) settings: Settings,
    /// It is `None` once the threads are to end.
    tasks: Option<Sender<Task>>,
    queue: Arc<Mutex<Receiver<Task>>>,
    threads: Vec<Watched>,
}

struct Watched {
    pulse: Arc<Pulse>,
    handle: JoinHandle<()>,
    /// Its beats at the last look, and for how many looks they have stood still.
    seen: (u64, u32),
}

/// What a thread owns. It builds its game at its first job.
struct Thread {
    settings: Settings,
    pulse: Arc<Pulse>,
    worker: Option<Worker>,
}

/// Where a job has hung.
pub(crate) struct Hang {
    pub(crate) from: Spot,
    pub(crate) moves: Vec<Move>,
    /// How many ticks the game had run before the one that hangs.
    pub(crate) tick: u64,
}

impl Pool {
    pub(crate) fn new(settings: Settings) -> Result<Self, Error> {
        let (tasks, queue) = mpsc::channel();
        let mut pool = Self { settings, tasks: Some(tasks), queue: Arc::new(queue.into()), threads: Vec::new() };
        (0..pool.settings.threads).try_for_each(|_| pool.add_thread())?;
        Ok(pool)
    }

    /// Runs a job that is not expected to hang. If it does, it gives `None`.
    pub(crate) fn run_one<R: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Worker) -> Result<R, Error> + Send + 'static,
    ) -> Result<Option<R>, Error> {
        Ok(self.run(vec![job])?.0.pop())
    }

    /// Gives the results of the jobs in order, up to the first that hangs. Those after it count as never begun.
    pub(crate) fn run<R: Send + 'static>(
        &mut self,
        jobs: Vec<impl FnOnce(&mut Worker) -> Result<R, Error> + Send + 'static>,
    ) -> Result<(Vec<R>, Option<Hang>), Error> {
        let (count, first_hung) = (jobs.len(), Arc::new(AtomicUsize::new(usize::MAX)));
        let (results, finished) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let waited_for = Arc::new(AtomicUsize::new(count));
        for (index, job) in jobs.into_iter().enumerate() {
            let (first_hung, results, waited_for) = (first_hung.clone(), results.clone(), waited_for.clone());
            let finished = finished.0.clone();
            let task = move |thread: &mut Thread| {
                thread.pulse.job.store(index, Ordering::Relaxed);
                let result = (index < first_hung.load(Ordering::Relaxed)).then(|| thread.run(job));
                let mut results = lock(&results);
                if !thread.pulse.is_abandoned.load(Ordering::Relaxed) {
                    results.extend(result.map(|result| (index, result)));
                    // Only the last job wakes the caller, whose thread would otherwise take a core from a worker.
                    if waited_for.fetch_sub(1, Ordering::Relaxed) == 1 {
                        let _ = finished.send(());
                    }
                }
            };
            let _ = self.tasks.as_ref().map(|tasks| tasks.send(Box::new(task)));
        }

        let mut hang = None;
        while waited_for.load(Ordering::Relaxed) > 0 && finished.1.recv_timeout(self.settings.patience / LOOKS).is_err()
        {
            // With the lock, no job ends while it is being given up.
            let _results = lock(&results);
            for Watched { pulse, .. } in Vec::from_iter(self.threads.extract_if(.., Watched::look_for_hang)) {
                pulse.is_abandoned.store(true, Ordering::Relaxed);
                waited_for.fetch_sub(1, Ordering::Relaxed);
                let index = pulse.job.load(Ordering::Relaxed);
                if index < first_hung.fetch_min(index, Ordering::Relaxed) {
                    let (from, moves) = lock(&pulse.leg).clone();
                    hang = Some(Hang { from, moves, tick: pulse.tick.load(Ordering::Relaxed) });
                }
                self.add_thread()?;
            }
        }
        let mut results = std::mem::take(&mut *lock(&results));
        results.retain(|(index, _)| *index < first_hung.load(Ordering::Relaxed));
        results.sort_unstable_by_key(|(index, _)| *index);
        Ok((results.into_iter().map(|(_, result)| result).collect::<Result<_, _>>()?, hang))
    }

    fn add_thread(&mut self) -> Result<(), Error> {
        let (settings, queue, pulse) = (self.settings.clone(), Arc::clone(&self.queue), Arc::<Pulse>::default());
        let own_pulse = Arc::clone(&pulse);
        let work = move || {
            keep_quiet();
            let mut thread = Thread { settings, pulse: own_pulse, worker: None };
            while !thread.pulse.is_abandoned.load(Ordering::Relaxed) {
                let Ok(task) = lock(&queue).recv() else { return };
                task(&mut thread);
            }
        };
        let handle =
            spawn("explorer", work).map_err(|cause| Error::invalid(format!("cannot start a thread: {cause}")))?;
        self.threads.push(Watched { pulse, handle, seen: (0, 0) });
        Ok(())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.tasks = None;
        self.threads.drain(..).for_each(|thread| _ = thread.handle.join());
    }
}

impl Watched {
    fn look_for_hang(&mut self) -> bool {
        let beats = self.pulse.beats.load(Ordering::Relaxed);
        self.seen = (beats, if beats % 2 == 1 && beats == self.seen.0 { self.seen.1 + 1 } else { 0 });
        self.seen.1 >= LOOKS
    }
}

impl Thread {
    /// A panic outside a tick, as in `init` or `snapshot`, is an error.
    fn run<R>(&mut self, job: impl FnOnce(&mut Worker) -> Result<R, Error>) -> Result<R, Error> {
        let Settings { blueprint, rules, threads, most_states, .. } = &self.settings;
        let work = || match &mut self.worker {
            Some(worker) => job(worker),
            empty => job(empty.insert(Worker::new(
                blueprint.clone(),
                rules.clone(),
                self.pulse.clone(),
                most_states / threads,
            )?)),
        };
        catch(work).unwrap_or_else(|panic| Err(Error::invalid(panic.to_string())))
    }
}
