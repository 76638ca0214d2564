//! Pixels placed by hand, for what is too small to model: a face is seven pixels wide.

use glam::DVec3;

use super::DIRECTIONS;
use crate::ink::{Ink, Ramp, Ramp::*};
use crate::space::{heading, xy};

/// The letters of a stencil. Each run goes from the first tone of its ramp to the second.
const LEGEND: [(&str, Ramp, f64, f64); 12] = [
    ("12345", Skin, 0.22, 0.94),
    ("abcde", Steel, 0.2, 0.97),
    ("hijkl", Wood, 0.16, 0.92),
    ("mnopq", Green, 0.14, 0.74),
    ("stuvw", Stone, 0.22, 1.0),
    ("xyz", Gold, 0.35, 0.88),
    ("#", Grey, 0.04, 0.04),
    ("rR", Red, 0.3, 0.75),
    ("DFH", Flame, 0.25, 0.87),
    ("E", RedEye, 1.0, 1.0),
    ("G", GreenEye, 1.0, 1.0),
    ("MN", Moonlight, 0.67, 1.0),
];

pub struct Stencil {
    /// One view, or five with spaces between, from the front round to the back as the figure turns
    /// to the viewer's left. The other three are those mirrored. A dot is transparent.
    pub rows: &'static [&'static str],
    /// The anchor is in this row and the middle column. In a head it is between the eyes.
    pub anchor_row: i32,
    /// How far in front of its anchor it lies. Whatever is nearer hides it.
    pub relief: f64,
}

/// A stencil in its place on a figure.
pub struct Stamp {
    pub stencil: &'static Stencil,
    pub anchor: DVec3,
    /// Degrees by which its top tips to the viewer's left.
    roll: i32,
}

impl Stencil {
    pub fn at(&'static self, anchor: DVec3, roll: i32) -> Stamp {
        Stamp { stencil: self, anchor, roll }
    }
}

impl Stamp {
    /// The colour this far from the anchor, in a column of a sheet.
    pub fn ink(&self, direction: i32, across: i32, down: i32) -> Option<Ink> {
        let offset = heading(self.roll).rotate(xy(across, down)).round().as_ivec2();
        let row = usize::try_from(self.stencil.anchor_row + offset.y).ok()?;
        let views: Vec<_> = self.stencil.rows.get(row)?.split(' ').collect();
        let (view, across) = match direction {
            _ if views.len() == 1 => (0, offset.x),
            0..=4 => (direction, offset.x),
            _ => (DIRECTIONS - direction, -offset.x),
        };
        let letters = views[view as usize];
        let column = usize::try_from(letters.len() as i32 / 2 + across).ok()?;
        let letter = letters.chars().nth(column).filter(|&letter| letter != '.')?;
        let ink = LEGEND.iter().find_map(|&(run, ramp, dark, light)| {
            let step = run.find(letter)? as f64 / (run.len() - 1).max(1) as f64;
            Some(ramp.at(dark + (light - dark) * step))
        });
        Some(ink.expect("a stencil's letters are in the legend"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ARROW: Stencil = Stencil { rows: &[".#. ... #.. ... ..."], anchor_row: 0, relief: 0.0 };

    fn drawn(roll: i32, direction: i32) -> Vec<[i32; 2]> {
        let stamp = ARROW.at(DVec3::ZERO, roll);
        let around = (0..25).map(|at| [at % 5 - 2, at / 5 - 2]);
        around.filter(|&[x, y]| stamp.ink(direction, x, y).is_some()).collect()
    }

    #[test]
    fn the_view_to_the_right_mirrors_the_view_to_the_left() {
        assert_eq!(drawn(0, 2), [[-1, 0]]);
        assert_eq!(drawn(0, 6), [[1, 0]]);
    }

    #[test]
    fn a_quarter_roll_takes_the_left_side_to_the_bottom() {
        assert_eq!(drawn(90, 2), [[0, 1]]);
    }
}
