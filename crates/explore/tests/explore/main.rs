//! The explorer, on small games whose faults are known.

mod cave;
mod depth;
mod faults;
mod inputs;
mod limits;
mod page;
mod sokoban;
mod toy;

type Explorer<A> = truetick_explore::ExplorerOn<A, truetick_core::host::NoDevices>;
