//! Counts what is open, in all and for each address.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(super) struct Census {
    counts: Arc<Mutex<Counts>>,
    most: usize,
    most_of_one: usize,
}

#[derive(Default)]
struct Counts {
    all: usize,
    by_home: HashMap<IpAddr, usize>,
}

/// It counts until it is dropped.
pub(super) struct Ticket {
    counts: Arc<Mutex<Counts>>,
    home: IpAddr,
}

impl Census {
    pub(super) fn new(most: usize, most_of_one: usize) -> Self {
        Self { counts: Arc::default(), most, most_of_one }
    }

    pub(super) fn enter(&self, address: IpAddr) -> Option<Ticket> {
        let (mut counts, home) = (lock(&self.counts), home_of(address));
        if counts.all >= self.most || counts.by_home.get(&home).is_some_and(|&count| count >= self.most_of_one) {
            return None;
        }
        counts.all += 1;
        *counts.by_home.entry(home).or_default() += 1;
        Some(Ticket { counts: Arc::clone(&self.counts), home })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut counts = lock(&self.counts);
        counts.all -= 1;
        if let Some(count) = counts.by_home.remove(&self.home).filter(|&count| count > 1) {
            counts.by_home.insert(self.home, count - 1);
        }
    }
}

/// With IPv6, one home has all the addresses that begin with the same 64 bits.
pub(super) fn home_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
