//! Runs a test again in a process of its own, whose memory, time or disk is capped.

use std::process::Command;
use std::{env, thread};

const IS_CHILD: &str = "TRUETICK_TEST_CHILD";

/// Runs this thread's test, and no other, after the shell commands `setup`.
pub fn again(setup: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-ec", &format!("{setup}\nexec \"$0\" \"$@\"")]).arg(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--include-ignored", "--nocapture"]);
    command.env(IS_CHILD, "1").env("RUST_BACKTRACE", "0");
    command
}

pub fn is_child() -> bool {
    env::var_os(IS_CHILD).is_some()
}

/// Runs `test`, which is the whole of this thread's test, after `setup`. With no shell, it runs as it is.
pub fn under(setup: &str, test: impl FnOnce()) {
    if is_child() || cfg!(not(unix)) {
        return test();
    }
    let output = again(setup).output().unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success() && out.contains(" 1 passed"), "after `{setup}`, {}:\n{out}{err}", output.status);
    eprint!("{err}");
}

/// The shell commands that allow `mib` MiB of writable memory, touched or not, and `secs` of processor time.
pub fn caps(mib: u64, secs: u64) -> String {
    format!("ulimit -c 0; ulimit -d {}; ulimit -t {secs}", mib * 1024)
}

/// Fails if `test` takes more than 256 MiB or 20 s of processor time.
pub fn capped(test: impl FnOnce()) {
    capped_at(256, test);
}

pub fn capped_at(mib: u64, test: impl FnOnce()) {
    under(&caps(mib, 20), test);
}

/// The shell commands after which a write fails past `blocks` × 512 bytes of a file, as on a full disk.
pub fn small_disk(blocks: u64) -> String {
    format!("trap '' XFSZ; ulimit -S -f {blocks}")
}
