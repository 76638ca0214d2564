//! Composes the view strip by strip, and writes each strip to the screen.

use core::ops::Range;

use super::billboards::{SpriteList, SpriteProjector};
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
        let ray_count = self.projector.columns.len();
        let view = Area::of_view(self.view);
        let (queued, queue_has_all) =
            self.projector.gather(self.sprites, 0..ray_count, None, self.queue, probe);

        for (index, columns) in self.projector.columns.chunks(STRIP_WIDTH / WIDE).enumerate() {
            let first_ray = index * (STRIP_WIDTH / WIDE);
            let rays = first_ray..first_ray + columns.len();
            let (left, width) = (view.left as usize + index * STRIP_WIDTH, columns.len() * WIDE);
            let area = Area { left: left as i16, right: (left + width) as i16, ..view };
            let queued = queue_has_all.then_some(queued);

            let reach = if let Some(paint) = self.floors {
                let from_middle = first_ray as i32 - ray_count as i32 / 2;
                draw_floors(self.strip, columns, from_middle, paint, probe);
                self.plain_colours.len()
            } else {
                self.draw_flat_rows(columns, &rays, queued, area, probe)
            };
            draw_walls(self.strip, columns, self.walls, probe);
            self.draw_sprites::<WIDE>(rays.clone(), queued, probe);
            if let Some(hand) = self.hand.as_ref().filter(|hand| overlap(hand, &rays)) {
                sprites::draw::<WIDE>(self.strip, rays, hand, None, self.sprites.art(), probe);
            }
            let mut canvas = Canvas {
                rows: &mut self.strip.0[HORIZON - self.plain_colours.len()..],
                area,
                paints: self.paints,
            };
            self.overlay
                .into_iter()
                .flatten()
                .for_each(|command| command.paint(&mut canvas, probe));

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
        columns: &[Column],
        rays: &Range<usize>,
        queued: Option<usize>,
        area: Area,
        probe: &mut impl Probe,
    ) -> usize {
        let (shortest, tallest) = extremes(columns);
        let sprites = queued.map_or(HORIZON, |queued| {
            let here = self.queue[..queued]
                .iter()
                .chain(&self.hand)
                .filter(|sprite| overlap(sprite, rays));
            here.map(|sprite| sprite.reach.into()).max().unwrap_or(0)
        });
        let horizon = area.top + self.plain_colours.len() as i16;
        let commands =
            self.overlay.into_iter().flatten().filter_map(|command| command.area().within(area));
        let commands =
            commands.map(|command| (horizon - command.top).max(command.bottom - horizon) as usize);
        let reach =
            commands.fold(sprites.max(tallest.into()), usize::max).min(self.plain_colours.len());

        let rows = usize::from(shortest)..reach;
        probe.count(Work::StripFill, 2 * STRIP_WIDTH * rows.len());
        for ((above, below), &[ceiling, floor]) in
            self.strip.mirrored(rows.clone()).zip(&self.plain_colours[rows])
        {
            (*above, *below) = ([ceiling; STRIP_WIDTH], [floor; STRIP_WIDTH]);
        }
        reach
    }

    /// `queued` says how many billboards the whole frame has, if the queue holds them all. If not,
    /// those of this strip are gathered afresh, a queueful at a time: none is ever dropped.
    #[inline(always)]
    fn draw_sprites<const WIDE: usize>(
        &mut self,
        rays: Range<usize>,
        queued: Option<usize>,
        probe: &mut impl Probe,
    ) {
        let projector = &self.projector;
        let mut drawn_to = None;
        loop {
            let (length, is_last) = match queued {
                Some(length) => (length, true),
                None => projector.gather(self.sprites, rays.clone(), drawn_to, self.queue, probe),
            };
            probe.count(Work::Scan, length);
            for sprite in self.queue[..length].iter().filter(|sprite| overlap(sprite, &rays)) {
                sprites::draw::<WIDE>(
                    self.strip,
                    rays.clone(),
                    sprite,
                    Some(projector.columns),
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
fn overlap(sprite: &Billboard, rays: &Range<usize>) -> bool {
    sprite.rays().start < rays.end && rays.start < sprite.rays().end
}

/// The rows of the shortest wall and of the tallest.
#[inline(never)]
fn extremes(columns: &[Column]) -> (u16, u16) {
    let (mut shortest, mut tallest) = (u16::MAX, 0);
    for [left, right] in columns.as_chunks().0 {
        let (low, high) = (left.rows.min(right.rows), left.rows.max(right.rows));
        (shortest, tallest) = (shortest.min(low), tallest.max(high));
    }
    (shortest, tallest)
}
