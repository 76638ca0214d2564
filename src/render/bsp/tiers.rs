//! Decides from a seg's two sectors which wall tiers and planes it shows, and how each texture is
//! pegged: the height at which its top lies. It is the first half of Doom's `R_StoreWallRange`, and
//! `docs/sectors.md` has the rules.

use super::ViewState;
use super::drawsegs::Drawseg;
use super::texture_mapping::WallTexture;
use super::visplanes::VisplaneKey;
use crate::math::Cells;
use crate::pack::records::{Line, NOTHING, SKY, Seg, UNIT};
use crate::world::sectors::SectorState;

/// A part of a wall that has its own tile.
#[derive(Clone, Copy)]
pub(super) enum Tier {
    Upper,
    Lower,
    /// All of a one-sided wall.
    Middle,
}

/// The ceiling and the floor of a sector.
#[derive(Clone, Copy)]
pub(super) struct Planes {
    pub ceiling: VisplaneKey,
    pub floor: VisplaneKey,
}

impl Planes {
    #[inline(always)]
    pub fn of(state: &SectorState) -> Self {
        let light = state.light.into();
        let key =
            |height, tile| VisplaneKey { height, tile, light, scroller: NOTHING, sky: NOTHING };
        Self {
            ceiling: key(state.ceiling, state.ceiling_tile),
            floor: key(state.floor, state.floor_tile),
        }
    }
}

pub(super) struct SegTiers {
    pub front: Planes,
    /// A one-sided wall has none.
    pub back: Option<Planes>,
    /// Whether the front's ceiling ends at the seg, and its floor. These are Doom's `markceiling`
    /// and `markfloor`.
    pub ends_ceiling: bool,
    pub ends_floor: bool,
    /// Whether nothing shows beyond it: it is one-sided, or like a closed door.
    pub is_solid: bool,
    /// The flags for its [`Drawseg`].
    pub flags: u8,
}

impl<'a> ViewState<'a> {
    #[inline(always)]
    fn planes_of(&self, sector: u16) -> Option<Planes> {
        let state = self.sectors.sector_states.get(usize::from(sector))?;
        Some(match self.sectors.sector_map.properties_at(state.properties) {
            None => Planes::of(state),
            Some(properties) => self.transferred_planes(state, properties),
        })
    }

    /// Returns `None` for a seg that shows nothing and hides nothing.
    #[inline(always)]
    pub(super) fn tiers(&self, seg: &Seg, line: &Line) -> Option<SegTiers> {
        let is_back = seg.side != 0;
        let side = &line.sides[usize::from(is_back)];
        let mut front = self.planes_of(side.sector)?;
        let Some(back) = self.planes_of(line.sides[usize::from(!is_back)].sector) else {
            let [ends_ceiling, ends_floor, is_solid] = [true; 3];
            return Some(SegTiers {
                front,
                back: None,
                ends_ceiling,
                ends_floor,
                is_solid,
                flags: 0,
            });
        };
        let is_solid =
            back.ceiling.height <= front.floor.height || back.floor.height >= front.ceiling.height;
        let is_above_eye = |height| self.transform.height_above_eye(height) > 0;
        let clips_top =
            back.ceiling.height > front.ceiling.height || !is_above_eye(back.ceiling.height);
        let clips_bottom =
            back.floor.height < front.floor.height || is_above_eye(back.floor.height);
        let flag = |holds: bool, flag: u8| if holds { flag } else { 0 };
        let flags = flag(side.middle != NOTHING, Drawseg::MASKED)
            | flag(clips_top, Drawseg::CLIPS_TOP)
            | flag(clips_bottom, Drawseg::CLIPS_BOTTOM);
        // Doom's sky hack: there is no upper wall between two skies.
        if (front.ceiling.tile, back.ceiling.tile) == (SKY, SKY) {
            front.ceiling.height = back.ceiling.height;
        }
        let ends_ceiling = is_solid || front.ceiling != back.ceiling;
        let ends_floor = is_solid || front.floor != back.floor;
        let tiers = SegTiers { front, back: Some(back), ends_ceiling, ends_floor, is_solid, flags };
        (ends_ceiling || ends_floor || flags != 0).then_some(tiers)
    }

    /// The tile that a tier shows now, unless it is missing.
    #[inline(always)]
    pub(super) fn tile_of(&self, seg: &Seg, line: &Line, tier: Tier) -> Option<u16> {
        let side = &line.sides[usize::from(seg.side != 0)];
        let tile = match tier {
            Tier::Upper => side.upper,
            Tier::Lower => side.lower,
            Tier::Middle => side.middle,
        };
        let tile = self.tile_on(seg.line, seg.side != 0, tile);
        (usize::from(tile) < self.art.tiles.len()).then_some(tile)
    }

    /// A tier's tile, pegged.
    #[inline(always)]
    pub(super) fn texture_of(
        &self,
        (seg, line): (&Seg, &Line),
        tiers: &SegTiers,
        tier: Tier,
        tile: u16,
    ) -> Option<WallTexture<'a>> {
        let image = self.image(tile)?;
        let front = &tiers.front;
        let back = tiers.back.as_ref().unwrap_or(front);
        let has = |flag| line.flags & flag != 0;
        let top: Cells = match tier {
            Tier::Upper if !has(Line::UPPER_UNPEGGED) => back.ceiling.height + image.world_height(),
            Tier::Lower if !has(Line::LOWER_UNPEGGED) => back.floor.height,
            Tier::Middle if has(Line::LOWER_UNPEGGED) => front.floor.height + image.world_height(),
            _ => front.ceiling.height,
        };
        let mut offset = UNIT * i32::from(line.sides[usize::from(seg.side != 0)].offset[1]);
        if let Some([_, rows]) = self.wall_scroll(line, seg.side != 0) {
            offset += Cells::from_num(rows.rem_euclid_int(image.height.into()) >> 6);
        }
        let eye_offset = self.transform.texels_up_to(top + offset);
        Some(WallTexture { image, eye_offset, shades: self.shades })
    }
}
