//! The signalling server, on loopback.

mod calls;
mod rooms;
mod site;
