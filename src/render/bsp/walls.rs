//! Paints the segs that the walk comes to. Each column has a window of rows that are still unpainted,
//! which each seg narrows, so no pixel of a wall or a floor is painted twice.
//!
//! ```text
//!   ┄┄┄┄┄┄┄┄┄┄ the window's top
//!    ceiling
//!   ────────── the front's ceiling
//!    upper
//!   ────────── the back's ceiling     ┐ the window that is left
//!   ────────── the back's floor       ┘
//!    lower
//!   ────────── the front's floor
//!    floor
//!   ┄┄┄┄┄┄┄┄┄┄ the window's bottom
//! ```

use core::ops::Range;

use super::View;
use super::columns::Run;
use super::lens::{Edge, Facing};
use super::paint::{MOST_GLEAM, Picture};
use super::pieces::{Piece, Pieces, Windows};
use super::planes::{Plane, Planes, Surface};
use super::walk::{Columns, Walk, each};
use crate::math::Cells;
use crate::pack::records::{Line, NOTHING, SKY, Seg, UNIT};
use crate::probe::{Probe, Work};
use crate::render::strip::{STRIP_WIDTH, Strip};

/// Where a strip's walls and planes go. A walk that only lists pieces has none.
pub(super) struct Easel<'e> {
    pub strip: &'e mut Strip,
    pub ceilings: Planes<'e>,
    pub floors: Planes<'e>,
}

/// A band of wall: its picture, and the texels from that picture's top down to the eye's level.
#[derive(Clone, Copy)]
struct Tier<'a> {
    picture: Picture<'a>,
    down: i64,
}

/// What a seg shows, by the sectors on its two sides.
struct Profile<'a> {
    /// The front's, unless they go on unchanged behind.
    ceiling: Option<Surface>,
    floor: Option<Surface>,
    /// With the height that it comes down to. A solid wall is an upper tier that comes all the way.
    upper: Option<(Tier<'a>, Cells)>,
    lower: Option<(Tier<'a>, Cells)>,
    is_shut: bool,
    /// Those of a [`Piece`].
    flags: u8,
}

impl<'a> View<'a> {
    /// Walks the tree for some columns of a strip, and lists the pieces that matter to sprites.
    #[inline(always)]
    pub(super) fn walk_walls(
        &self,
        first_ray: usize,
        columns: Columns,
        mut easel: Option<&mut Easel>,
        pieces: &mut Pieces,
        probe: &mut impl Probe,
    ) {
        let mut windows = [self.rows.map(|row| row as u8); STRIP_WIDTH];
        let (waiting, mut list) = pieces.begin();
        let mut walk = Walk::new(&self.lens, &self.sectors.terrain, first_ray, columns, waiting);
        while let Some((seg, columns)) = walk.next_seg(probe) {
            let line = &self.sectors.terrain.lines[usize::from(seg.line)];
            probe.count(Work::Multiply32, 14);
            let Some(facing) = Facing::new(&self.lens, first_ray, line, seg.side != 0) else {
                continue;
            };
            let Some(profile) = self.profile(seg, line) else { continue };
            let closed = self.narrow(
                (seg, line, &facing),
                &profile,
                (first_ray, columns),
                &mut windows,
                easel.as_deref_mut(),
                probe,
            );
            if closed != 0 || profile.flags != 0 {
                list.push(
                    Piece::new(&self.lens, seg, line, [columns, closed], profile.flags),
                    &windows,
                );
            }
            walk.close(closed);
        }
        if walk.open != 0 {
            list.see_forever();
        }
        for column in each(walk.open) {
            let [top, bottom] = windows[column].map(usize::from);
            easel
                .iter_mut()
                .for_each(|easel| self.paint_void(easel.strip, column, top..bottom, probe));
        }
    }

    /// There is none for a seg that shows nothing and hides nothing.
    #[inline(always)]
    fn profile(&self, seg: &Seg, line: &Line) -> Option<Profile<'a>> {
        let is_back = seg.side != 0;
        let (side, other) = (&line.sides[usize::from(is_back)], &line.sides[usize::from(!is_back)]);
        let surfaces = |sector: u16| {
            let room = self.sectors.rooms.get(usize::from(sector))?;
            let (tile, light) =
                (self.sectors.terrain.sectors[usize::from(sector)].ceiling_tile, room.light.into());
            Some((
                Surface { height: room.ceiling, tile, light },
                Surface { height: room.floor, tile: room.floor_tile, light },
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

    /// Paints a seg in some columns and narrows their windows. Returns those that it closes.
    #[inline(always)]
    fn narrow(
        &self,
        (seg, line, facing): (&Seg, &Line, &Facing),
        profile: &Profile,
        (first_ray, columns): (usize, Columns),
        windows: &mut Windows,
        easel: Option<&mut Easel>,
        probe: &mut impl Probe,
    ) -> Columns {
        probe.count(Work::Divide32, 4);
        let lens = &self.lens;
        let edge = |height| facing.edge(lens, height);
        let [ceiling, floor] =
            [profile.ceiling, profile.floor].map(|plane| plane.map(|plane| edge(plane.height)));
        let [upper, lower] =
            [profile.upper, profile.lower].map(|tier| tier.map(|(_, end)| edge(end)));

        // For each column, the six boundaries of the diagram.
        let mut cuts = [[0_u8; 6]; STRIP_WIDTH];
        let (mut closed, mut shows) = (0, [0; 4]);
        for column in each(columns) {
            probe.count(Work::Multiply32, 3);
            let across = facing.across(column);
            let cut = |edge: Option<Edge>, unmoved: u8, top: u8, bottom: u8| {
                edge.map_or(unmoved, |edge| {
                    edge.row(lens, across).max(top.into()).min(bottom.into()) as u8
                })
            };
            let [first, end] = windows[column];
            let high = cut(ceiling, first, first, end);
            let low = cut(floor, end, high, end);
            let top = cut(upper, high, high, low);
            let bottom = cut(lower, low, top, low);
            (cuts[column], windows[column]) = ([first, high, top, bottom, low, end], [top, bottom]);
            closed |= Columns::from(top == bottom) << column;
            for (shows, is_shown) in
                shows.iter_mut().zip([first < high, high < top, bottom < low, low < end])
            {
                *shows |= Columns::from(is_shown) << column;
            }
        }
        let void = if profile.is_shut { columns & !closed } else { 0 };
        let Some(Easel { strip, ceilings, floors }) = easel else { return closed | void };
        let rows = |column: usize, band: usize| {
            usize::from(cuts[column][band])..usize::from(cuts[column][band + 1])
        };

        for (surface, planes, shows, band) in
            [(profile.ceiling, ceilings, shows[0], 0), (profile.floor, floors, shows[3], 4)]
        {
            let Some(surface) = surface.filter(|_| shows != 0) else { continue };
            if surface.tile == SKY {
                each(shows).for_each(|column| {
                    self.paint_sky(strip, (first_ray + column, column), rows(column, band), probe);
                });
            } else {
                let plane: &mut Plane = planes.find(surface, self, first_ray, strip, probe);
                probe.count(Work::Scan, 2 * shows.count_ones() as usize);
                each(shows).for_each(|column| {
                    plane.mark(column, rows(column, band).start, rows(column, band).end);
                });
            }
        }
        for (tier, shows, band) in [(profile.upper, shows[1], 1), (profile.lower, shows[2], 3)] {
            if let Some((Tier { picture, down }, _)) = tier.filter(|_| shows != 0) {
                let coat = self.coat(line, seg.side != 0, facing);
                for column in each(shows) {
                    coat.run(self, column, rows(column, band), &picture, down, probe).paint(
                        self.brush,
                        strip,
                        picture.height,
                        probe,
                    );
                }
            }
        }
        each(void).for_each(|column| self.paint_void(strip, column, rows(column, 2), probe));
        closed | void
    }

    #[inline(always)]
    pub(super) fn coat<'f>(&self, line: &Line, is_back: bool, facing: &'f Facing) -> Coat<'f> {
        let side = &line.sides[usize::from(is_back)];
        Coat {
            facing,
            skipped: self.skipped(line, side, is_back),
            gloom: self.gloom_on(line, self.sectors.rooms[usize::from(side.sector)].light),
            gleam: facing.nearness(self.gleam),
        }
    }
}

/// How any picture lies on a side of a line, and how it is lit.
pub(super) struct Coat<'f> {
    facing: &'f Facing,
    skipped: i32,
    gloom: u8,
    gleam: Edge,
}

impl Coat<'_> {
    /// `down` is the texels from the picture's top down to the eye's level.
    #[inline(always)]
    pub fn run<'a>(
        &self,
        view: &View<'a>,
        column: usize,
        rows: Range<usize>,
        picture: &Picture<'a>,
        down: i64,
        probe: &mut impl Probe,
    ) -> Run<'a> {
        probe.count(Work::Column, 1);
        probe.count(Work::Divide32, 1);
        probe.count(Work::Multiply32, 4);
        let across = self.facing.across(column);
        let depth = self.facing.depth(across);
        let half_step = view.lens.half_step(depth);
        Run {
            column,
            texels: picture.column(self.facing.texel(column, depth) + self.skipped),
            down: down + half_step * view.lens.half_rows(rows.start),
            step: 2 * half_step,
            rows,
            shade: view.shade(self.gloom, self.gleam.times(across).min(MOST_GLEAM)),
        }
    }
}
