//! Lays out a pack's widgets: the status bar, and the menus' pictures.

use super::keys::KeyNames;
use crate::draw::{Area, CommandList, DrawCommand, Ink, text_width};
use crate::game::{Game, Inventory};
use crate::pack::Pack;
use crate::pack::records::{AMMO_KINDS, Align, Group, NOTHING, Power, Reading, Widget, WidgetKind};

/// All that widgets can show of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Readings {
    inventory: Inventory,
    light: u16,
    /// The kind that the weapon in the hand needs, from 1.
    weapons_ammo: u8,
    is_shielded: bool,
    /// [`Reading::STEALTH`] and those after it.
    stealth: [u8; 5],
}

impl Readings {
    #[inline(never)]
    pub fn of(game: &Game) -> Self {
        // Below a quarter of full light, it gets no harder to be seen.
        let light = u32::from(game.visibility().saturating_sub(48));
        Self {
            inventory: game.player.inventory,
            light: (light * u32::from(game.pack.interface.config.light_steps) / 208) as u16,
            weapons_ammo: game.weapon().ammo,
            is_shielded: game.player.has(Power::SHIELD),
            stealth: match game.has_stealth() {
                true => {
                    let side = game.threat_side() as u8;
                    [1, game.coins(), game.danger() as u8, side, game.reach() as u8]
                }
                false => [0; 5],
            },
        }
    }

    #[inline(never)]
    fn value(&self, reading: Reading, pack: &Pack) -> u32 {
        let inventory = &self.inventory;
        // With a knife in hand, what has been picked up still shows.
        let ammo_kind = match self.weapons_ammo {
            0 => inventory.ammo.iter().position(|&rounds| rounds > 0).map_or(0, |kind| kind + 1),
            kind => kind.into(),
        };
        let (reading, index) = reading.parts();
        match reading {
            Reading::HEALTH => inventory.health(),
            Reading::ARMOUR => inventory.armour(),
            Reading::SCORE => inventory.score,
            Reading::AMMO_KIND => ammo_kind as u32,
            Reading::AMMO => inventory.ammo(ammo_kind.wrapping_sub(1)),
            Reading::USES_AMMO => (self.weapons_ammo > 0).into(),
            Reading::WEAPON => u32::from(inventory.weapon) + 1,
            Reading::SHIELD => self.is_shielded.into(),
            Reading::LIGHT => self.light.into(),
            Reading::MAP => pack.interface.config.map_number.into(),
            Reading::AMMO_OF => inventory.ammo(index),
            Reading::MAX_AMMO_OF => inventory.room_for(index % AMMO_KINDS, pack.config).into(),
            Reading::HAS_KEY => inventory.has_key(index).into(),
            Reading::HAS_WEAPON => inventory.has_weapon(index).into(),
            Reading::STEALTH => self.stealth.get(index).map_or(0, |&value| value.into()),
            _ => 0,
        }
    }

    /// Adds those of a group's widgets that show, with the group's origin at a pixel.
    pub fn lay_out<'a>(
        &self,
        pack: &Pack<'a>,
        group: Group,
        origin: (i16, i16),
        commands: &mut CommandList<'a>,
    ) {
        self.lay_out_with_keys(pack, None, group, origin, commands);
    }

    /// The same, and a text that is just such a word as `{use}` shows the name of that key.
    #[inline(never)]
    pub fn lay_out_with_keys<'a>(
        &self,
        pack: &Pack<'a>,
        keys: Option<&'a KeyNames>,
        group: Group,
        (left, top): (i16, i16),
        commands: &mut CommandList<'a>,
    ) {
        let mut is_hidden = false;
        for widget in pack.interface.widgets.iter().filter(|widget| widget.group == group) {
            let value = self.value(widget.reading, pack);
            if widget.kind == WidgetKind::CONDITION {
                let [least, most] = widget.content;
                is_hidden |= !(least..=most).contains(&value.try_into().unwrap_or(u16::MAX));
            } else if !core::mem::take(&mut is_hidden)
                && let Some(command) =
                    command(widget, value, (left + widget.at[0], top + widget.at[1]), pack, keys)
            {
                match command {
                    DrawCommand::Text { .. } if group == Group::OVERLAY => {
                        commands.push_on_black(command);
                    }
                    _ => commands.push(command),
                }
            }
        }
    }
}

fn command<'a>(
    widget: &Widget,
    value: u32,
    (x, y): (i16, i16),
    pack: &Pack<'a>,
    keys: Option<&'a KeyNames>,
) -> Option<DrawCommand<'a>> {
    let [first, second] = widget.content;
    let ink = Ink::Palette(widget.style);
    let is_centred = widget.style == Align::Centre as u8;
    // An alignment is the number of halves that are left of the place.
    let left_of =
        |width: i16, align: u8| (i32::from(x) - i32::from(width) * i32::from(align) / 2) as i16;
    match widget.kind {
        WidgetKind::BOX => {
            Some(DrawCommand::Block { area: Area::sized(x, y, first as i16, second as i16), ink })
        }
        WidgetKind::TEXT => {
            let text = match first {
                NOTHING => pack.level.title(),
                index => pack.interface.text(index.into()),
            };
            let text = keys.map_or(text, |keys| keys.or(text));
            let left = left_of(text_width(text), second as u8);
            Some(DrawCommand::Text { left, top: y, ink, text })
        }
        WidgetKind::PICTURE => {
            let step = second.wrapping_add(value as u16);
            DrawCommand::picture(&pack.art, first, step, (x, y), is_centred)
        }
        _ => {
            let numerals = pack.art.animations.get(usize::from(first))?;
            // A number that is too large for its digits shows as all nines.
            let value = value.min(10_u32.pow(second.min(Widget::MAX_DIGITS).into()) - 1);
            let digits = value.checked_ilog10().unwrap_or(0) as i16 + 1;
            let (width, height) = (digits * i16::from(numerals.width), i16::from(numerals.height));
            let top = if is_centred { y - height / 2 } else { y };
            let area = Area::sized(left_of(width, widget.style % 4), top, width, height);
            Some(DrawCommand::Number { area, numerals: first, value, is_centred })
        }
    }
}
