//! The system's own notices of changes.

use std::path::Path;

use notify::RecursiveMode;
use notify::event::{Event, EventKind, ModifyKind};

use super::{Change, Hear, SystemWatcher};

pub(super) fn start(hear: Hear) -> Result<Box<dyn SystemWatcher>, String> {
    let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if let Some(change) = event.ok().and_then(change_of) {
            hear(change);
        }
    });
    Ok(Box::new(watcher.map_err(|cause| cause.to_string())?))
}

fn change_of(event: Event) -> Option<Change> {
    let is_naming = match event.kind {
        EventKind::Access(_) => return None,
        EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Metadata(_)) => false,
        _ => true,
    };
    Some(Change { is_naming, has_lost_some: event.need_rescan(), paths: event.paths })
}

impl SystemWatcher for notify::RecommendedWatcher {
    fn watch(&mut self, folder: &Path) -> Result<(), String> {
        notify::Watcher::watch(self, folder, RecursiveMode::NonRecursive).map_err(|cause| cause.to_string())
    }

    fn unwatch(&mut self, folder: &Path) {
        let _ = notify::Watcher::unwatch(self, folder);
    }
}
