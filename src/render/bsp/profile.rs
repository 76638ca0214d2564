//! What a seg shows, by the sectors on its two sides.

use super::View;
use super::paint::Picture;
use super::pieces::Piece;
use super::planes::Surface;
use crate::math::Cells;
use crate::pack::records::{Line, NOTHING, SKY, Seg, UNIT};

/// A band of wall: its picture, and the texels from that picture's top down to the eye's level.
#[derive(Clone, Copy)]
pub(super) struct Tier<'a> {
    pub picture: Picture<'a>,
    pub down: i64,
}

pub(super) struct Profile<'a> {
    /// The front's, unless they go on unchanged behind.
    pub ceiling: Option<Surface>,
    pub floor: Option<Surface>,
    /// With the height that it comes down to. A solid wall is an upper tier that comes all the way.
    pub upper: Option<(Tier<'a>, Cells)>,
    pub lower: Option<(Tier<'a>, Cells)>,
    pub is_shut: bool,
    /// Those of a [`Piece`].
    pub flags: u8,
}

impl<'a> View<'a> {
    /// There is none for a seg that shows nothing and hides nothing.
    #[inline(always)]
    pub(super) fn profile(&self, seg: &Seg, line: &Line) -> Option<Profile<'a>> {
        let is_back = seg.side != 0;
        let (side, other) = (&line.sides[usize::from(is_back)], &line.sides[usize::from(!is_back)]);
        let surfaces = |sector: u16| {
            let sector_state = self.sectors.sector_states.get(usize::from(sector))?;
            let (tile, light) = (
                self.sectors.sector_map.sectors[usize::from(sector)].ceiling_tile,
                sector_state.light.into(),
            );
            Some((
                Surface { height: sector_state.ceiling, tile, light },
                Surface { height: sector_state.floor, tile: sector_state.floor_tile, light },
            ))
        };
        // `top` gives the height of the picture's top from its tallness.
        let tier = |tile: u16, top: &dyn Fn(Cells) -> Cells| {
            let picture = self.picture_on(seg.line, is_back, tile)?;
            let top = top(picture.tallness()) + UNIT * i32::from(side.offset[1]);
            Some(Tier { picture, down: self.lens.texels_up_to(top) })
        };
        let has = |flag| line.flags & flag != 0;

        let (mut ceiling, floor) = surfaces(side.sector)?;
        let Some((back_ceiling, back_floor)) = surfaces(other.sector) else {
            let top =
                |tall| if has(Line::LOWER_UNPEGGED) { floor.height + tall } else { ceiling.height };
            let upper = tier(side.middle, &top).map(|tier| (tier, floor.height));
            return Some(Profile {
                ceiling: Some(ceiling),
                floor: Some(floor),
                upper,
                lower: None,
                is_shut: true,
                flags: 0,
            });
        };
        let is_shut = back_ceiling.height <= floor.height || back_floor.height >= ceiling.height;
        let flag = |holds: bool, flag: u8| if holds { flag } else { 0 };
        let flags = flag(side.middle != NOTHING, Piece::MASKED)
            | flag(
                back_ceiling.height > ceiling.height || self.lens.rise(back_ceiling.height) < 0,
                Piece::LIMITS_TOP,
            )
            | flag(
                back_floor.height < floor.height || self.lens.rise(back_floor.height) > 0,
                Piece::LIMITS_BOTTOM,
            );
        if (ceiling.tile, back_ceiling.tile) == (SKY, SKY) {
            ceiling.height = back_ceiling.height;
        }
        let upper_top = |tall| {
            if has(Line::UPPER_UNPEGGED) { ceiling.height } else { back_ceiling.height + tall }
        };
        let lower_top =
            |_| if has(Line::LOWER_UNPEGGED) { ceiling.height } else { back_floor.height };
        let profile = Profile {
            ceiling: (is_shut || ceiling != back_ceiling).then_some(ceiling),
            floor: (is_shut || floor != back_floor).then_some(floor),
            upper: (back_ceiling.height < ceiling.height)
                .then(|| tier(side.upper, &upper_top))
                .flatten()
                .map(|tier| (tier, back_ceiling.height)),
            lower: (back_floor.height > floor.height)
                .then(|| tier(side.lower, &lower_top))
                .flatten()
                .map(|tier| (tier, back_floor.height)),
            is_shut,
            flags,
        };
        (profile.ceiling.is_some() || profile.floor.is_some() || flags != 0).then_some(profile)
    }
}
