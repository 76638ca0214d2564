//! A drive C: with the DOS program on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::desktop::{Process, patiently};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// `cargo xtask dos`, with `source` and the folder to write.
pub fn xtask(source: &[&Path], folder: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root()).args(["xtask", "dos"]).args(source).arg("-o").arg(folder);
    cargo
}

pub fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

#[derive(Clone, Copy)]
pub enum Card {
    None,
    AdLib,
    SoundBlaster,
}

pub struct Disk {
    folder: TempDir,
    /// DOSBox's instructions a millisecond.
    pub cycles: u32,
    /// All of the PC's memory. With one MiB it has no XMS driver.
    pub mib: u32,
    pub card: Card,
}

impl Disk {
    pub fn empty() -> Self {
        Self { folder: TempDir::new().unwrap(), cycles: 30_000, mib: 16, card: Card::None }
    }

    /// With no source, it has the built-in game.
    pub fn of(source: &[&Path]) -> Self {
        let disk = Self::empty();
        let output = xtask(source, disk.folder.path()).output().unwrap();
        assert!(output.status.success(), "{}", complaint(&output));
        disk
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// Puts one of this folder's small programs on it.
    pub fn assemble(&self, name: &str) {
        let mut nasm = Command::new("nasm");
        nasm.current_dir(root().join("tests/dos")).arg(format!("{name}.asm"));
        nasm.arg("-o").arg(self.path(&format!("{}.COM", name.to_uppercase())));
        assert!(nasm.status().expect("NASM cannot be run").success());
    }

    /// Fills the playing overlay, with which the file of a build ends, with invalid instructions.
    pub fn make_play_fault(&self, file: &str) {
        let mut build = fs::read(self.path(file)).unwrap();
        let overlay = 512 * usize::from(u16::from_le_bytes([build[4], build[5]]));
        build[overlay..].fill(0xff);
        fs::write(self.path(file), build).unwrap();
    }

    /// DOSBox as a 386, which will run `commands`. It has no screen and no sound yet.
    pub fn dosbox(&self, commands: &[String]) -> Command {
        let card = match self.card {
            Card::None => "sbtype=none",
            Card::AdLib => "sbtype=none\noplmode=opl2",
            Card::SoundBlaster => "sbtype=sbpro2\nirq=5",
        };
        let settings = format!(
            "[sdl]\nusescancodes=false\nautolock=false\n[render]\nscaler=none\n[midi]\nmpu401=none\n\
             [mixer]\nrate=44100\nnosound={}\n\
             [cpu]\ncore=normal\ncputype=386\ncycles=fixed {}\n[sblaster]\n{card}\noplrate=49716\n\
             [dosbox]\ncaptures=capture\nmemsize={}\n[dos]\nxms={}\nems=false\numb=false\n\
             [autoexec]\nmount c .\nc:\n{}\n",
            !matches!(self.card, Card::None),
            self.cycles,
            self.mib,
            self.mib > 1,
            commands.join("\n"),
        );
        fs::write(self.path("dosbox.conf"), settings).unwrap();
        let mut dosbox = Command::new("dosbox");
        dosbox
            .current_dir(self.folder.path())
            .env("HOME", self.folder.path())
            .args(["-conf", "dosbox.conf"]);
        dosbox.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
        dosbox.stdout(Stdio::null()).stderr(Stdio::null());
        dosbox
    }

    /// Runs each command, and gives the lines that they print. After one that fails comes `failed`.
    pub fn run(&self, commands: &[&str]) -> Vec<String> {
        let script = commands
            .iter()
            .map(|command| format!("{command} >> OUT.TXT\nif errorlevel 1 echo failed>> OUT.TXT"));
        let script = Vec::from_iter(script.chain(["exit".into()]));
        finish(&mut Process::start(&mut self.dosbox(&script)));
        let text = fs::read_to_string(self.path("OUT.TXT")).unwrap();
        fs::remove_file(self.path("OUT.TXT")).unwrap();
        text.lines().map(String::from).collect()
    }
}

pub fn finish(dosbox: &mut Process) {
    patiently(|| dosbox.0.try_wait().unwrap().ok_or("DOSBox has not ended".into())).unwrap();
}
