//! Real keys in DOSBox under Xvfb. What its screen shows must be what the library draws of the game
//! that the DOS program has saved, to the last pixel.

use std::fs;
use std::path::Path;

use mode13::import::Source;
use mode13::internals::menu::{Menu, Scene};
use mode13::shell::Settings;
use mode13::{Detail, Engine, HEIGHT, Saved, Vga, ViewSize, WIDTH};
use tempfile::TempDir;

use crate::common::{begin, frame, hold, position, setup};
use crate::desktop::{Desktop, Process, patiently};
use crate::disk::{Card, Disk, finish, root};
use crate::extended::large_game;
use crate::picture::Picture;

/// The exit is within reach of the start.
const HALL: &str = "[level]\nname = Hall\nintro = First.\nlight = 80\n\
                    [map]\n#######\n#.....#\n#.....#\n#....>!\n#.....#\n#######\n";
pub const YARD: &str = "namespace = \"mode13\"; title = \"Yard\"; intro = \"Second.\";
    vertex { x = 0; y = 0; } vertex { x = 0; y = 512; } vertex { x = 512; y = 0; }
    linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 1; v2 = 2; sidefront = 0; }
    linedef { v1 = 2; v2 = 0; sidefront = 0; special = 11; }
    sidedef { sector = 0; texturemiddle = \"brick\"; } sector { heightceiling = 96; }
    thing { x = 60; y = 40; angle = 270; name = \"start\"; }";

/// Messages are above this row.
const FIRST_ROW: usize = 24;

struct Game {
    dosbox: Process,
    window: String,
    desktop: Desktop,
    disk: Disk,
    source: Source,
    _folder: Option<TempDir>,
}

impl Game {
    /// A game of a grid and then a sector map. `prepare` may put files on the disk first.
    fn start(command: &str, prepare: impl FnOnce(&mut Disk, &Source)) -> Self {
        let folder = TempDir::new().unwrap();
        let manifest =
            "name = \"Two rooms\"\nending = \"The end.\"\nlevels = [\"hall\", \"yard\"]\n";
        fs::create_dir(folder.path().join("levels")).unwrap();
        for (file, text) in
            [("game.toml", manifest), ("levels/hall.lvl", HALL), ("levels/yard.udmf", YARD)]
        {
            fs::write(folder.path().join(file), text).unwrap();
        }
        let source = Source::open(&[folder.path()], &Default::default()).unwrap();
        let mut disk = Disk::of(&[folder.path()]);
        prepare(&mut disk, &source);
        Self { _folder: Some(folder), ..Self::on(disk, source, command) }
    }

    fn on(disk: Disk, source: Source, command: &str) -> Self {
        let desktop = Desktop::bare();
        let mut dosbox = disk.dosbox(&[format!("{command} > OUT.TXT")]);
        dosbox.env("DISPLAY", &desktop.display).env("SDL_VIDEODRIVER", "x11");
        dosbox.env("SDL_AUDIODRIVER", "disk").env("SDL_DISKAUDIOFILE", disk.path("sound.raw"));
        let dosbox = Process::start(&mut dosbox);
        let window = patiently(|| desktop.attempt("search --onlyvisible --name DOSBox")).unwrap();
        desktop.act(&format!("windowfocus --sync {window}"));
        Self { dosbox, window, desktop, disk, source, _folder: None }
    }

    fn press(&self, keys: &str) {
        self.desktop.act(&format!("key {keys}"));
    }

    /// Waits until the screen shows `wanted`, and does `nudge` each time that it does not.
    fn await_with(&self, name: &str, wanted: &Vga, nudge: impl Fn()) {
        let colours = wanted
            .memory()
            .as_flattened()
            .iter()
            .map(|&pixel| wanted.dac().0[usize::from(pixel)].channels());
        let mut seen = Picture { width: 0, pixels: Vec::new() };
        let outcome = patiently(|| {
            seen = self.desktop.capture(self.desktop.place_of(&self.window));
            let pairs = seen.pixels.iter().zip(colours.clone()).skip(FIRST_ROW * WIDTH);
            let wrong =
                pairs.filter(|(shown, colour)| shown.map(|level| level >> 2) != *colour).count();
            if (seen.width, seen.pixels.len(), wrong) == (WIDTH, WIDTH * HEIGHT, 0) {
                return Ok(());
            }
            nudge();
            Err(format!("{wrong} pixels are wrong"))
        });
        if let Err(cause) = outcome {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("dos-{name}.png"));
            seen.write(&path);
            panic!("{name}: {cause}; see {}", path.display());
        }
    }

    fn await_picture(&self, name: &str, wanted: &Vga) {
        self.await_with(name, wanted, || {});
    }

    /// A level as a new game begins it.
    fn level(&self, map: usize) -> Engine<'static> {
        begin(self.source.pack(map).unwrap(), setup(mode13::Things::All, 2))
    }

    /// Presses the key of the quick save, and opens the file with the library.
    fn save(&self) -> Engine<'static> {
        let path = self.disk.path("QUICK.SAV");
        let earlier = fs::read(&path).ok();
        let bytes = patiently(|| {
            // Two saves with no tic between them are the same, so one press may not do.
            self.desktop.act("key F5 sleep 0.3");
            fs::read(&path).ok().filter(|now| Some(now) != earlier.as_ref()).ok_or("no save".into())
        });
        let saved = Saved::new(bytes.unwrap().leak()).unwrap();
        let pack = Box::leak(Box::new(self.source.restore(&saved).unwrap())).pack();
        Engine::load(pack, vec![0; Engine::memory_needed(&pack)].leak(), &saved).unwrap()
    }

    /// Quits from the game, and then ends DOSBox by typing at DOS's own prompt.
    fn quit(mut self, keys: &str) -> Disk {
        self.press(keys);
        let is_text = || (self.desktop.place_of(&self.window).width == 640).then_some(());
        patiently(|| is_text().ok_or("text mode is not back".into())).unwrap();
        self.press("e x i t Return");
        finish(&mut self.dosbox);
        assert_eq!(fs::read_to_string(self.disk.path("OUT.TXT")).unwrap(), "");
        self.disk
    }
}

fn detail(width: usize, height: usize) -> Detail {
    let mut detail = Detail::default();
    detail.view = ViewSize::new(width, height).unwrap();
    detail
}

/// Once the player has come to rest.
fn view(engine: &mut Engine, detail: Detail) -> Vga {
    hold(engine, 100, |_| {});
    engine.set_detail(detail);
    frame(engine)
}

/// A page of the menus over a level.
fn page(engine: &mut Engine, scene: Scene) -> Vga {
    let (mut menu, mut vga) = (Menu::new(scene, Settings::default()), Vga::new());
    menu.draw(engine, &mut vga, &mut ());
    vga
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn keys_that_are_held_together_move_the_player_and_saves_open_on_either_side() {
    // The cards play on while the overlays are exchanged for a save.
    let game =
        Game::start("MODE13 /MAP 1", |disk, _| (disk.mib, disk.card) = (1, Card::SoundBlaster));
    let start = &mut game.level(0);
    game.await_picture("start", &view(start, detail(304, 152)));
    game.desktop.act("keydown Down keydown Left sleep 0.5 keyup Down keyup Left");
    let moved = &mut game.save();
    assert!(
        position(moved).0 < position(start).0 && moved.player().facing != start.player().facing
    );
    // That save may have been made before the keys were seen to go up.
    patiently(|| {
        let (one, other) = (game.save().player(), game.save().player());
        (one == other).then_some(()).ok_or("the player has not stopped".into())
    })
    .unwrap();
    game.await_picture("moved", &view(&mut game.save(), detail(304, 152)));
    let disk = game.quit("Escape q Return");
    assert!(!disk.path("MODE13.TMP").exists());

    // This save is of the sector map, and the settings are those of the first release.
    let mut wanted = Vga::new();
    let game = Game::start("MODE13 /MAP 1", |disk, source| {
        let (mut engine, mut save) =
            (begin(source.pack(1).unwrap(), setup(mode13::Things::All, 3)), Vec::new());
        hold(&mut engine, 40, |input| (input.back, input.turn_right) = (true, true));
        wanted = view(&mut engine, detail(272, 136));
        engine.save(1, &mut |bytes| save.extend(bytes));
        fs::write(disk.path("QUICK.SAV"), save).unwrap();
        fs::copy(root().join("tests/fixtures/1/MODE13.CFG"), disk.path("MODE13.CFG")).unwrap();
    });
    game.await_picture("settings", &view(&mut game.level(0), detail(272, 136)));
    game.press("F9");
    game.await_picture("loaded", &wanted);
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn a_game_of_both_worlds_plays_from_the_title_to_the_ending_with_sound() {
    // There is no such card, so the speaker plays.
    let game = Game::start("SET BLASTER=A220 I5 D1\nMODE13", |_, _| {});
    let is_mode_13h = || (game.desktop.place_of(&game.window).width == WIDTH).then_some(());
    patiently(|| is_mode_13h().ok_or("still in text mode".into())).unwrap();
    // Keys are lost while the screen fades, so Enter is pressed until it has led the way.
    let enter = || _ = game.desktop.act("key Return sleep 0.3");
    game.await_with("hall", &view(&mut game.level(0), detail(304, 152)), enter);
    game.press("space");
    game.await_with("yard", &view(&mut game.level(1), detail(304, 152)), enter);
    game.press("minus");
    game.await_picture("smaller", &view(&mut game.level(1), detail(288, 144)));
    game.press("space");
    let ending = page(&mut game.level(1), Scene::Ending);
    game.await_with("ending", &ending, || _ = game.desktop.act("key Return sleep 1"));

    // Back in the build for grids, the title's menu has Quit.
    game.desktop.act("sleep 0.5 key Return");
    patiently(|| {
        game.desktop.act("key q sleep 0.3");
        is_mode_13h().map_or(Ok(()), |()| Err("it has not quit".into()))
    })
    .unwrap();
    let disk = game.quit("Return");
    let sound = fs::read(disk.path("sound.raw")).unwrap();
    let levels = Vec::from_iter(sound.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)));
    let rises = levels.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
    assert!(rises > 50, "the speaker moved {rises} times");
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn switches_and_then_the_menu_override_the_stored_detail() {
    let game = Game::start("MODE13 /MAP 1 /FULL /FAST", |disk, _| {
        let mut settings = Settings::default();
        settings.detail = detail(208, 104);
        settings.detail.half_rays = true;
        fs::write(disk.path("MODE13.CFG"), settings.to_bytes()).unwrap();
    });
    let mut wanted = detail(304, 152);
    wanted.fast_walls = true;
    game.await_picture("switches", &view(&mut game.level(0), wanted));
    // The options are third from the foot of the menu, and the walls are the third of those.
    game.press("Escape Up Up Up Return Down Down Return Escape Escape");
    game.await_picture("exact", &view(&mut game.level(0), detail(304, 152)));
    let disk = game.quit("Escape q Return");
    let stored = Settings::from_bytes(&fs::read(disk.path("MODE13.CFG")).unwrap());
    assert_eq!(stored.unwrap().detail, detail(304, 152));
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn a_save_of_a_level_that_has_been_edited_is_kept_and_offers_that_levels_start() {
    let mut save = Vec::new();
    let game = Game::start("MODE13 /MAP 2", |disk, _| {
        disk.mib = 1;
        let earlier = crate::common::level(&HALL.replace(">!", ">#"));
        begin(earlier, setup(mode13::Things::All, 2)).save(1, &mut |bytes| save.extend(bytes));
        fs::write(disk.path("QUICK.SAV"), &save).unwrap();
    });
    game.await_picture("yard", &view(&mut game.level(1), detail(304, 152)));
    game.press("F9");
    let enter = || _ = game.desktop.act("key Return sleep 0.3");
    game.await_with("afresh", &view(&mut game.level(0), detail(304, 152)), enter);
    assert_eq!(fs::read(game.disk.path("QUICK.SAV")).unwrap(), save);
}

#[test]
#[ignore = "needs DOSBox, NASM, rust-src, Xvfb and xdotool"]
fn a_level_that_needs_extended_memory_is_saved_and_loaded() {
    let (disk, folder, _) = large_game();
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    let game = Game::on(disk, source, "MODE13 /MAP 2 /FULL");
    let start = &view(&mut game.level(1), detail(304, 152));
    game.await_picture("large", start);
    let saved = position(&game.save());
    assert_eq!(saved, position(&game.level(1)));
    game.press("minus");
    game.desktop.act("keydown Left sleep 0.5 keyup Left");
    game.press("F9");
    game.await_picture("reloaded", &view(&mut game.level(1), detail(288, 144)));
}
