use crate::display::Display;
use test_support::heap::allocations;

#[test]
fn a_clock_allocates_nothing() {
    let display = Display::steady(60.0, 1.0);
    let before = allocations();
    assert!(before > 0);
    display.score(1);
    assert_eq!(allocations(), before);
}
