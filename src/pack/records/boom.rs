//! What Boom adds to a sector map: scrollers, pushers, and properties that lines transfer to
//! sectors.
//!
//! These keep Doom's units. A *Doom tic* is two of ours, and a speed is in units a Doom tic.

use bytemuck::{Pod, Zeroable};
use fixed::types::{I16F16, U0F16};

use super::NOTHING;
use crate::math::Point;

/// Units a Doom tic, east and south. For a texture it is texels, rightward and downward.
pub type Momentum = [I16F16; 2];

/// That of what is at rest.
pub const NO_MOMENTUM: Momentum = [I16F16::ZERO; 2];

/// What moves a texture, or carries things along a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Scroller {
    /// What it adds in each Doom tic or, if it has a control, for each unit.
    pub speed: Momentum,
    /// The sector whose floor and ceiling drive it as they move, or [`NOTHING`].
    pub control: u16,
    /// Any of the constants of this type.
    pub flags: u16,
}

impl Scroller {
    /// Its control's movement changes its speed, and not its place.
    pub const ACCELERATES: u16 = 1;
    /// The next scroller is added to it.
    pub const CONTINUES: u16 = 1 << 1;
}

/// What a sector gets from lines with its tag. An index may be [`NOTHING`]. A pair is for the floor
/// and then the ceiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct SectorProperties {
    /// What is added to the player's momentum in the air. On the floor it is half as much.
    pub wind: Momentum,
    /// What is added to it on the floor.
    pub current: Momentum,
    /// The share of momentum that its floor leaves after a Doom tic, or zero for the usual.
    pub friction: U0F16,
    /// The player's thrust on that floor, in 2,048ths of the usual.
    pub traction: u16,
    /// The [`Scroller`] that carries things.
    pub conveyor: u16,
    /// The scrollers of its tiles.
    pub scrollers: [u16; 2],
    /// The sectors whose light its tiles have.
    pub lights: [u16; 2],
    /// The sector whose heights it is drawn with, as for deep water.
    pub heights: u16,
    /// The [`Tile`](super::Tile) of its sky.
    pub sky: u16,
    /// The scroller of that.
    pub sky_scroller: u16,
    /// The 65,536ths of a turn, and the rows, by which that is shifted.
    pub sky_offset: [i16; 2],
    /// Not zero if that is mirrored.
    pub mirrors_sky: u16,
    /// The height in units of the shortest lower texture around it, and of the shortest upper.
    pub shortest_textures: [i16; 2],
    /// The push of a [`PointPusher`] in it, in 256ths of a unit a Doom tic. That is less by one for
    /// each two units of distance.
    pub pusher_strength: u16,
}

impl SectorProperties {
    /// Those of a sector that has none.
    pub const NONE: Self = Self {
        wind: NO_MOMENTUM,
        current: NO_MOMENTUM,
        friction: U0F16::ZERO,
        traction: 0,
        conveyor: NOTHING,
        scrollers: [NOTHING; 2],
        lights: [NOTHING; 2],
        heights: NOTHING,
        sky: NOTHING,
        sky_scroller: NOTHING,
        sky_offset: [0; 2],
        mirrors_sky: 0,
        shortest_textures: [0; 2],
        pusher_strength: 0,
    };
}

/// A point that pushes the player away, or pulls, wherever it is in sight.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct PointPusher {
    /// Where it is.
    pub position: Point,
    /// 1 if it pushes, and −1 if it pulls. Its sector's properties have its strength.
    pub direction: i32,
}
