//! A game's process, from its flags to its signals.

use std::process::{Command, Stdio};

use test_support::example;

#[test]
fn help_lists_the_flags_and_the_game_does_not_start() {
    let output = Command::new(example("probe")).arg("--help").output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && text.contains("--screenshot <FILE.png>") && !text.contains("tick 0"), "{text}");
}

#[test]
fn a_headless_run_needs_no_display_and_no_adapter_and_writes_nothing_of_its_own() {
    let output = Command::new(example("probe"))
        .args(["--headless", "--ticks", "6"])
        .env_clear()
        .env("WGPU_BACKEND", "metal")
        .output()
        .unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stdout), "tick 0 after 0 frames\ncleanup at 100 ms after 0 frames\n");
    assert!(output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_adapter_or_no_display_the_error_says_what_to_do() {
    let fail = |args: &[&str]| {
        let output =
            Command::new(example("probe")).args(args).env_clear().env("WGPU_BACKEND", "metal").output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8_lossy(&output.stderr).into_owned()
    };
    assert!(fail(&["--headless", "--ticks", "1", "--screenshot", "never.png"]).contains("install mesa-vulkan-drivers"));
    assert!(fail(&[]).contains("--headless"));
}

#[test]
#[cfg(unix)]
fn an_interrupt_runs_cleanup_and_then_ends_the_process() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;

    let mut child = Command::new(example("probe"))
        .args(["--headless", "--ticks", "900000000"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    Command::new("sh").args(["-c", &format!("kill -s TERM {}", child.id())]).status().unwrap();
    assert_eq!(lines.filter(|line| line.as_ref().unwrap().starts_with("cleanup")).count(), 1);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}
