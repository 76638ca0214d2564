//! The player's settings, kept as the desktop program's `settings.toml`.
//!
//! A page models no PC, so its detail is that of the machine `turbo`.

mod values;

use core::fmt::{self, Write};

use arrayvec::{ArrayString, ArrayVec};
use mode13::shell::{Action, Bindings, Button, Files, GamepadSettings, Key, Settings};
use mode13::{Detail, Skill, ViewSize};

use self::values::{Fault, MOST_BYTES, Scalar};
use crate::browser::PageFiles;
use crate::keys;

const FILE: &str = "SETTINGS.TOML";

/// For each action that a file names, its keys or its buttons.
type Lists<T, const MOST: usize> = [Option<ArrayVec<T, MOST>>; Action::ALL.len()];

/// Those of a player who has chosen nothing.
pub fn usual() -> Settings {
    let mut settings = Settings::default();
    settings.bindings = keys::usual_bindings();
    settings
}

/// The letters of an action's name in the file, such as `step_left`.
fn letters_of(action: Action) -> impl Iterator<Item = char> {
    action.label().chars().map(|it| if it == ' ' { '_' } else { it.to_ascii_lowercase() })
}

pub fn action_named(name: &str) -> Option<Action> {
    Action::ALL.into_iter().find(|&action| letters_of(action).eq(name.chars()))
}

/// The stored settings, with the usual value in place of each that `warn` is told of.
pub fn read(warn: &mut dyn FnMut(Fault)) -> Result<Settings, Fault> {
    let refusal = |cause| Fault { line: None, cause };
    let mut buffer = [0; MOST_BYTES];
    let Some(length) = PageFiles.length(FILE) else { return Ok(usual()) };
    let bytes = buffer.get_mut(..length).ok_or(refusal("settings can have at most 16 KiB"))?;
    let text =
        PageFiles.read(FILE, 0, bytes).then_some(bytes).and_then(|it| str::from_utf8(it).ok());

    let mut settings = usual();
    let mut keys: Lists<Key, { Bindings::MOST_KEYS }> = Default::default();
    let mut buttons: Lists<Button, { Button::ALL.len() }> = Default::default();
    let bindable = |name: &str| Button::named(name).filter(|&button| button != Button::Start);
    let visit = &mut |path: &[&str], value: &[Scalar]| match path {
        ["keys", action] => list(action, value, keys::at_place, &mut keys),
        ["buttons", action] => list(action, value, bindable, &mut buttons),
        _ => set(&mut settings, path, value),
    };
    values::read(text.ok_or(refusal("this is not text"))?, visit, warn)?;
    // What is bound last comes first, and takes its key from any other action.
    for action in Action::ALL.into_iter().rev() {
        if let Some(keys) = &keys[action as usize] {
            settings.bindings.clear(action);
            keys.iter().rev().for_each(|&key| settings.bindings.bind(action, key));
        }
        if let Some(buttons) = &buttons[action as usize] {
            settings.gamepad.clear(action);
            buttons.iter().for_each(|&button| settings.gamepad.bind(action, button));
        }
    }
    Ok(settings)
}

/// Notes an action's keys or buttons. If none of them exist, it keeps its usual ones.
fn list<T, const MOST: usize>(
    action: &str,
    value: &[Scalar],
    named: fn(&str) -> Option<T>,
    lists: &mut Lists<T, MOST>,
) -> Result<(), &'static str> {
    let action = action_named(action).ok_or("there is no such action")?;
    let known = value.iter().filter_map(|item| match item {
        Scalar::Text(name) => named(name.as_str()),
        _ => None,
    });
    let known: ArrayVec<T, MOST> = known.take(MOST).collect();
    let outcome = match known.len() {
        count if count == value.len() => Ok(()),
        _ if known.is_full() => Err("the end of the list does not fit"),
        _ => Err("there is a key or a button that the page cannot bind"),
    };
    lists[action as usize] = (value.is_empty() || !known.is_empty()).then_some(known);
    outcome
}

fn set(settings: &mut Settings, path: &[&str], value: &[Scalar]) -> Result<(), &'static str> {
    let within = |least: u8, most: u8| match *value {
        [Scalar::Number(number)] => {
            u8::try_from(number).ok().filter(|it| (least..=most).contains(it))
        }
        _ => None,
    };
    let number = |least| within(least, Settings::MOST);
    let text = match value {
        [Scalar::Text(word)] => word.as_str(),
        _ => "",
    };
    let boolean = if let [Scalar::Boolean(is_true)] = *value { Some(is_true) } else { None };
    let is_latter = |former, latter| (text == former || text == latter).then_some(text == latter);
    let detail = &mut settings.detail;
    let outcome = match path {
        ["skill"] => number(1).and_then(Skill::new).map(|skill| settings.skill = skill),
        ["mouse_speed"] => number(1).map(|speed| settings.mouse_speed = speed),
        ["stick_speed"] => number(1).map(|speed| settings.gamepad.stick_speed = speed),
        ["dead_zone"] => {
            within(0, GamepadSettings::MOST_DEAD_ZONE).map(|zone| settings.gamepad.dead_zone = zone)
        }
        ["effects_volume"] => number(0).map(|volume| settings.effects = volume),
        ["music_volume"] => number(0).map(|volume| settings.music = volume),
        ["brightness"] => number(0).map(|level| settings.brightness = level),
        ["toggle_sneak"] => boolean.map(|toggles| settings.toggles_sneak = toggles),
        ["toggle_run"] => boolean.map(|toggles| settings.toggles_run = toggles),
        ["detail", "turbo", "view"] => view_size(text).map(|view| detail.view = view),
        ["detail", "turbo", "rays"] => is_latter("full", "half").map(|it| detail.half_rays = it),
        ["detail", "turbo", "walls"] => is_latter("exact", "fast").map(|it| detail.fast_walls = it),
        ["detail", "turbo", "floors"] => {
            is_latter("textured", "flat").map(|it| detail.flat_floors = it)
        }
        // These are of the desktop program's window and its modelled machines.
        ["machine" | "turbo" | "has_chosen_machine" | "scan_lines" | "full_screen"]
        | ["detail", "286-12" | "286-25" | "386-40", _] => Some(()),
        _ => return Err("there is no such setting"),
    };
    outcome.ok_or("the setting cannot have that value")
}

fn view_size(text: &str) -> Option<ViewSize> {
    let (width, height) = text.split_once(['x', '×'])?;
    ViewSize::new(width.trim().parse().ok()?, height.trim().parse().ok()?)
}

/// Stores `settings`. Only the actions whose keys the player has changed are listed, so that the
/// desktop program keeps its own usual keys for the others.
pub fn write(settings: &Settings) {
    let mut text = ArrayString::<MOST_BYTES>::new();
    if describe(settings, &mut text).is_ok() {
        PageFiles.write(FILE, &|sink| sink(text.as_bytes()));
    }
}

fn describe(settings: &Settings, text: &mut impl Write) -> fmt::Result {
    let Settings { mouse_speed, effects, music, bindings, gamepad, .. } = settings;
    writeln!(text, "skill = {}\nmouse_speed = {mouse_speed}", settings.skill.number())?;
    writeln!(text, "stick_speed = {}\ndead_zone = {}", gamepad.stick_speed, gamepad.dead_zone)?;
    writeln!(text, "effects_volume = {effects}\nmusic_volume = {music}")?;
    let Settings { brightness, toggles_sneak, toggles_run, .. } = settings;
    writeln!(text, "brightness = {brightness}")?;
    writeln!(text, "toggle_sneak = {toggles_sneak}\ntoggle_run = {toggles_run}")?;

    let Detail { view, half_rays, fast_walls, flat_floors, .. } = settings.detail;
    writeln!(text, "\n[detail.turbo]\nview = \"{}x{}\"", view.width(), view.height())?;
    writeln!(text, "rays = \"{}\"", if half_rays { "half" } else { "full" })?;
    writeln!(text, "walls = \"{}\"", if fast_walls { "fast" } else { "exact" })?;
    writeln!(text, "floors = \"{}\"", if flat_floors { "flat" } else { "textured" })?;

    let usual = usual();
    writeln!(text, "\n[keys]")?;
    for action in Action::ALL {
        if bindings.keys(action).ne(usual.bindings.keys(action)) {
            describe_list(action, bindings.keys(action).map(keys::place), text)?;
        }
    }
    writeln!(text, "\n[buttons]")?;
    for action in Action::ALL {
        if gamepad.buttons(action).ne(usual.gamepad.buttons(action)) {
            describe_list(action, gamepad.buttons(action).map(Button::name), text)?;
        }
    }
    Ok(())
}

fn describe_list(
    action: Action,
    names: impl Iterator<Item = &'static str>,
    text: &mut impl Write,
) -> fmt::Result {
    letters_of(action).try_for_each(|letter| text.write_char(letter))?;
    text.write_str(" = [")?;
    for (index, name) in names.enumerate() {
        write!(text, "{}\"{name}\"", if index == 0 { "" } else { ", " })?;
    }
    text.write_str("]\n")
}
