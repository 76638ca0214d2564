//! Each game's own title picture, status bar, words and episodes.

mod endings;
mod games;
mod stealth;
mod wads;
mod wolf_sets;

use std::collections::HashMap;

use mode13::cli::FlatGame;
use mode13::import::{PackBuf, Source};
use mode13::internals::menu::{Menu, Scene};
use mode13::shell::{FileContents, Files, Key, Library, Settings, Shell, Start};
use mode13::{Engine, Setup, Vga};

use crate::common::{begin, frame};

const BAR_TOP: usize = 168;

/// The colour of a pixel of the status bar.
fn on_bar(engine: &mut Engine, x: usize, y: usize) -> u8 {
    frame(engine).memory()[BAR_TOP + y][x]
}

fn title_screen(pack: PackBuf) -> Vga {
    let (mut engine, mut vga) = (begin(pack, Setup::default()), Vga::new());
    Menu::new(Scene::Title, Settings::default()).draw(&mut engine, &mut vga, &mut ());
    vga
}

fn has_text(pack: &PackBuf, text: &str) -> bool {
    pack.as_bytes().windows(text.len()).any(|window| window == text.as_bytes())
}

/// The pack has none of Lantern Keep's words, and nothing to show for its eye or its signs.
fn assert_is_not_lantern_keep(pack: &PackBuf) {
    let own = Source::built_in().unwrap().pack(0).unwrap();
    for text in ["Pickpocket", "Staying alive", "fallen", "so soon", "Alarms", "hear guards"] {
        assert!(has_text(&own, text) && !has_text(pack, text), "{text}");
    }
    let (level, _, art) = mode13::internals::sections(&pack.pack());
    let names = level.art_names.lines().filter_map(|line| line.strip_prefix("l "));
    for (name, animation) in names.zip(art.animations) {
        let frame = art.frames[usize::from(animation.first_frame)];
        let is_ours = name.starts_with("interface/") || name.starts_with("sprites/sign_");
        assert!(!is_ours || frame.left == frame.right, "{name}");
    }
}

struct Disk(HashMap<String, Vec<u8>>);

impl Files for Disk {
    fn length(&mut self, name: &str) -> Option<usize> {
        self.0.get(name).map(Vec::len)
    }

    fn read(&mut self, name: &str, offset: usize, bytes: &mut [u8]) -> bool {
        let stored = self.0.get(name).and_then(|file| file.get(offset..offset + bytes.len()));
        stored.map(|stored| bytes.copy_from_slice(stored)).is_some()
    }

    fn write(&mut self, _: &str, _: FileContents) -> bool {
        false
    }
}

/// Plays a source as a flat game: chooses a new game, goes down so many lines, and chooses until a
/// level begins. Gives that map's index, and how many pages had a choice.
fn new_game(source: &Source, lines_down: usize) -> (usize, usize) {
    let packs = Vec::from_iter((0..source.map_count()).map(|map| (map, source.pack(map).unwrap())));
    let files = FlatGame::new(source, &packs).unwrap().all_files();
    let mut game = Library::open(Disk(files.into_iter().collect())).unwrap();
    let mut shell = Shell::new(&mut game).unwrap();
    let mut memory = vec![0; game.memory_needed()];
    let level = game.locate(shell.start().unwrap()).unwrap();
    let mut engine = game.begin(&level, &mut memory).unwrap();
    shell.enter(&mut engine, level.map(), &game);

    let mut tap = |shell: &mut Shell, key| {
        shell.press(key, &mut engine, &mut game);
        shell.release(key);
    };
    [Key::SPACE, Key::ENTER].into_iter().for_each(|key| tap(&mut shell, key));
    (0..lines_down).for_each(|_| tap(&mut shell, Key::DOWN));
    let pages = (1..5).find(|_| {
        tap(&mut shell, Key::ENTER);
        shell.is_fading()
    });
    while shell.is_fading() && shell.is_in_level() {
        shell.tic(&mut engine, &mut game, &mut ());
        shell.draw(&mut engine, &mut Vga::new(), &mut ());
    }
    let Some(Start::Map(map, _)) = shell.start() else { panic!("no level begins") };
    (map, pages.unwrap())
}
