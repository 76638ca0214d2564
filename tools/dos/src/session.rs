//! The game from its title to its ending: the loop of tics and frames, and what the menus ask for.

use mode13::internals::menu::{Action, Key, Menu, Options, QUICK_SLOT, Request, Scene, World, resized};
use mode13::internals::{Line, notify, set_key_names};
use mode13::{Angle, Input, Setup, Things};

use crate::failure::Failure;
use crate::hands::Hands;
use crate::keyboard::{Place, Press};
use crate::library::{Level, Library, Start};
use crate::pc::{self, Pc};
use crate::saves;
use crate::settings::Settings;

/// If a frame takes longer than this, the game slows down rather than leap.
const MOST_TICS_IN_FRAME: u32 = 35;

/// Behind a title that has no demo, the view goes round in 39 seconds.
const TITLE_TURN: Angle = Angle::from_bits(24);

const COMMANDS: &[(&str, &str)] = &[
    ("-", "Smaller view"),
    ("+", "Larger view"),
    ("O", "Half the rays"),
    ("V", "Flat floors"),
    ("Esc", "Menu"),
    ("P", "Pause"),
    ("H, F1", "Help"),
];

/// What takes over once the screen is black.
enum Next {
    Level(Start),
    Backdrop,
}

pub struct Session<'a> {
    pub pc: Pc,
    library: Library<'a>,
    pub menu: Menu,
    pub settings: Settings,
    hands: Hands,
    pub is_mute: bool,
    /// What the player does whatever the keys say, as in a benchmark.
    pub forced: Option<Input>,
    next: Option<Next>,
    demos_shown: usize,
    /// The timer's count, up to which the game has been played.
    clock: u32,
    /// Whether this level's time is up, and whether the program's is.
    is_leaving: bool,
    pub is_over: bool,
}

impl<'a> Session<'a> {
    pub fn new(pc: Pc, library: Library<'a>, settings: Settings, options: Options, scene: Scene) -> Self {
        let mut menu = Menu::new(scene, options);
        (menu.commands, menu.is_native) = (COMMANDS, true);
        menu.set_title(str::from_utf8(library.header.title.trim_ascii()).unwrap_or_default());
        Self {
            pc,
            library,
            menu,
            settings,
            hands: Hands::new(),
            is_mute: false,
            forced: None,
            next: None,
            demos_shown: 0,
            clock: 0,
            is_leaving: false,
            is_over: false,
        }
    }

    /// Plays until the player quits, from `first` or else from the title.
    pub fn play(&mut self, first: Option<Start>, memory: &mut [u8]) -> Result<(), Failure> {
        self.next = first.map(Next::Level);
        while !self.is_over {
            let start = match self.next.take() {
                Some(Next::Level(start)) => start,
                _ => self.backdrop(),
            };
            let level = &mut self.library.begin(&start, memory)?;
            self.take_up(level);
            while !self.is_leaving && !self.is_over {
                if !self.frame(level) {
                    pc::wait_for_interrupt();
                }
            }
        }
        Ok(())
    }

    /// What shows behind the title: the next demo, or else the first map with nobody in it.
    fn backdrop(&mut self) -> Start {
        self.demos_shown += 1;
        let mut setup = Setup::default();
        setup.things = Things::Decor;
        self.library.demo(self.demos_shown - 1).unwrap_or(Start::Map(0, setup))
    }

    pub fn begin<'m>(&self, start: &Start, memory: &'m mut [u8]) -> Result<Level<'m>, Failure> {
        self.library.begin(start, memory)
    }

    pub fn take_up(&mut self, level: &mut Level) {
        self.name_keys(level);
        self.menu.refresh();
        (self.clock, self.is_leaving) = (self.pc.tics(), false);
    }

    /// Follows the keys, plays the tics that are due, and draws if there is anything new. Says
    /// whether it drew.
    #[inline(never)]
    pub fn frame(&mut self, level: &mut Level) -> bool {
        while let Some(press) = self.hands.press(&mut self.pc) {
            self.press(press, level);
        }
        self.hands.feel(&self.settings, self.menu.options.mouse_speed);
        let (now, mut has_moved) = (self.pc.tics(), false);
        for _ in 0..now.wrapping_sub(core::mem::replace(&mut self.clock, now)).min(MOST_TICS_IN_FRAME) {
            if let Some(input) = self.next_input(level) {
                level.engine.tic(input, &mut ());
                has_moved = true;
            }
            let request = self.menu.tic(&mut level.engine);
            self.meet(request, level);
            if self.is_leaving {
                return true;
            }
        }
        let is_heard = !self.is_mute && self.menu.options.effects > 0;
        level.sound(is_heard.then_some(&mut self.pc.speaker));
        // A benchmark does not stop at 70 frames a second.
        let is_due = has_moved || self.menu.is_stale() || self.forced.is_some();
        if is_due {
            self.menu.draw(&mut level.engine, &mut self.pc.video, &mut ());
        }
        is_due
    }

    /// What the level is given this tic, unless it stands still.
    fn next_input(&mut self, level: &mut Level) -> Option<Input> {
        // Taken in any case, or what was done in a pause would happen at its end.
        let own = self.hands.take_input();
        match (self.menu.world(), &mut level.demo) {
            (World::Still, _) => None,
            (World::Play, _) => Some(self.forced.unwrap_or(own)),
            (World::Demo, None) => {
                let mut input = Input::default();
                input.turn = TITLE_TURN;
                Some(input)
            }
            (World::Demo, Some(demo)) => demo.next().or_else(|| {
                self.go_to(Scene::Title, Some(Next::Backdrop));
                None
            }),
        }
    }

    fn press(&mut self, Press { place, is_repeat }: Press, level: &mut Level) {
        if self.forced.is_some() {
            self.is_over |= place == Place::ESCAPE;
            return;
        }
        // No settings file may take away the way to the menu.
        let action = self.settings.action(place).filter(|_| place != Place::ESCAPE);
        let is_in_play = self.menu.is_in_play();
        let in_menu = place.menu_key().or(action.and_then(Action::menu_key)).filter(|_| !is_in_play);
        let key = match (self.menu.binding(), in_menu, action) {
            (None, Some(key @ (Key::Up | Key::Down | Key::Left | Key::Right)), _) => key,
            _ if is_repeat => return,
            (Some(action), ..) => {
                if place != Place::ESCAPE {
                    self.settings.bind(action, place);
                    self.name_keys(level);
                }
                Key::Back
            }
            (_, Some(key), _) => key,
            (.., Some(Action::QuickSave)) if is_in_play => return self.quickly(Request::Save(QUICK_SLOT), level),
            (.., Some(Action::QuickLoad)) => return self.quickly(Request::Load(QUICK_SLOT), level),
            (.., Some(action)) if is_in_play => return self.hands.tap(action),
            (.., None) if let Some(key) = place.command() => key,
            (.., None) if is_in_play => return self.adjust(place),
            _ if place.is_modifier() => return,
            _ => Key::Other,
        };
        let request = self.menu.press(key, &mut level.engine);
        self.meet(request, level);
    }

    /// Acts on a key that is bound to nothing, in play.
    fn adjust(&mut self, place: Place) {
        let detail = &mut self.menu.options.detail;
        match place {
            Place::MINUS | Place::PLUS => detail.view = resized(detail.view, place == Place::PLUS),
            Place::O => detail.half_rays ^= true,
            Place::V => detail.flat_floors ^= true,
            _ => return self.hands.weapon = place.further_weapon(),
        }
        self.menu.refresh();
    }

    /// A quick save must not catch a level that is over or on its way out.
    fn quickly(&mut self, request: Request, level: &mut Level) {
        if (self.menu.can_save() || request == Request::Load(QUICK_SLOT)) && !self.menu.is_leaving() {
            self.meet(Some(request), level);
        }
    }

    /// If it cannot be done, the game stays as it is and the player is told why.
    fn meet(&mut self, request: Option<Request>, level: &mut Level) {
        let Some(request) = request else { return };
        if let Err(failure) = self.attempt(request, level) {
            self.menu.refuse(failure);
        }
        // The game waits for the disk.
        self.clock = self.pc.tics();
    }

    #[inline(never)]
    fn attempt(&mut self, request: Request, level: &mut Level) -> Result<(), Failure> {
        let mut setup = level.engine.setup();
        let begin = |map, setup| Some(Next::Level(Start::Map(map, setup)));
        match request {
            Request::NewGame(skill) => {
                setup = Setup::default();
                setup.skill = skill;
                self.go_to(Scene::Intro, begin(0, setup));
            }
            Request::Restart => self.go_to(Scene::Play, begin(level.map, setup)),
            Request::NextLevel => {
                setup.inventory = Some(level.engine.inventory());
                match self.library.after(level) {
                    Some(map) => self.go_to(Scene::Intro, begin(map, setup)),
                    None => self.go_to(Scene::Ending, None),
                }
            }
            Request::Title => self.go_to(Scene::Title, Some(Next::Backdrop)),
            Request::Scenery => self.is_leaving = self.next.is_some(),
            Request::ListSlots => self.menu.list_slots(core::array::from_fn(saves::describe)),
            Request::Save(slot) => {
                saves::write(slot, level, self.library.room)?;
                notify(&mut level.engine, "Game saved");
                self.menu.resume();
            }
            Request::Load(slot) => {
                let start = self.library.check(&saves::name_of(slot))?;
                self.go_to(Scene::Play, Some(Next::Level(start)));
            }
            Request::KeepOptions => {}
            Request::Unbind(action) => {
                self.settings.clear(action);
                self.name_keys(level);
            }
            Request::DefaultKeys => {
                self.settings.restore_keys();
                self.name_keys(level);
            }
            Request::Quit => self.is_over = true,
        }
        Ok(())
    }

    fn go_to(&mut self, scene: Scene, next: Option<Next>) {
        self.next = next;
        self.menu.fade_to(scene);
    }

    fn name_keys(&mut self, level: &mut Level) {
        for action in Action::ALL {
            let mut names = Line::<40>::new();
            for (number, place) in self.settings.keys(action).enumerate() {
                names.push(if number == 0 { "" } else { ", " });
                names.push(place.name());
            }
            self.menu.name_keys(action, names.as_str());
        }
        let first = |action| self.settings.keys(action).next().map_or("no key", Place::name);
        set_key_names(&mut level.engine, Action::HINTED.map(first));
    }
}
