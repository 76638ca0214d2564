//! The rules section: the projection, and the game's weapons, items and monsters.

use bytemuck::{Pod, Zeroable};
use fixed::types::{U0F16, U1F15, U8F8};

use super::Darkness;
use crate::math::{Angle, Cells};

/// Kinds of ammunition.
pub const AMMO_KINDS: usize = 4;
/// Kinds of key.
pub const KEY_KINDS: usize = 3;

/// The most weapons in a game.
pub const MAX_WEAPONS: usize = 9;

/// How the level is seen and walked.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Rules {
    /// How far the eye is behind the player's centre. Less than `radius`.
    pub eye_setback: Cells,
    /// Half the side of the player's square.
    pub radius: Cells,
    /// The angle from the middle of the view to its side.
    pub half_view: Angle,
    /// The height of a square on screen over its width, both in pixels: 0.5 to 1.25.
    pub aspect: U1F15,
    /// The [`Darkness`] that each cell of depth adds.
    pub fade: U8F8,
    /// The darkness added to walls that look east or west, which sets corners off.
    pub side_darkness: Darkness,
    /// Per cent by which the player is faster than usual, when not moving by momentum.
    pub haste: u8,
}

/// What the player begins with, and the art and sound that the game itself uses.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct GameConfig {
    /// Full health.
    pub health: u16,
    /// The most armour that can be worn. If there is any, the status bar shows it and not the
    /// score.
    pub max_armour: u16,
    /// A bit for each weapon at the start.
    pub weapons: u16,
    /// Ammunition at the start.
    pub ammo: [u16; AMMO_KINDS],
    /// The most that can be carried.
    pub max_ammo: [u16; AMMO_KINDS],
    /// Animations for the status bar.
    pub ammo_icons: [u16; AMMO_KINDS],
    /// The animation of each key.
    pub key_icons: [u16; KEY_KINDS],
    /// For each key, the text that says that a door needs it.
    pub key_texts: [u16; KEY_KINDS],
    /// Animations that float over a monster that is suspicious, searching or hunting.
    pub signs: [u16; 3],
    /// The status bar, in two halves.
    pub bar: u16,
    /// Its ten numerals.
    pub digits: u16,
    /// Its gauge of how visible the player is.
    pub gauge: u16,
    /// The game's title.
    pub logo: u16,
    /// An effect for each [`Cue`].
    pub cues: [u16; Cue::COUNT],
    /// A song for each [`Tune`].
    pub tunes: [u16; 3],
    /// How it is like Doom, in a sector map.
    pub physics: Physics,
}

/// The rules that a WAD's maps are built around. In any other game all are zero.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Physics {
    /// Sneaking, walking and running, the [`Momentum`](super::Momentum) that the player gains
    /// forward and sideways in each Doom tic, in 32nds. With none, the player has no momentum.
    pub thrust: [[u8; 2]; 3],
    /// By skill, the per cent of the damage of floors, crushers and barrels that the player takes.
    /// With zero, it is the same as for an attack.
    pub hazard_damage: [u8; 4],
    /// Tics after a teleport in which the player has no thrust.
    pub teleport_tics: u8,
    /// Not zero if the noise of any attack carries as far as the map is open.
    pub noise_carries: u8,
}

/// A sound that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the sound of its name")]
pub enum Cue {
    Step,
    DoorOpen,
    DoorClose,
    DoorLocked,
    Pushwall,
    Lever,
    Empty,
    PlayerPain,
    PlayerDeath,
    Teleport,
    LiftStart,
    LiftStop,
    MenuMove,
    MenuChoose,
    MenuBack,
}

impl Cue {
    /// How many there are.
    pub const COUNT: usize = Self::MenuBack as usize + 1;
}

/// A song that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the song for what it names")]
pub enum Tune {
    Level,
    Title,
    Ending,
}

/// One of the player's weapons.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Weapon {
    /// Its first step is at rest, and the others are the attack.
    pub animation: u16,
    /// The effect of an attack.
    pub sound: u16,
    /// The effect of a hit.
    pub hit_sound: u16,
    /// The [`Missile`] that each pellet is, or [`NOTHING`](super::NOTHING).
    pub missile: u16,
    /// Ammunition that a shot takes.
    pub cost: u16,
    /// The most by which a pellet strays.
    pub spread: Angle,
    /// Cells that it reaches.
    pub range: U8F8,
    /// The kind of ammunition that it uses, from 1, or zero for none.
    pub ammo: u8,
    /// Pellets in a shot.
    pub pellets: u8,
    /// The least and the most damage of each.
    pub damage: [u8; 2],
    /// What the damage is multiplied by on a monster that is not hunting.
    pub surprise: u8,
    /// Cells at which it is heard.
    pub loudness: u8,
    /// Tics that an attack takes.
    pub tics: u8,
    /// The tic of that at which it hits.
    pub hit_tic: u8,
}

/// Something that can be picked up.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Item {
    /// Its animation, for when a monster drops it.
    pub animation: u16,
    /// The effect of taking it.
    pub sound: u16,
    /// The text that names it.
    pub text: u16,
    /// If it gives any, it counts as treasure.
    pub points: u16,
    /// Seconds for which its power lasts.
    pub seconds: u16,
    /// Health that it gives.
    pub health: u8,
    /// The most that this can bring health to, or zero for full health.
    pub health_limit: u8,
    /// Armour that it gives. Armour takes a third of each wound while it lasts.
    pub armour: u8,
    /// The most that this can bring armour to.
    pub armour_limit: u8,
    /// The [`Power`] that it gives.
    pub power: Power,

    /// A bit for each key that it gives: see [`key_colours`](super::key_colours).
    pub keys: u8,
    /// Ammunition that it gives.
    pub ammo: [u8; AMMO_KINDS],
    /// A bit for each weapon that it gives.
    pub weapons: u16,
}

/// A power-up that an [`Item`] gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Power(pub u8);

impl Power {
    /// Nothing.
    pub const NONE: Self = Self(0);
    /// For a time, nothing hurts.
    pub const SHIELD: Self = Self(1);
    /// For a time, floors do not.
    pub const SUIT: Self = Self(2);
    /// For a time, the player is as hard to see as in the dark.
    pub const CLOAK: Self = Self(3);
    /// For a time, all of a sector map is seen in full light.
    pub const GOGGLES: Self = Self(4);
    /// For a time, weapons that need no ammunition do ten times the damage.
    pub const FURY: Self = Self(5);
    /// The automap is filled in.
    pub const MAP: Self = Self(6);
    /// Twice the ammunition can be carried.
    pub const SATCHEL: Self = Self(7);
}

/// A kind of projectile.
///
/// One with no speed is hitscan: it hits at once for its weapon's own damage, and only marks the
/// place, with its animation on a monster and its burst on a wall.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Missile {
    /// Its animation in flight.
    pub animation: u16,
    /// Its animation as it bursts.
    pub burst: u16,
    /// The effect of that.
    pub sound: u16,
    /// Cells a tic, below a quarter.
    pub speed: U0F16,
    /// The least and the most damage to whoever it hits.
    pub damage: [u16; 2],
    /// The damage of its blast, which falls by one with each unit of distance.
    pub blast: u8,
    /// Tics that the burst shows for.
    pub burst_tics: u8,
}

/// A kind of monster.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Monster {
    /// For each [`Posture`].
    pub animations: [u16; 5],
    /// For each [`Voice`].
    pub sounds: [u16; 8],
    /// For each skill.
    pub health: [u16; 4],
    /// Cells a tic when it is calm.
    pub walk: U0F16,
    /// Cells a tic when it is not.
    pub run: U0F16,
    /// From straight ahead to the edge of what it sees.
    pub half_view: Angle,
    /// Cells that its attack reaches.
    pub range: U8F8,
    /// The [`Item`] that it drops.
    pub drop: u16,
    /// The [`Missile`] that it throws in place of a shot, or [`NOTHING`](super::NOTHING).
    pub missile: u16,
    /// Half the side of its square, and its height, in units. On a grid all are of one size.
    pub size: [u8; 2],
    /// For killing it.
    pub points: u16,
    /// Cells that it sees in full light.
    pub sight: u8,
    /// Cells by which it hears further than a noise's own loudness.
    pub hearing: u8,
    /// Cells at which its call to others is heard.
    pub call: u8,
    /// It backs away when the player is nearer than this.
    pub keep_away: u8,
    /// Tics from raising its weapon to the first shot.
    pub aim_tics: u8,
    /// Tics from one attack to the next.
    pub rest_tics: u8,
    /// Shots in an attack.
    pub shots: u8,
    /// Per cent of shots that hit someone close by, still and in the light.
    pub accuracy: u8,
    /// The least and the most damage of a hit.
    pub damage: [u8; 2],
    /// Per cent of wounds that stop it for a moment.
    pub flinch: u8,
    /// Any of the constants of this type.
    pub flags: u8,
    /// What it does in place of its usual attack, when the player is near.
    pub melee: Melee,
    /// Units a Doom tic at which its shot throws the player upward, in a WAD's map.
    pub toss: u16,
}

/// A [`Monster`]'s attack at close range. It never misses.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Melee {
    /// Cells that it reaches, or zero if the monster has none.
    pub range: U8F8,
    /// In place of the animation for [`Posture::Attack`].
    pub animation: u16,
    /// Its effect.
    pub sound: u16,
    /// The least and the most damage.
    pub damage: [u8; 2],
}

impl Monster {
    /// It opens doors that are not locked.
    pub const OPENS_DOORS: u8 = 1;
    /// Its death completes the level.
    pub const ENDS_LEVEL: u8 = 2;
    /// It needs no floor.
    pub const FLIES: u8 = 4;
    /// Like a barrel, it does nothing but die, whereupon its missile bursts. It counts as decor.
    pub const INERT: u8 = 8;
    /// A voodoo doll: it is inert, but what it crosses, touches or suffers counts for the player.
    pub const DOLL: u8 = 16;
    /// No blast hurts it.
    pub const BLAST_PROOF: u8 = 32;
    /// When it hunts and has no route, it wanders for as long as that lasts.
    pub const ROAMS: u8 = 64;
}

/// What a monster's body is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the look of its name")]
pub enum Posture {
    Stand,
    Walk,
    Attack,
    Pain,
    Death,
}

/// What a monster can be heard to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is the sound of its name")]
pub enum Voice {
    Suspicious,
    Alert,
    Search,
    GiveUp,
    Aim,
    Attack,
    Pain,
    Death,
}
