//! Points, lines and heights in Doom's units, of which a cell has 64. East and south are positive.

use glam::Vec2;
use mode13::internals::SectorState;
use mode13::internals::records::Line;
use mode13::{Angle, Cells, Point};

pub const CELL: f32 = 64.0;
/// The highest step, and the player's height.
pub const STEP: f32 = 24.0;
pub const HEIGHT: f32 = 56.0;
/// How far from a line's ends it aims.
const AIM_MARGIN: f32 = 4.0;

pub fn units(length: Cells) -> f32 {
    length.to_bits() as f32 * (CELL / Cells::ONE.to_bits() as f32)
}

pub fn cells(units: f32) -> Cells {
    Cells::from_num(units / CELL)
}

pub fn vector(Point { x, y }: Point) -> Vec2 {
    Vec2::new(units(x), units(y))
}

pub fn point(Vec2 { x, y }: Vec2) -> Point {
    Point { x: cells(x), y: cells(y) }
}

pub fn bearing(offset: Vec2) -> Angle {
    Angle::of_offset(cells(offset.x), cells(offset.y))
}

pub fn direction(angle: Angle) -> Vec2 {
    Vec2::new(angle.cos().to_num(), -angle.sin().to_num::<f32>())
}

#[derive(Clone, Copy)]
pub struct Segment {
    pub start: Vec2,
    pub end: Vec2,
}

impl Segment {
    pub fn of(line: &Line) -> Self {
        Self { start: vector(line.start), end: vector(line.end) }
    }

    /// The unit vector out of its front.
    pub fn normal(self) -> Vec2 {
        (self.end - self.start).normalize_or_zero().perp()
    }

    pub fn middle(self) -> Vec2 {
        self.start.midpoint(self.end)
    }

    pub fn faces(self, point: Vec2) -> bool {
        (self.end - self.start).perp_dot(point - self.start) > 0.0
    }

    pub fn crosses(self, other: Self) -> bool {
        self.faces(other.start) != self.faces(other.end)
            && other.faces(self.start) != other.faces(self.end)
    }

    /// Its nearest point, among those that are at least `margin` from its ends.
    pub fn nearest(self, point: Vec2, margin: f32) -> Vec2 {
        let (along, length) = (self.end - self.start).normalize_and_length();
        let margin = margin.min(length / 2.0);
        self.start + along * along.dot(point - self.start).min(length - margin).max(margin)
    }

    /// Where on it to aim from `point`.
    pub fn aim_point(self, point: Vec2) -> Vec2 {
        self.nearest(point, AIM_MARGIN)
    }

    /// Whether it passes through an axis-aligned square.
    pub fn cuts_box(self, centre: Vec2, radius: f32) -> bool {
        let along = self.end - self.start;
        (centre - radius).cmplt(self.start.max(self.end)).all()
            && (centre + radius).cmpgt(self.start.min(self.end)).all()
            && along.perp_dot(centre - self.start).abs() < radius * along.abs().element_sum()
    }
}

/// The ceiling at a point, and the range of its floor, which may be moving.
#[derive(Clone, Copy, PartialEq)]
pub struct Heights {
    pub low: f32,
    pub high: f32,
    pub ceiling: f32,
}

impl Heights {
    pub fn of(sector_state: &SectorState) -> Self {
        let floor = units(sector_state.floor);
        Self { low: floor, high: floor, ceiling: units(sector_state.ceiling) }
    }

    /// The heights for a body that overlaps both.
    pub fn with(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.max(other.high),
            ceiling: self.ceiling.min(other.ceiling),
        }
    }

    /// The heights of a sector that has both, at different times.
    pub fn or(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            ceiling: self.ceiling.max(other.ceiling),
            ..self.with(other)
        }
    }

    /// Those at which the player has headroom, if there are any.
    pub fn standable(self) -> Option<Self> {
        let high = self.high.min(self.ceiling - HEIGHT);
        (high >= self.low).then_some(Self { high, ..self })
    }

    /// Whether the player can step from here to `next`, climbing by `climb` at most.
    pub fn leads_to(self, next: Self, climb: f32) -> bool {
        let feet = next.low.max(self.low);
        next.low - self.high <= climb && next.ceiling.min(self.ceiling) - feet >= HEIGHT
    }
}
