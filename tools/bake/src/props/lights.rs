//! The models of lamps and fires.

use glam::DVec3;

use crate::fire::{flame, great_flame};
use crate::ink::Ramp::*;
use crate::materials::{BRASS, COPPER, GOLD, IRON, glossy, matte};
use crate::model::Model;
use crate::noise::{random, swell};
use crate::solid::{ball, cone, lathe, limb, ring, rod};
use crate::space::{heading, xy, xyz, yaw};

/// The frame of a lamp's flame, or `None` when the lamp is out.
pub type Flicker = Option<i32>;

fn candle(model: &mut Model, foot: DVec3, flicker: Flicker) {
    model.add(cone(foot - xyz(0, 2, 0), 1, foot, 2.6), BRASS);
    model.add(rod(foot, foot + xyz(0, 5, 0), 1.1), matte(Parchment.at(1.15)));
    if let Some(flicker) = flicker {
        flame(model, foot + xyz(0, 5, 0), 1.6, 5.5 + random(flicker, 0, 0), flicker);
    }
}

pub fn lantern(model: &mut Model, flicker: Flicker) {
    model.add(cone(xyz(0, 62, 0), 2, xyz(0, 64, 0), 5), IRON);
    model.add(ring(xyz(0, 60, 0), DVec3::Z, 1.8, 0.7), BRASS);
    model.add(
        lathe(&[[8.0, 52.0], [7.5, 53.0], [3.0, 56.0], [1.5, 58.5]]),
        glossy(Teal.at(0.62), 0.7),
    );
    model.add(ring(xyz(0, 52, 0), DVec3::Y, 7, 0.9), BRASS);
    let glass = cone(xyz(0, 42, 0), 4, xyz(0, 52, 0), 6);
    if flicker.is_some() {
        model
            .add(glass, matte(Flame.at(1.25)))
            .patterned(|at, ink| ink.lightened(-xy(at.x, (at.y - 47.5) * 0.7).length() / 7.0));
    } else {
        model.add(glass, glossy(Steel.at(0.44), 1.0)).patterned(|at, ink| {
            if (at.y - 49.5 - at.x).abs() < 0.8 { ink.scaled(1.9) } else { ink }
        });
    }
    for angle in [30, 90, 150, 210, 270, 330] {
        model.place(yaw(angle), |model| {
            model.add(rod(xyz(0, 42, 4.4), xyz(0, 52, 6.5), 0.55), matte(Wood.at(0.4)));
        });
    }
    model.add(lathe(&[[0.5, 38.0], [1.5, 40.0], [5.0, 41.0], [5.0, 42.5]]), BRASS);
}

pub fn chandelier(model: &mut Model) {
    model.add(cone(xyz(0, 62, 0), 2, xyz(0, 64, 0), 5), BRASS);
    model.add(rod(xyz(0, 42, 0), xyz(0, 63, 0), 1), BRASS);
    for (height, radius) in [(56, 2.2), (50, 2.8), (44, 4.0), (39, 1.4)] {
        model.add(ball(xyz(0, height, 0), radius), BRASS);
    }
    for arm in 0..6 {
        let out = heading(60 * arm) * 20.0;
        model.place(yaw(-60 * arm), |model| {
            let curve =
                [xyz(2, 45, 0), xyz(8, 46, 0), xyz(13, 42, 0), xyz(18, 42, 0), xyz(20, 46, 0)];
            for bend in curve.windows(2) {
                model.add(limb(bend[0], 0.9, bend[1], 0.9), BRASS);
            }
            model.add(
                limb(xyz(15.5, 40.5, 0), 0.3, xyz(15.5, 38.5, 0), 0.9),
                glossy(Steel.at(0.95), 1.0),
            );
        });
        candle(model, xyz(out.x, 47, out.y), Some(arm));
    }
}

pub fn brazier(model: &mut Model, flicker: Flicker) {
    for angle in [0, 120, 240] {
        model.place(yaw(angle), |model| {
            let leg = [xyz(0, 1, 10), xyz(0, 4, 7), xyz(0, 11, 3.5), xyz(0, 19, 8)];
            for bend in leg.windows(2) {
                model.add(limb(bend[0], 1.3, bend[1], 1.3), IRON);
            }
            model.add(ball(leg[0], 2), BRASS);
        });
    }
    model.add(ring(xyz(0, 11, 0), DVec3::Y, 4, 1.2), BRASS);
    model.add(lathe(&[[3, 15], [8, 17], [11, 21], [12, 24]]).pleated(14, 0.3), COPPER);
    model.add(ring(xyz(0, 24, 0), DVec3::Y, 11.7, 1.2), BRASS);
    for coal in 0..14 {
        let place = heading(coal * 137) * (2.4 * f64::from(coal).sqrt());
        let ember = match flicker {
            _ if coal % 3 == 0 => Grey.at(0.25),
            Some(flicker) => Flame.at(0.15 + 0.15 * random(coal, flicker, 1)),
            None => Grey.at(0.42 + 0.15 * random(coal, 0, 1)),
        };
        model.add(ball(xyz(place.x, 24, place.y), 2.3), matte(ember));
    }
    let Some(flicker) = flicker else { return };
    for (tongue, (x, z, width, height)) in (0..).zip([(-6, 0, 4, 14), (6, 1, 4, 15), (0, 3, 6, 23)])
    {
        let height = f64::from(height) + 3.5 * heading(90 * flicker + 130 * tongue).x;
        flame(model, xyz(x, 24, z), f64::from(width), height, flicker * 3 + tongue);
    }
    for spark in 0..2 {
        let place = xyz(7.0 * random(spark, flicker, 8), 42 + (flicker + 2 * spark) % 4 * 3, 0);
        model.add(ball(place, 0.6), matte(Flame.at(0.6))).bold();
    }
}

pub fn candelabra(model: &mut Model, flicker: Flicker) {
    model.add(lathe(&[[7.5, 0.0], [7.0, 1.5], [3.0, 3.5], [1.2, 7.0], [1.1, 38.0]]), BRASS);
    for (height, radius) in [(8, 2.2), (18, 2.5), (28, 2.2)] {
        model.add(ball(xyz(0, height, 0), radius), BRASS);
    }
    model.add(ring(xyz(0, 37, 0), DVec3::Z, 9, 1).beyond(xyz(0, 35, 0), DVec3::NEG_Y), BRASS);
    for (x, y) in [(-9, 36), (0, 40), (9, 36)] {
        candle(model, xyz(x, y, 0), flicker.map(|flicker| flicker * 7 + x));
    }
}

/// The burner of the great lantern: a gilt crown on a fluted bowl.
pub fn beacon(model: &mut Model, flicker: Flicker) {
    model
        .add(lathe(&[[15.0, 0.0], [14.0, 2.0], [8.0, 3.5], [7.0, 6.0]]), glossy(Teal.at(0.6), 0.7));
    model.add(ring(xyz(0, 1, 0), DVec3::Y, 14.5, 1.1), BRASS);
    model.add(lathe(&[[7, 5], [16, 7], [22, 10], [24, 13]]).pleated(24, 0.35), COPPER);
    model.add(ring(xyz(0, 13, 0), DVec3::Y, 24, 1.4), GOLD);
    model.add(rod(xyz(0, 12, 0), xyz(0, 14.5, 0), 20), matte(Grey.at(0.16)));
    for coal in 0..30 {
        let place = heading(coal * 137) * (3.4 * f64::from(coal).sqrt());
        let ash = matte(Grey.at(0.42 + 0.15 * random(coal, 0, 1)));
        model.add(ball(xyz(place.x * 1.05, 17.0 - place.length() / 7.0, place.y * 0.8), 2.8), ash);
    }
    for point in 0..14 {
        model.place(yaw(f64::from(point) * 360.0 / 14.0), |model| {
            model.add(cone(xyz(0, 13, 23.5), 2.2, xyz(0, 19, 26), 0.5), GOLD);
            model.add(ball(xyz(0, 19, 26), 1.1), GOLD);
            model.add(ball(xyz(0, 13, 25), 1.3), glossy(Red.at(0.75), 1.0)).bold();
        });
    }
    if let Some(flicker) = flicker {
        great_flame(model, xyz(0, 15, 20), flicker);
    }
}

/// A vat of molten iron, in a cradle that tips it.
pub fn crucible(model: &mut Model) {
    model.mirror(|model| {
        for z in [-9, 9] {
            model.add(limb(xyz(20, 1.5, z), 1.8, xyz(19, 19, 0), 1.5), IRON);
        }
        model.add(ball(xyz(19.5, 19, 0), 3), BRASS);
    });
    let vat = lathe(&[[7.0, 2.0], [12.0, 5.0], [15.0, 12.0], [16.0, 25.0]]);
    model.add(vat, glossy(Steel.at(0.46), 0.6)).patterned(|at, ink| {
        let spill =
            24.0 - 17.0 * (1.0 - (at.x + 6.0).abs() / 2.4).max(0.4 - (at.x - 7.0).abs() / 4.0);
        if at.y > spill { Flame.at(at.y / 34.0 - 0.1) } else { ink }
    });
    for (height, radius) in [(10, 14.2), (19, 15.4)] {
        model.add(ring(xyz(0, height, 0), DVec3::Y, radius, 1.1), COPPER);
    }
    model.add(ring(xyz(0, 25, 0), DVec3::Y, 15.6, 1.4), glossy(Steel.at(0.5), 0.6));
    model.add(rod(xyz(0, 24, 0), xyz(0, 25.8, 0), 14.4), matte(Flame.at(1.05))).patterned(
        |at, ink| {
            let slag = (0.3 * swell(xy(at.x, at.z), 14, 10, 4)).max(0.0);
            ink.lightened(-(xy(at.x, at.z).length() / 17.0).powi(2) - slag)
        },
    );
}
