//! Draws a pack's grid level with the raycaster.

use super::entities::EntitySprites;
use super::pipeline::{Buffers, GridScene};
use crate::draw::Paints;
use crate::draw::strip::Strip;
use crate::kinds;
use crate::memory::Arena;
use crate::pack::Pack;
use crate::probe::Probe;
use crate::render::camera::Projection;
use crate::render::light::Light;
use crate::render::scene::Scene;
use crate::render::settings::Settings;
use crate::render::wall_column::WallPaint;
use crate::vga::Screen;
use crate::world::grid::Grid;

/// The raycaster's buffers, sized for a level.
pub(in crate::render) struct Scratch<'a> {
    pub buffers: Buffers<'a>,
    _kind: kinds::HasGrids,
}

fn queue_length(pack: &Pack) -> usize {
    (pack.level.things.len() / 8).max(64)
}

impl<'a> Scratch<'a> {
    pub fn memory_needed(pack: &Pack) -> usize {
        Buffers::memory_needed(queue_length(pack))
    }

    pub fn new(pack: &Pack, arena: &mut Arena<'a>) -> Self {
        let buffers = Buffers::new(queue_length(pack), arena);
        Self { buffers, _kind: kinds::witness(kinds::GRIDS) }
    }

    pub fn configure(&mut self, pack: &Pack, projection: &Projection) {
        let layout = pack.level.layout;
        let colours = [layout.ceiling_colour, layout.floor_colour];
        let light = Light::of(pack, pack.level.light);
        self.buffers.configure(projection, light.as_ref(), colours, layout.flat_darkness);
    }

    #[inline(never)]
    pub fn draw<P: Probe>(
        &mut self,
        (scene, grid): (&Scene, &Grid),
        settings: &Settings,
        strip: &mut Strip,
        screen: &mut impl Screen,
        probe: &mut P,
    ) {
        let Scene { pack, entities, tic, .. } = *scene;
        let art = &pack.art;
        let light = Light::of(pack, grid.light_patches());
        let scene = GridScene {
            map: grid,
            eye: scene.eye,
            light: light.as_ref(),
            walls: WallPaint { texels: bytemuck::cast_slice(art.textures), shades: art.shades },
            flats: art.flats,
            sprites: &EntitySprites { entities, signs: pack.config.signs, art, tic },
            hand: scene.hand.and_then(|hand| hand.project(art, settings.detail)),
            overlay: scene.overlay,
            paints: Paints::of(pack),
        };
        self.buffers.draw(scene, settings, strip, screen, probe);
    }
}
