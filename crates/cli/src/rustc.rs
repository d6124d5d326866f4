//! Standing between cargo and the compiler, so that what is shipped does not name the author's folders.
//!
//! The compiler writes the path of each source into a program, for its panics. Cargo has no setting against that, and takes
//! flags from only one of its several places, so flags of ours would displace the game's own.

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

use crate::failure::Failure;

/// It is set for the calls that cargo makes.
const IS_WRAPPER: &str = "TRUETICK_WRAPS_RUSTC";

pub fn wrap(cargo: &mut Command) -> Result<(), Failure> {
    let own = env::current_exe().map_err(|cause| Failure::File(format!("cannot find this command: {cause}")))?;
    cargo.env("RUSTC_WRAPPER", own).env(IS_WRAPPER, "1");
    Ok(())
}

/// It gives `None` unless cargo has called this process in the compiler's place.
pub fn run_as_wrapper() -> Option<ExitCode> {
    env::var_os(IS_WRAPPER)?;
    let mut args = env::args_os().skip(1);
    let mut rustc = Command::new(args.next()?);
    rustc.args(args).env_remove(IS_WRAPPER);
    // The last one that fits a path counts.
    let folders = [env::home_dir().map(OsString::from), env::var_os("CARGO_MANIFEST_DIR")];
    let names = [Some("~".into()), env::var_os("CARGO_PKG_NAME")];
    for (mut mapping, name) in folders.into_iter().zip(names).filter_map(|(folder, name)| folder.zip(name)) {
        mapping.extend(["=".as_ref(), name.as_os_str()]);
        rustc.arg("--remap-path-prefix").arg(mapping);
    }
    Some(if rustc.status().is_ok_and(|status| status.success()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
