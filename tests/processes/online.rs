//! Desktops that meet through `truetick serve` on loopback, and play over WebRTC.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use test_support::{command, example};

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Process {
    fn game(flags: &[&str]) -> Self {
        let mut game = Command::new(example("online_probe"));
        game.args(["--headless", "--ticks", "600"]).args(flags).env("RUST_LOG", "debug");
        Self(game.stderr(Stdio::piped()).spawn().unwrap())
    }

    /// All that it prints from now on, and whether it succeeds.
    fn finish(mut self) -> (String, bool) {
        let mut log = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        (log, self.0.wait().unwrap().success())
    }
}

/// The last word of the first line that begins so. It reads no further.
fn last_word(output: &mut impl Read, start: &str) -> String {
    let mut lines = BufReader::with_capacity(1, output).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with(start)).unwrap().rsplit(' ').next().unwrap().into()
}

fn outcome(log: &str) -> &str {
    log.split_once("outcome: ").unwrap_or_else(|| panic!("{log}")).1.lines().next().unwrap()
}

#[test]
fn two_desktops_play_through_the_server_and_a_wrong_code_is_refused_before_any_address_is_shown() {
    let mut serve = Command::new(command());
    let mut server = Process(serve.args(["serve", "--listen", "127.0.0.1:0"]).stdout(Stdio::piped()).spawn().unwrap());
    let address = last_word(server.0.stdout.as_mut().unwrap(), "Serving");
    let mut host = Process::game(&["--host", &address]);
    let link = last_word(host.0.stderr.as_mut().unwrap(), "The invitation");
    let host = std::thread::spawn(|| host.finish());
    let code = link.strip_prefix(&format!("{}/#join=", address.replace("ws:", "http:"))).unwrap();

    for (wrong, cause) in
        [(format!("{}00000000", &code[..4]), "the code is wrong"), ("0".repeat(12), "or its match is over")]
    {
        let (log, succeeded) = Process::game(&["--join", &format!("{address}/{wrong}")]).finish();
        assert!(!succeeded && log.contains(cause) && !log.contains("candidate"), "{log}");
    }
    let (guest, host) = (Process::game(&["--join", &link]).finish(), host.join().unwrap());
    assert!(guest.1 && host.1 && guest.0.contains("candidate"), "{guest:?} {host:?}");
    assert!(outcome(&host.0).starts_with("600 ticks, 0 absences") && outcome(&host.0) == outcome(&guest.0));
    assert!(!guest.0.contains(&code[4..]) && !host.0.contains(&code[4..]));
}
