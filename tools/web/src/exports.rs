//! What the page can ask of the game. `page/engine.js` has the type of each function.
//!
//! A call's text comes through [`browser::argument`], and its result through [`browser::answer`].

use core::cell::RefCell;
use core::fmt::Display;

use mode13::shell::{Gamepad, Host, Key, Prepared, Start};

use crate::browser::{self, answer};
use crate::input::Press;
use crate::session::Session;
use crate::{keys, settings};

struct Global(RefCell<Option<Session>>);

// SAFETY: the module's memory is not shared, so only one thread can reach it.
unsafe impl Sync for Global {}

static SESSION: Global = Global(RefCell::new(None));

fn with<T: Default>(work: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.0.borrow_mut().as_mut().map(work).unwrap_or_default()
}

/// Says whether all went well, and if not answers with the cause.
fn succeeds(outcome: Result<(), impl Display>) -> bool {
    outcome.map_err(answer).is_ok()
}

/// By `MouseEvent.button`.
fn button(number: usize) -> Option<Key> {
    [Key::LEFT_BUTTON, Key::MIDDLE_BUTTON, Key::RIGHT_BUTTON].get(number).copied()
}

#[unsafe(no_mangle)]
extern "C" fn start() -> bool {
    succeeds(Session::new().map(|session| *SESSION.0.borrow_mut() = Some(session)))
}

#[unsafe(no_mangle)]
extern "C" fn replay(index: usize) -> bool {
    succeeds(crate::replay::replay(index))
}

#[unsafe(no_mangle)]
extern "C" fn advance(microseconds: u32) -> bool {
    with(|session| succeeds(session.advance(microseconds)))
}

#[unsafe(no_mangle)]
extern "C" fn is_in_play() -> bool {
    with(|session| session.shell.is_in_play())
}

/// Either way, all keys are taken to be up. A game that loses the focus pauses.
#[unsafe(no_mangle)]
extern "C" fn set_focus(has_focus: bool) {
    with(|session| {
        session.shell.set_focus(has_focus);
        if !has_focus {
            session.shell.pause(true);
        }
    });
}

/// The text is the key's `code`. `typed` is a code point, or 0.
#[unsafe(no_mangle)]
extern "C" fn press_key(typed: u32, is_repeat: bool, with_ctrl: bool, with_alt: bool) -> bool {
    let (code, typed) = (&browser::argument(), char::from_u32(typed).filter(|&it| it != '\0'));
    with(|session| session.press_key(&Press { code, typed, is_repeat, with_ctrl, with_alt }))
}

/// The text is the key's `code`.
#[unsafe(no_mangle)]
extern "C" fn release_key() {
    with(|session| session.release_key(&browser::argument()));
}

/// The text is a key's `code`, and `typed` the code point that it types with no modifier.
#[unsafe(no_mangle)]
extern "C" fn label_key(typed: u32) {
    let learned = keys::of_code(&browser::argument()).zip(char::from_u32(typed));
    with(|session| {
        if learned.is_some_and(|(key, typed)| session.host.layout.learn(key, typed)) {
            session.name_keys();
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn escape() {
    with(|session| session.tap(Key::ESCAPE));
}

#[unsafe(no_mangle)]
extern "C" fn press_button(number: usize, x: i16, y: i16) {
    with(|session| button(number).map(|button| session.press_button(button, x, y)));
}

#[unsafe(no_mangle)]
extern "C" fn release_button(number: usize) {
    with(|session| button(number).map(|button| session.shell.release(button)));
}

#[unsafe(no_mangle)]
extern "C" fn turn_wheel() {
    with(|session| session.tap(Key::WHEEL));
}

#[unsafe(no_mangle)]
extern "C" fn move_mouse(rightward: i32) {
    with(|session| session.shell.move_mouse(rightward));
}

#[unsafe(no_mangle)]
extern "C" fn point(x: i16, y: i16) {
    with(|session| session.with(|shell, engine, _| shell.point(x, y, engine)));
}

/// Reports a gamepad for the next [`advance`]. The numbers are those of a [`Gamepad`].
#[unsafe(no_mangle)]
extern "C" fn add_gamepad(buttons: u16, left_x: i16, left_y: i16, right_x: i16, right_y: i16) {
    let gamepad = Gamepad { buttons, sticks: [[left_x, left_y], [right_x, right_y]] };
    with(|session| session.gamepad = Some(session.gamepad.unwrap_or_default().merged(gamepad)));
}

#[unsafe(no_mangle)]
extern "C" fn set_touched(is_touched: bool) {
    with(|session| {
        session.host.is_touched = is_touched;
        session.name_keys();
    });
}

/// The page has come to fill the screen, or has ceased to.
#[unsafe(no_mangle)]
extern "C" fn follow_full_screen() {
    with(|session| {
        let mut settings = session.shell.settings();
        settings.full_screen = browser::is_full_screen();
        session.shell.set_settings(settings);
    });
}

/// The text is an action's name in `settings.toml`.
#[unsafe(no_mangle)]
extern "C" fn touch(is_down: bool) {
    let action = settings::action_named(&browser::argument());
    with(|session| action.map(|action| session.touch(action, is_down)));
}

/// Says whether the file in a slot is a save of this game. It may answer with a warning.
#[unsafe(no_mangle)]
extern "C" fn check_slot(slot: usize) -> bool {
    with(|session| {
        succeeds(session.host.prepare(Start::Slot(slot)).map(|prepared| {
            if prepared != Prepared::Ready {
                answer("its level has changed too much, so it leads to the start of that level.");
            }
        }))
    })
}

/// Takes up `settings.toml`, and says whether it could be read. It may answer with a warning.
#[unsafe(no_mangle)]
extern "C" fn reload_settings() -> bool {
    let mut first_warning = None;
    let outcome = settings::read(&mut |fault| _ = first_warning.get_or_insert(fault));
    match (outcome, first_warning) {
        (Err(fault), _) => answer(format_args!("{fault}.")),
        (Ok(_), Some(fault)) => answer(format_args!("{fault}, so that is passed over.")),
        (Ok(_), None) => {}
    }
    if outcome.is_ok() {
        with(Session::reload_settings);
    }
    outcome.is_ok()
}
