//! Threads that exist only while there is work for them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use super::{lock, spawn};

type Job = Box<dyn FnOnce() + Send>;

/// Runs jobs in the order in which they came, on a few threads. Dropping it drops the jobs that have not begun.
pub(crate) struct Workers {
    name: &'static str,
    most_threads: usize,
    queue: Arc<Mutex<Queue>>,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    threads: usize,
}

impl Workers {
    pub(crate) fn new(name: &'static str, most_threads: usize) -> Self {
        Self { name, most_threads, queue: Arc::default() }
    }

    /// `job` must not panic. Where no thread can be started, it runs before this returns.
    pub(crate) fn run(&self, job: impl FnOnce() + Send + 'static) {
        let mut queue = lock(&self.queue);
        queue.jobs.push_back(Box::new(job));
        if queue.threads == self.most_threads {
            return;
        }
        queue.threads += 1;
        drop(queue);
        let shared = Arc::clone(&self.queue);
        if spawn(self.name, move || work(&shared)).is_err() {
            work(&self.queue);
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        lock(&self.queue).jobs.clear();
    }
}

fn work(queue: &Mutex<Queue>) {
    loop {
        let mut queue = lock(queue);
        let Some(job) = queue.jobs.pop_front() else {
            queue.threads -= 1;
            return;
        };
        drop(queue);
        job();
    }
}
