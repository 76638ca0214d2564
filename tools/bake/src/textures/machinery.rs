//! The walls of the engine rooms, and the lever that calls the lift.

use glam::DVec2;

use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, disc, polygon, rect, stroke};
use crate::ink::{Ink, Ramp::*};
use crate::materials::{BRASS, COPPER, ENAMEL, IRON, SILVER, glossy};
use crate::noise::{mottle, random, speckle, swell};
use crate::solid::{ball, limb, ring, rod};
use crate::space::{heading, xy, xyz};

/// A plate between these edges, with a sheen across it and rivets along its top and bottom.
pub fn riveted(wall: &mut Canvas, [left, top, right, bottom]: [i32; 4], ink: Ink, height: f64) {
    let plate = rect(left, top, right, bottom);
    wall.plate(&plate, ink.lightened(0.03 * random(left, top, 1)), height);
    wall.edit(&plate, |point, texel| {
        let across = (point - xy(left, top)) / xy(right - left, bottom - top);
        texel.ink.tone +=
            0.05 * (5.0 * across.dot(xy(0.7, 0.5)) - 1.4).cos() + 0.015 * swell(point, 4, 48, 2);
    });
    wall.weather(&plate, 0.03, left + top);
    let gaps = (right - left) / 9;
    for rivet in 0..=gaps {
        for y in [top + 2, bottom - 4] {
            wall.rivet(left + 2 + rivet * (right - left - 6) / gaps.max(1), y, ink.lightened(0.14));
        }
    }
}

/// Rust creeps out of the seams and runs down.
fn rust(wall: &mut Canvas) {
    wall.edit_all(|point, texel| {
        let seam = 1.0 - (point.y + 2.0) % 32.0 / 26.0;
        let decay = seam * 0.5 + 0.4 * swell(point, 24, 2, 3) + 0.4 * mottle(point, 4, 6);
        if decay + 0.08 * speckle(point, 1) > 0.66 {
            texel.ink = Wood.at(texel.ink.tone * 0.95);
        } else {
            texel.ink.tone -= 0.14 * (decay - 0.2).max(0.0);
        }
    });
}

pub fn gauge(wall: &mut Canvas, centre: DVec2, radius: f64) {
    wall.bevel(&disc(centre, radius), Gold.at(0.7), 8, 1);
    wall.plate(&disc(centre, radius - 1.6), Parchment.at(0.98), 7.5);
    let danger =
        disc(centre, radius - 1.6).rim(1.3).within(rect(centre.x + 1.0, 0.0, 64.0, centre.y));
    wall.paint(&danger, Red.at(0.8));
    let tip = centre + heading(-125) * (radius - 2.2);
    wall.paint(&stroke(&[centre.into(), tip.into()] as &[[f64; 2]], 1.3), Grey.at(0.1));
}

pub fn iron_plate() -> Canvas {
    let mut wall = Canvas::from_fn(|_| Texel::new(Steel.at(0.26), -1.2));
    for edges in [[0, 0, 39, 31], [40, 0, 63, 31], [0, 32, 23, 63], [24, 32, 63, 63]] {
        riveted(&mut wall, edges, Steel.at(0.63), 0.0);
    }
    rust(&mut wall);
    wall
}

pub fn iron_pipes() -> Canvas {
    let mut wall = iron_plate();
    wall.edit_all(|_, texel| texel.ink = texel.ink.scaled(0.8));
    wall.mount(|model| {
        let main = glossy(Teal.at(0.66), 0.7);
        model.add(rod(xyz(-40, 13, 2), xyz(40, 13, 2), 4.6), main);
        for x in [-27, 6, 27] {
            model.add(rod(xyz(x - 1, 13, 2), xyz(x + 2, 13, 2), 6), IRON);
        }
        model.add(rod(xyz(-16, -9, 7), xyz(-16, 73, 7), 4.5), COPPER);
        for y in [5, 22, 56] {
            model.add(rod(xyz(-16, y, 7), xyz(-16, y + 3, 7), 5.8), BRASS);
        }
        model.add(rod(xyz(-16, 38, 3), xyz(22, 38, 3), 2.2), COPPER);
        model.add(rod(xyz(8, 38, 3), xyz(8, 46, 3), 1.5), BRASS);
        model.add(rod(xyz(22, 15, 3), xyz(22, 73, 3), 2.6), COPPER);
        model.add(ball(xyz(22, 38, 3), 3.9), BRASS);
        let hub = xyz(-16, 39, 14);
        model.add(ring(hub, xyz(0, 0, 1), 8, 1.5), ENAMEL);
        for spoke in 0..5 {
            model.add(rod(hub, hub + (heading(90 + 72 * spoke) * 8.0).extend(0.0), 1), ENAMEL);
        }
        model.add(ball(hub, 2.3), SILVER);
    });
    gauge(&mut wall, xy(40, 13), 7.5);
    wall
}

pub fn gear(wall: &mut Canvas, centre: DVec2, teeth: i32, ink: Ink, height: f64) {
    // One size of tooth for all, so that any two wheels mesh.
    let radius = f64::from(teeth) * 1.15;
    let wave =
        move |point: DVec2, count: i32| ((point - centre).to_angle() * f64::from(count)).cos();
    let wheel = Flat::new(move |point| {
        point.distance(centre) - radius - (3.0 * wave(point, teeth)).clamp(-1.7, 1.7)
    });
    let between_spokes = Flat::new(move |point| {
        wave(point, 5) * point.distance(centre) / 5.0 - point.distance(centre) / 5.0 + 1.0
    });
    let windows = disc(centre, radius - 5.0).without(disc(centre, 4.5)).within(between_spokes);
    let wheel = wheel.without(windows);
    wall.plate(&wheel, ink, height);
    wall.edit(&wheel, |point, texel| {
        texel.ink.tone += 0.08 * (2.0 * (point - centre).to_angle() - 1.6).cos();
    });
    wall.bevel(&disc(centre, 2.8), Steel.at(0.72), height + 2.0, 2);
}

pub fn iron_gears() -> Canvas {
    let mut wall =
        Canvas::from_fn(|point| Texel::new(Steel.at(0.2 + 0.04 * swell(point, 16, 1, 1)), -7.0));
    gear(&mut wall, xy(50, 48), 12, Steel.at(0.55), -5.0);
    gear(&mut wall, xy(12, 13), 8, Steel.at(0.5), -5.0);
    gear(&mut wall, xy(46, 20), 10, Brick.at(0.72), -3.0);
    gear(&mut wall, xy(23, 37), 14, Gold.at(0.66), -1.0);
    riveted(&mut wall, [0, 0, 64, 6], Steel.at(0.62), 2.0);
    riveted(&mut wall, [0, 58, 64, 64], Steel.at(0.62), 2.0);
    wall.plate(&rect(0, 6, 3, 58).and(rect(61, 6, 64, 58)), Steel.at(0.58), 1);
    wall
}

pub fn exit() -> Canvas {
    lift_lever(1, [RedEye.at(1.0), Green.at(0.3)])
}

pub fn exit_used() -> Canvas {
    lift_lever(-1, [Red.at(0.3), GreenEye.at(1.0)])
}

/// `throw` is 1 for a lever that is up and -1 for one that is down.
fn lift_lever(throw: i32, lamps: [Ink; 2]) -> Canvas {
    let mut wall = iron_plate();
    let panel = rect(11, 5, 53, 59);
    wall.bevel(&panel, Gold.at(0.68), 3, 1.5);
    wall.plate(&panel.grown(-3), Teal.at(0.48), 1.5);
    wall.weather(&panel, 0.05, 4);
    for ((y, lamp), way) in [19, 45].into_iter().zip(lamps).zip([-1, 1]) {
        wall.bevel(&disc(xy(20, y), 4.4), Gold.at(0.7), 3.5, 1);
        wall.plate(&disc(xy(20, y), 3), lamp, 3.5);
        wall.paint(
            &rect(18, y - 2, 20, y - 1),
            if lamp.glows() { Flame.at(1.0) } else { lamp.scaled(2.0) },
        );
        wall.plate(
            &polygon(&[[40, y - 3 * way], [48, y - 3 * way], [44, y + 4 * way]]),
            Parchment.at(0.9),
            2,
        );
    }
    wall.bevel(&rect(27, 13, 37, 51), Steel.at(0.6), 3, 1);
    wall.plate(&rect(30, 16, 34, 48), Grey.at(0.08), 0);
    wall.mount(|model| {
        let (pivot, grip) = (xyz(0, 32, 2), xyz(0, 32 + 16 * throw, 8));
        model.add(rod(pivot - xyz(7, 0, 0), pivot + xyz(7, 0, 0), 4), BRASS);
        model.add(limb(pivot + xyz(0, 0, 3), 2.2, grip, 1.8), SILVER);
        model.add(ball(grip, 5), ENAMEL);
    });
    wall
}
