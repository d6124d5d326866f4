//! The public API as other programs see it. `listing.txt` lists all of it, and `scripts/api` checks that.

mod bounds;
mod design;
mod rect;
