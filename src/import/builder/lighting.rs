//! Bakes a grid's light map: each cell's ambient light, plus that of every lamp that a shadow ray
//! can reach.

use std::collections::HashMap;

use super::LevelBuilder;
use crate::import::rules::Glow;
use crate::math::{Cells, Point};
use crate::memory::Arena;
use crate::pack::records::{Content, Darkness, LIGHT_SQUARES, LightPatch, Surface};
use crate::world::grid::Grid;

/// Light in hundredths of a per cent of full light.
type Brightness = u32;

const PER_CENT: Brightness = 100;
const FULL: Brightness = 100 * PER_CENT;

/// A cell before its light is traced.
#[derive(Clone, Copy)]
pub(crate) struct UnlitCell {
    pub floor: u8,
    pub ceiling: u8,
    /// Per cent of full light that it has with no lamp.
    pub light: u8,
}

/// The brightness of every square of a level, or `None` where there is always wall.
struct Squares {
    across: usize,
    down: usize,
    values: Vec<Option<Brightness>>,
}

/// Fills in the builder's surfaces and light from `grounds`, one for each cell, and from `lamps`.
pub(crate) fn trace(builder: &mut LevelBuilder, grounds: &[UnlitCell], lamps: &[(Point, Glow)]) {
    let (width, height) = (usize::from(builder.layout.width), usize::from(builder.layout.height));
    let mut is_solid: Vec<bool> =
        builder.cells.iter().map(|cell| matches!(cell.content(), Content::Wall(_))).collect();
    for wall in &builder.pushwalls {
        is_solid[usize::from(wall.row) * width + usize::from(wall.column)] = false;
    }

    let (across, down) = (width * LIGHT_SQUARES, height * LIGHT_SQUARES);
    let values = (0..across * down).map(|index| {
        let cell = index / across / LIGHT_SQUARES * width + index % across / LIGHT_SQUARES;
        (!is_solid[cell]).then(|| Brightness::from(grounds[cell].light) * PER_CENT)
    });
    let mut squares = Squares { across, down, values: values.collect() };
    let level = builder.level();
    let mut memory = vec![0; Grid::memory_needed(&level)];
    let grid = Grid::new(level, &mut Arena::new(&mut memory));
    for &(lamp, glow) in lamps {
        squares.add_lamp(&grid, lamp, glow);
    }

    let shift = builder.layout.surface_shift();
    builder.surfaces = vec![Surface::default(); height << shift];
    builder.light = vec![[Darkness::MAX; LIGHT_SQUARES * LIGHT_SQUARES]];
    let mut known = HashMap::new();
    let (mut total, mut open) = (0, 0);
    for (index, ground) in grounds.iter().enumerate().filter(|&(index, _)| !is_solid[index]) {
        let (column, row) = (index % width, index / width);
        let patch = squares.patch(column, row);
        let light = *known.entry(patch).or_insert_with(|| {
            // Only 65,536 open cells that all differ run out of indexes; the last two then share.
            let index = u16::try_from(builder.light.len());
            builder.light.extend(index.is_ok().then_some(patch));
            index.unwrap_or(u16::MAX)
        });
        let &UnlitCell { floor, ceiling, .. } = ground;
        builder.surfaces[row << shift | column] = Surface { floor, ceiling, light };
        (total, open) = (total + usize::from(patch[patch.len() / 2]), open + 1);
    }
    builder.layout.flat_darkness = total.checked_div(open).unwrap_or(0) as Darkness;
}

impl Squares {
    fn add_lamp(&mut self, grid: &Grid, lamp: Point, glow: Glow) {
        let side = Cells::ONE / LIGHT_SQUARES as i32;
        let reach = Cells::from_num(glow.reach);
        let within = |centre: Cells, count: usize| {
            let square = |at: Cells| (at / side).to_num::<i32>().clamp(0, count as i32) as usize;
            square(centre - reach)..square(centre + reach + side)
        };
        for y in within(lamp.y, self.down) {
            for x in within(lamp.x, self.across) {
                let Some(value) = &mut self.values[y * self.across + x] else { continue };
                if *value == FULL {
                    continue;
                }
                let middle = |square: usize| side * square as i32 + side / 2;
                let point = Point { x: middle(x), y: middle(y) };
                let distance = (point.x - lamp.x).hypot(point.y - lamp.y);
                if distance < reach && grid.is_clear_between(lamp, point, &mut ()) {
                    // Steeper near the lamp than at the rim, so that its pool has no edge.
                    let left = Cells::ONE - distance / reach;
                    let peak = Brightness::from(glow.strength) * PER_CENT;
                    *value += (left * left.sqrt() * peak as i32).to_num::<Brightness>();
                    *value = FULL.min(*value);
                }
            }
        }
    }

    /// A cell's darkness. Each square is blended with the open ones around it, which softens the
    /// edges of shadows.
    fn patch(&self, column: usize, row: usize) -> LightPatch {
        std::array::from_fn(|square| {
            let x = column * LIGHT_SQUARES + square % LIGHT_SQUARES;
            let y = row * LIGHT_SQUARES + square / LIGHT_SQUARES;
            let (mut sum, mut weights) = (0, 0);
            for near_y in y.saturating_sub(1)..self.down.min(y + 2) {
                for near_x in x.saturating_sub(1)..self.across.min(x + 2) {
                    if let Some(value) = self.values[near_y * self.across + near_x] {
                        let weight = 4 >> (near_x.abs_diff(x) + near_y.abs_diff(y));
                        (sum, weights) = (sum + weight * value, weights + weight);
                    }
                }
            }
            ((FULL - sum / weights) * Brightness::from(Darkness::MAX) / FULL) as Darkness
        })
    }
}
