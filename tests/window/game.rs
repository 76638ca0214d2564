//! The program, playing a small level on a desktop.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use mode13::cli::{ViewArgs, start};
use mode13::import::Source;
use mode13::{Input, Setup, TICS_PER_SECOND, Vga, WIDTH};
use tempfile::TempDir;

use crate::desktop::{Desktop, Place, Process, patiently};
use crate::picture::Picture;

const LEVEL_FILE: &str = "corridor.lvl";
const STRAIGHT_IN: &str = "corridor.lvl --map 1 --cpu turbo --mute";

/// Nothing in it moves by itself, so a pose has one picture. The left wall is blue, the right red.
pub const LEVEL: &str = "\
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

/// Where walks end, as arguments of `play`. The player's radius is 0.28 of a cell, so a walk into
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
    fs::write(folder.path().join(LEVEL_FILE), LEVEL).unwrap();
    folder
}

/// The program, cut off from the user's own display and settings.
pub fn program(folder: &Path) -> Command {
    isolated(env!("CARGO_BIN_EXE_mode13").as_ref(), folder)
}

fn isolated(program: &Path, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("HOME", folder).env("XDG_RUNTIME_DIR", folder).current_dir(folder);
    command
}

/// One of its commands, for the level.
pub fn command(folder: &Path, name: &str) -> Command {
    let mut command = program(folder);
    command.args([name, LEVEL_FILE, "--map", "1"]);
    command
}

pub struct Game {
    process: Option<Process>,
    pub desktop: Desktop,
    /// The window's number.
    pub window: String,
    pub folder: TempDir,
}

impl Game {
    /// In a small window, which is quick to draw, showing the start.
    pub fn start(graphics: Graphics) -> Self {
        let game = Self::with_arguments(STRAIGHT_IN, graphics, folder());
        game.wait_to_show(START);
        game
    }

    pub fn with_arguments(arguments: &str, graphics: Graphics, folder: TempDir) -> Self {
        let mut game =
            Self { process: None, desktop: Desktop::bare(), window: String::new(), folder };
        game.run(arguments, graphics, &[]);
        game.resize(640, 480);
        game
    }

    /// Another program, which is at `path` in the folder.
    pub fn of_program(path: &str, folder: TempDir) -> Self {
        let play = isolated(&folder.path().join(path), folder.path());
        let mut game =
            Self { process: None, desktop: Desktop::bare(), window: String::new(), folder };
        game.launch(play, Graphics::Software);
        game.resize(640, 480);
        game
    }

    /// In whatever window it chooses.
    pub fn open(desktop: Desktop, graphics: Graphics, variables: &[(&str, &str)]) -> Self {
        let mut game = Self { process: None, desktop, window: String::new(), folder: folder() };
        game.run(STRAIGHT_IN, graphics, variables);
        game
    }

    /// Starts the program, and gives its window the focus.
    pub fn run(&mut self, arguments: &str, graphics: Graphics, variables: &[(&str, &str)]) {
        let mut play = program(self.folder.path());
        play.args(arguments.split(' ')).envs(variables.iter().copied());
        self.launch(play, graphics);
    }

    fn launch(&mut self, mut play: Command, graphics: Graphics) {
        play.env("DISPLAY", &self.desktop.display).env("VK_ICD_FILENAMES", graphics.driver());
        play.stderr(File::create(self.folder.path().join("messages")).unwrap());
        self.process = Some(Process::start(&mut play));
        self.window = self
            .wait_for("a window", || self.desktop.attempt("search --onlyvisible --name mode13"));
        self.focus();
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

    /// What the engine draws for a player at `pose`.
    pub fn shot(&self, pose: &str) -> Picture {
        #[derive(clap::Parser)]
        struct Pose {
            #[command(flatten)]
            view: ViewArgs,
        }
        let Pose { view } = clap::Parser::parse_from(["pose"].into_iter().chain(pose.split(' ')));
        let pack = Source::from_level_text(LEVEL_FILE, LEVEL).unwrap().pack(0).unwrap();
        let (mut memory, mut vga) = (Vec::new(), Box::new(Vga::new()));
        let mut engine = start(pack.pack(), &mut memory, Setup::default());
        view.place_player(&mut engine).unwrap();
        // Long enough for the weapon to be raised.
        (0..TICS_PER_SECOND).for_each(|_| engine.tic(Input::default(), &mut ()));
        engine.draw(&mut *vga, &mut ());
        let colour = |&index: &u8| vga.dac().0[usize::from(index)].to_rgb8();
        Picture { width: WIDTH, pixels: vga.memory().as_flattened().iter().map(colour).collect() }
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

    /// Waits for something, such as a menu, to cover the view of `pose`.
    pub fn wait_to_hide(&self, pose: &str) {
        let view = self.shot(pose);
        self.wait_for(&format!("something over the view {pose}"), || {
            self.capture().shows(&view).err().ok_or("the view is as it was".into())
        });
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
    pub fn end(&mut self) {
        self.desktop.act("key Escape q Return");
        self.wait_to_end();
    }

    /// Sends it the signal with this name. The program must end well.
    pub fn interrupt(&mut self, signal: &str) {
        assert!(self.process.as_ref().expect("it is not running").signal(signal));
        self.wait_to_end();
    }

    fn wait_to_end(&mut self) {
        let mut process = self.process.take().expect("it is not running");
        let status = patiently(|| process.0.try_wait().unwrap().ok_or("it plays on".into()));
        assert!(status.as_ref().is_ok_and(|status| status.success()), "{status:?}");
    }

    pub fn quit(mut self) {
        self.end();
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("the program said:\n{}", self.messages());
        }
    }
}
