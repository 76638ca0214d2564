use super::pages::Item;
use super::*;
use crate::cli::start;
use crate::draw::{Area, DrawCommand, Ink};
use crate::import::Source;
use crate::shell::settings::Machine;
use crate::shell::{Date, ReachedLevel};
use crate::{Colour, HEIGHT, Rank, Screen, Setup, Vga, ViewSize, WIDTH};

/// A menu and an engine, and a screen that fails the test if a frame writes a pixel twice.
struct Bench {
    menu: Menu,
    engine: Engine<'static>,
    screen: Counter,
}

struct Counter {
    vga: Box<Vga>,
    is_written: Vec<[bool; WIDTH]>,
}

impl Screen for Counter {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        let flags = &mut self.is_written[y][x..][..pixels.len()];
        assert!(!flags.contains(&true), "row {y} is written twice, from column {x}");
        flags.fill(true);
        self.vga.write(x, y, pixels);
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        self.vga.set_dac(first, colours);
    }
}

impl Bench {
    fn new(scene: Scene) -> Self {
        Self::of(&Source::built_in().unwrap(), scene)
    }

    fn of(source: &Source, scene: Scene) -> Self {
        let pack = Box::leak(Box::new(source.pack(0).unwrap()));
        let engine = start(pack.pack(), Box::leak(Box::default()), Setup::default());
        let mut menu = Menu::new(scene, Settings::default());
        menu.offers_machines = true;
        menu.offers_levels = true;
        menu.offers_full_screen = true;
        menu.hosts_line = Some("The lab");
        menu.follow_pack(&engine);
        Action::ALL.into_iter().for_each(|action| menu.name_keys(action, "Backspace, Mouse 1"));
        Self { menu, engine, screen: Counter { vga: Box::default(), is_written: Vec::new() } }
    }

    /// Returns how many pixels were written.
    fn draw(&mut self) -> usize {
        self.screen.is_written = vec![[false; WIDTH]; HEIGHT];
        self.menu.draw(&mut self.engine, &mut self.screen, &mut ());
        self.screen.is_written.as_flattened().iter().filter(|&&is_written| is_written).count()
    }

    /// Each text and heading of the page.
    fn texts(&mut self) -> Vec<String> {
        self.menu.follow_pack(&self.engine);
        let mut room = [0; layout::TEXT_BYTES];
        let mut layout = layout::PageLayout::new(&mut room);
        self.menu.lay_out(&self.engine, &mut layout);
        let text = |command: &DrawCommand| match *command {
            DrawCommand::Text { text, .. } | DrawCommand::Heading { text, .. } => Some(text.into()),
            _ => None,
        };
        layout.commands().iter().filter_map(text).collect()
    }

    /// Returns what the last key asks for.
    fn press(&mut self, keys: &[MenuKey]) -> Option<Request> {
        keys.iter().fold(None, |_, &key| self.menu.press(key, &mut self.engine))
    }

    /// Goes down to the item that leads to `page`, and chooses it.
    fn enter(&mut self, page: Page) -> Option<Request> {
        let leads_there = |item| matches!(item, Item::Page(_, other) if other == page);
        let index = self.menu.items().position(leads_there);
        self.menu.cursor = index.unwrap();
        self.press(&[MenuKey::Choose])
    }
}

const PAGES: [Page; 22] = [
    Page::Machine,
    Page::Title,
    Page::Main,
    Page::Episode,
    Page::Skill,
    Page::Save,
    Page::Overwrite(1),
    Page::Load,
    Page::Levels,
    Page::Options,
    Page::Keys,
    Page::Binding(Action::Fire),
    Page::Help(0),
    Page::Help(1),
    Page::Quit,
    Page::Refusal,
    Page::Intro,
    Page::Play,
    Page::Paused,
    Page::Dead,
    Page::Tally,
    Page::Ending,
];

#[test]
fn a_first_start_leads_from_the_286_through_the_title_to_a_new_game() {
    let mut bench = Bench::new(Scene::Machine);
    assert_eq!(bench.menu.item(bench.menu.cursor), Some(Item::Machine(Machine::Fast286)));
    assert_eq!(bench.press(&[MenuKey::Right, MenuKey::Choose]), Some(Request::KeepSettings));
    assert_eq!((bench.menu.settings.machine, bench.menu.motion()), (Machine::Turbo, Motion::Title));
    let request = bench.press(&[MenuKey::Other, MenuKey::Choose, MenuKey::Up, MenuKey::Choose]);
    assert_eq!(request, Some(Request::NewGame(0, Skill::EASIEST)));
}

#[test]
fn escape_stops_the_game_and_each_escape_goes_back_a_page() {
    let mut bench = Bench::new(Scene::Play);
    bench.press(&[MenuKey::Back]);
    bench.enter(Page::Options);
    bench.enter(Page::Keys);
    let worlds = [(); 3].map(|()| {
        bench.press(&[MenuKey::Back]);
        (bench.menu.page, bench.menu.motion())
    });
    let still = Motion::Still;
    assert_eq!(worlds, [(Page::Options, still), (Page::Main, still), (Page::Play, Motion::Play)]);
}

#[test]
fn what_could_lose_a_game_is_asked_about() {
    let mut bench = Bench::new(Scene::Play);
    bench.press(&[MenuKey::Back]);
    assert_eq!(bench.enter(Page::Save), Some(Request::ListSlots));
    bench.menu.list_slots(&mut |_| Slot::game("Cellar", 70));
    assert_eq!(
        bench.press(&[MenuKey::Choose, MenuKey::Down, MenuKey::Choose, MenuKey::Choose]),
        None
    );
    assert_eq!(bench.press(&[MenuKey::Choose]), Some(Request::Save(1)));
    assert_eq!(bench.press(&[MenuKey::Back, MenuKey::Quit]), None);
    assert_eq!(bench.press(&[MenuKey::Choose]), Some(Request::Quit));
    assert_eq!(Bench::new(Scene::Title).press(&[MenuKey::Quit]), Some(Request::Quit));
}

#[test]
fn sliders_stop_at_their_ends_and_a_click_reaches_every_value() {
    let mut bench = Bench::new(Scene::Play);
    bench.menu.open(Page::Options);
    bench.press(&[MenuKey::Up, MenuKey::Up]);
    bench.press(&[MenuKey::Right; 12]);
    assert_eq!(bench.menu.settings.music, 10);
    let Area { left, top, .. } = bench.menu.place(bench.menu.cursor);
    bench.press(&[MenuKey::Up]);
    assert!(!bench.menu.point(0, 0, &mut bench.engine));
    assert!(bench.menu.point(left, top, &mut bench.engine));
    bench.press(&[MenuKey::Choose, MenuKey::Left]);
    assert_eq!((bench.menu.settings.music, bench.menu.settings.effects), (0, 8));
}

#[test]
fn a_fade_changes_only_the_dac_and_the_scenery_changes_in_the_dark() {
    let mut bench = Bench::new(Scene::Title);
    bench.draw();
    let lit = *bench.screen.vga.dac();
    bench.menu.fade_to(Scene::Play);
    while bench.menu.tic(&mut bench.engine) != Some(Request::ScreenIsBlack) {
        assert_eq!((bench.draw(), bench.press(&[MenuKey::Quit])), (0, None));
    }
    assert_eq!(bench.draw(), WIDTH * HEIGHT);
    assert_eq!(bench.screen.vga.dac().0, [Colour::BLACK; 256]);
    while bench.menu.is_fading() {
        bench.menu.tic(&mut bench.engine);
        assert_eq!(bench.draw(), 0);
    }
    assert!(*bench.screen.vga.dac() == lit && bench.menu.motion() == Motion::Play);
}

#[test]
fn every_page_writes_each_pixel_once_and_a_repainted_panel_leaves_no_trace() {
    let mut bench = Bench::new(Scene::Play);
    for view in [ViewSize::FULL, ViewSize::LARGEST_WITH_BAR, ViewSize::new(224, 112).unwrap()] {
        bench.menu.settings.detail.view = view;
        for page in PAGES {
            bench.menu.show(page);
            assert_eq!(bench.draw(), WIDTH * HEIGHT, "{page:?}");
            if page == Page::Title {
                continue;
            }
            bench.menu.age = GRACE_OVER;
            bench.press(&[MenuKey::Down]);
            bench.menu.invalidate(Stale::Panel);
            let has_panel = bench.menu.panel().is_some();
            assert!(bench.draw() < WIDTH * HEIGHT || !has_panel, "{page:?}");
            let repainted = bench.screen.vga.clone();
            bench.menu.refresh();
            bench.draw();
            assert!(repainted == bench.screen.vga, "{page:?} in {view:?}");
        }
    }
}

/// An age at which every page takes keys, and the tally is part of the way through.
const GRACE_OVER: u32 = 60;

#[test]
fn all_of_every_page_fits_its_sheet_and_its_panel() {
    let mut bench = Bench::new(Scene::Play);
    let name = "W".repeat(99);
    let date = Date { year: 2028, month: 10, day: 28, hour: 20, minute: 48 };
    bench.menu.slots = [Slot::dated_game(&name, u32::MAX, Skill::new(4), Some(date)); SLOTS];
    for map in 90..99 {
        bench.menu.list_level(ReachedLevel::new(map, &name, Some(Rank::Thief)), 0);
    }
    bench.menu.note_save(Some(1), &bench.engine);
    bench.menu.cause = line("word ".repeat(99));
    for page in PAGES.into_iter().filter(|&page| page != Page::Play) {
        bench.menu.show(page);
        let mut room = [0; layout::TEXT_BYTES];
        let mut layout = layout::PageLayout::new(&mut room);
        bench.menu.lay_out(&bench.engine, &mut layout);
        assert!(layout.commands().len() < layout::MOST_COMMANDS, "{page:?}");
        let panel = bench.menu.panel().unwrap_or(Area::SCREEN);
        for command in layout.commands() {
            let is_outside = matches!(
                command,
                DrawCommand::Veil { .. }
                    | DrawCommand::Logo { .. }
                    | DrawCommand::Block { ink: Ink::Shadow, .. }
            );
            let area = command.area();
            assert!(is_outside || area.within(panel) == Some(area), "{command:?} on {page:?}");
        }
    }
}

#[test]
fn the_titles_menu_leads_through_the_credits_and_back() {
    let mut bench = Bench::new(Scene::Title);
    bench.press(&[MenuKey::Other]);
    assert_eq!(Area::SCREEN.within(bench.menu.panel().unwrap()), bench.menu.panel());
    bench.enter(Page::Credits);
    assert_eq!((bench.menu.page, bench.draw()), (Page::Credits, WIDTH * HEIGHT));
    assert!(
        (0..9).any(|_| bench.press(&[MenuKey::Choose]).is_none() && bench.menu.page == Page::Main)
    );
}

#[test]
fn left_and_right_keep_to_a_row_of_the_keys() {
    let mut bench = Bench::new(Scene::Play);
    bench.menu.open(Page::Keys);
    let items = [MenuKey::Right, MenuKey::Left].map(|key| {
        bench.press(&[key]);
        bench.menu.item(bench.menu.cursor)
    });
    assert_eq!(items, [Action::Throw, Action::Forward].map(|action| Some(Item::Action(action))));
}

#[test]
fn the_list_of_saves_opens_at_the_newest_and_prefers_the_players_own() {
    let mut bench = Bench::new(Scene::Title);
    bench.menu.open(Page::Load);
    for (days, newest) in [([3, 5, 4], 2), ([3, 4, 5], 8), ([3, 5, 5], 2), ([0; 3], 1)] {
        bench.menu.list_slots(&mut |slot| {
            let Some(index) = [1, 2, 8].iter().position(|&it| it == slot) else {
                return Slot::EMPTY;
            };
            let date = Date { year: 1992, month: 5, day: days[index], hour: 0, minute: 0 };
            Slot::dated_game("Cellar", 0, None, (date.day > 0).then_some(date))
        });
        assert_eq!(bench.press(&[MenuKey::Choose]), Some(Request::Load(newest)));
    }
}

#[test]
fn brightness_changes_the_dac_at_once_and_no_pixel_of_the_game() {
    let mut bench = Bench::new(Scene::Play);
    bench.draw();
    let plain = bench.screen.vga.clone();
    bench.menu.open(Page::Options);
    let place = bench.menu.items().position(|it| it == Item::Setting(options::Setting::Brightness));
    bench.menu.cursor = place.unwrap();
    bench.draw();
    bench.press(&[MenuKey::Right]);
    bench.draw();
    let light =
        |vga: &Vga| vga.dac().0.iter().flat_map(|it| it.channels()).map(u32::from).sum::<u32>();
    let brighter = light(&bench.screen.vga);
    bench.press(&[MenuKey::Back]);
    bench.draw();
    assert!(brighter > light(&plain) && light(&bench.screen.vga) == brighter);
    assert!(bench.screen.vga.memory() == plain.memory());
}

#[test]
fn the_help_names_the_keys_that_are_bound() {
    let mut bench = Bench::new(Scene::Play);
    bench.menu.name_keys(Action::Sneak, "J, Pad 0");
    bench.press(&[MenuKey::Help]);
    let mut room = [0; layout::TEXT_BYTES];
    let mut layout = layout::PageLayout::new(&mut room);
    bench.menu.lay_out(&bench.engine, &mut layout);
    let says = |words| {
        layout.commands().iter().any(
            |command| matches!(command, DrawCommand::Text { text, .. } if text.contains(words)),
        )
    };
    assert!(says("(J)") && says("map."));
}

#[cfg(feature = "gamepad")]
#[test]
fn with_a_gamepad_in_use_no_page_names_a_key_or_leaves_its_panel() {
    let mut bench = Bench::new(Scene::Play);
    bench.menu.is_gamepad_in_use = true;
    Action::ALL.into_iter().for_each(|action| bench.menu.name_keys(action, "RS right, Right"));
    for page in PAGES {
        bench.menu.show(page);
        let panel = bench.menu.panel().unwrap_or(Area::SCREEN);
        for cursor in 0..bench.menu.items().count().max(1) {
            bench.menu.cursor = cursor;
            let mut room = [0; layout::TEXT_BYTES];
            let mut layout = layout::PageLayout::new(&mut room);
            bench.menu.lay_out(&bench.engine, &mut layout);
            for command in layout.commands() {
                if let DrawCommand::Text { text, .. } | DrawCommand::Heading { text, .. } = command
                {
                    let keys = ["Enter", "Esc", "Backspace", "Keys", "any key", "Mouse"];
                    assert!(!keys.iter().any(|key| text.contains(key)), "{text} on {page:?}");
                    assert!(panel.holds(command.area()), "{text} on {page:?}");
                }
            }
        }
    }
}

#[test]
fn no_run_of_keys_strands_the_player() {
    use MenuKey::*;
    let (mut bench, mut random) = (Bench::new(Scene::Play), fastrand::Rng::with_seed(1));
    let keys = [Up, Down, Down, Left, Right, Choose, Choose, Back, Clear, Help, Pause, Quit, Other];
    for _ in 0..2000 {
        for _ in 0..random.u8(..30) {
            if let Some(Request::Load(_)) = bench.press(&[random.choice(keys).unwrap()]) {
                bench.menu.refuse("it is empty");
            }
        }
        let way_back =
            (0..=DEPTH).find(|_| bench.menu.is_in_play() || bench.press(&[Back]).is_some());
        assert!(way_back.is_some() && bench.menu.is_in_play(), "{:?}", bench.menu.page);
    }
}

#[test]
fn a_new_game_asks_before_it_ends_the_one_in_play() {
    let mut bench = Bench::new(Scene::Play);
    bench.press(&[MenuKey::Back]);
    bench.enter(Page::Skill);
    assert_eq!(bench.press(&[MenuKey::Down, MenuKey::Choose]), None);
    assert_eq!(bench.menu.page, Page::Main);
    bench.enter(Page::Skill);
    assert!(matches!(bench.press(&[MenuKey::Choose, MenuKey::Choose]), Some(Request::NewGame(..))));
}

#[test]
fn a_long_story_goes_on_over_further_pages_and_loses_no_letter() {
    let story =
        (0..300).map(|number| format!("word{number} ")).collect::<String>() + &"W".repeat(99);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.lvl"), format!("intro = {story}\n>")).unwrap();
    let manifest = format!("levels = [\"a\"]\nending = \"{story}\"");
    std::fs::write(folder.path().join("game.toml"), manifest).unwrap();
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    for scene in [Scene::Intro, Scene::Ending] {
        let mut bench = Bench::of(&source, scene);
        bench.menu.age = GRACE_OVER;
        let mut read = String::new();
        let mut pages = 0;
        loop {
            assert_eq!(bench.draw(), WIDTH * HEIGHT);
            let mut room = [0; layout::TEXT_BYTES];
            let mut layout = layout::PageLayout::new(&mut room);
            bench.menu.lay_out(&bench.engine, &mut layout);
            for command in layout.commands() {
                if let DrawCommand::Text { text, .. } = command
                    && !text.contains("Enter")
                {
                    assert!(Area::sized(20, 0, 280, 200).holds(command.area()), "{command:?}");
                    read += text;
                }
            }
            pages += 1;
            if bench.press(&[MenuKey::Choose]).is_some() || bench.menu.is_in_play() {
                break;
            }
        }
        assert!(pages > 2);
        assert_eq!(read.replace(' ', ""), story.replace(' ', ""));
    }
}

#[test]
fn the_credits_follow_the_ending_a_line_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.lvl"), ">").unwrap();
    let credits = (1..=14).map(|number| format!("name {number}\n")).collect::<String>();
    let manifest = format!("levels = ['a']\nending = 'Done.'\ncredits = '''\n{credits}'''");
    std::fs::write(folder.path().join("game.toml"), manifest).unwrap();
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    let mut bench = Bench::of(&source, Scene::Ending);
    bench.menu.age = GRACE_OVER;
    for (line, request) in [("Done.", None), ("name 13", None), ("name 14", Some(Request::Title))] {
        assert!(bench.texts().iter().any(|text| text == line), "{line}");
        assert_eq!(bench.press(&[MenuKey::Choose]), request);
    }
}

#[test]
fn the_tally_names_the_rank_and_the_way_to_the_next_unless_the_game_has_no_ranks() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.lvl"), ">").unwrap();
    for (ranks, is_ranked) in [("['E', 'D', 'C', 'B', 'A']", true), ("[]", false)] {
        let manifest = format!("levels = ['a']\ninterface.ranks = {ranks}");
        std::fs::write(folder.path().join("game.toml"), manifest).unwrap();
        let source = Source::open(&[folder.path()], &Default::default()).unwrap();
        let mut bench = Bench::of(&source, Scene::Tally);
        bench.engine.game.tally.alarms = 1;
        bench.menu.age = u32::MAX;
        let texts = bench.texts();
        for text in ["B", "For A: no alarms.", "Bodies found", "Knock-outs"] {
            assert_eq!(texts.iter().any(|it| it == text), is_ranked, "{text} in {texts:?}");
        }
    }
}

#[test]
fn an_intro_with_no_story_waits_while_it_lists_objectives() {
    let level = "[legend]\nl = thing ledger, objective Steal it\n[map]\n>l";
    let mut bench = Bench::of(&Source::from_level_text("a", level).unwrap(), Scene::Intro);
    (0..200).for_each(|_| _ = bench.menu.tic(&mut bench.engine));
    assert!(bench.menu.page == Page::Intro && bench.texts().contains(&"Steal it".into()));
}
