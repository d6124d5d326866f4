//! Rollback play over UDP. This module is the only one that names GGRS.
//!
//! Every machine talks to the host alone, which passes input on. So only the host needs an open port, and its word on
//! when a player was lost holds for all.
//!
//! | layer | what it does |
//! |---|---|
//! | `packet` | frames and checks a datagram |
//! | `stream`, `link` | carry `Note`s, whole and in order, and beside them GGRS's messages, which may be lost |
//! | `lobby` | seats the machines, if they have the same `Terms` |
//! | `guard` | lets GGRS see only what an honest peer could have sent |
//! | `predictor` | has GGRS tell which ticks to run and which to take back |
//! | `audit` | compares assets and checksums |
//! | `session` | joins them for the length of a match |

mod audit;
mod guard;
mod link;
mod lobby;
mod message;
mod note;
mod packet;
mod predictor;
mod session;
mod stream;

pub(crate) use lobby::Lobby;
pub(crate) use note::{Agreement, Offer, Terms};
pub(crate) use predictor::Step;
pub(crate) use session::Session;
