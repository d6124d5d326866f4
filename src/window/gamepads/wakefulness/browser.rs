//! A page's wake lock.

use crate::process::page;

pub(super) struct Hold;

pub(super) fn hold() -> Hold {
    page::keep_awake(true);
    Hold
}

impl Drop for Hold {
    fn drop(&mut self) {
        page::keep_awake(false);
    }
}
