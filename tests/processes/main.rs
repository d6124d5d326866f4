//! Games as processes of their own: their flags, their signals, and their windows with saves, replays and matches.

#[cfg(target_os = "linux")]
mod files;
mod lifetime;
#[cfg(feature = "net")]
mod net;
#[cfg(feature = "online")]
mod online;
mod replay;
#[cfg(all(feature = "audio", target_os = "linux"))]
mod sound;
mod travel;
