//! A monster, a player and some walls: can the one see the other, and what does it cost to know?

pub(super) mod methods;

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::senses::Flood;

use self::methods::{BUCKET, Cell, Finding, Method, SIZE, Walls};
use super::keys::slide;
use super::{Held, Key, Scene};
use crate::board::{Board, Chalk, Plan, holds};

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
const PLAN: Plan = Plan::at(FIELD, 12.0);
const LIST: Area = Area { left: 204, top: 28, right: 315, bottom: 138 };
const ROW_HEIGHT: i16 = 22;
const STORY: Area = Area { left: 4, top: 154, right: 317, bottom: 177 };

/// Cells in a tic.
const PACE: f64 = 0.035;
const MONSTER: usize = 0;
const PLAYER: usize = 1;
/// What the arrows move when they move neither of those.
const PEN: usize = 2;

pub struct Sight {
    walls: Walls,
    /// The monster and the player.
    line: [DVec2; 2],
    pen: Cell,
    in_hand: usize,
    /// While the mouse draws, whether it builds walls or clears them.
    is_building: bool,
    method: Method,
    /// Cells in a step of a march.
    step: f64,
}

fn cell_of(place: DVec2) -> Cell {
    (place.x.floor() as i32, place.y.floor() as i32)
}

fn is_on_map((column, row): Cell) -> bool {
    (column as usize) < SIZE.0 && (row as usize) < SIZE.1
}

fn middle((column, row): Cell) -> DVec2 {
    PLAN.pixel(dvec2(column.into(), row.into()) + 0.5)
}

fn describe(method: Method) -> (&'static str, &'static str) {
    match method {
        Method::EveryWall => (
            "Every wall",
            "Test the line against every wall, and sort the hits to find the nearest. It is right, but each wall on the map adds to the cost.",
        ),
        Method::SmallSteps => (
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
        Method::CellToCell => (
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
            pen: (9, 5),
            in_hand: PLAYER,
            is_building: false,
            method: Method::SmallSteps,
            step: 0.5,
        }
    }

    fn find(&self, method: Method) -> Finding {
        method.find(&self.walls, self.line, self.step)
    }

    fn has_room(&self, place: DVec2) -> bool {
        is_on_map(cell_of(place + 0.01))
            && is_on_map(cell_of(place))
            && !self.walls.0.contains(&cell_of(place))
    }

    fn build(&mut self, is_wall: bool) {
        if !is_wall {
            self.walls.0.remove(&self.pen);
        } else if !self.line.map(cell_of).contains(&self.pen) {
            self.walls.0.insert(self.pen);
        }
    }

    /// The monster's way round, as the engine's flood finds it. It is empty if there is none.
    fn detour(&self) -> Vec<Cell> {
        let (mut distances, mut queue) = ([0; SIZE.0 * SIZE.1], [0; SIZE.0 * SIZE.1]);
        let mut flood = Flood::new(&mut distances, &mut queue);
        let [monster, player] = self.line.map(|end| point_cell(cell_of(end)));
        flood.spread(&self.walls, player, u8::MAX, 0);
        flood.way_back(monster).map(|(column, row)| (column.into(), row.into())).collect()
    }

    fn draw_work(&self, board: &mut Board, finding: &Finding) {
        board.fill(FIELD, Chalk::PANEL);
        for cell in
            (0..SIZE.1 as i32).flat_map(|row| (0..SIZE.0 as i32).map(move |column| (column, row)))
        {
            let chalk = match (self.walls.0.contains(&cell), finding.cells.contains(&cell)) {
                _ if finding.obstacle == Some(cell) => Chalk::RED.dim(80),
                (true, true) => Chalk::BLUE,
                (true, false) => Chalk::WALL,
                (false, true) => Chalk::NAVY,
                (false, false) => Chalk::PAPER,
            };
            board.fill(PLAN.cell(cell), chalk);
        }
        for &(column, row) in &finding.buckets {
            let area =
                PLAN.square(dvec2(column.into(), row.into()) * f64::from(BUCKET), BUCKET.into());
            board.frame(Area { left: area.left + 1, top: area.top + 1, ..area }, Chalk::BLUE);
        }
    }

    fn draw_field(&self, board: &mut Board) {
        let (finding, truth) = (self.find(self.method), self.find(Method::CellToCell).obstacle);
        let ends = self.line.map(|end| PLAN.pixel(end));
        self.draw_work(board, &finding);
        if truth.is_some() {
            let way = Vec::from_iter(self.detour().into_iter().map(middle));
            let starts = [ends[MONSTER]].into_iter().chain(way.iter().copied());
            starts.zip(&way).for_each(|(from, &to)| board.dashes(from, to, Chalk::GREEN));
            if way.is_empty() {
                board.label(ends[MONSTER] + dvec2(0.0, 11.0), Chalk::GREEN, "no way");
            }
        }
        board.line(ends[0], ends[1], Chalk::QUIET);
        for &stop in &finding.stops {
            match self.method {
                Method::SmallSteps => board.disc(PLAN.pixel(stop), 1.3, Chalk::GOLD),
                _ => board.ring(PLAN.pixel(stop), self.step / 2.0 * PLAN.scale, Chalk::GOLD),
            }
        }
        if let Some(missed) = truth.filter(|_| finding.obstacle.is_none()) {
            board.frame(PLAN.cell(missed), Chalk::RED);
            board.label(middle(missed) + dvec2(24.0, 0.0), Chalk::RED, "missed");
        }
        for (who, chalk, letter) in [(MONSTER, Chalk::ORANGE, "M"), (PLAYER, Chalk::TEAL, "P")] {
            board.token(ends[who], 6.6, if who == self.in_hand { Chalk::TEXT } else { chalk });
            board.disc(ends[who], 5.4, chalk);
            board.text(
                ends[who].x as i16 - 2 + who as i16,
                ends[who].y as i16 - 3,
                Chalk::BLACK,
                letter,
            );
        }
        if self.in_hand == PEN {
            board.frame(PLAN.cell(self.pen), Chalk::TEXT);
        }
    }

    fn draw_list(&self, board: &mut Board) {
        let findings = Method::ALL.map(|method| self.find(method));
        let most = findings.iter().map(|finding| finding.operations).fold(1, usize::max);
        let is_blocked = findings[Method::CellToCell as usize].obstacle.is_some();
        board.reading(LIST, -1, &format!("Step {}", self.step), (Chalk::TEXT, ""));
        board.ending_at(LIST.right, LIST.top - 10, Chalk::QUIET, "operations");
        for (row, (method, finding)) in (0..).zip(Method::ALL.into_iter().zip(findings)) {
            let area = Area { top: LIST.top + row * ROW_HEIGHT + 2, ..LIST };
            let chalk = if method == self.method { Chalk::GOLD } else { Chalk::TEXT };
            if method == self.method {
                board.fill(Area { bottom: area.top + 17, ..area }.grown(2), Chalk::PANEL);
            }
            board.text(area.left, area.top, chalk, &format!("{} {}", row + 1, describe(method).0));
            board.ending_at(area.right, area.top, chalk, &finding.operations.to_string());
            let (chalk, verdict) = match (finding.obstacle.is_some(), is_blocked) {
                (true, true) => (Chalk::QUIET, "blocked"),
                (false, false) => (Chalk::QUIET, "clear"),
                (true, false) => (Chalk::RED, "blocked: wrong"),
                (false, true) => (Chalk::RED, "clear: wrong"),
            };
            board.text(area.left + 8, area.top + 9, chalk, verdict);
            let length = (finding.operations * 36).div_ceil(most) as i16;
            board.fill(Area::sized(area.right - length, area.top + 11, length, 4), Chalk::BLUE);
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
            Key::Enter => self.in_hand = (self.in_hand + 1) % (PEN + 1),
            Key::Space if self.in_hand == PEN => self.build(!self.walls.0.contains(&self.pen)),
            Key::Space => self.in_hand = PEN,
            Key::More => self.step = (self.step * 2.0).min(2.0),
            Key::Less => self.step = (self.step / 2.0).max(0.125),
            _ if self.in_hand == PEN => {
                let next = (self.pen.0 + key.step().x as i32, self.pen.1 + key.step().y as i32);
                self.pen = if is_on_map(next) { next } else { self.pen };
            }
            _ => {}
        }
    }

    fn drag(&mut self, pixel: (i16, i16), is_new: bool) {
        let place = PLAN.place(pixel);
        if is_new && holds(LIST, pixel) {
            self.method = Method::ALL[((pixel.1 - LIST.top) / ROW_HEIGHT) as usize];
        }
        if !is_on_map(cell_of(place)) {
            return;
        }
        if is_new {
            self.in_hand =
                self.line.iter().position(|end| end.distance(place) < 0.7).unwrap_or(PEN);
            self.is_building = self.has_room(place);
        }
        if self.in_hand == PEN {
            self.pen = cell_of(place);
            self.build(self.is_building);
        } else if self.has_room(place) {
            self.line[self.in_hand] = place;
        }
    }

    fn tic(&mut self, held: &Held) -> bool {
        let Some(&from) = self.line.get(self.in_hand) else { return false };
        self.line[self.in_hand] = slide(from, held.arrows() * PACE, |place| self.has_room(place));
        self.line[self.in_hand] != from
    }

    fn draw(&mut self, board: &mut Board) {
        board.within(FIELD, |board| self.draw_field(board));
        self.draw_list(board);
        let legend = [
            (Chalk::NAVY, "looked at"),
            (Chalk::BLUE, "tested"),
            (Chalk::RED, "in the way"),
            (Chalk::GREEN, "detour"),
        ];
        legend.into_iter().fold(FIELD.left, |left, (chalk, meaning)| {
            board.legend(left, FIELD.bottom + 3, chalk, meaning)
        });
        board.paragraph(STORY, Chalk::TEXT, describe(self.method).1);
    }
}

#[cfg(test)]
mod tests;
