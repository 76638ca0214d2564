//! mode13 as a DOS program, in true mode 13h: a port of [`mode13::Shell`]. `docs/dos.md` describes it.

#![no_std]
#![no_main]
#![deny(unsafe_code)]

mod detail;
mod disk;
mod failure;
mod host;
mod input;
#[path = "../../../src/bin/mode13/export/dos/names.rs"]
mod names;
#[allow(unsafe_code, reason = "it is the way to the hardware")]
mod pc;
mod session;
mod sound;
mod trials;

use mode13::shell::{Library, Settings, Shell, Start};
use mode13::{Detail, Setup, ViewSize};

use crate::disk::{Disk, Game};
use crate::failure::Failure;
use crate::pc::{Memory, Pc, Unshared};
use crate::session::Session;

/// What the command line asks for.
#[derive(Default)]
struct Switches {
    /// From 1.
    map: Option<usize>,
    replay: Option<&'static str>,
    bench: bool,
    /// Whether to start from the best detail, and not from the stored one.
    full: bool,
    view: Option<ViewSize>,
    fast: bool,
    flat: bool,
    half: bool,
    mute: bool,
    /// Whether a benchmark has sound.
    sound: bool,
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
                () if is("/VIEW") => {
                    let width = words.next()?.ok()?.parse().ok()?;
                    switches.view = Some(ViewSize::new(width, width / 2)?);
                }
                () if is("/FULL") => switches.full = true,
                () if is("/FAST") => switches.fast = true,
                () if is("/FLAT") => switches.flat = true,
                () if is("/HALF") => switches.half = true,
                () if is("/MUTE") => switches.mute = true,
                () if is("/SOUND") => switches.sound = true,
                () => return None,
            }
        }
        Some(switches)
    }

    fn has_detail(&self) -> bool {
        self.full || self.view.is_some() || self.fast || self.flat || self.half
    }

    /// The `stored` detail, as the switches change it.
    fn detail_over(&self, stored: Detail) -> Detail {
        let mut detail = if self.full { detail::best() } else { stored };
        detail.view = self.view.unwrap_or(detail.view);
        detail.fast_walls |= self.fast;
        detail.flat_floors |= self.flat;
        detail.half_rays |= self.half;
        detail
    }
}

#[inline(never)]
fn is_named(word: &str, name: &str) -> bool {
    word.eq_ignore_ascii_case(name)
}

fn run(memory: Unshared) -> Result<(), Failure> {
    let switches = Switches::read(pc::command_line()).ok_or(Failure::Usage)?;
    let mut game = Library::open(Disk::new(switches.replay));
    let game = game.as_mut().map_err(|error| *error)?;
    let mut memory = memory.share_out(game.memory_needed())?;
    disk::find_own_files(game)?;
    match switches.replay {
        Some(path) => trials::replay(path, game, memory.levels),
        None => play(&switches, game, &mut memory),
    }
}

#[inline(never)]
fn play(switches: &Switches, game: &mut Game, memory: &mut Memory) -> Result<(), Failure> {
    let mut shell = None;
    resume(game, &mut shell);
    let shell = match &mut shell {
        Some(resumed) => resumed,
        place => open(switches, game, place)?,
    };
    let chooses_detail = !switches.has_detail() && game.stored_settings().is_none();
    let is_mute = switches.mute || switches.bench && !switches.sound;
    let mut session = Session::new(Pc::take()?, game, shell, is_mute);
    if switches.bench {
        return trials::bench(session, memory);
    }
    let outcome = session.play(memory, chooses_detail);
    drop(session);
    outcome.and(game.flush().map_err(Failure::from))
}

/// The game that the other build suspended, if it did. A shell is put in its `place`, since each return
/// of it would take its size of stack.
#[inline(never)]
fn resume(game: &mut Game, place: &mut Option<Shell>) {
    *place = Shell::resume(&pc::handed_over(), game);
}

/// A new game.
#[inline(never)]
fn open<'p>(
    switches: &Switches,
    game: &mut Game,
    place: &'p mut Option<Shell>,
) -> Result<&'p mut Shell, Failure> {
    let stored = game.stored_settings().filter(|_| !switches.bench);
    let mut settings = stored.unwrap_or_else(usual_settings);
    settings.detail = switches.detail_over(settings.detail);
    let shell = place.insert(match switches.map.or(switches.bench.then_some(1)) {
        Some(number) if (1..=game.map_count()).contains(&number) => {
            let mut setup = Setup::default();
            setup.skill = settings.skill;
            Shell::at(Start::Map(number - 1, setup), game)
        }
        Some(_) => return Err(Failure::NoSuchMap(game.map_count())),
        None => Shell::new(game),
    }?);
    shell.set_settings(settings);
    if !switches.bench {
        shell.fade_in();
    }
    Ok(shell)
}

fn usual_settings() -> Settings {
    let mut settings = Settings::default();
    settings.detail = detail::best();
    settings
}
