//! Line of sight on a grid: five methods, and what each costs. The engine's is the DDA, in
//! `src/senses/sight.rs`. Like Bresenham's line algorithm it steps by an integer error term, but it
//! visits every cell that the line touches.

pub(super) mod methods;

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::senses::Flood;

use self::methods::{BUCKET, Cell, Method, SIZE, SightTest, Walls};
use super::keys::slide;
use super::{Held, Key, Scene};
use crate::diagram::{Canvas, MapView, Rgba, contains_pixel};

const MAP: [&str; SIZE.1] = [
    "................",
    "..##.......#....",
    "...#.......#....",
    "......##...#....",
    "......##........",
    "......##....##..",
    "..#.........##..",
    "..#.............",
    "..###..#........",
    ".......####.....",
    "...............#",
    "..............##",
];

const FIELD: Area = Area { left: 4, top: 17, right: 197, bottom: 138 };
const VIEW: MapView = MapView::at(FIELD, 12.0);
const LIST: Area = Area { left: 204, top: 28, right: 315, bottom: 138 };
const ROW_HEIGHT: i16 = 22;
const CAPTION: Area = Area { left: 4, top: 154, right: 317, bottom: 177 };

/// Cells in a tic.
const SPEED: f64 = 0.035;
const MONSTER: usize = 0;
const PLAYER: usize = 1;
/// The value of `selected` when the arrows move the cursor that edits walls.
const CURSOR: usize = 2;

pub struct Sight {
    walls: Walls,
    /// The monster and the player.
    line: [DVec2; 2],
    cursor: Cell,
    selected: usize,
    /// While the mouse draws, whether it builds walls or clears them.
    is_building: bool,
    method: Method,
    /// The step of the two marching methods, in cells.
    step: f64,
}

fn cell_of(position: DVec2) -> Cell {
    (position.x.floor() as i32, position.y.floor() as i32)
}

fn is_on_map((column, row): Cell) -> bool {
    (column as usize) < SIZE.0 && (row as usize) < SIZE.1
}

fn middle((column, row): Cell) -> DVec2 {
    VIEW.pixel(dvec2(column.into(), row.into()) + 0.5)
}

fn describe(method: Method) -> (&'static str, &'static str) {
    match method {
        Method::EveryWall => (
            "Every wall",
            "Test the line against every wall, and sort the hits to find the nearest. It is right, but each wall on the map adds to the cost.",
        ),
        Method::FixedSteps => (
            "Small steps",
            "Step along the line, and look at the cell under each stop. It can step right over a corner. Shorter steps cost more, and still miss a little.",
        ),
        Method::SearchRadius => (
            "Search radius",
            "At each stop, look for a wall within half a step. No corner slips through, but a wall that is only near the line now blocks it too.",
        ),
        Method::Buckets => (
            "Buckets",
            "Each large cell has a bucket that lists its walls. Test only those in the buckets on the line. It is right, and suits any shape of wall.",
        ),
        Method::Dda => (
            "Cell to cell",
            "Go to whichever grid line comes next, by adding to an error term. It looks once at each cell, and is exact. The engine does this.",
        ),
    }
}

impl Sight {
    pub fn new() -> Self {
        let cells = (0..).zip(MAP).flat_map(|(row, text)| {
            text.match_indices('#').map(move |(column, _)| (column as i32, row))
        });
        Self {
            walls: Walls(cells.collect()),
            line: [dvec2(1.5, 3.6), dvec2(13.5, 9.6)],
            cursor: (9, 5),
            selected: PLAYER,
            is_building: false,
            method: Method::FixedSteps,
            step: 0.5,
        }
    }

    fn find(&self, method: Method) -> SightTest {
        method.find(&self.walls, self.line, self.step)
    }

    fn is_free(&self, position: DVec2) -> bool {
        is_on_map(cell_of(position + 0.01))
            && is_on_map(cell_of(position))
            && !self.walls.0.contains(&cell_of(position))
    }

    fn build(&mut self, is_wall: bool) {
        if !is_wall {
            self.walls.0.remove(&self.cursor);
        } else if !self.line.map(cell_of).contains(&self.cursor) {
            self.walls.0.insert(self.cursor);
        }
    }

    /// The monster's shortest path, by the engine's flood fill (a breadth-first search). It is
    /// empty if there is none.
    fn detour(&self) -> Vec<Cell> {
        let (mut distances, mut queue) = ([0; SIZE.0 * SIZE.1], [0; SIZE.0 * SIZE.1]);
        let mut flood = Flood::new(&mut distances, &mut queue);
        let [monster, player] = self.line.map(|end| point_cell(cell_of(end)));
        flood.spread(&self.walls, player, u8::MAX, 0);
        flood.way_back(monster).map(|(column, row)| (column.into(), row.into())).collect()
    }

    fn draw_work(&self, canvas: &mut Canvas, test: &SightTest) {
        canvas.fill(FIELD, Rgba::PANEL);
        for cell in
            (0..SIZE.1 as i32).flat_map(|row| (0..SIZE.0 as i32).map(move |column| (column, row)))
        {
            let colour = match (self.walls.0.contains(&cell), test.cells.contains(&cell)) {
                _ if test.obstacle == Some(cell) => Rgba::RED.dim(80),
                (true, true) => Rgba::BLUE,
                (true, false) => Rgba::WALL,
                (false, true) => Rgba::NAVY,
                (false, false) => Rgba::BACKGROUND,
            };
            canvas.fill(VIEW.cell(cell), colour);
        }
        for &(column, row) in &test.buckets {
            let area =
                VIEW.square(dvec2(column.into(), row.into()) * f64::from(BUCKET), BUCKET.into());
            canvas.outline(Area { left: area.left + 1, top: area.top + 1, ..area }, Rgba::BLUE);
        }
    }

    fn draw_field(&self, canvas: &mut Canvas) {
        let (test, truth) = (self.find(self.method), self.find(Method::Dda).obstacle);
        let ends = self.line.map(|end| VIEW.pixel(end));
        self.draw_work(canvas, &test);
        if truth.is_some() {
            let path = Vec::from_iter(self.detour().into_iter().map(middle));
            let starts = [ends[MONSTER]].into_iter().chain(path.iter().copied());
            starts.zip(&path).for_each(|(from, &to)| canvas.dashed_line(from, to, Rgba::GREEN));
            if path.is_empty() {
                canvas.label(ends[MONSTER] + dvec2(0.0, 11.0), Rgba::GREEN, "no way");
            }
        }
        canvas.line(ends[0], ends[1], Rgba::MUTED);
        for &sample in &test.samples {
            match self.method {
                Method::FixedSteps => canvas.disc(VIEW.pixel(sample), 1.3, Rgba::GOLD),
                _ => canvas.circle(VIEW.pixel(sample), self.step / 2.0 * VIEW.scale, Rgba::GOLD),
            }
        }
        if let Some(missed) = truth.filter(|_| test.obstacle.is_none()) {
            canvas.outline(VIEW.cell(missed), Rgba::RED);
            canvas.label(middle(missed) + dvec2(24.0, 0.0), Rgba::RED, "missed");
        }
        for (who, colour, letter) in [(MONSTER, Rgba::ORANGE, "M"), (PLAYER, Rgba::TEAL, "P")] {
            canvas.marker(ends[who], 6.6, if who == self.selected { Rgba::TEXT } else { colour });
            canvas.disc(ends[who], 5.4, colour);
            let left = ends[who].x as i16 - 2 + who as i16;
            canvas.text(left, ends[who].y as i16 - 3, Rgba::BLACK, letter);
        }
        if self.selected == CURSOR {
            canvas.outline(VIEW.cell(self.cursor), Rgba::TEXT);
        }
    }

    fn draw_list(&self, canvas: &mut Canvas) {
        let tests = Method::ALL.map(|method| self.find(method));
        let most = tests.iter().map(|test| test.operations).fold(1, usize::max);
        let is_blocked = tests[Method::Dda as usize].obstacle.is_some();
        canvas.readout(LIST, -1, &format!("Step {}", self.step), (Rgba::TEXT, ""));
        canvas.text_right(LIST.right, LIST.top - 10, Rgba::MUTED, "operations");
        for (row, (method, test)) in (0..).zip(Method::ALL.into_iter().zip(tests)) {
            let area = Area { top: LIST.top + row * ROW_HEIGHT + 2, ..LIST };
            let colour = if method == self.method { Rgba::GOLD } else { Rgba::TEXT };
            if method == self.method {
                canvas.fill(Area { bottom: area.top + 17, ..area }.grown(2), Rgba::PANEL);
            }
            let name = format!("{} {}", row + 1, describe(method).0);
            canvas.text(area.left, area.top, colour, &name);
            canvas.text_right(area.right, area.top, colour, &test.operations.to_string());
            let (colour, verdict) = match (test.obstacle.is_some(), is_blocked) {
                (true, true) => (Rgba::MUTED, "blocked"),
                (false, false) => (Rgba::MUTED, "clear"),
                (true, false) => (Rgba::RED, "blocked: wrong"),
                (false, true) => (Rgba::RED, "clear: wrong"),
            };
            canvas.text(area.left + 8, area.top + 9, colour, verdict);
            let length = (test.operations * 36).div_ceil(most) as i16;
            canvas.fill(Area::sized(area.right - length, area.top + 11, length, 4), Rgba::BLUE);
        }
    }
}

fn point_cell((column, row): Cell) -> (u8, u8) {
    (column as u8, row as u8)
}

impl Scene for Sight {
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("1-5", "method"),
            ("← ↑ ↓ →", "move"),
            ("Enter", "player, pen or monster"),
            ("Space", "wall at the pen"),
            ("- +", "step"),
            ("Mouse", "drag M or P, or draw"),
        ]
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::Digit(number @ 1..=5) => self.method = Method::ALL[usize::from(number) - 1],
            Key::Enter => self.selected = (self.selected + 1) % (CURSOR + 1),
            Key::Space if self.selected == CURSOR => {
                self.build(!self.walls.0.contains(&self.cursor));
            }
            Key::Space => self.selected = CURSOR,
            Key::More => self.step = (self.step * 2.0).min(2.0),
            Key::Less => self.step = (self.step / 2.0).max(0.125),
            _ if self.selected == CURSOR => {
                let next =
                    (self.cursor.0 + key.step().x as i32, self.cursor.1 + key.step().y as i32);
                self.cursor = if is_on_map(next) { next } else { self.cursor };
            }
            _ => {}
        }
    }

    fn drag(&mut self, pixel: (i16, i16), is_new: bool) {
        let position = VIEW.position_at(pixel);
        if is_new && contains_pixel(LIST, pixel) {
            self.method = Method::ALL[((pixel.1 - LIST.top) / ROW_HEIGHT) as usize];
        }
        if !is_on_map(cell_of(position)) {
            return;
        }
        if is_new {
            self.selected =
                self.line.iter().position(|end| end.distance(position) < 0.7).unwrap_or(CURSOR);
            self.is_building = self.is_free(position);
        }
        if self.selected == CURSOR {
            self.cursor = cell_of(position);
            self.build(self.is_building);
        } else if self.is_free(position) {
            self.line[self.selected] = position;
        }
    }

    fn tic(&mut self, held: &Held) -> bool {
        let Some(&from) = self.line.get(self.selected) else { return false };
        self.line[self.selected] =
            slide(from, held.arrows() * SPEED, |position| self.is_free(position));
        self.line[self.selected] != from
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        canvas.clipped(FIELD, |canvas| self.draw_field(canvas));
        self.draw_list(canvas);
        let legend = [
            (Rgba::NAVY, "looked at"),
            (Rgba::BLUE, "tested"),
            (Rgba::RED, "in the way"),
            (Rgba::GREEN, "detour"),
        ];
        legend.into_iter().fold(FIELD.left, |left, (colour, meaning)| {
            canvas.legend(left, FIELD.bottom + 3, colour, meaning)
        });
        canvas.paragraph(CAPTION, Rgba::TEXT, describe(self.method).1);
    }
}

#[cfg(test)]
mod tests;
