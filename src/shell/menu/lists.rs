//! Lays out the pages that have a cursor.

use super::Menu;
use super::layout::{Drawing, PageLayout, fitted};
use super::options::Setting;
use super::pages::{Item, Page};
use crate::draw::{Area, Ink, LINE_HEIGHT, text_width};
use crate::game::Game;
use crate::pack::InterfaceSection;
use crate::pack::records::{Group, Phrase};
use crate::shell::settings::{Machine, Settings};

/// A monitor on a desktop case, with a corridor on its screen.
const COMPUTER: &Drawing = &[
    (9, 0, 46, 34, Ink::Text),
    (12, 3, 40, 27, Ink::Shadow),
    (14, 5, 10, 23, Ink::Edge),
    (40, 5, 10, 23, Ink::Edge),
    (24, 10, 16, 13, Ink::Panel),
    (30, 14, 4, 9, Ink::Accent),
    (24, 34, 16, 2, Ink::Edge),
    (0, 36, 64, 14, Ink::Text),
    (38, 39, 22, 2, Ink::Shadow),
    (38, 44, 22, 2, Ink::Shadow),
    (3, 38, 16, 10, Ink::Shadow),
];

/// From the left of a large item to its label.
const LARGE_INDENT: i16 = 24;
const NOTCH: i16 = 9;

impl Menu {
    pub(super) fn lay_out_list<'a>(
        &'a self,
        game: &Game<'a>,
        panel: Area,
        layout: &mut PageLayout<'a>,
    ) {
        let interface = &game.pack.interface;
        match self.page {
            Page::Main => layout.plate(panel),
            Page::Dead => layout.window(panel, Ink::Warning, heading(Page::Dead, interface)),
            Page::Keys if self.uses_gamepad() => layout.window(panel, Ink::Accent, "Buttons"),
            page => layout.window(panel, Ink::Accent, heading(page, interface)),
        }
        for (index, item) in self.items().enumerate() {
            self.lay_out_item(game, item, self.place(index), index == self.cursor, layout);
        }
        let advice = match (self.page, self.item(self.cursor)) {
            (Page::Machine, _) => self.by_device(
                "Arrows choose, Enter starts. You can change it later",
                "Left or Right, then A. You can change it later",
            ),
            (Page::Save | Page::Load | Page::Dead, Some(item)) => self.save_advice(item, layout),
            (Page::Levels, _) => "The levels that you have reached, and your best ranks",
            (Page::Overwrite(_), _) => "What is in this slot will be lost",
            (Page::Outdated(_), _) => "The save is kept. The desktop program opens it",
            (Page::Abandon | Page::Quit, _) => "What you have not saved will be lost",
            (_, Some(Item::Skill(skill))) => {
                interface.phrase(Phrase::Skills, 2 * usize::from(skill.number()) - 1)
            }
            (_, Some(Item::Setting(Setting::MouseSpeed))) if self.has_pc_speaker => {
                "The mouse turns you, if it has a driver"
            }
            (_, Some(Item::Setting(Setting::Effects))) if self.has_pc_speaker => {
                "The lower it is, the fewer far sounds are heard"
            }
            (_, Some(Item::Setting(Setting::Effects))) => {
                interface.phrase(Phrase::EffectsAdvice, 0)
            }
            (_, Some(Item::Setting(setting))) => setting.words().1,
            (_, Some(Item::Action(_))) => self.by_device(
                "Enter adds a key, Backspace clears, Esc goes back",
                "A adds a button, X clears, B goes back",
            ),
            (_, Some(Item::DefaultKeys)) => self.by_device(
                "Enter puts every key back as it was at first",
                "A puts every button back as it was at first",
            ),
            (Page::Options, _) => self
                .by_device("Choose the keys for each action", "Choose the buttons for each action"),
            _ => return,
        };
        layout.footer(panel, advice);
    }

    fn lay_out_item<'a>(
        &'a self,
        game: &Game<'a>,
        item: Item,
        place: Area,
        is_chosen: bool,
        layout: &mut PageLayout<'a>,
    ) {
        let ink = if is_chosen { Ink::Accent } else { Ink::Text };
        let margin = if place.bottom - place.top > LINE_HEIGHT { 2 } else { 1 };
        let line = Area { top: place.top + margin, ..place.grown(-4) };
        let Area { left, top, right, .. } = line;
        if let Item::Machine(machine) = item {
            return card(machine, place.grown(-3), is_chosen, layout);
        }
        if is_chosen {
            layout.block(place, Ink::Edge);
        }
        match item {
            Item::Page(label, Page::Keys) => layout.text(left, top, ink, label),
            Item::LatestSave(_) => large_item(game, "Try again", place, is_chosen, layout),
            Item::Page(label, _)
            | Item::Back(label)
            | Item::Confirm(label)
            | Item::Hosts(label) => {
                large_item(game, label, place, is_chosen, layout);
            }
            Item::Episode(episode) => {
                let name = game.pack.interface.phrase(Phrase::Episodes, episode.into());
                large_item(game, name, place, is_chosen, layout);
                let origin = (place.left + LARGE_INDENT, (place.top + place.bottom) / 2);
                layout.widgets(game, Group::episode(episode), origin);
            }
            Item::Skill(skill) => {
                let name =
                    game.pack.interface.phrase(Phrase::Skills, 2 * usize::from(skill.number() - 1));
                large_item(game, name, place, is_chosen, layout);
                for pip in 0..i16::from(skill.number()) {
                    layout.block(Area::sized(right - 7 - 8 * pip, top + 5, 5, 5), ink);
                }
            }
            Item::Slot(slot) => self.lay_out_slot(&game.pack.interface, slot, line, ink, layout),
            Item::Level(map) => self.levels.lay_out(&game.pack.interface, map, line, ink, layout),
            Item::MoreLevels(_) => layout.text(left, top, ink, "More..."),
            Item::Setting(setting) => {
                layout.text(left, top, ink, setting.words().0);
                self.lay_out_value(
                    setting,
                    right - i16::from(Settings::MOST) * NOTCH,
                    top,
                    ink,
                    layout,
                );
            }
            Item::Action(action) => {
                layout.text(left, top, ink, action.label());
                let room = right - left - text_width(action.label()) - 4;
                match self.key_names[action as usize].as_str() {
                    "" if self.uses_gamepad() => layout.ending_at(
                        right,
                        top,
                        if is_chosen { ink } else { Ink::Edge },
                        "none",
                    ),
                    "" => layout.ending_at(right, top, Ink::Warning, "no key"),
                    names => layout.ending_at(right, top, Ink::Accent, fitted(names, room)),
                }
            }
            Item::DefaultKeys => layout.text(
                left,
                top,
                ink,
                self.by_device("Restore the usual keys", "Restore the usual buttons"),
            ),
            Item::Machine(_) => {}
        }
    }

    fn lay_out_value(
        &self,
        setting: Setting,
        left: i16,
        top: i16,
        ink: Ink,
        layout: &mut PageLayout,
    ) {
        let (settings, detail) = (&self.settings, self.settings.detail);
        let either = |is_first, first, second| if is_first { first } else { second };
        let value = match setting {
            Setting::Machine => settings.machine.label(),
            Setting::View => {
                layout.format(format_args!("{}×{}", detail.view.width(), detail.view.height()))
            }
            Setting::Rays => either(detail.half_rays, "Low", "High"),
            Setting::Walls => either(detail.fast_walls, "Fast", "Exact"),
            Setting::Floors => either(detail.flat_floors, "Flat", "Textured"),
            Setting::ScanLines => either(settings.scan_lines, "On", "Off"),
            Setting::FullScreen => either(settings.full_screen, "On", "Off"),
            Setting::Sneak => either(settings.toggles_sneak, "Toggle", "Hold"),
            Setting::Run => either(settings.toggles_run, "Toggle", "Hold"),
            Setting::Brightness => return slider(settings.brightness, left, top, layout),
            Setting::MouseSpeed => return slider(settings.mouse_speed, left, top, layout),
            #[cfg(feature = "gamepad")]
            Setting::StickSpeed => return slider(settings.gamepad.stick_speed, left, top, layout),
            Setting::Effects => return slider(settings.effects, left, top, layout),
            Setting::Music => return slider(settings.music, left, top, layout),
        };
        layout.text(left, top, ink, value);
    }
}

fn heading<'a>(page: Page, interface: &InterfaceSection<'a>) -> &'a str {
    match page {
        Page::Machine => "Choose your PC",
        Page::Episode => "Choose an episode",
        Page::Skill => interface.phrase(Phrase::SkillHeading, 0),
        Page::Dead => interface.phrase(Phrase::DeathHeading, 0),
        Page::Save => "Save game",
        Page::Load => "Load game",
        Page::Levels => "Replay a level",
        Page::Overwrite(_) => "Save over it?",
        Page::Outdated(_) => "Its level has changed",
        Page::Abandon => "Begin again?",
        Page::Options => "Options",
        Page::Keys => "Keys",
        _ => interface.phrase(Phrase::QuitHeading, 0),
    }
}

/// A label that is too wide to be enlarged is plain text.
#[inline(never)]
fn large_item<'a>(
    game: &Game<'a>,
    label: &'a str,
    place: Area,
    is_chosen: bool,
    layout: &mut PageLayout<'a>,
) {
    let (left, top) = (place.left + LARGE_INDENT, (place.top + place.bottom) / 2 - 7);
    let ink = if is_chosen { Ink::Accent } else { Ink::Text };
    if is_chosen {
        layout.widgets(game, Group::CURSOR, (place.left + 6, top));
    }
    if text_width(label) <= (place.right - left) / 2 {
        layout.heading(left, top, ink, label);
    } else {
        layout.text(left, top + 4, ink, fitted(label, place.right - left));
    }
}

fn slider(level: u8, left: i16, top: i16, layout: &mut PageLayout) {
    let knob = left
        + 1
        + i16::from(level.min(Settings::MOST)) * (NOTCH * i16::from(Settings::MOST) - 5) / 10;
    layout.block(Area::sized(left, top + 1, i16::from(Settings::MOST) * NOTCH, 6), Ink::Shadow);
    layout.block(Area { left: left + 1, top: top + 2, right: knob, bottom: top + 6 }, Ink::Accent);
    layout.block(Area::sized(knob, top, 3, 8), Ink::Text);
}

fn card(machine: Machine, area: Area, is_chosen: bool, layout: &mut PageLayout) {
    let (name, megahertz, about) = match machine {
        Machine::Turbo => {
            ("Turbo", "HI", "No waiting: 70 sharp frames a second, as nobody saw it then.")
        }
        _ => ("286", "25", "As it was in 1992: chunky pixels, and a picture that tears."),
    };
    let (middle, ink) =
        ((area.left + area.right) / 2, if is_chosen { Ink::Accent } else { Ink::Text });
    layout.block(area, if is_chosen { Ink::Accent } else { Ink::Shadow });
    layout.block(area.grown(-2), if is_chosen { Ink::Edge } else { Ink::Panel });
    layout.drawing(middle - 32, area.top + 9, COMPUTER);
    layout.text(middle - 26, area.top + 48, Ink::Warning, megahertz);
    layout.heading(middle - text_width(name), area.top + 66, ink, name);
    layout.paragraph(Area { top: area.top + 87, ..area.grown(-7) }, Ink::Text, about);
}
