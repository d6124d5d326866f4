//! A released program keeps compiling. `scripts/api --check` holds `listing.txt` to the source, and this holds it to
//! `released.txt`, the listing of commit c4cceb2, which never changes.

use std::collections::BTreeSet;

const RELEASED: &str = include_str!("released.txt");
const TODAY: &str = include_str!("listing.txt");

#[test]
fn every_released_item_is_still_listed_as_it_was() {
    let today: BTreeSet<_> = TODAY.lines().collect();
    assert_eq!(RELEASED.lines().find(|line| !today.contains(line)), None);
}

#[test]
fn the_prelude_has_not_grown() {
    let prelude = |listing: &'static str| listing.lines().filter(|line| line.contains("prelude")).collect::<Vec<_>>();
    assert!(prelude(RELEASED).len() > 50);
    assert_eq!(prelude(TODAY), prelude(RELEASED));
}
