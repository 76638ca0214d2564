//! The walls of the governor's rooms: his portrait, his chart and his books.

use super::timber::{Grain, board, wood_panel};
use crate::canvas::{Canvas, Texel};
use crate::flat::{disc, rect, star, stroke};
use crate::ink::Ramp::*;
use crate::materials::{BLACK, BRASS, FLESH, matte};
use crate::model::Model;
use crate::noise::{mottle, random};
use crate::solid::{ball, egg, limb, rod};
use crate::space::{xy, xyz};

pub fn wood_portrait() -> Canvas {
    let mut wall = wood_panel();
    let frame = rect(12, 6, 52, 53);
    wall.edit(&frame, |point, texel| {
        let tone = 0.62 - point.distance(xy(36, 22)) / 55.0 + 0.05 * mottle(point, 8, 1);
        *texel = Texel::new(Teal.at(tone), 3.0);
    });
    wall.mount(governor);
    wall.bevel(&frame.rim(4), Gold.at(0.64), 5, 1.5);
    wall.edit(&frame.grown(-1).rim(2), |point, texel| {
        texel.ink.tone += if (point.x + point.y) % 4.0 < 2.0 { 0.06 } else { -0.06 };
    });
    for (x, y) in [(14, 8), (50, 8), (14, 51), (50, 51), (32, 7)] {
        wall.bevel(&disc(xy(x, y), 3.2), Gold.at(0.74), 7, 2.5);
    }
    wall
}

fn governor(model: &mut Model) {
    let hair = matte(Grey.at(0.86));
    model.add(egg(xyz(0, 17, -4), xyz(15, 14, 7)).above(13), matte(Red.at(0.62))).patterned(
        |at, ink| {
            if (at.y - 21.0 - at.x).abs() < 2.6 { Blue.at(0.74) } else { ink }
        },
    );
    model.add(rod(xyz(0, 28, -3), xyz(0, 33, -3), 4.4), BRASS);
    model.add(egg(xyz(0, 40, -2), xyz(6, 8, 6)), FLESH);
    model.add(limb(xyz(0, 41, 3.5), 0.7, xyz(0, 38.5, 4.6), 1.2), FLESH);
    model.add(ball(xyz(7, 21, 2.4), 1.7), BRASS);
    model.mirror(|model| {
        model.add(egg(xyz(10.5, 27, -1), xyz(4.5, 2.2, 4)), BRASS);
        model.add(limb(xyz(5.5, 43, -1), 1.5, xyz(5, 35.5, 0), 2), hair);
        model.add(limb(xyz(0.8, 36.7, 4), 1, xyz(4, 35.3, 2.6), 0.9), hair);
        model.add(limb(xyz(1.4, 42.4, 3.8), 0.6, xyz(4, 43.4, 2.4), 0.6), hair);
        model.add(ball(xyz(2.5, 40.5, 3.2), 0.7), BLACK).bold();
    });
}

pub fn wood_map() -> Canvas {
    let mut wall = wood_panel();
    let paper = rect(7, 9, 57, 47);
    wall.plate(&paper, Parchment.at(0.88), 3);
    wall.edit(&paper.grown(-3), |point, texel| {
        let land =
            0.75 - ((point - xy(35, 27)) / xy(19, 13)).length() + 0.55 * mottle(point, 7, 12);
        texel.ink = match land {
            0.42.. => Green.at(0.7),
            0.08.. => Parchment.at(0.88),
            0.0.. => Wood.at(0.42),
            -0.16.. => Teal.at(0.95),
            _ => Teal.at(0.8),
        };
    });
    wall.paint(&paper.grown(-2).rim(1), Wood.at(0.5));
    wall.paint(&star(&[6.0; 4], 1.6).placed(xy(16.5, 37.5), 1.0), Parchment.at(1.0));
    wall.edit(&stroke(&[[17, 20], [24, 23], [29, 31], [38, 27]], 1.1), |point, texel| {
        if point.x % 3.0 < 2.0 {
            texel.ink = Red.at(0.6);
        }
    });
    let cross = stroke(&[[38, 22], [43, 27]], 1.5).and(stroke(&[[43, 22], [38, 27]], 1.5));
    wall.paint(&cross, Red.at(0.75));
    wall.weather(&paper, 0.04, 3);
    wall.mount(|model| {
        for y in [56, 16] {
            model.add(rod(xyz(-26, y, 3), xyz(26, y, 3), 1.9), matte(Parchment.at(0.8)));
            model.mirror(|model| {
                model.add(ball(xyz(27, y, 3), 2), BRASS);
            });
        }
    });
    wall
}

pub fn bookshelf() -> Canvas {
    let mut wall = Canvas::from_fn(|_| Texel::new(Wood.at(0.22), -4.0));
    for (shelf, foot) in [(0, 20), (1, 39), (2, 58)] {
        shelve(&mut wall, shelf, foot);
        board(&mut wall, &rect(0, foot, 64, foot + 3), Grain::Level, 0.64, 1.5, shelf);
    }
    board(&mut wall, &rect(0, 0, 3, 64).and(rect(61, 0, 64, 64)), Grain::Upright, 0.58, 2.2, 5);
    board(&mut wall, &rect(0, 0, 64, 4), Grain::Level, 0.56, 3, 2);
    board(&mut wall, &rect(0, 60, 64, 64), Grain::Level, 0.46, 2.4, 4);
    wall
}

/// Fills a shelf with sets of matching volumes, and leaves a gap where one book leans.
fn shelve(wall: &mut Canvas, shelf: i32, foot: i32) {
    let bindings = [
        Red.at(0.56),
        Green.at(0.56),
        Parchment.at(0.7),
        Blue.at(0.6),
        Brick.at(0.62),
        Violet.at(0.62),
        Teal.at(0.6),
    ];
    let (mut left, gap) = (3, [40, 12, 30][shelf as usize]);
    for book in 0.. {
        let set = (book + shelf) * 2 / 5;
        let ink = bindings[(set + shelf * 3) as usize % bindings.len()];
        let (width, height) = (4 + set % 2, 13 + (2.4 * random(set, shelf, 2)) as i32);
        if left + width > 62 {
            break;
        }
        if (gap..gap + 5).contains(&left) {
            wall.bevel(
                &stroke(&[[left + 6, foot], [left + 2, foot - 11]], 3.4),
                Wood.at(0.78),
                -1,
                1,
            );
            left += 9;
            continue;
        }
        let (top, right) = (foot - height, left + width - 1);
        wall.plate(
            &rect(left, top, right, foot),
            ink.lightened(0.06 * random(book, shelf, 1)),
            -0.5,
        );
        for band in [top + 2, foot - 3] {
            wall.paint(&rect(left, band, right, band + 1), Gold.at(0.72));
        }
        if set % 2 == 1 {
            wall.paint(&rect(left + 1, top + 4, right - 1, top + 7), Parchment.at(0.85));
        }
        left += width;
    }
}
