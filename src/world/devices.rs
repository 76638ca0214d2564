//! The state of lamps and bells. Each kind of world sets its light by it.

use bytemuck::{Pod, Zeroable};

/// The eighths of its light that a flame gives at each stage. It gutters as it goes out, and as it
/// catches.
const FLAME: [u8; 5] = [8, 3, 5, 2, 0];

/// A [`Device`](crate::pack::records::Device) as it is now.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DeviceState {
    /// Its entity, or `NOTHING` if it is not there on this skill.
    pub entity: u16,
    /// For a lamp, how far its flame has died, up to [`Self::DARK`]. For a bell, the stages for
    /// which it will ring.
    pub stage: u8,
    pub flags: u8,
}

crate::codec::fields!(DeviceState: stage, flags);

impl DeviceState {
    /// The stage of a lamp that gives no light.
    pub const DARK: u8 = FLAME.len() as u8 - 1;

    /// It is a lamp that has been put out.
    pub const OUT: u8 = 1;
    /// A guard has found no way to it since then.
    pub const UNREACHABLE: u8 = 2;
    /// Its light has changed, and the world has yet to follow.
    pub const CHANGED: u8 = 4;

    pub fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// The eighths of its light that a lamp gives.
    pub fn eighths(self) -> u8 {
        FLAME[usize::from(self.stage.min(Self::DARK))]
    }
}
