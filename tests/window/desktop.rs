//! An X server of a test's own, with hands to work it and eyes to watch it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::picture::Picture;

pub const SCREEN: (usize, usize) = (1920, 1080);

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(30);

/// Tries `attempt` until it succeeds. If it never does, gives its last complaint.
pub fn patiently<T>(mut attempt: impl FnMut() -> Result<T, String>) -> Result<T, String> {
    let start = Instant::now();
    loop {
        match attempt() {
            Err(_) if start.elapsed() < PATIENCE => thread::sleep(GLANCE),
            outcome => return outcome,
        }
    }
}

/// A program that ends when this is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| panic!("{program:?} cannot be run: {error}")))
    }

    /// Says whether the signal with this name could be sent.
    pub fn signal(&self, name: &str) -> bool {
        let kill =
            Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status();
        kill.is_ok_and(|status| status.success())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Asked politely, an X server takes its socket away with it.
            if !self.signal("TERM") {
                self.0.kill().ok();
            }
            self.0.wait().ok();
        }
    }
}

/// A rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

pub struct Desktop {
    /// The value of `DISPLAY`.
    pub display: String,
    _manager: Option<Process>,
    _server: Process,
    folder: TempDir,
}

impl Desktop {
    /// With no window manager, so that a window takes any size that it is given.
    pub fn bare() -> Self {
        let folder = TempDir::new().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-nocursor", "-nolisten", "tcp"]);
        xvfb.args(["-screen", "0", &format!("{}x{}x24", SCREEN.0, SCREEN.1)]);
        xvfb.arg("-fbdir").arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process::start(&mut xvfb);
        // It finds a free display, and prints the number once it is ready.
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb ended at once").unwrap());
        Self { display, _manager: None, _server: server, folder }
    }

    pub fn with_window_manager() -> Self {
        let desktop = Self::bare();
        let home = desktop.folder.path();
        let mut openbox = Command::new("openbox");
        openbox.args(["--sm-disable", "--startup", "touch ready"]).current_dir(home);
        openbox.env_clear().env("PATH", std::env::var_os("PATH").unwrap_or_default());
        openbox.env("HOME", home).env("DISPLAY", &desktop.display);
        openbox.stdout(Stdio::null()).stderr(Stdio::null());
        let manager = Process::start(&mut openbox);
        patiently(|| fs::metadata(home.join("ready")).map_err(|error| error.to_string()))
            .expect("openbox did not start");
        Self { _manager: Some(manager), ..desktop }
    }

    /// Runs xdotool with `commands` split at spaces, and gives what it prints.
    pub fn attempt(&self, commands: &str) -> Result<String, String> {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(commands.split(' ')).env("DISPLAY", &self.display);
        let output = xdotool.output().expect("xdotool cannot be run");
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        let failure = || format!("xdotool {commands}: {}", text(&output.stderr));
        output.status.success().then(|| text(&output.stdout)).ok_or_else(failure)
    }

    pub fn act(&self, commands: &str) -> String {
        self.attempt(commands).unwrap()
    }

    fn numbers<const COUNT: usize>(&self, query: &str, names: [&str; COUNT]) -> [usize; COUNT] {
        let answer = self.act(query);
        names.map(|name| {
            let value = answer.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix('='));
            value.and_then(|value| value.parse().ok()).unwrap_or_else(|| panic!("{name}: {answer}"))
        })
    }

    pub fn pointer(&self) -> [usize; 2] {
        self.numbers("getmouselocation --shell", ["X", "Y"])
    }

    /// Where a window is. Of one in a window manager's frame, xdotool gets only the size right.
    pub fn place_of(&self, window: &str) -> Place {
        let query = format!("getwindowgeometry --shell {window}");
        let [left, top, width, height] = self.numbers(&query, ["X", "Y", "WIDTH", "HEIGHT"]);
        Place { left, top, width, height }
    }

    /// As much of `place` as is on the screen.
    pub fn capture(&self, place: Place) -> Picture {
        // The server keeps its screen in this file: a header, then blue, green, red and a spare.
        let file = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let screen: &[[u8; 4]] = file[file.len() - SCREEN.0 * SCREEN.1 * 4..].as_chunks().0;
        let width = place.width.min(SCREEN.0 - place.left);
        let rows = screen.chunks(SCREEN.0).skip(place.top).take(place.height);
        let pixels = rows.flat_map(|row| &row[place.left..][..width]);
        Picture { width, pixels: pixels.map(|&[blue, green, red, _]| [red, green, blue]).collect() }
    }
}
