//! A desktop is asked over D-Bus to keep its screen on. A bare X server has a timer of its own, which is set back.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use rustbus::connection::ll_conn::force_finish_on_error;
use rustbus::connection::{Error, Timeout};
use rustbus::{MessageBuilder, RpcConn};
use truetick_core::host::platform;
use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};

const SERVICE: &str = "org.freedesktop.ScreenSaver";
const PATIENCE: Timeout = Timeout::Duration(Duration::from_secs(5));
const RESET_EVERY: Duration = Duration::from_secs(20);

/// A thread keeps the screen on until this is dropped. Connecting can take longer than a frame.
pub(super) type Hold = Sender<()>;

pub(super) fn hold() -> Hold {
    let (hold, end) = channel();
    let _ = platform::spawn("wakefulness", move || {
        let bus = RpcConn::session_conn(PATIENCE).and_then(inhibit);
        let _bus = bus.inspect_err(|cause| log::info!("the screen may go to sleep during play: {cause}"));
        let server = x11rb::connect(None).ok();
        loop {
            if let Some((server, _)) = &server {
                let _ = server.force_screen_saver(ScreenSaver::RESET).map(|request| request.check());
            }
            if end.recv_timeout(RESET_EVERY) != Err(RecvTimeoutError::Timeout) {
                break;
            }
        }
    });
    hold
}

/// It lasts for as long as the connection.
fn inhibit(mut bus: RpcConn) -> Result<RpcConn, Error> {
    let call = MessageBuilder::new().call("Inhibit").with_interface(SERVICE);
    let mut call = call.on("/org/freedesktop/ScreenSaver").at(SERVICE).build();
    let program = std::env::current_exe().unwrap_or_default();
    call.body.push_param2(&*program.file_stem().unwrap_or_default().to_string_lossy(), "A game is being played")?;
    bus.send_message(&mut call)?.write_all().map_err(force_finish_on_error)?;
    Ok(bus)
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use rustbus::standard_messages::request_name;

    use super::*;

    #[test]
    #[ignore = "needs dbus-daemon"]
    fn the_desktops_screen_saver_is_asked_to_wait_with_a_name_and_a_reason() {
        let folder = tempfile::tempdir().unwrap();
        let socket = folder.path().join("bus");
        let mut daemon = Command::new("dbus-daemon");
        daemon.args(["--session", "--print-address", &format!("--address=unix:path={}", socket.display())]);
        let mut daemon = daemon.stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(daemon.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        let connect = || RpcConn::connect_to_path(nix::sys::socket::UnixAddr::new(&socket).unwrap(), PATIENCE).unwrap();

        let mut desktop = connect();
        let serial = desktop.send_message(&mut request_name(SERVICE, 0)).unwrap().write_all().unwrap();
        desktop.wait_response(serial, PATIENCE).unwrap();
        let _game = inhibit(connect()).unwrap();
        let call = desktop.wait_call(PATIENCE);
        daemon.kill().unwrap();
        daemon.wait().unwrap();
        let call = call.unwrap();
        assert_eq!((call.dynheader.member.as_deref(), call.get_sig()), (Some("Inhibit"), "ss"));
    }
}
