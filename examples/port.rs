//! The whole game on a new front end: a terminal with 24-bit colour, and keys from standard input.
//!
//! ```sh
//! mode13 pack --flat -o keep
//! stty raw -echo; cargo run --release --example port --no-default-features -- keep; stty sane
//! ```
//!
//! A terminal does not say when a key goes up, so each one is held for a moment. W, A, S and D walk,
//! comma and full stop turn, F fires, Space opens, Enter chooses and Escape is the menu.

use std::fmt::Write as _;
use std::fs;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use mode13::shell::{FileContents, Files, Key, Library, Shell};
use mode13::{HEIGHT, TICS_PER_SECOND, Vga, WIDTH};

/// Tics for which a key is held after the terminal last sent it.
const HOLD_TICS: u32 = 8;

/// A character shows two pixels, one above the other, out of each so many across and down.
const CELL: [usize; 2] = [3, 8];

/// The game's files, in a folder.
struct Folder(PathBuf);

impl Files for Folder {
    fn length(&mut self, name: &str) -> Option<usize> {
        Some(fs::metadata(self.0.join(name)).ok()?.len() as usize)
    }

    fn read(&mut self, name: &str, offset: usize, bytes: &mut [u8]) -> bool {
        let read = fs::File::open(self.0.join(name)).and_then(|mut file| {
            file.seek(SeekFrom::Start(offset as u64))?;
            file.read_exact(bytes)
        });
        read.is_ok()
    }

    fn write(&mut self, name: &str, contents: FileContents) -> bool {
        let mut bytes = Vec::new();
        contents(&mut |part| bytes.extend(part));
        let temporary = self.0.join("MODE13.TMP");
        fs::write(&temporary, bytes).and_then(|()| fs::rename(temporary, self.0.join(name))).is_ok()
    }
}

/// The keys that are typed, until standard input ends.
fn keyboard() -> Receiver<Key> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let keys =
            std::io::stdin().lock().bytes().map_while(Result::ok).filter_map(|byte| match byte {
                b'\r' | b'\n' => Some(Key::ENTER),
                b'\x1b' => Some(Key::ESCAPE),
                b'\t' => Key::named("Tab"),
                b' ' => Some(Key::SPACE),
                b',' => Some(Key::LEFT),
                b'.' => Some(Key::RIGHT),
                _ => Key::named(&char::from(byte).to_string()),
            });
        keys.into_iter().try_for_each(|key| sender.send(key))
    });
    receiver
}

/// Prints the screen as half blocks, each with a colour for its top and one for its bottom.
fn show(vga: &Vga) -> std::io::Result<()> {
    let colour = |x: usize, y: usize| vga.dac().0[usize::from(vga.memory()[y][x])].to_rgb8();
    let mut text = String::from("\x1b[H");
    for y in (0..HEIGHT).step_by(CELL[1]) {
        for x in (0..WIDTH).step_by(CELL[0]) {
            for (layer, [red, green, blue]) in
                [(38, colour(x, y)), (48, colour(x, y + CELL[1] / 2))]
            {
                _ = write!(text, "\x1b[{layer};2;{red};{green};{blue}m");
            }
            text += "▀";
        }
        text += "\x1b[0m\r\n";
    }
    std::io::stdout().write_all(text.as_bytes())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder =
        std::env::args_os().nth(1).ok_or("name a folder that `mode13 pack --flat` wrote")?;
    let mut game = Library::open(Folder(folder.into()))?;
    let mut memory = vec![0; game.memory_needed()];
    let mut vga = Vga::new();
    let keys = keyboard();
    // A key, and the tics for which it stays down.
    let mut held: Option<(Key, u32)> = None;

    let mut shell = Shell::new(&mut game)?;
    while let Some(start) = shell.start() {
        let level = game.locate(start)?;
        let mut engine = game.begin(&level, &mut memory)?;
        shell.enter(&mut engine, level.map(), &game);
        while shell.is_in_level() {
            let next_tic = Instant::now() + Duration::from_secs(1) / TICS_PER_SECOND;
            match (keys.try_recv(), held) {
                (Ok(key), _) => {
                    if let Some((last, _)) = held.replace((key, HOLD_TICS)) {
                        shell.release(last);
                    }
                    shell.press(key, &mut engine, &mut game);
                }
                (Err(TryRecvError::Disconnected), None) => return Ok(game.flush()?),
                (_, Some((key, 0))) => {
                    shell.release(key);
                    held = None;
                }
                _ => held = held.map(|(key, tics)| (key, tics - 1)),
            }
            // A port with a loudspeaker would also call `engine.mix` here.
            if shell.tic(&mut engine, &mut game, &mut ()) {
                shell.draw(&mut engine, &mut vga, &mut ());
                show(&vga)?;
            }
            std::thread::sleep(next_tic.saturating_duration_since(Instant::now()));
        }
    }
    Ok(game.flush()?)
}
