//! The `truetick` command, called as a user would. The other crates' tests lend these their helpers.

#[cfg(target_os = "linux")]
mod disk;
#[cfg(target_os = "linux")]
mod map_viewer;
mod maps;
mod new;
mod recordings;
#[cfg(target_os = "linux")]
mod sheet_viewer;
mod sheets;
mod ship;
mod skeletons;
mod slips;
mod timelines;
mod web;

#[allow(dead_code)]
#[path = "../../../core/tests/files/common.rs"]
mod files_common;
#[allow(dead_code)]
#[path = "../../../timeline/tests/timeline/folder.rs"]
mod folder;
#[allow(dead_code)]
#[path = "../../../map/tests/maps/common.rs"]
mod maps_common;
#[allow(dead_code)]
#[path = "../../../core/tests/replay/game.rs"]
mod replay_game;
#[allow(dead_code)]
#[path = "../../../core/tests/sheets/common.rs"]
mod sheets_common;
