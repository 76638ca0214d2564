//! Composes the view strip by strip, and writes each strip to the screen.

use core::ops::Range;

use super::billboards::{SpriteList, SpriteProjector};
use super::columns::StripExtremes;
use crate::draw::strip::{HORIZON, STRIP_WIDTH, Strip};
use crate::draw::{Area, Canvas, DrawCommand, Paints, ViewSize};
use crate::probe::{Probe, Work};
use crate::render::floor_line::FloorPaint;
use crate::render::sprites::{self, Billboard};
use crate::render::wall_column::{Column, WallPaint};
use crate::vga::Screen;
use crate::world::grid::LightMap;

/// A frame whose rays have been cast.
pub(super) struct Compositor<'a, L, S> {
    pub projector: SpriteProjector<'a, L>,
    pub sprites: &'a S,
    pub view: ViewSize,
    pub extremes: &'a StripExtremes,
    pub walls: WallPaint<'a>,
    /// Absent when floors are flat.
    pub floors: Option<FloorPaint<'a, L>>,
    /// The colours of flat ceiling and floor, for each row from the horizon to the view's edge.
    pub plain_colours: &'a [[u8; 2]],
    pub hand: Option<Billboard>,
    pub overlay: [&'a [DrawCommand<'a>]; 2],
    pub paints: Paints<'a>,
    pub strip: &'a mut Strip,
    pub queue: &'a mut [Billboard],
}

impl<L: LightMap, S: SpriteList> Compositor<'_, L, S> {
    /// Draws the view with `WIDE` pixels to a ray, and with the given kernels for walls and floors.
    #[inline(always)]
    pub fn compose<const WIDE: usize, P: Probe>(
        mut self,
        draw_walls: impl Fn(&mut Strip, &[Column], WallPaint, &mut P),
        draw_floors: impl Fn(&mut Strip, &[Column], i32, FloorPaint<L>, &mut P),
        screen: &mut impl Screen,
        probe: &mut P,
    ) {
        let ray_count = self.projector.walls.columns.len();
        let view = Area::of_view(self.view);
        let (queued, queue_has_all) =
            self.projector.gather(self.sprites, 0..ray_count * WIDE, None, self.queue, probe);

        let commands = self.overlay.into_iter().flatten().filter_map(|it| it.area().within(view));
        let overlaid = commands.reduce(Area::with).unwrap_or(Area::NONE);

        for (index, columns) in self.projector.walls.columns.chunks(STRIP_WIDTH / WIDE).enumerate()
        {
            probe.count(Work::Strip, 1);
            let first_ray = index * (STRIP_WIDTH / WIDE);
            let pixels = first_ray * WIDE..(first_ray + columns.len()) * WIDE;
            let (left, width) = (view.left as usize + index * STRIP_WIDTH, columns.len() * WIDE);
            let area = Area { left: left as i16, right: (left + width) as i16, ..view };
            let queued = queue_has_all.then_some(queued);

            let reach = if let Some(paint) = self.floors {
                let from_middle = first_ray as i32 - ray_count as i32 / 2;
                draw_floors(self.strip, columns, from_middle, paint, probe);
                self.plain_colours.len()
            } else {
                self.draw_flat_rows(
                    self.extremes[index],
                    &pixels,
                    queued,
                    overlaid.within(area),
                    probe,
                )
            };
            draw_walls(self.strip, columns, self.walls, probe);
            self.draw_sprites(pixels.clone(), queued, probe);
            if let Some(hand) = self.hand.as_ref().filter(|hand| overlap(hand, &pixels)) {
                sprites::draw(self.strip, pixels, hand, None, self.sprites.art(), probe);
            }
            if overlaid.within(area).is_some() {
                let rows = &mut self.strip.0[HORIZON - self.plain_colours.len()..];
                Canvas { rows, area, paints: self.paints }.paint_all(self.overlay, probe);
            }

            // With a constant width, each row is a move or two instead of a call. A view is a whole
            // number of half strips.
            let corner = (left, view.top as usize);
            if width == STRIP_WIDTH {
                self.strip.show(corner, STRIP_WIDTH, reach, self.plain_colours, screen, probe);
            } else {
                self.strip.show(corner, STRIP_WIDTH / 2, reach, self.plain_colours, screen, probe);
            }
        }
    }

    /// Fills the rows of the strip in which flat colour shows beside something else. Returns how
    /// far from the horizon those reach: rows beyond are all one colour, and skip the strip.
    #[inline(always)]
    fn draw_flat_rows(
        &mut self,
        [shortest, tallest]: [u16; 2],
        pixels: &Range<usize>,
        queued: Option<usize>,
        overlaid: Option<Area>,
        probe: &mut impl Probe,
    ) -> usize {
        let mut reach = if queued.is_some() { tallest.into() } else { HORIZON };
        let mut include = |sprite: &Billboard| {
            if overlap(sprite, pixels) {
                reach = reach.max(sprite.reach.into());
            }
        };
        self.queue[..queued.unwrap_or(0)].iter().for_each(&mut include);
        self.hand.iter().for_each(include);
        if let Some(area) = overlaid {
            let horizon = Area::of_view(self.view).top + self.plain_colours.len() as i16;
            reach = reach.max((horizon - area.top).max(area.bottom - horizon) as usize);
        }
        let reach = reach.min(self.plain_colours.len());

        let rows = usize::from(shortest)..reach;
        probe.count(Work::StripFill, 2 * STRIP_WIDTH * rows.len());
        self.strip.fill_mirrored(rows, self.plain_colours);
        reach
    }

    /// `queued` says how many billboards the whole frame has, if the queue holds them all. If not,
    /// those of this strip are gathered afresh, a queueful at a time: none is ever dropped.
    #[inline(always)]
    fn draw_sprites(
        &mut self,
        pixels: Range<usize>,
        queued: Option<usize>,
        probe: &mut impl Probe,
    ) {
        let projector = &self.projector;
        let mut drawn_to = None;
        loop {
            let (length, is_last) = match queued {
                Some(length) => (length, true),
                None => projector.gather(self.sprites, pixels.clone(), drawn_to, self.queue, probe),
            };
            probe.count(Work::Scan, length);
            for sprite in self.queue[..length].iter().filter(|sprite| overlap(sprite, &pixels)) {
                sprites::draw(
                    self.strip,
                    pixels.clone(),
                    sprite,
                    Some(projector.walls),
                    self.sprites.art(),
                    probe,
                );
            }
            if is_last {
                return;
            }
            drawn_to = Some(self.queue[length - 1].order());
        }
    }
}

#[inline]
fn overlap(sprite: &Billboard, pixels: &Range<usize>) -> bool {
    sprite.pixels().start < pixels.end && pixels.start < sprite.pixels().end
}
