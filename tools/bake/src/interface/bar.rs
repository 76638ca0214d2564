//! The iron plate at the foot of the screen, and the coin on it.

use super::blank;
use crate::canvas::{Canvas, Texel};
use crate::flat::{disc, rect};
use crate::ink::Ramp::*;
use crate::noise::{mottle, speckle};
use crate::picture::Picture;
use crate::space::xy;

/// The first and last columns of the wells for health, ammunition, light, keys and score.
const WELLS: [(i32, i32); 5] = [(5, 62), (67, 134), (139, 180), (185, 228), (233, 314)];
const TOP: i32 = 2;
const BOTTOM: i32 = 30;
/// The rule between a well's label and its number.
const RULE: i32 = 11;
const LIGHT_WELL: usize = 2;

pub fn bar() -> Picture {
    let mut bar = Canvas::sized(320, 32, |point| {
        let wear = 0.07 * mottle(point, 8, 3) + 0.03 * speckle(point, 3);
        Texel::new(Steel.at(0.56 - 0.005 * point.y + wear), 1.0)
    });
    bar.plate(&rect(0, 0, 320, 1), Gold.at(0.8), 1);
    bar.plate(&rect(0, 31, 320, 32), Gold.at(0.34), 1);
    for (at, (first, last)) in WELLS.into_iter().enumerate() {
        let well = rect(first, TOP, last + 1, BOTTOM);
        bar.edit(&well.grown(1), |point, texel| {
            let gleam = ((point.x + 2.0 * point.y) / 11.0).sin();
            *texel = Texel::new(Gold.at(0.52 + 0.1 * gleam), 1.0);
        });
        bar.edit(&well, |point, texel| {
            let depth = (-well.distance(point)).min(4.0);
            *texel = Texel::new(Steel.at(0.05 + 0.028 * depth), -1.0);
        });
        if at != LIGHT_WELL {
            bar.paint(&rect(first + 3, RULE, last - 2, RULE + 1), Steel.at(0.26));
        }
    }
    let posts = WELLS.into_iter().map(|(_, last)| last + 2).chain([1]);
    for x in posts {
        for y in [4, 15, 26] {
            bar.rivet(x, y, Steel.at(0.76));
        }
    }
    bar.lit(1.0)
}

pub fn coin() -> Picture {
    let (mut coin, face) = (blank(12, 12), disc(xy(6, 6), 5));
    coin.plate(&face, Gold.at(0.8), 2);
    coin.plate(&face.grown(-1.4), Gold.at(0.66), 1.4);
    coin.plate(&rect(5, 4, 7, 8), Gold.at(0.9), 2);
    coin.lit(1.0).outlined(Gold.at(0.06).index())
}
