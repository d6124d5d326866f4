//! What the engine logs.

use std::cell::RefCell;

thread_local!(static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// The library's warnings on this thread during `work`.
pub fn warnings(work: impl FnOnce()) -> Vec<String> {
    struct Logger;
    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            if record.target().starts_with("truetick") {
                WARNINGS.with_borrow_mut(|all| all.push(record.args().to_string()));
            }
        }
        fn flush(&self) {}
    }
    let _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    WARNINGS.take();
    work();
    WARNINGS.take()
}
