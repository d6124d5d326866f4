use std::collections::HashMap;

use crate::error::Error;

/// Values in the order that they were added, found by name in constant time.
#[derive(Clone, Debug)]
pub(crate) struct Named<T> {
    pub(super) entries: Vec<(String, T)>,
    by_name: HashMap<String, usize>,
}

impl<T> Named<T> {
    pub(crate) fn new() -> Self {
        Self { entries: Vec::new(), by_name: HashMap::new() }
    }

    pub(crate) fn insert(&mut self, name: &str, value: T) {
        let index = *self.by_name.entry(name.to_owned()).or_insert(self.entries.len());
        match self.entries.get_mut(index) {
            Some(entry) => entry.1 = value,
            None => self.entries.push((name.to_owned(), value)),
        }
    }

    pub(crate) fn get(&self, kind: &'static str, name: &str) -> Result<&T, Error> {
        let found = self.by_name.get(name).map(|&index| &self.entries[index].1);
        found.ok_or_else(|| Error::unknown_name(kind, name, self.names()))
    }

    pub(crate) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.entries.iter().map(|(name, _)| name.as_str())
    }
}
