//! Lights that flash, waver and glow. Each is a function of the clock and its sector's number, so
//! none draws on the game's dice.

use super::Sectors;
use crate::pack::records::Glimmer;

const FAST_TICS: u32 = 40;
const SLOW_TICS: u32 = 80;
const FLASH_TICS: u32 = 10;
/// Light that a glow gains or loses in a tic.
const GLOW_RATE: u32 = 4;
/// A faulty light or a fire keeps to one level for this many tics.
const WAVER_TICS: u32 = 8;

/// A byte that has no pattern to it.
fn scramble(moment: u32, sector: usize) -> u8 {
    const GOLDEN: u32 = 0x9e37_79b9;
    let mixed = (moment ^ (sector as u32) << 16).wrapping_mul(GOLDEN);
    ((mixed ^ mixed >> 15).wrapping_mul(GOLDEN) >> 24) as u8
}

impl Sectors<'_> {
    pub(super) fn set_glimmer(&mut self, sector: usize, glimmer: Glimmer) {
        let bright = self.rooms[sector].bright;
        let lights = self.neighbours(sector).map(|(_, other)| self.rooms[other].bright);
        // With no darker neighbour, a flashing light goes right out.
        let is_flashing = (Glimmer::FAST.0..=Glimmer::SLOW_IN_STEP.0).contains(&glimmer.0);
        let dim = lights.filter(|&light| light < bright).min();
        let room = &mut self.rooms[sector];
        (room.glimmer, room.dim) = (glimmer, dim.unwrap_or(if is_flashing { 0 } else { bright }));
    }

    pub(super) fn set_light(&mut self, sector: usize, light: u8) {
        let room = &mut self.rooms[sector];
        (room.light, room.bright, room.glimmer) = (light, light, Glimmer::STEADY);
    }

    pub(super) fn glimmer(&mut self, tic: u32) {
        for (sector, room) in self.rooms.iter_mut().enumerate() {
            let depth = room.bright.saturating_sub(room.dim);
            let own_tic = || tic.wrapping_add(scramble(0, sector).into());
            let flash = |tic: u32, period: u32| if tic % period < FLASH_TICS { 0 } else { depth };
            let loss = match room.glimmer {
                Glimmer::FAULTY if scramble(tic / WAVER_TICS, sector) < 48 => depth,
                Glimmer::FAST => flash(own_tic(), FAST_TICS),
                Glimmer::SLOW => flash(own_tic(), SLOW_TICS),
                Glimmer::FAST_IN_STEP => flash(tic, FAST_TICS),
                Glimmer::SLOW_IN_STEP => flash(tic, SLOW_TICS),
                Glimmer::FIRE => (scramble(tic / WAVER_TICS, sector) & 0x30).min(depth),
                Glimmer::GLOW => {
                    let way = tic.wrapping_mul(GLOW_RATE) % (2 * u32::from(depth) + 1);
                    depth - way.abs_diff(depth.into()) as u8
                }
                _ => 0,
            };
            room.light = room.bright - loss;
        }
    }
}
