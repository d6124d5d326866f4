//! The sound device, which plays what the core's `Player` mixes.

#[cfg_attr(not(feature = "audio"), path = "speakers/absent.rs")]
#[cfg_attr(all(feature = "audio", target_family = "wasm"), path = "speakers/browser.rs")]
mod device;
#[cfg(all(feature = "audio", not(target_family = "wasm")))]
mod output;
#[cfg(all(feature = "audio", not(target_family = "wasm")))]
mod ring;

pub(crate) use device::Device;

fn warn_of_silence(cause: impl std::fmt::Display) {
    log::warn!("the game runs without sound: {cause}");
}
