//! The same game, played with a gamepad whose states the tests make up.

use super::*;
use crate::internals::message;

const HALL: &str = "#########\n#.......#\n#...>...#\n#.......#\n#########";

fn holding(names: &str) -> Gamepad {
    let mut gamepad = Gamepad::default();
    names.split_whitespace().for_each(|name| gamepad.set(Button::named(name).unwrap(), true));
    gamepad
}

/// Each axis is in percent of its travel.
fn sticks(left: [i32; 2], right: [i32; 2]) -> Gamepad {
    let sticks = [left, right].map(|stick| stick.map(|percent| (32767 * percent / 100) as i16));
    Gamepad { buttons: 0, sticks }
}

impl Port {
    fn with_gamepad(level: &str) -> Self {
        let mut port = Self::in_level(level);
        port.run(holding(""), 1);
        port
    }

    fn poll(&mut self, gamepad: Option<Gamepad>) {
        self.shell.poll_gamepad(gamepad, &mut self.engine, &mut self.game);
    }

    fn run(&mut self, gamepad: Gamepad, tics: u32) {
        for _ in 0..tics {
            self.poll(Some(gamepad));
            self.shell.tic(&mut self.engine, &mut self.game, &mut ());
            if self.shell.menu.is_stale() {
                self.shell.draw(&mut self.engine, &mut *self.vga, &mut ());
            }
            if self.shell.start().is_some() {
                self.engine = begin(&mut self.shell, &mut self.game);
            }
        }
    }

    fn push(&mut self, names: &str) {
        for name in names.split_whitespace() {
            self.run(holding(name), 1);
            self.run(holding(""), 1);
        }
    }

    fn input(&mut self, gamepad: Gamepad) -> Input {
        self.poll(Some(gamepad));
        self.shell.controls.take_input(&self.shell.menu.settings, true)
    }

    /// The options are third from the foot of the menu, and the buttons are at the foot of those.
    fn open_buttons(&mut self) {
        self.push("Start Up Up Up A Up A");
    }
}

#[test]
fn a_gamepad_alone_leads_from_the_title_to_the_exit() {
    let mut port = Port::new(files(&[WAY_OUT]), None);
    port.push("Y Y A A");
    port.run(holding(""), 200);
    assert!(port.is_playing("1"));
    port.run(sticks([0, -100], [0, 0]), 140);
    port.push("A");
    port.run(holding(""), 70);
    assert_eq!(port.engine.status(), Status::Completed { secret: false });
}

#[test]
fn a_stick_turns_in_proportion_to_its_travel_beyond_the_dead_zone() {
    let mut port = Port::with_gamepad(HALL);
    // The manual has 197° a second, and a dead zone of a quarter.
    for (percent, expected) in [(0, 0.0), (24, 0.0), (40, -39.4), (-70, 118.1), (100, -196.9)] {
        let turns = (0..70).map(|_| port.input(sticks([0, 0], [percent, 20])).turn.to_bits());
        let steps: i32 = turns.map(|turn| i32::from(turn.cast_signed())).sum();
        let degrees = f64::from(steps) * 360.0 / 65536.0;
        assert!((degrees - expected).abs() < 1.0, "{percent}%: {degrees}");
    }
}

#[test]
fn buttons_and_the_left_stick_act_for_as_long_as_they_are_held() {
    let mut port = Port::with_gamepad(HALL);
    let gamepad = holding("RT LT").merged(sticks([-60, -60], [0, 0]));
    let expected = Input { forward: true, left: true, fire: true, run: true, ..Input::default() };
    assert_eq!([port.input(gamepad), port.input(gamepad)], [expected; 2]);
    assert_eq!(port.input(sticks([15, -15], [-20, 0])), Input::default());
}

#[test]
fn while_a_button_strafes_the_stick_that_turns_steps_aside() {
    let mut port = Port::with_gamepad(HALL);
    port.shell.menu.settings.gamepad.bind(Action::Strafe, Button::Y);
    let input = port.input(holding("Y").merged(sticks([0, 0], [100, 0])));
    assert_eq!(input, Input { right: true, ..Input::default() });
}

#[test]
fn the_button_that_leaves_a_menu_does_nothing_until_it_is_pressed_again() {
    let mut port = Port::with_gamepad(HALL);
    port.push("Start");
    let uses = ["A", "A", "", "A"].map(|names| port.input(holding(names)).operate);
    assert_eq!(uses, [false, false, false, true]);
}

#[test]
fn in_a_menu_a_shaking_stick_presses_once_and_a_held_one_repeats() {
    let mut port = Port::with_gamepad(HALL);
    // The stick speed is fourth from the foot of the options.
    port.push("Start Up Up Up A Up Up Up Up");
    for left in [[-60, 0], [-45, 0], [-60, -65], [-40, 0], [-60, 0], [0, 0]] {
        port.run(sticks(left, [0, 0]), 2);
    }
    let speeds = [0, 28, 1, 14].map(|tics| {
        port.run(sticks([100, 0], [0, 0]), tics);
        port.shell.settings().gamepad.stick_speed
    });
    assert_eq!((speeds, port.shell.settings().mouse_speed), ([4, 5, 6, 8], 5));
}

#[test]
fn a_button_that_is_bound_in_the_menu_is_there_next_time_and_the_keys_stay() {
    let mut port = Port::with_gamepad(HALL);
    port.open_buttons();
    port.push("X A Start A");
    port.run(sticks([0, 0], [10, -90]), 1);
    port.push("A B");
    port.game.flush().unwrap();

    let mut port = Port::new(port.game.files().clone(), Some(Start::Map(0, Setup::default())));
    let settings = port.shell.settings();
    assert!(settings.gamepad.buttons(Action::Forward).map(Button::name).eq(["RS up", "B"]));
    assert_eq!(settings.bindings, Bindings::default());
    assert_eq!(port.input(holding("B")), Input { forward: true, ..Input::default() });

    port.shell.menu.settings.bindings.clear(Action::Map);
    port.open_buttons();
    port.push("Up A");
    assert_eq!(port.shell.settings().gamepad, GamepadSettings::default());
    assert_eq!(port.shell.settings().bindings.keys(Action::Map).next(), None);
}

#[test]
fn a_press_that_exchanges_the_list_of_buttons_for_that_of_keys_clears_nothing() {
    let mut port = Port::with_gamepad(HALL);
    port.open_buttons();
    port.tap("Backspace");
    port.push("X");
    assert_eq!(port.shell.settings(), Settings::default());
}

#[test]
fn hints_name_the_device_that_was_used_last() {
    let mut port = Port::with_gamepad(HALL);
    port.push("LT");
    port.engine.show_message("{fire} {use}");
    assert_eq!(message(&port.engine), "RT A");
    port.tap("Shift");
    port.engine.show_message("{fire} {use}");
    assert_eq!(message(&port.engine), "Ctrl Space");
}

#[test]
fn only_the_loss_of_a_gamepad_that_is_in_use_pauses_the_game() {
    let mut port = Port::with_gamepad(HALL);
    port.poll(None);
    assert!(port.shell.is_in_play());
    port.push("Up Up");
    port.poll(None);
    port.run(holding("A"), 2);
    assert!(!port.shell.is_in_play(), "what is down as it comes back has not been pressed");
    port.push("A A");
    assert!(port.shell.is_in_play());
}

#[test]
fn without_the_focus_a_gamepad_does_nothing() {
    let mut port = Port::with_gamepad(HALL);
    port.shell.set_focus(false);
    port.run(holding("Start"), 1);
    port.shell.set_focus(true);
    port.run(holding("Start"), 1);
    assert!(port.shell.is_in_play());
}

#[test]
fn a_suspended_game_keeps_the_buttons() {
    let mut port = Port::in_level(WAY_OUT);
    port.shell.menu.settings.gamepad.bind(Action::QuickSave, Button::RightStickRight);
    port.tap("F5 F9");
    port.tap_until("", |port| !port.shell.is_fading());
    port.run(holding(""), 1);
    port.game.files().0.remove("QUICK.SAV").unwrap();
    port.run(sticks([0, 0], [100, 0]), 1);
    assert!(port.game.files().length("QUICK.SAV").is_some());
}

#[test]
fn damaged_settings_and_wild_gamepads_never_strand_the_player() {
    let (mut port, mut random) = (Port::with_gamepad(HALL), fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let mut bytes = Settings::default().to_bytes();
        // 18 and 19 would save and load, and that is no play.
        for byte in &mut bytes[settings::BYTES_BEFORE_GAMEPAD..] {
            *byte = if random.bool() { random.u8(20..) } else { random.u8(..18) };
        }
        port.shell.set_settings(Settings::from_bytes(&bytes).unwrap());
        for _ in 0..10 {
            let sticks = [(); 2].map(|()| [(); 2].map(|()| random.i16(..)));
            let mut gamepad = Gamepad { buttons: random.u16(..), sticks };
            gamepad.set(Button::Start, false);
            port.input(gamepad);
        }
        let in_play = ["", "Start", "", "Start"].map(|names| {
            port.input(holding(names));
            port.shell.is_in_play()
        });
        assert_eq!(in_play, [true, false, false, true]);
    }
}
