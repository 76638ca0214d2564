//! Decides from a seg's two sectors which wall tiers and planes it shows, and how each texture is
//! pegged: the height at which its top lies. It is the first half of Doom's `R_StoreWallRange`, and
//! `docs/sectors.md` has the rules.

use super::ViewState;
use super::drawsegs::Drawseg;
use super::textures::TileImage;
use super::visplanes::VisplaneKey;
use crate::math::Cells;
use crate::pack::records::{Line, NOTHING, SKY, Seg, UNIT};

/// The upper, lower or solid middle part of a wall.
#[derive(Clone, Copy)]
pub(super) struct Tier<'a> {
    pub image: TileImage<'a>,
    /// Texels from the image's top down to eye level: Doom's `texturemid`.
    pub eye_offset: i64,
}

pub(super) struct SegTiers<'a> {
    /// The front sector's planes, or `None` for one that goes on unchanged behind the seg. These
    /// are Doom's `markceiling` and `markfloor`.
    pub ceiling: Option<VisplaneKey>,
    pub floor: Option<VisplaneKey>,
    /// The upper tier, and the height of its bottom. A one-sided wall is an upper tier that reaches
    /// the floor.
    pub upper: Option<(Tier<'a>, Cells)>,
    /// The lower tier, and the height of its top.
    pub lower: Option<(Tier<'a>, Cells)>,
    /// Whether nothing shows beyond it: it is one-sided, or like a closed door.
    pub is_solid: bool,
    /// The flags for its [`Drawseg`].
    pub flags: u8,
}

impl<'a> ViewState<'a> {
    /// Returns `None` for a seg that shows nothing and hides nothing.
    #[inline(always)]
    pub(super) fn tiers(&self, seg: &Seg, line: &Line) -> Option<SegTiers<'a>> {
        let is_back = seg.side != 0;
        let side = &line.sides[usize::from(is_back)];
        let other = &line.sides[usize::from(!is_back)];
        let planes_of = |sector: u16| {
            let sector_state = self.sectors.sector_states.get(usize::from(sector))?;
            let tile = self.sectors.sector_map.sectors[usize::from(sector)].ceiling_tile;
            let light = sector_state.light.into();
            Some((
                VisplaneKey { height: sector_state.ceiling, tile, light },
                VisplaneKey { height: sector_state.floor, tile: sector_state.floor_tile, light },
            ))
        };
        // `top` is the pegging: from the image's own height, it gives the height of the image's
        // top.
        let tier = |tile: u16, top: &dyn Fn(Cells) -> Cells| {
            let image = self.image_on(seg.line, is_back, tile)?;
            let top = top(image.world_height()) + UNIT * i32::from(side.offset[1]);
            Some(Tier { image, eye_offset: self.transform.texels_up_to(top) })
        };
        let has = |flag| line.flags & flag != 0;

        let (mut ceiling, floor) = planes_of(side.sector)?;
        let Some((back_ceiling, back_floor)) = planes_of(other.sector) else {
            let top = |height| {
                if has(Line::LOWER_UNPEGGED) { floor.height + height } else { ceiling.height }
            };
            let upper = tier(side.middle, &top).map(|tier| (tier, floor.height));
            return Some(SegTiers {
                ceiling: Some(ceiling),
                floor: Some(floor),
                upper,
                lower: None,
                is_solid: true,
                flags: 0,
            });
        };
        let is_solid = back_ceiling.height <= floor.height || back_floor.height >= ceiling.height;
        let flag = |holds: bool, flag: u8| if holds { flag } else { 0 };
        let flags = flag(side.middle != NOTHING, Drawseg::MASKED)
            | flag(
                back_ceiling.height > ceiling.height
                    || self.transform.height_above_eye(back_ceiling.height) < 0,
                Drawseg::CLIPS_TOP,
            )
            | flag(
                back_floor.height < floor.height
                    || self.transform.height_above_eye(back_floor.height) > 0,
                Drawseg::CLIPS_BOTTOM,
            );
        // Doom's sky hack: there is no upper wall between two skies.
        if (ceiling.tile, back_ceiling.tile) == (SKY, SKY) {
            ceiling.height = back_ceiling.height;
        }
        let upper_top = |height| {
            if has(Line::UPPER_UNPEGGED) { ceiling.height } else { back_ceiling.height + height }
        };
        let lower_top =
            |_| if has(Line::LOWER_UNPEGGED) { ceiling.height } else { back_floor.height };
        let tiers = SegTiers {
            ceiling: (is_solid || ceiling != back_ceiling).then_some(ceiling),
            floor: (is_solid || floor != back_floor).then_some(floor),
            upper: (back_ceiling.height < ceiling.height)
                .then(|| tier(side.upper, &upper_top))
                .flatten()
                .map(|tier| (tier, back_ceiling.height)),
            lower: (back_floor.height > floor.height)
                .then(|| tier(side.lower, &lower_top))
                .flatten()
                .map(|tier| (tier, back_floor.height)),
            is_solid,
            flags,
        };
        (tiers.ceiling.is_some() || tiers.floor.is_some() || flags != 0).then_some(tiers)
    }
}
