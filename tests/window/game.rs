//! The program, playing a small level on a desktop.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::desktop::{Desktop, Place, Process, patiently};
use crate::picture::Picture;

/// What both `play` and `shot` are given, and what only `play` is.
const SOURCE_ARGUMENTS: &[&str] = &["corridor.lvl", "--map", "1"];
const PLAY_ARGUMENTS: &[&str] = &["--cpu", "turbo"];

/// Nothing in it moves by itself, so a pose has one picture. The left wall is blue, the right red.
const LEVEL: &str = "\
[level]
name = Corridor
floor = floor_checker
ceiling = ceiling_beams

[legend]
B = wall blue_stone
R = wall brick
K = wall bookshelf
| = door door_iron

[map]
#BBBBBB#
#.>.|..K
#RRRRRR#
";

/// Where walks end, as arguments of `shot`. The player's radius is 0.28 of a cell, so a walk into
/// something ends at a known place however long the key is held.
pub const START: &str = "--at 2.5,1.5 --angle 0";
pub const AT_THE_BACK: &str = "--at 1.28,1.5 --angle 0";
pub const AT_THE_DOOR: &str = "--at 3.72,1.5 --angle 0";
pub const AT_THE_FAR_END: &str = "--at 6.72,1.5 --angle 0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Graphics {
    Vulkan,
    Software,
}

impl Graphics {
    /// The only driver that Vulkan's loader is told of.
    fn driver(self) -> PathBuf {
        if self == Self::Software {
            return "/nonexistent".into();
        }
        let drivers = fs::read_dir("/usr/share/vulkan/icd.d").into_iter().flatten().flatten();
        let mut paths = drivers.map(|driver| driver.path());
        paths.find(|path| path.to_string_lossy().contains("lvp_icd")).expect("lavapipe is missing")
    }
}

/// A folder with the level in it.
pub fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join(SOURCE_ARGUMENTS[0]), LEVEL).unwrap();
    folder
}

/// The program, cut off from the user's own display and settings.
fn command(folder: &Path, name: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mode13"));
    command.env_clear().env("HOME", folder).env("XDG_RUNTIME_DIR", folder).current_dir(folder);
    command.arg(name).args(SOURCE_ARGUMENTS);
    command
}

pub fn play_command(folder: &Path) -> Command {
    let mut command = command(folder, "play");
    command.args(PLAY_ARGUMENTS);
    command
}

pub struct Game {
    process: Process,
    pub desktop: Desktop,
    /// The window's number.
    pub window: String,
    pub folder: TempDir,
}

impl Game {
    /// In a small window, which is quick to draw, showing the start.
    pub fn start(graphics: Graphics) -> Self {
        let game = Self::open(Desktop::bare(), graphics, &[]);
        game.resize(640, 480);
        game.wait_to_show(START);
        game
    }

    /// In whatever window it chooses, with the focus.
    pub fn open(desktop: Desktop, graphics: Graphics, variables: &[(&str, &str)]) -> Self {
        let folder = folder();
        let mut play = play_command(folder.path());
        play.env("DISPLAY", &desktop.display).env("VK_ICD_FILENAMES", graphics.driver());
        play.envs(variables.iter().copied());
        play.stderr(File::create(folder.path().join("messages")).unwrap());
        let mut game =
            Self { process: Process::start(&mut play), desktop, window: String::new(), folder };
        game.window = game
            .wait_for("a window", || game.desktop.attempt("search --onlyvisible --name mode13"));
        game.focus();
        game
    }

    pub fn focus(&self) {
        self.desktop.act(&format!("windowfocus {}", self.window));
    }

    pub fn resize(&self, width: usize, height: usize) {
        let window = &self.window;
        self.desktop.act(&format!("windowmove {window} 0 0 windowsize {window} {width} {height}"));
        self.wait_for_size(width, height);
    }

    pub fn place(&self) -> Place {
        self.desktop.place_of(&self.window)
    }

    pub fn capture(&self) -> Picture {
        self.desktop.capture(self.place())
    }

    /// What it has written to standard error.
    pub fn messages(&self) -> String {
        fs::read_to_string(self.folder.path().join("messages")).unwrap()
    }

    /// What `mode13 shot` draws at `pose`.
    pub fn shot(&self, pose: &str) -> Picture {
        let mut shot = command(self.folder.path(), "shot");
        let output = shot.args(pose.split(' ')).args(["-o", "expected.png"]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Picture::read(&self.folder.path().join("expected.png")).unwrap()
    }

    /// If the wait is in vain, the test fails and leaves a picture of the screen.
    pub fn wait_for<T>(&self, what: &str, attempt: impl FnMut() -> Result<T, String>) -> T {
        patiently(attempt).unwrap_or_else(|complaint| {
            let test = std::thread::current().name().unwrap_or("window").replace("::", "-");
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}.png"));
            let (width, height) = crate::desktop::SCREEN;
            self.desktop.capture(Place { left: 0, top: 0, width, height }).write(&path);
            panic!("waited for {what}: {complaint}\nthe screen is in {}", path.display())
        })
    }

    pub fn wait_to_show(&self, pose: &str) {
        let expected = self.shot(pose);
        self.wait_for(&format!("the view {pose}"), || self.capture().shows(&expected));
    }

    pub fn wait_for_size(&self, width: usize, height: usize) {
        self.wait_for(&format!("a window of {width}×{height}"), || match self.place() {
            place if (place.width, place.height) == (width, height) => Ok(()),
            place => Err(format!("{place:?}")),
        });
    }

    /// Holds `key` down until the view is that of `pose`.
    pub fn hold_until(&self, key: &str, pose: &str) {
        self.desktop.act(&format!("keydown {key}"));
        self.wait_to_show(pose);
        self.desktop.act(&format!("keyup {key}"));
    }

    /// Quits as a player does. The program must end well.
    pub fn quit(mut self) {
        self.desktop.act("key Escape key q");
        let status = patiently(|| self.process.0.try_wait().unwrap().ok_or("it plays on".into()));
        assert!(status.as_ref().is_ok_and(|status| status.success()), "{status:?}");
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the program said:\n{}", self.messages());
        }
    }
}
