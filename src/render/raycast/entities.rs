//! A level's entities as sprites: each shows a frame of its animation, and may have a sign overhead.

use core::ops::Range;

use super::billboards::{SpriteList, SpriteProjector};
use crate::math::{Fine, Point};
use crate::pack::ArtSection;
use crate::probe::{Probe, Work};
use crate::render::entity::SIGN_ROWS;
use crate::render::sprites::{Billboard, SpriteArt};
use crate::world::entity::Entity;
use crate::world::grid::LightMap;

pub(super) struct EntitySprites<'a> {
    pub entities: &'a [Entity],
    /// The animations of the signs.
    pub signs: [u16; 3],
    pub art: &'a ArtSection<'a>,
    pub tic: u32,
}

impl SpriteList for EntitySprites<'_> {
    type Sprite = Entity;

    #[inline(always)]
    fn all(&self) -> &[Entity] {
        self.entities
    }

    #[inline(always)]
    fn position(entity: &Entity) -> Point {
        entity.position
    }

    #[inline(always)]
    fn project<P: Probe>(
        &self,
        index: usize,
        entity: &Entity,
        projector: &SpriteProjector<impl LightMap>,
        pixels: &Range<usize>,
        mut add: impl FnMut(Billboard, &mut P),
        probe: &mut P,
    ) {
        if let Some(billboard) = self.billboard(index, entity, projector, pixels, probe) {
            add(billboard, probe);
        }
        // A sign is sorted just in front of its monster, and is always in full light.
        if let Some(&animation) = self.signs.get(usize::from(entity.sign).wrapping_sub(1))
            && let Some(sign) =
                self.billboard(index, &Entity { animation, ..*entity }, projector, pixels, probe)
        {
            let depth = sign.depth - Fine::DELTA;
            let lift = self.sign_lift(entity);
            let reach = if lift == 0 { sign.reach } else { projector.projection.half_height as u8 };
            let horizon = sign.horizon + i16::from(lift);
            add(Billboard { depth, shade: 0, horizon, reach, ..sign }, probe);
        }
    }

    #[inline(always)]
    fn art(&self) -> &impl SpriteArt {
        self.art
    }
}

impl EntitySprites<'_> {
    fn billboard<P: Probe>(
        &self,
        index: usize,
        entity: &Entity,
        projector: &SpriteProjector<impl LightMap>,
        pixels: &Range<usize>,
        probe: &mut P,
    ) -> Option<Billboard> {
        let animation = self.art.animations.get(usize::from(entity.animation))?;
        let frame = |probe: &mut P| {
            let divisions =
                2 * usize::from(animation.steps > 1) + usize::from(animation.directions > 1);
            probe.count(Work::Divide32, divisions);
            let frame = entity.frame(animation, projector.camera.position, self.tic);
            (frame, &self.art.frames[usize::from(frame)])
        };
        projector.project(index, entity.position, animation.nearer, frame, pixels, probe)
    }

    /// Texels by which a sign must be raised to clear a tall monster's head.
    fn sign_lift(&self, entity: &Entity) -> u8 {
        let animation = self.art.animations.get(usize::from(entity.animation));
        animation.map_or(0, |animation| {
            SIGN_ROWS.saturating_sub(self.art.frames[usize::from(animation.first_frame)].top)
        })
    }
}
