//! A PulseAudio server of a test's own, whose one sink plays to nowhere and can be recorded.

use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use super::desktop::wait_for;

/// Writes the configuration in `folder`, and gives the environment that keeps a program to the server there.
pub fn environment(folder: &Path) -> Vec<(&'static str, String)> {
    let path = |name: &str| folder.join(name).display().to_string();
    std::fs::write(path("alsa.conf"), "pcm.default { type pulse }\n").unwrap();
    std::fs::write(path("client.conf"), "autospawn = no\nenable-shm = no\n").unwrap();
    vec![
        ("ALSA_CONFIG_PATH", path("alsa.conf")),
        ("PULSE_SERVER", format!("unix:{}", path("socket"))),
        ("PULSE_CLIENTCONFIG", path("client.conf")),
        ("PULSE_COOKIE", path("cookie")),
        ("PULSE_RUNTIME_PATH", path("run")),
        ("PULSE_STATE_PATH", path("state")),
        ("XDG_CONFIG_HOME", path("config")),
        ("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", path("no-bus"))),
        ("DBUS_SYSTEM_BUS_ADDRESS", format!("unix:path={}", path("no-bus"))),
    ]
}

/// It is killed when it is dropped.
pub struct Server {
    daemon: Child,
    recorder: Child,
    recorded: Arc<Mutex<Vec<u8>>>,
}

impl Server {
    /// Records from its start.
    pub fn start(folder: &Path) -> Self {
        let environment = environment(folder);
        let command = |program: &str| {
            let mut command = Command::new(program);
            command.envs(environment.clone()).env("HOME", folder).env_remove("DISPLAY");
            command.stdout(Stdio::null()).stderr(Stdio::null());
            command
        };
        let socket = folder.join("socket");
        let daemon = command("pulseaudio")
            .args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--high-priority=no"])
            .arg("--load=module-null-sink sink_name=sink format=float32le rate=48000 channels=2 norewinds=1")
            .arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()))
            .spawn()
            .expect("PulseAudio is needed: scripts/test installs it");
        wait_for("the sound server", || command("pactl").arg("info").status().unwrap().success().then_some(()));

        let mut recorder = command("parec")
            .args(["--device=sink.monitor", "--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=50"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let recorded = Arc::new(Mutex::new(Vec::new()));
        let (mut pipe, bytes) = (recorder.stdout.take().unwrap(), Arc::clone(&recorded));
        std::thread::spawn(move || {
            let mut block = [0; 4096];
            while let Ok(count @ 1..) = pipe.read(&mut block) {
                bytes.lock().unwrap().extend(&block[..count]);
            }
        });
        let server = Self { daemon, recorder, recorded };
        wait_for("the recording to start", || server.recorded(0).first().copied());
        server
    }

    /// The samples so far on the left (0) or the right (1).
    pub fn recorded(&self, side: usize) -> Vec<f32> {
        let bytes = self.recorded.lock().unwrap();
        bytes.as_chunks().0.iter().skip(side).step_by(2).copied().map(f32::from_le_bytes).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        for process in [&mut self.daemon, &mut self.recorder] {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
