//! mode13 as a DOS program, in true mode 13h. `docs/dos.md` describes it.

#![no_std]
#![no_main]
#![deny(unsafe_code)]

mod course;
mod failure;
mod hands;
#[path = "../../xtask/src/dos/index.rs"]
mod index;
mod keyboard;
mod library;
#[allow(unsafe_code, reason = "it is the way to the hardware")]
mod pc;
mod saves;
mod session;
mod settings;
mod trials;

use mode13::Setup;
use mode13::internals::menu::Menu;

use crate::course::Course;
use crate::failure::Failure;
use crate::library::Library;
use crate::pc::{Name, Pc};
use crate::session::{Progress, Session};
use crate::settings::Settings;

/// What the command line asks for.
#[derive(Default)]
struct Switches {
    /// From 1.
    map: Option<usize>,
    replay: Option<&'static str>,
    bench: bool,
    flat: bool,
    half: bool,
    mute: bool,
}

impl Switches {
    fn read(line: &'static [u8]) -> Option<Self> {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let (mut words, mut switches) = (words.map(str::from_utf8), Self::default());
        while let Some(word) = words.next() {
            let is = |name| is_named(word.unwrap_or_default(), name);
            match () {
                () if is("/MAP") => switches.map = Some(words.next()?.ok()?.parse().ok()?),
                () if is("/REPLAY") => switches.replay = Some(words.next()?.ok()?),
                () if is("/BENCH") => switches.bench = true,
                () if is("/FLAT") => switches.flat = true,
                () if is("/HALF") => switches.half = true,
                () if is("/MUTE") => switches.mute = true,
                () => return None,
            }
        }
        Some(switches)
    }
}

#[inline(never)]
fn is_named(word: &str, name: &str) -> bool {
    word.eq_ignore_ascii_case(name)
}

/// `memory` is all that DOS has given beyond the `program_bytes` of the program itself.
fn run(memory: &mut [u8], program_bytes: usize) -> Result<(), Failure> {
    let switches = Switches::read(pc::command_line()).ok_or(Failure::Usage)?;
    let (library, memory) = Library::open(memory, program_bytes)?;
    match switches.replay {
        Some(file) => trials::replay(&Name::given(file), library, memory),
        None => play(&switches, library, memory),
    }
}

#[inline(never)]
fn play(switches: &Switches, library: Library, memory: &mut [u8]) -> Result<(), Failure> {
    let mut progress: Progress = pc::inherit();
    if !progress.course.is_set() {
        progress.settings = if switches.bench { Settings::usual() } else { Settings::read() };
        let (mut options, mut setup) = (progress.settings.options(), Setup::default());
        options.detail.flat_floors |= switches.flat;
        options.detail.half_rays |= switches.half;
        progress.settings.adopt(&options);
        setup.skill = options.skill;
        progress.course = match switches.map.or(switches.bench.then_some(1)) {
            Some(number) => Course::to_map(library.map(number)?, setup, false),
            None => Course::to_title(0),
        };
    }
    let mut menu = Menu::new(progress.course.scene(), progress.settings.options());
    let mut session = Session::new(Pc::take()?, library, &mut menu, progress);
    session.is_mute = switches.mute || switches.bench;
    if switches.bench {
        return trials::bench(session, memory);
    }
    let outcome = session.play(memory);
    let Progress { settings, are_settings_new, .. } = session.progress;
    outcome.and(if are_settings_new == 0 { Ok(()) } else { settings.write() })
}
