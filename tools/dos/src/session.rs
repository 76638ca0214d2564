//! The game from its title to its ending: the loop of tics and frames, and what the menus ask for.

use bytemuck::{Pod, Zeroable};
use mode13::internals::menu::{Action, Menu, MenuKey, QUICK_SLOT, Request, Scene, World, resized};
use mode13::internals::{TextBuffer, notify, set_key_names};
use mode13::{Angle, Input, Setup};

use crate::course::Course;
use crate::failure::Failure;
use crate::hands::Hands;
use crate::keyboard::{Place, Press};
use crate::library::{Level, Library};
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

/// All that goes on from one level to the next, whichever build plays that.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Progress {
    pub course: Course,
    pub demos_shown: u16,
    pub settings: Settings,
    /// Whether the player has changed those.
    pub are_settings_new: u16,
}

pub struct Session<'a> {
    pub pc: Pc,
    library: Library<'a>,
    pub menu: &'a mut Menu,
    pub progress: Progress,
    hands: Hands,
    pub is_mute: bool,
    /// What the player does whatever the keys say, as in a benchmark.
    pub forced: Option<Input>,
    /// The timer's count, up to which the game has been played.
    clock: u32,
    /// Whether another level is to follow once the screen is black, and whether it is black.
    has_course: bool,
    is_leaving: bool,
    pub is_over: bool,
}

impl<'a> Session<'a> {
    pub fn new(pc: Pc, library: Library<'a>, menu: &'a mut Menu, progress: Progress) -> Self {
        (menu.commands, menu.is_native) = (COMMANDS, true);
        menu.set_title(str::from_utf8(library.header.title.trim_ascii()).unwrap_or_default());
        Self {
            pc,
            library,
            menu,
            progress,
            hands: Hands::new(),
            is_mute: false,
            forced: None,
            clock: 0,
            has_course: false,
            is_leaving: false,
            is_over: false,
        }
    }

    /// Plays until the player quits.
    #[inline(never)]
    pub fn play(&mut self, memory: &mut [u8]) -> Result<(), Failure> {
        self.menu.fade_in();
        while !self.is_over {
            pc::bequeath(&self.progress);
            let mut place = None;
            let level = self.begin(memory, &mut place)?;
            self.take_up(level);
            while !self.is_leaving && !self.is_over {
                if !self.frame(level) {
                    pc::wait_for_interrupt();
                }
            }
        }
        Ok(())
    }

    pub fn begin<'m, 'p>(
        &mut self,
        memory: &'m mut [u8],
        place: &'p mut Option<Level<'m>>,
    ) -> Result<&'p mut Level<'m>, Failure> {
        let start = self.progress.course.start(&self.library)?;
        self.library.begin(&start, memory, &mut self.pc.video, place)
    }

    pub fn take_up(&mut self, level: &mut Level) {
        self.name_keys(level);
        self.menu.refresh();
        (self.clock, self.has_course, self.is_leaving) = (self.pc.tics(), false, false);
    }

    /// Follows the keys, plays the tics that are due, and draws if there is anything new. Says
    /// whether it drew.
    #[inline(never)]
    pub fn frame(&mut self, level: &mut Level) -> bool {
        while let Some(press) = self.hands.press(&mut self.pc) {
            self.press(press, level);
        }
        self.hands.feel(&self.progress.settings, self.menu.options.mouse_speed);
        let (now, mut has_moved) = (self.pc.tics(), false);
        for _ in
            0..now.wrapping_sub(core::mem::replace(&mut self.clock, now)).min(MOST_TICS_IN_FRAME)
        {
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
        level.sound(&mut self.pc.speaker, if self.is_mute { 0 } else { self.menu.options.effects });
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
                self.go_to_title();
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
        let action = self.progress.settings.action(place).filter(|_| place != Place::ESCAPE);
        let is_in_play = self.menu.is_in_play();
        let in_menu =
            place.menu_key().or(action.and_then(Action::menu_key)).filter(|_| !is_in_play);
        let key = match (self.menu.binding(), in_menu, action) {
            (
                None,
                Some(key @ (MenuKey::Up | MenuKey::Down | MenuKey::Left | MenuKey::Right)),
                _,
            ) => key,
            _ if is_repeat => return,
            (Some(action), ..) => {
                if place != Place::ESCAPE {
                    self.progress.settings.bind(action, place);
                    self.keep_options();
                    self.name_keys(level);
                }
                MenuKey::Back
            }
            (_, Some(key), _) => key,
            (.., Some(Action::QuickSave)) if is_in_play => {
                return self.quickly(Request::Save(QUICK_SLOT), level);
            }
            (.., Some(Action::QuickLoad)) => return self.quickly(Request::Load(QUICK_SLOT), level),
            (.., Some(action)) if is_in_play => return self.hands.tap(action),
            (.., None) if let Some(key) = place.command() => key,
            (.., None) if is_in_play => return self.adjust(place),
            _ if place.is_modifier() => return,
            _ => MenuKey::Other,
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
        self.keep_options();
    }

    #[inline(never)]
    fn keep_options(&mut self) {
        self.progress.settings.adopt(&self.menu.options);
        self.progress.are_settings_new = true.into();
    }

    /// A quick save must not catch a level that is over or on its way out.
    fn quickly(&mut self, request: Request, level: &mut Level) {
        if (self.menu.can_save() || request == Request::Load(QUICK_SLOT)) && !self.menu.is_leaving()
        {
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
        match request {
            Request::NewGame(skill) => {
                self.keep_options();
                setup = Setup::default();
                setup.skill = skill;
                self.go(Course::to_map(0, setup, true));
            }
            Request::Restart => self.go(Course::to_map(level.map, setup, false)),
            Request::NextLevel => {
                setup.inventory = Some(level.engine.inventory());
                match self.library.after(level) {
                    Some(map) => self.go(Course::to_map(map, setup, true)),
                    None => self.menu.fade_to(Scene::Ending),
                }
            }
            Request::Title => self.go_to_title(),
            // The ending has no level of its own.
            Request::Scenery => self.is_leaving = self.has_course,
            Request::ListSlots => self.menu.list_slots(core::array::from_fn(saves::describe)),
            Request::Save(slot) => {
                saves::write(slot, level)?;
                notify(&mut level.engine, "Game saved");
                self.menu.resume();
            }
            Request::Load(slot) => match self.library.check(&saves::name_of(slot)) {
                Ok(_) => self.go(Course::to_slot(slot)),
                Err(_) if self.library.start_of(&saves::name_of(slot)).is_some() => {
                    self.menu.offer_start(slot);
                }
                Err(failure) => return Err(failure),
            },
            Request::BeginSaved(slot) => {
                if let Some((map, setup)) = self.library.start_of(&saves::name_of(slot)) {
                    self.go(Course::to_map(map, setup, true));
                }
            }
            Request::KeepOptions => self.keep_options(),
            Request::Unbind(action) => {
                self.progress.settings.clear(action);
                self.keep_options();
                self.name_keys(level);
            }
            Request::DefaultKeys => {
                self.progress.settings.restore_keys();
                self.keep_options();
                self.name_keys(level);
            }
            Request::Quit => self.is_over = true,
        }
        Ok(())
    }

    #[inline(never)]
    fn go(&mut self, course: Course) {
        (self.progress.course, self.has_course) = (course, true);
        self.menu.fade_to(course.scene());
    }

    fn go_to_title(&mut self) {
        self.progress.demos_shown = self.progress.demos_shown.wrapping_add(1);
        self.go(Course::to_title(self.progress.demos_shown));
    }

    fn name_keys(&mut self, level: &mut Level) {
        for action in Action::ALL {
            let mut names = TextBuffer::<40>::new();
            for (number, place) in self.progress.settings.keys(action).enumerate() {
                names.push(if number == 0 { "" } else { ", " });
                names.push(place.name());
            }
            self.menu.name_keys(action, names.as_str());
        }
        let first =
            |action| self.progress.settings.keys(action).next().map_or("no key", Place::name);
        set_key_names(&mut level.engine, Action::HINTED.map(first));
    }
}
