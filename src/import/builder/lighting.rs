//! Bakes a grid's light map: each cell's ambient light, plus that of every lamp that a shadow ray
//! can reach. The light of a lamp that can be put out is kept apart, in [`Pools`].

use std::collections::HashMap;

use super::LevelBuilder;
use super::pools::{MAX_CELLS, Pools};
use crate::import::rules::Glow;
use crate::math::{Cells, Point};
use crate::memory::Arena;
use crate::pack::records::{Content, Darkness, LIGHT_SQUARES, LightPatch, Role, Surface};
use crate::world::DeviceState;
use crate::world::grid::Grid;

/// Light in hundredths of a per cent of full light.
type Brightness = u32;

const PER_CENT: Brightness = 100;
const FULL: Brightness = 100 * PER_CENT;

/// A grid of up to this many cells a side is promised to play in 64 KiB.
const BUDGETED_SIDE: u16 = 64;
/// What is left of that for working memory, beside the `Engine`, the stack and a reserve.
const WORKING_BYTES: usize = 44_000;
/// Of working memory, at most: the renderer's, and what a thing and a monster take.
const RENDERER_BYTES: usize = 18_500;
const THING_BYTES: usize = 17;
const MONSTER_BYTES: usize = 48;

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
///
/// If any lamp can be put out, all the level's patches are in working memory. Where they would not fit,
/// the last lamps burn for good.
pub(crate) fn trace(builder: &mut LevelBuilder, grounds: &[UnlitCell], lamps: &[(Point, Glow)]) {
    let room = room_for_patches(builder);
    let devices = builder.devices.clone();
    let mut most_cells = room.min(MAX_CELLS);
    loop {
        trace_within(most_cells, builder, grounds, lamps);
        let changing = builder.devices.unlit.len();
        if changing == 0 || changing + builder.light.len() <= room {
            return;
        }
        builder.devices = devices.clone();
        most_cells = changing * 3 / 4;
    }
}

fn room_for_patches(builder: &LevelBuilder) -> usize {
    let level = builder.level();
    if level.layout.width.max(level.layout.height) > BUDGETED_SIDE {
        return usize::MAX;
    }
    let monsters = level.things.iter().filter(|thing| thing.role == Role::MONSTER).count();
    let taken = RENDERER_BYTES
        + Grid::memory_needed(&level)
        + THING_BYTES * level.things.len()
        + MONSTER_BYTES * monsters
        + size_of::<DeviceState>() * level.devices.all.len();
    WORKING_BYTES.saturating_sub(taken) / size_of::<LightPatch>()
}

/// The same, with at most so many cells lit by lamps that can be put out.
fn trace_within(
    most_cells: usize,
    builder: &mut LevelBuilder,
    grounds: &[UnlitCell],
    lamps: &[(Point, Glow)],
) {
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
    let mut pools = Pools::new(most_cells);
    let mut dark =
        Squares { across, down, values: squares.values.iter().map(|it| it.map(|_| 0)).collect() };
    let mut left_burning = Vec::new();
    for &(lamp, glow) in lamps {
        if let Some(device) = builder.lamps_at(lamp).next() {
            let index = device - left_burning.len();
            if pools.add(index as u8, dark.pool(&grid, lamp, glow).into_iter()) {
                continue;
            }
            left_burning.push(device);
        }
        squares.add_lamp(&grid, lamp, glow);
    }
    for device in left_burning.into_iter().rev() {
        builder.devices.all.remove(device);
    }

    let shift = builder.layout.surface_shift();
    let surface_of = |index: usize| (index / width) << shift | (index % width);
    let patch_of = |index: usize| squares.patch(index % width, index / width);
    builder.surfaces = vec![Surface::default(); height << shift];
    builder.light = vec![[Darkness::MAX; LIGHT_SQUARES * LIGHT_SQUARES]];
    let most_patches = usize::from(u16::MAX) + 1 - pools.cells().count();
    let mut known = HashMap::new();
    let (mut total, mut open) = (0, 0);
    for (index, ground) in grounds.iter().enumerate().filter(|&(index, _)| !is_solid[index]) {
        let patch = patch_of(index);
        let &UnlitCell { floor, ceiling, .. } = ground;
        let surface = &mut builder.surfaces[surface_of(index)];
        *surface = Surface { floor, ceiling, light: 0 };
        if !pools.has(index) {
            surface.light = *known.entry(patch).or_insert_with(|| {
                // Only 65,536 open cells that all differ run out of indexes; the last two then share.
                builder.light.extend((builder.light.len() < most_patches).then_some(patch));
                (builder.light.len() - 1) as u16
            });
        }
        total += usize::from(pools.lit(index, patch)[patch.len() / 2]);
        open += 1;
    }
    for (light, index) in (builder.light.len()..).zip(pools.cells()) {
        builder.surfaces[surface_of(index)].light = light as u16;
    }
    pools.write(&mut builder.devices, patch_of);
    builder.layout.flat_darkness = total.checked_div(open).unwrap_or(0) as Darkness;
}

impl Squares {
    /// The darkness that a lamp takes from each open cell near it. All squares must be dark, and are
    /// left so.
    fn pool(&mut self, grid: &Grid, lamp: Point, glow: Glow) -> Vec<(usize, LightPatch)> {
        self.add_lamp(grid, lamp, glow);
        let near = |centre: Cells, squares: usize| {
            let (cell, reach) = (centre.to_num::<usize>(), usize::from(glow.reach) + 1);
            cell.saturating_sub(reach)..(cell + reach + 1).min(squares / LIGHT_SQUARES)
        };
        let (columns, rows) = (near(lamp.x, self.across), near(lamp.y, self.down));
        let mut pool = Vec::new();
        for (column, row) in rows.clone().flat_map(|row| columns.clone().map(move |it| (it, row))) {
            if self.values[(row * self.across + column) * LIGHT_SQUARES].is_some() {
                let light = self.patch(column, row).map(|darkness| Darkness::MAX - darkness);
                pool.push((row * self.across / LIGHT_SQUARES + column, light));
            }
        }
        let squares =
            rows.start * LIGHT_SQUARES * self.across..rows.end * LIGHT_SQUARES * self.across;
        self.values[squares].iter_mut().flatten().for_each(|value| *value = 0);
        pool
    }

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
