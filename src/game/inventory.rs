//! What the player has.

use crate::pack::Pack;
use crate::pack::records::{AMMO_KINDS, GameConfig, Item, Power, Weapon, key_colours};

/// What the player has, and carries from one level to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inventory {
    pub(crate) health: u16,
    pub(crate) armour: u16,
    pub(crate) ammo: [u16; AMMO_KINDS],
    /// A bit for each.
    pub(crate) weapons: u16,
    /// The one in the hand.
    pub(crate) weapon: u8,
    /// A bit for each, as [`key_colours`] says. They are left behind at the end of a level.
    pub(crate) keys: u8,
    /// Whether twice the ammunition can be carried.
    pub(crate) has_satchel: bool,
    pub(crate) score: u32,
}

impl Inventory {
    /// The player is dead at zero.
    pub const fn health(&self) -> u32 {
        self.health as u32
    }

    /// The armour that is left. Only a WAD's player wears any.
    pub const fn armour(&self) -> u32 {
        self.armour as u32
    }

    /// The rounds of a kind of ammunition, counted from 0 in the order of the game's rules.
    ///
    /// ```
    /// # use mode13::{Engine, Setup, import::Source};
    /// # let pack = Source::built_in()?.pack(0)?;
    /// # let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
    /// # let engine = Engine::new(pack.pack(), &mut memory, Setup::default())?;
    /// let inventory = engine.inventory();
    /// let keys = (0..3).filter(|&key| inventory.has_key(key)).count();
    /// println!("{} health, {} rounds, {keys} keys", inventory.health(), inventory.ammo(0));
    /// assert_eq!((keys, inventory.ammo(99)), (0, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ammo(&self, kind: usize) -> u32 {
        self.ammo.get(kind).map_or(0, |&rounds| rounds.into())
    }

    /// Whether the player has a key, counted from 0 in the order of the game's rules.
    pub fn has_key(&self, key: usize) -> bool {
        key < 8 && key_colours(self.keys) >> key & 1 != 0
    }

    /// The weapon in the hand, counted from 0.
    pub const fn weapon(&self) -> usize {
        self.weapon as usize
    }

    pub(crate) fn at_start(pack: &Pack) -> Self {
        let config = pack.config;
        let chosen = pack.stealth.choice.and_then(|choice| choice.first.checked_sub(1));
        let weapon = chosen.unwrap_or(config.weapons.checked_ilog2().unwrap_or(0) as u8);
        Self {
            health: config.health,
            ammo: config.ammo,
            weapons: config.weapons,
            weapon,
            ..Self::default()
        }
    }

    /// The same at the start of a level, within the limits of its rules. Health is at least half,
    /// so that beginning again after a death is never hopeless.
    pub(crate) fn within(mut self, pack: &Pack) -> Self {
        self.health =
            self.health.clamp(pack.config.health / 2, pack.config.health.saturating_mul(2)).max(1);
        self.keys = 0;
        self.ammo =
            core::array::from_fn(|kind| self.ammo[kind].min(self.room_for(kind, pack.config)));
        self.armour = self.armour.min(pack.config.max_armour);
        if usize::from(self.weapon) >= pack.weapons.len() {
            self.weapon = 0;
        }
        self
    }

    pub(crate) fn room_for(&self, ammo: usize, config: &GameConfig) -> u16 {
        config.max_ammo[ammo].saturating_mul(1 + u16::from(self.has_satchel))
    }

    /// Whether the player has a weapon, counted from 0.
    pub fn has_weapon(&self, weapon: usize) -> bool {
        weapon < 16 && self.weapons >> weapon & 1 != 0
    }

    /// The shots that are left for a weapon, if it needs ammunition.
    pub(crate) fn shots(&self, weapon: &Weapon) -> Option<u16> {
        Some(self.ammo.get(usize::from(weapon.ammo.checked_sub(1)?))? / weapon.cost.max(1))
    }

    /// Takes what `item` gives, and says whether any of it was wanted.
    pub(crate) fn take(&mut self, item: &Item, config: &GameConfig) -> bool {
        let before = *self;
        let topped =
            |have: u16, more: u8, most: u16| have.saturating_add(more.into()).min(most).max(have);
        let fullest = if item.health_limit == 0 { config.health } else { item.health_limit.into() };
        self.health = topped(self.health, item.health, fullest);
        self.armour =
            topped(self.armour, item.armour, config.max_armour.min(item.armour_limit.into()));
        self.has_satchel |= item.power == Power::SATCHEL;
        self.ammo = core::array::from_fn(|kind| {
            topped(self.ammo[kind], item.ammo[kind], self.room_for(kind, config))
        });
        self.weapons |= item.weapons;
        self.keys |= item.keys;
        self.score = self.score.saturating_add(item.points.into());
        *self != before || item.points > 0 || item.keys != 0 || item.power != Power::NONE
    }
}
