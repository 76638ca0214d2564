//! Masonry with something let into it: a window, a cell, a niche, a furnace, a stair.

use glam::DVec2;

use super::machinery::gauge;
use super::masonry::{ASHLAR, BRICKWORK, brick, stone};
use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, arch, disc, polygon, rect};
use crate::ink::{Ink, Ramp::*};
use crate::materials::{IRON, MARBLE, glossy};
use crate::noise::{mottle, random, shard, swell};
use crate::skull::skull;
use crate::solid::{block, lathe, ring, rod};
use crate::space::{heading, roll, shift, xy, xyz};

/// Rings `opening` with dressed stones, which fan out above `spring` and lie level below it.
pub fn surround(wall: &mut Canvas, opening: &Flat, spring: DVec2, width: f64) {
    let frame = opening.grown(width);
    wall.paint(&frame.grown(1), Stone.at(0.3));
    wall.bevel(&frame, Stone.at(0.78), 2, 1);
    wall.edit(&frame, |point, texel| {
        let offset = point - spring;
        let (place, length) = if offset.y < 0.0 {
            (offset.x.abs().atan2(-offset.y).to_degrees() / 20.0 + 0.5, offset.length() * 0.35)
        } else {
            (5.0 + offset.y / 8.0, 8.0)
        };
        texel.ink.tone +=
            0.05 * random(place as i32, offset.x.signum() as i32, 3) * place.floor().min(1.0);
        if place.fract() * length < 1.0 {
            *texel = Texel::new(Stone.at(0.46), 1.0);
        }
    });
    wall.weather(&frame, 0.05, 8);
}

fn sill(wall: &mut Canvas, left: i32, top: i32) {
    let ledge = rect(left, top, 64 - left, top + 5);
    wall.bevel(&ledge, Stone.at(0.78), 4.5, 1.5);
    wall.weather(&ledge, 0.05, 2);
}

pub fn stone_window() -> Canvas {
    let mut wall = stone();
    let spring = xy(32, 26);
    let opening = arch(spring, 13.0, 7.0, 50.0);
    surround(&mut wall, &opening, spring, 5.0);
    wall.plate(&opening, Stone.at(0.5), -1);
    let glass = opening.grown(-1.5);
    wall.edit(&glass, |point, texel| {
        let halo = 0.75 - point.distance(xy(27, 22)) / 34.0;
        let dither = 0.06 * ((point.x + point.y) % 2.0 - 0.5);
        *texel =
            Texel::new(Moonlight.at(halo.max(0.2) + 0.2 * swell(point, 4, 16, 2) + dither), -2.0);
    });
    wall.paint(&disc(xy(26.5, 21.5), 4), Moonlight.at(1.0));
    let roofs = [
        [20, 50],
        [20, 43],
        [25, 40],
        [29, 44],
        [36, 44],
        [36, 37],
        [39, 31],
        [42, 37],
        [42, 45],
        [45, 45],
        [45, 50],
    ];
    wall.paint(&polygon(&roofs).within(glass.clone()), Moonlight.at(0.0));
    wall.paint(&rect(38, 39, 39, 41), Flame.at(0.7));
    let bars = rect(31, 0, 33, 64)
        .and(rect(0, 28, 64, 29))
        .and(rect(0, 38, 32, 39))
        .and(rect(42, 38, 64, 39));
    wall.plate(&bars.within(glass), Steel.at(0.26), -1);
    sill(&mut wall, 12, 50);
    wall
}

pub fn stone_cell() -> Canvas {
    let mut wall = stone();
    let spring = xy(32, 26);
    let opening = arch(spring, 19.0, 0.0, 56.0);
    surround(&mut wall, &opening, spring, 5.0);
    wall.edit(&opening, |point, texel| {
        let far_wall = BRICKWORK.texel(point);
        *texel = Texel::new(Steel.at(far_wall.ink.tone * point.y / 150.0), far_wall.height - 3.0);
        if point.y > 52.0 + 2.5 * swell(point, 32, 4, 1) {
            texel.ink = Gold.at(0.3 + 0.1 * swell(point, 32, 16, 2));
        }
    });
    wall.paint(&rect(37, 29, 39, 30).and(rect(41, 29, 43, 30)), RedEye.at(1.0));
    wall.mount(|model| {
        model.place(shift(-8, 13, -8) * roll(8), skull);
        let bar = glossy(Steel.at(0.56), 0.8);
        for (x, top) in [(4, 57), (12, 53)] {
            model.mirror(|model| {
                model.add(rod(xyz(x, 8, 0), xyz(x, top, 0), 1.2), bar);
            });
        }
        for y in [22, 42] {
            model.add(block(xyz(0, y, 0.5), xyz(19, 1.2, 1), 0.9), IRON);
        }
    });
    sill(&mut wall, 7, 56);
    wall
}

pub fn brick_arch() -> Canvas {
    let mut wall = brick();
    let spring = xy(32, 25);
    let niche = arch(spring, 16.0, 0.0, 55.0);
    surround(&mut wall, &niche, spring, 6.0);
    wall.edit(&niche, |point, texel| {
        let back = BRICKWORK.texel(point);
        let gloom = 0.45 + 0.3 * (-niche.distance(point + xy(-3, -3)) / 9.0).clamp(0.0, 1.0);
        *texel = Texel::new(back.ink.scaled(gloom), back.height - 3.0);
    });
    wall.bevel(&polygon(&[[27, 1], [37, 1], [35, 12], [29, 12]]), Stone.at(0.82), 4, 1.5);
    wall.mount(|model| {
        let vase = [
            [5.0, 9.0],
            [5.0, 11.0],
            [2.0, 13.0],
            [2.0, 15.0],
            [6.0, 19.0],
            [8.0, 25.0],
            [7.0, 30.0],
            [3.5, 33.0],
            [3.5, 36.0],
            [6.0, 38.0],
        ];
        model.add(lathe(&vase), MARBLE);
        model.add(ring(xyz(0, 26, 0), xyz(0, 1, 0), 7.6, 0.9), MARBLE);
        model.mirror(|model| {
            model.add(ring(xyz(7.5, 32, 0), xyz(0, 0, 1), 3, 0.9), MARBLE);
        });
    });
    sill(&mut wall, 8, 55);
    wall
}

pub fn brick_furnace() -> Canvas {
    let mut wall = brick();
    wall.edit_all(|point, texel| {
        let soot = 1.0 - (point.x - 32.0).abs() / 24.0 + 0.4 * mottle(point, 6, 3);
        texel.ink.tone *= 1.0 - 0.4 * soot.clamp(0.0, 1.0) * (point.y / 24.0).min(1.0);
    });
    let mouth = arch(xy(32, 38), 16.0, 0.0, 53.0);
    let casing = mouth.grown(6).and(rect(8, 54, 56, 62));
    wall.bevel(&casing, Steel.at(0.44), 3, 1.5);
    wall.weather(&casing, 0.06, 5);
    for (x, y) in [(12, 48), (12, 38), (15, 27), (23, 20), (11, 57), (24, 57)] {
        wall.rivet(x, y, Steel.at(0.66));
        wall.rivet(62 - x, y, Steel.at(0.66));
    }
    wall.paint(&mouth.grown(1), Brick.at(0.6));
    wall.edit(&mouth, |point, texel| {
        let tongues = 0.4 * swell(point + xy(1.5 * (point.y / 3.0).sin(), 0), 16, 3, 6);
        let heat = (point.y - 25.0) / 22.0 + tongues - (point.x - 32.0).abs() / 50.0;
        let coal = shard(point, 12, 16, 0.4, 2);
        let ink = match heat {
            _ if point.y - coal.from_centre.y > 48.0 && coal.to_edge > 0.7 => Flame.at(0.05),
            ..0.0 => Red.at(0.25 + heat * 0.5),
            _ => Flame.at(heat),
        };
        *texel = Texel::new(ink, 0.0);
    });
    let grate = Flat::new(|point| ((point.x - 1.0).rem_euclid(6.0) - 1.0).abs() - 1.0);
    wall.plate(
        &grate.and(rect(0, 41, 64, 43)).within(mouth.within(rect(0, 38, 64, 64))),
        Steel.at(0.2),
        1.5,
    );
    gauge(&mut wall, xy(32, 10), 6.0);
    wall
}

/// A flight that climbs away into the dark.
pub fn stairs() -> Canvas {
    let mut wall = stone();
    let spring = xy(32, 28);
    let doorway = arch(spring, 21.0, 0.0, 80.0);
    surround(&mut wall, &doorway, spring, 6.0);
    wall.edit(&doorway, |point, texel| {
        let side = ASHLAR.texel(xy(point.x * 2.0 % 64.0, point.y));
        let nearness = (1.0 + doorway.distance(point) / 13.0).max(0.0);
        let light = nearness * if point.x > 32.0 { 0.62 } else { 0.42 };
        *texel = Texel::new(side.ink.scaled(light * (0.4 + point.y / 100.0)), -1.0);
    });
    let mut bottom = 64;
    for (step, rise) in (0..).zip([8, 7, 6, 6, 5, 4, 4, 3]) {
        let (half_width, top) = (21 - step * 3 / 2, bottom - rise);
        let light = 0.84 - 0.092 * f64::from(step);
        let part = |top, bottom| rect(32 - half_width, top, 32 + half_width, bottom);
        wall.plate(&part(top, bottom), Stone.at(light * 0.62), -1);
        wall.plate(&part(top, top + rise / 3 + 1), Stone.at(light * 0.42), -1);
        wall.plate(&part(top, top + rise / 3), Stone.at(light), -1);
        wall.weather(&part(top, bottom), 0.06 * light, step);
        bottom = top;
    }
    wall
}

/// A rose over three lancets, with the moon behind them.
pub fn stained_glass() -> Canvas {
    let mut wall = stone();
    let spring = xy(32, 27);
    let opening = arch(spring, 20.0, 3.0, 58.0);
    surround(&mut wall, &opening, spring, 4.0);
    wall.plate(&opening, Stone.at(0.56), 0);
    let lead = Grey.at(0.1);
    let mut glaze = |light: &Flat, glass: &dyn Fn(DVec2) -> Ink| {
        wall.edit(light, |point, texel| *texel = Texel::new(glass(point), -1.0));
    };
    let hub = xy(32, 21);
    let head = opening.grown(-1).within(rect(0, 0, 64, 35)).without(disc(hub, 15.5));
    glaze(&head, &|point| Moonlight.at(0.25 + 0.3 * random(shard(point, 16, 16, 0.4, 1).id, 0, 0)));
    glaze(&disc(hub, 14.2), &|point| {
        let offset = point - hub;
        let spoke = (offset.to_angle().to_degrees() / 45.0).round();
        let local = heading(-45.0 * spoke).rotate(offset);
        let petal = ((local - xy(8.6, 0)) / xy(4.8, 2.7)).length();
        match offset.length() {
            ..3.0 => Flame.at(1.0),
            ..4.0 | 13.3.. => lead,
            _ if petal < 1.0 && spoke % 2.0 == 0.0 => Flame.at(1.0 - local.x / 22.0),
            _ if petal < 1.0 => Flame.at(0.3 - local.x / 45.0),
            _ if petal < 1.32 => lead,
            _ => Moonlight.at(0.4),
        }
    });
    for (x, top, jewel) in [(19, 39, GreenEye), (32, 42, RedEye), (45, 39, GreenEye)] {
        let lancet = arch(xy(x, top), 5.0, 2.0, 57.0);
        glaze(&lancet, &|point| {
            let offset = (point - xy(x, top + 6)).abs();
            match offset.x + offset.y * 0.62 {
                ..1.6 => jewel.at(1.0),
                ..3.4 => Flame.at(0.68),
                ..4.4 => lead,
                ..6.6 => Moonlight.at(0.34),
                ..7.5 => lead,
                _ => Moonlight.at(0.67),
            }
        });
    }
    sill(&mut wall, 7, 57);
    wall
}
