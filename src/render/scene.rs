//! What the engine asks either renderer to draw.

use super::hand::Hand;
use crate::draw::DrawCommand;
use crate::math::{Cells, Pose};
use crate::pack::Pack;
use crate::world::World;
use crate::world::entity::Entity;

/// The level as it is now, and what is drawn over it.
pub(crate) struct Scene<'a> {
    pub pack: &'a Pack<'a>,
    pub world: &'a World<'a>,
    pub entities: &'a [Entity],
    pub eye: Pose,
    /// In a sector map, the eye's height and whether all is in full light.
    pub eye_height: Cells,
    pub is_floodlit: bool,
    pub tic: u32,
    pub hand: Option<Hand>,
    /// The status bar, or `None` if the screen outside the view is known to be up to date.
    pub bar: Option<&'a [DrawCommand<'a>]>,
    /// The engine's own draw commands, and then its caller's.
    pub overlay: [&'a [DrawCommand<'a>]; 2],
}
