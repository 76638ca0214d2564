//! Gamepads on Windows and macOS, through `gilrs`.

use std::collections::HashMap;

use gilrs::{Axis, Button as Place, EventType, GilrsBuilder};
use mode13::shell::{Button, Gamepad};

use super::Gamepads;

/// In the order of [`Button::ALL`].
const PLACES: [Place; 16] = [
    Place::South,
    Place::East,
    Place::West,
    Place::North,
    Place::LeftTrigger,
    Place::RightTrigger,
    Place::LeftTrigger2,
    Place::RightTrigger2,
    Place::Select,
    Place::Start,
    Place::LeftThumb,
    Place::RightThumb,
    Place::DPadUp,
    Place::DPadDown,
    Place::DPadLeft,
    Place::DPadRight,
];

/// Some gamepads report their D-pad as two axes. Each button has the sign of its end.
const DPAD: [(Button, Axis, f32); 4] = [
    (Button::DpadUp, Axis::DPadY, 1.0),
    (Button::DpadDown, Axis::DPadY, -1.0),
    (Button::DpadLeft, Axis::DPadX, -1.0),
    (Button::DpadRight, Axis::DPadX, 1.0),
];

/// It returns only if the system has no gamepads to offer.
pub fn listen(gamepads: &Gamepads) {
    // The filters would add a dead zone to the shell's.
    let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
    let Ok(mut system) = builder.set_axis_to_btn(0.375, 0.25).build() else { return };
    let mut connections: HashMap<_, _> =
        system.gamepads().map(|(id, _)| (id, gamepads.connect())).collect();
    loop {
        let Some(event) = system.next_event_blocking(None) else { continue };
        if event.event == EventType::Disconnected {
            connections.remove(&event.id);
        } else if let Some(device) = system.connected_gamepad(event.id) {
            connections.entry(event.id).or_insert_with(|| gamepads.connect()).report(state(device));
        }
    }
}

fn state(device: gilrs::Gamepad) -> Gamepad {
    let mut state = Gamepad::default();
    for (button, place) in Button::ALL.into_iter().zip(PLACES) {
        state.set(button, device.is_pressed(place));
    }
    for (button, ..) in DPAD.into_iter().filter(|&(_, axis, sign)| device.value(axis) * sign > 0.5)
    {
        state.set(button, true);
    }
    let sticks = [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]];
    state.sticks = sticks.map(|[right, up]| {
        [device.value(right), -device.value(up)].map(|part| (part * f32::from(i16::MAX)) as i16)
    });
    state
}
