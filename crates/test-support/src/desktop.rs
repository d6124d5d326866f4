//! A desktop of a test's own: Xvfb with a window manager, and a game running on it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use truetick_core::prelude::*;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until `probe` gives a value.
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}

pub fn signal(pid: u32, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -s {name} {pid}")]).status().unwrap().success());
}

pub struct Desktop {
    server: Child,
    /// The window manager, and whatever else must end with the server.
    services: Mutex<Vec<Child>>,
    display: String,
    /// Where games keep their saves, in place of the real user's folder.
    pub data_home: tempfile::TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        // Keys do not repeat (`-r`), or on a busy machine one tap of xdotool's would type twice.
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset", "-r"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed: scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let desktop = Self {
            server,
            services: Mutex::default(),
            display: format!(":{}", number.trim()),
            data_home: tempfile::tempdir().unwrap(),
        };
        let ready = tempfile::tempdir().unwrap();
        let mark = ready.path().join("ready");
        let mut manager = desktop.command("openbox");
        manager.args(["--startup", &format!("touch {}", mark.display())]).stdout(Stdio::null()).stderr(Stdio::null());
        desktop.serve(manager);
        wait_for("the window manager", || mark.exists().then_some(()));
        desktop
    }

    pub fn display(&self) -> &str {
        &self.display
    }

    /// Starts a program that runs for as long as the desktop.
    pub fn serve(&self, mut command: Command) {
        self.services.lock().unwrap().push(command.spawn().unwrap());
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY").env("XDG_DATA_HOME", self.data_home.path());
        command
    }

    /// A tool's standard output, if it succeeds.
    pub fn tool(&self, program: &str, args: &[&str]) -> Option<String> {
        let output = self.command(program).args(args).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    pub fn xdotool(&self, args: &[&str]) {
        assert!(self.tool("xdotool", args).is_some(), "xdotool {args:?} failed");
    }

    /// Starts a game, and waits until its window has the focus.
    pub fn launch(&self, program: &Path, args: &[&str], env: &[(&str, &str)]) -> Game<'_> {
        let mut command = self.command(program);
        command.args(args).envs(env.iter().copied());
        let mut game = self.spawn(command);
        game.find_window(game.child.id());
        game
    }

    /// Starts a game, and waits for nothing.
    pub fn spawn(&self, mut command: Command) -> Game<'_> {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = Arc::new(Mutex::new(Vec::new()));
        let pipes: [Box<dyn std::io::Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        let readers = pipes.map(|pipe| {
            let lines = Arc::clone(&lines);
            std::thread::spawn(move || {
                BufReader::new(pipe).lines().map_while(Result::ok).for_each(|line| lines.lock().unwrap().push(line));
            })
        });
        Game { desktop: self, child, lines, readers: readers.into(), window: String::new() }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for service in self.services.get_mut().into_iter().flatten() {
            let _ = service.kill();
            let _ = service.wait();
        }
        // Asked politely, it removes its socket.
        signal(self.server.id(), "TERM");
        let _ = self.server.wait();
    }
}

pub struct Game<'a> {
    desktop: &'a Desktop,
    pub child: Child,
    /// Standard output and standard error together.
    lines: Arc<Mutex<Vec<String>>>,
    readers: Vec<std::thread::JoinHandle<()>>,
    pub window: String,
}

impl Game<'_> {
    /// Waits until a window of that process has the focus.
    pub fn find_window(&mut self, pid: u32) {
        let desktop = self.desktop;
        self.find_window_that(|window| desktop.tool("xdotool", &["getwindowpid", window]) == Some(pid.to_string()));
    }

    /// Waits until the window that has the focus passes `test`.
    pub fn find_window_that(&mut self, test: impl Fn(&str) -> bool) {
        self.window = wait_for("the window", || {
            assert!(self.child.try_wait().unwrap().is_none(), "the game ended before its window had the focus");
            self.desktop.tool("xdotool", &["getwindowfocus"]).filter(|window| test(window))
        });
    }

    pub fn lines(&self) -> Vec<String> {
        self.lines.lock().unwrap().clone()
    }

    /// Waits for the `nth` line (from 0) that holds `text`, and returns it.
    pub fn line(&self, text: &str, nth: usize) -> String {
        wait_for(&format!("line {nth} with {text:?}"), || {
            self.lines().into_iter().filter(|line| line.contains(text)).nth(nth)
        })
    }

    pub fn count(&self, text: &str) -> usize {
        self.lines().iter().filter(|line| line.contains(text)).count()
    }

    pub fn key(&self, key: &str) {
        self.desktop.xdotool(&["key", key]);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&["windowsize", &self.window, &width.to_string(), &height.to_string()]);
    }

    /// Clicks the close button.
    pub fn close(&self) {
        assert!(self.desktop.tool("wmctrl", &["-i", "-c", &self.window]).is_some());
    }

    /// What the window shows now.
    pub fn screenshot(&self) -> Option<Image> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("window.png");
        self.desktop.tool("import", &["-silent", "-window", &self.window, &format!("PNG24:{}", file.display())])?;
        Assets::new(folder.path()).load("window.png").ok()
    }

    /// Waits for the game to end, and for the last of its output.
    pub fn wait(&mut self) -> ExitStatus {
        let status = wait_for("the game to end", || self.child.try_wait().unwrap());
        self.readers.drain(..).for_each(|reader| reader.join().unwrap());
        status
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            eprintln!("the game printed:\n{}", self.lines().join("\n"));
        }
    }
}
