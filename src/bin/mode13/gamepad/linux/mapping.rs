//! Turns one device's evdev events into the state of a [`Gamepad`].
//!
//! The kernel's gamepad specification names each control by its place, but drivers differ from it:
//!
//! | Device | Difference |
//! |---|---|
//! | Any but Sony's and Nintendo's | `BTN_NORTH`, which is also `BTN_X`, is the left face button, and `BTN_WEST` the top one |
//! | One with `ABS_RX` and `ABS_RY` | Those are the right stick, and `ABS_Z` and `ABS_RZ` the triggers |
//! | One without | `ABS_Z` and `ABS_RZ` are the right stick, and `ABS_BRAKE` and `ABS_GAS` the triggers |
//! | An Xbox 360 wireless pad | Its D-pad may be `BTN_TRIGGER_HAPPY1` to `4` |
//! | A plain USB pad | It is a joystick, with numbered buttons from `BTN_TRIGGER` |

use evdev::{
    AbsInfo, AbsoluteAxisCode as Abs, AttributeSetRef, EventSummary, InputEvent, KeyCode,
    SynchronizationCode,
};
use mode13::shell::{Button, Gamepad};

/// The USB vendors whose drivers follow the specification's face buttons: Sony and Nintendo.
const VENDORS_BY_PLACE: [u16; 2] = [0x054c, 0x057e];
const MICROSOFT: u16 = 0x045e;

/// As [`Axis::place`] has them, a trigger goes down at 3/8 of its travel and up again at 1/4.
const TRIGGER_DOWN: i16 = -8192;
const TRIGGER_UP: i16 = -16384;
/// Half way from the middle of an axis to either end.
const HALF: i16 = 16384;

pub struct Axis {
    least: i32,
    most: i32,
    value: i32,
    /// It does nothing until it has been seen at rest, since a throttle or a pedal may lie at one end
    /// of what would be a stick.
    has_rested: bool,
}

impl From<AbsInfo> for Axis {
    fn from(info: AbsInfo) -> Self {
        Self { least: info.minimum(), most: info.maximum(), value: info.value(), has_rested: false }
    }
}

impl Axis {
    /// Its value, with its range stretched to that of an `i16`.
    fn place(&self) -> i16 {
        let [least, most, value] = [self.least, self.most, self.value].map(i64::from);
        let stretched = ((value - least) * i64::from(u16::MAX)).checked_div(most - least);
        stretched.map_or(0, |it| (it.clamp(0, u16::MAX.into()) + i64::from(i16::MIN)) as i16)
    }
}

#[derive(Clone, Copy)]
enum Role {
    /// The index of the stick, and of its axis.
    Stick(usize, usize),
    Trigger(Button),
    /// The buttons at its lower and upper ends.
    Hat(Button, Button),
}

pub struct Mapping {
    vendor: u16,
    axes: Vec<(Abs, Role, Axis)>,
    /// Some gamepads report a trigger both as a key and as an axis, so each has a state of its own.
    by_keys: Gamepad,
    by_axes: Gamepad,
}

impl Mapping {
    /// There is none unless the device has a gamepad's or a joystick's first button.
    pub fn new(
        vendor: u16,
        keys: &AttributeSetRef<KeyCode>,
        axes: impl Iterator<Item = (Abs, Axis)>,
    ) -> Option<Self> {
        if !keys.contains(KeyCode::BTN_SOUTH) && !keys.contains(KeyCode::BTN_TRIGGER) {
            return None;
        }
        let axes = Vec::from_iter(axes);
        let has = |wanted| axes.iter().any(|&(code, _)| code == wanted);
        let has_rx_and_ry = has(Abs::ABS_RX) && has(Abs::ABS_RY);
        let with_role = |(code, axis)| Some((code, role(code, has_rx_and_ry)?, axis));
        let axes = axes.into_iter().filter_map(with_role).collect();
        let mut mapping =
            Self { vendor, axes, by_keys: Gamepad::default(), by_axes: Gamepad::default() };
        mapping.read_axes();
        Some(mapping)
    }

    /// Gives the state at the end of each of the device's reports.
    pub fn follow(&mut self, event: InputEvent) -> Option<Gamepad> {
        match event.destructure() {
            EventSummary::Key(_, code, value) => self.by_keys.set(self.button(code)?, value != 0),
            EventSummary::AbsoluteAxis(_, code, value) => {
                self.axes.iter_mut().find(|(own, ..)| *own == code)?.2.value = value;
            }
            EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => {
                self.read_axes();
                return Some(self.by_keys.merged(self.by_axes));
            }
            _ => {}
        }
        None
    }

    fn read_axes(&mut self) {
        for (_, role, axis) in &mut self.axes {
            let place = axis.place();
            axis.has_rested |= match role {
                Role::Trigger(_) => place < TRIGGER_UP,
                _ => (-HALF..HALF).contains(&place),
            };
            match *role {
                _ if !axis.has_rested => {}
                Role::Stick(stick, index) => self.by_axes.sticks[stick][index] = place,
                Role::Trigger(_) if (TRIGGER_UP..TRIGGER_DOWN).contains(&place) => {}
                Role::Trigger(button) => self.by_axes.set(button, place >= TRIGGER_DOWN),
                Role::Hat(lower, upper) => {
                    self.by_axes.set(lower, place < -HALF);
                    self.by_axes.set(upper, place >= HALF);
                }
            }
        }
    }

    fn button(&self, code: KeyCode) -> Option<Button> {
        let is_by_place = VENDORS_BY_PLACE.contains(&self.vendor);
        let is_xbox = self.vendor == MICROSOFT;
        Some(match code {
            KeyCode::BTN_SOUTH => Button::A,
            KeyCode::BTN_EAST => Button::B,
            KeyCode::BTN_WEST if is_by_place => Button::X,
            KeyCode::BTN_NORTH if !is_by_place => Button::X,
            KeyCode::BTN_WEST | KeyCode::BTN_NORTH => Button::Y,
            KeyCode::BTN_TL => Button::LeftBumper,
            KeyCode::BTN_TR => Button::RightBumper,
            KeyCode::BTN_TL2 => Button::LeftTrigger,
            KeyCode::BTN_TR2 => Button::RightTrigger,
            KeyCode::BTN_SELECT | KeyCode::KEY_BACK => Button::Back,
            KeyCode::BTN_START => Button::Start,
            KeyCode::BTN_THUMBL => Button::LeftStickClick,
            KeyCode::BTN_THUMBR => Button::RightStickClick,
            KeyCode::BTN_DPAD_UP => Button::DpadUp,
            KeyCode::BTN_DPAD_DOWN => Button::DpadDown,
            KeyCode::BTN_DPAD_LEFT => Button::DpadLeft,
            KeyCode::BTN_DPAD_RIGHT => Button::DpadRight,
            KeyCode::BTN_TRIGGER_HAPPY1 if is_xbox => Button::DpadLeft,
            KeyCode::BTN_TRIGGER_HAPPY2 if is_xbox => Button::DpadRight,
            KeyCode::BTN_TRIGGER_HAPPY3 if is_xbox => Button::DpadUp,
            KeyCode::BTN_TRIGGER_HAPPY4 if is_xbox => Button::DpadDown,
            _ if (KeyCode::BTN_TRIGGER..=KeyCode::BTN_BASE6).contains(&code) => {
                Button::ALL[usize::from(code.0 - KeyCode::BTN_TRIGGER.0)]
            }
            _ => return None,
        })
    }
}

fn role(code: Abs, has_rx_and_ry: bool) -> Option<Role> {
    Some(match (code, has_rx_and_ry) {
        (Abs::ABS_X, _) => Role::Stick(0, 0),
        (Abs::ABS_Y, _) => Role::Stick(0, 1),
        (Abs::ABS_RX, true) | (Abs::ABS_Z, false) => Role::Stick(1, 0),
        (Abs::ABS_RY, true) | (Abs::ABS_RZ, false) => Role::Stick(1, 1),
        (Abs::ABS_Z, true) | (Abs::ABS_BRAKE, false) => Role::Trigger(Button::LeftTrigger),
        (Abs::ABS_RZ, true) | (Abs::ABS_GAS, false) => Role::Trigger(Button::RightTrigger),
        (Abs::ABS_HAT0X, _) => Role::Hat(Button::DpadLeft, Button::DpadRight),
        (Abs::ABS_HAT0Y, _) => Role::Hat(Button::DpadUp, Button::DpadDown),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use evdev::{AttributeSet, EventType};

    use super::*;

    const SONY: u16 = 0x054c;
    const KEY: EventType = EventType::KEY;
    const AXIS: EventType = EventType::ABSOLUTE;

    /// Each axis is its code in `input-event-codes.h`, its range and its first value.
    fn device(vendor: u16, first_key: u16, axes: &[(u16, i32, i32, i32)]) -> Option<Mapping> {
        let axis = |&(code, least, most, value): &(u16, i32, i32, i32)| {
            (Abs(code), AbsInfo::new(value, least, most, 0, 0, 0).into())
        };
        Mapping::new(vendor, &AttributeSet::from_iter([KeyCode(first_key)]), axes.iter().map(axis))
    }

    fn wired_xbox() -> Mapping {
        let sticks = [0, 1, 3, 4].map(|code| (code, -32768, 32767, 0));
        let others = [(2, 0, 255, 0), (5, 0, 255, 0), (16, -1, 1, 0), (17, -1, 1, 0)];
        device(MICROSOFT, 0x130, &[sticks, others].concat()).unwrap()
    }

    /// The names of the buttons that are down after one report, and the sticks in percent.
    fn report(mapping: &mut Mapping, events: &[(EventType, u16, i32)]) -> (String, [i32; 4]) {
        for &(kind, code, value) in events {
            assert_eq!(mapping.follow(InputEvent::new(kind.0, code, value)), None);
        }
        let state = mapping.follow(InputEvent::new(0, 0, 0)).unwrap();
        let down = (0..16).filter(|bit| state.buttons >> bit & 1 != 0);
        let [[a, b], [c, d]] = state.sticks;
        let percent = |axis| (f64::from(axis) / 327.67).round() as i32;
        (
            Vec::from_iter(down.map(|bit| Button::ALL[bit].name())).join(" "),
            [a, b, c, d].map(percent),
        )
    }

    #[test]
    fn a_wired_xbox_pad_has_its_sticks_triggers_and_hat() {
        let mut pad = wired_xbox();
        assert_eq!(report(&mut pad, &[]), (String::new(), [0; 4]));
        let events =
            [(KEY, 0x130, 1), (AXIS, 1, -32768), (AXIS, 3, 16384), (AXIS, 5, 255), (AXIS, 17, -1)];
        assert_eq!(report(&mut pad, &events), ("A RT Up".into(), [0, -100, 50, 0]));
        let events =
            [(KEY, 0x130, 0), (AXIS, 5, 0), (AXIS, 17, 1), (KEY, 0x2c0, 1), (KEY, 0x13c, 1)];
        assert_eq!(report(&mut pad, &events).0, "Down Left");
    }

    #[test]
    fn a_trigger_that_is_held_near_its_threshold_does_not_flutter() {
        let mut pad = wired_xbox();
        let states = [90, 100, 90, 70, 60, 90].map(|value| report(&mut pad, &[(AXIS, 2, value)]).0);
        assert_eq!(states, ["", "LT", "LT", "LT", "", ""]);
    }

    #[test]
    fn the_left_face_button_is_x_whatever_the_driver_calls_it() {
        let mut sony = device(SONY, 0x130, &[]).unwrap();
        assert_eq!(report(&mut sony, &[(KEY, 0x134, 1)]).0, "X");
        assert_eq!(report(&mut wired_xbox(), &[(KEY, 0x133, 1)]).0, "X");
    }

    #[test]
    fn a_bluetooth_xbox_pad_has_its_right_stick_on_the_z_axes() {
        let sticks = [0, 1, 2, 5].map(|code| (code, 0, 65535, 32768));
        let axes = [&sticks[..], &[(9, 0, 1023, 0), (10, 0, 1023, 0)]].concat();
        let mut pad = device(MICROSOFT, 0x130, &axes).unwrap();
        let events = [(AXIS, 2, 0), (AXIS, 5, 49152), (AXIS, 9, 1023)];
        assert_eq!(report(&mut pad, &events), ("RT".into(), [0, 0, -100, 50]));
    }

    #[test]
    fn a_joystick_has_numbered_buttons_and_its_throttle_turns_nobody() {
        let mut pad = device(0x0079, 0x120, &[(0, 0, 255, 127), (2, 0, 255, 255)]).unwrap();
        let events = [(KEY, 0x120, 1), (KEY, 0x129, 1), (KEY, 0x12f, 1), (AXIS, 0, 255)];
        assert_eq!(report(&mut pad, &events), ("A Start".into(), [100, 0, 0, 0]));
    }

    #[test]
    fn a_keyboard_a_mouse_and_a_touchpad_are_no_gamepads() {
        assert!(
            [30, 0x110, 0x14a].into_iter().all(|key| device(SONY, key, &[(0, 0, 9, 0)]).is_none())
        );
    }

    #[test]
    fn an_axis_with_no_range_is_at_rest_and_one_past_its_range_is_at_the_end() {
        let axes = [(0, 5, 5, 5), (1, -100, 100, 0), (2, i32::MIN, i32::MAX, 0)];
        let mut pad = device(SONY, 0x130, &axes).unwrap();
        let events = [(AXIS, 0, 9), (AXIS, 1, i32::MIN), (AXIS, 2, i32::MAX)];
        assert_eq!(report(&mut pad, &events).1, [0, -100, 100, 0]);
    }
}
