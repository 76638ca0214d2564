//! Bare walls of stone, brick and rock.

use glam::DVec2;

use crate::canvas::{Canvas, Texel};
use crate::flat::{disc, stroke};
use crate::ink::{Ink, Ramp::*};
use crate::noise::{mottle, random, shard, speckle, swell};
use crate::space::xy;

/// A row of blocks: its height, and where its upright joints fall, from the left.
pub type Course = (i32, &'static [i32]);

/// How the blocks of a wall are cut and laid.
pub struct Bond {
    /// From the top. Their heights must add up to a divisor of 64.
    pub courses: &'static [Course],
    pub block: Ink,
    pub mortar: Ink,
    /// How much the tones of blocks differ.
    pub variety: f64,
    /// How wide the worn edge of a block is.
    pub wear: f64,
    /// How deeply the faces are hewn.
    pub roughness: f64,
}

impl Bond {
    pub fn lay(&self) -> Canvas {
        Canvas::from_fn(|point| self.texel(point))
    }

    pub fn texel(&self, point: DVec2) -> Texel {
        let (id, inside, half) = self.block_at(point);
        let corner = (inside.abs() - half + self.wear).max(DVec2::ZERO);
        let chips = self.roughness * (swell(point, 16, 16, id) - 0.25).max(0.0) * 1.7;
        let rounded = (self.wear - corner.length()).min((half - inside.abs()).min_element());
        let to_edge = if corner == DVec2::ZERO { self.wear + 1.0 } else { rounded - chips };
        if to_edge < 0.1 {
            return Texel::new(self.mortar.lightened(0.04 * speckle(point, 1)), -1.6);
        }
        let facet = shard(point, 9, 12, 0.5, id).facet();
        let pit = if speckle(point, 2) > 0.955 { -0.09 } else { 0.0 };
        let grain = 0.05 * mottle(point, 8, id) + 0.02 * speckle(point, 3) + 0.012 * facet + pit;
        let belly = -0.035 * (inside / half).dot(xy(0.6, 1));
        let tone = self.variety * random(id, 0, 5) + (grain + belly) * self.roughness.max(0.5);
        let height = 0.16 * self.roughness * facet - 0.55 * (self.wear - to_edge).max(0.0);
        Texel::new(self.block.lightened(tone), height)
    }

    /// A number for the block at `point`, the offset from its centre, and half its size.
    fn block_at(&self, point: DVec2) -> (i32, DVec2, DVec2) {
        let mut top = 0;
        for (row, &(height, joints)) in (0..).zip(self.courses.iter().cycle()) {
            if point.y < f64::from(top + height) {
                let x = if point.x < f64::from(joints[0]) { point.x + 64.0 } else { point.x };
                let column = joints.partition_point(|&joint| f64::from(joint) <= x) - 1;
                let right = joints.get(column + 1).copied().unwrap_or(joints[0] + 64);
                // The last row and column of each block are mortar.
                let (low, high) = (xy(joints[column], top), xy(right - 1, top + height - 1));
                let id = row * 16 + column as i32;
                return (id, xy(x, point.y) - low.midpoint(high), (high - low) / 2.0);
            }
            top += height;
        }
        unreachable!("a bond has at least one course")
    }
}

pub const ASHLAR: Bond = Bond {
    courses: &[
        (14, &[3, 27, 45]),
        (11, &[14, 36, 56]),
        (15, &[5, 22, 49]),
        (11, &[12, 38, 58]),
        (13, &[2, 24, 47]),
    ],
    block: Stone.at(0.69),
    mortar: Stone.at(0.33),
    variety: 0.08,
    wear: 2.0,
    roughness: 1.0,
};

pub const BRICKWORK: Bond = Bond {
    courses: &[(8, &[4, 20, 36, 52]), (8, &[12, 28, 44, 60])],
    block: Brick.at(0.6),
    mortar: Stone.at(0.36),
    variety: 0.11,
    wear: 1.0,
    roughness: 0.7,
};

pub fn stone() -> Canvas {
    let mut wall = ASHLAR.lay();
    crack(&mut wall, &[[37, 25], [35, 29], [38, 32], [36, 36]]);
    crack(&mut wall, &[[13, 0], [15, 4], [13, 7]]);
    crack(&mut wall, &[[54, 63], [56, 59], [55, 56]]);
    wall
}

pub fn stone_moss() -> Canvas {
    let mut wall = stone();
    wall.edit_all(|point, texel| {
        // Moss takes hold low down and in the joints, where the wall is damp.
        let damp = 0.7 * mottle(point, 4, 9) + (point.y / 64.0).powi(3) * 0.6 - 0.17 * texel.height;
        let growth = damp + 0.13 * speckle(point, 4) - 0.36;
        texel.ink.tone -= 0.16 * (growth + 0.35).clamp(0.0, 0.5);
        if growth > 0.0 {
            let tuft = swell(point, 32, 32, 5);
            let ink = Green.at(0.52 + 0.2 * growth.min(0.5) + 0.14 * tuft);
            *texel = Texel::new(ink, 0.8 * texel.height + 0.4 * tuft);
        }
    });
    for (root, length) in [(9, 9), (17, 5), (43, 7), (51, 11)] {
        for leaf in 0..length {
            let sway = 2.0 * swell(xy(0, leaf * 3), 1, 6, root) + f64::from(leaf % 2 * 3);
            let centre = xy(f64::from(root) + sway, 1.5 + 2.7 * f64::from(leaf));
            let ink = Green.at(0.64 + 0.12 * random(root, leaf, 6));
            wall.bevel(
                &disc(centre, 2.3 - 0.08 * f64::from(leaf)),
                ink,
                2.0 + f64::from(leaf % 2),
                1,
            );
        }
    }
    wall
}

pub fn blue_stone() -> Canvas {
    Bond {
        courses: &[
            (17, &[6, 26, 43]),
            (15, &[16, 37, 60]),
            (18, &[4, 27, 48]),
            (14, &[15, 34, 58]),
        ],
        block: Blue.at(0.65),
        mortar: Steel.at(0.24),
        variety: 0.08,
        wear: 3.4,
        roughness: 1.2,
    }
    .lay()
}

pub fn brick() -> Canvas {
    BRICKWORK.lay()
}

pub fn rock() -> Canvas {
    Canvas::from_fn(|point| {
        let warped = point + 1.8 * xy(swell(point, 8, 8, 1), swell(point, 8, 8, 2));
        let boulder = shard(warped, 3, 4, 0.42, 3);
        let flake = shard(warped, 7, 10, 0.5, boulder.id);
        let height = 0.6 * boulder.to_edge.min(4.0) + 0.24 * flake.facet();
        let fissure = 0.3 * (1.1 - boulder.to_edge).clamp(0.0, 1.0);
        let belly = -0.008 * boulder.from_centre.dot(xy(0.6, 1));
        let grain = 0.035 * random(flake.id, 0, 1) + 0.025 * speckle(point, 7);
        let tone = 0.56 + 0.05 * random(boulder.id, 0, 0) + belly + grain - fissure;
        Texel::new(Parchment.at(tone), height)
    })
}

pub fn crack(wall: &mut Canvas, path: &[[i32; 2]]) {
    wall.edit(&stroke(path, 1), |_, texel| {
        *texel = Texel::new(texel.ink.scaled(0.72), texel.height - 0.7);
    });
}
