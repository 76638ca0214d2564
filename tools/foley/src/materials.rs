//! What the things of the keep sound like when they are struck, scraped or let off.

use crate::clip::{Clip, Dice, RATE, along, layers, samples_in};

/// A struck body. Each mode has a ratio to `pitch` and a strength, and the higher die sooner.
fn struck(pitch: f32, seconds: f32, modes: &[(f32, f32)]) -> Clip {
    layers(modes.iter().map(|&(ratio, strength)| {
        (0.0, strength, Clip::sine(seconds / ratio.sqrt(), &[pitch * ratio]).dying())
    }))
}

/// The instant of contact.
pub fn tick(pitch: f32, seconds: f32) -> Clip {
    Clip::noise(seconds).around(&[pitch], 1.5).dying()
}

/// A thick plank, which hardly rings.
pub fn wood(pitch: f32) -> Clip {
    let modes = [(1.0, 1.0), (1.62, 0.8), (2.41, 0.7), (3.73, 0.5), (5.2, 0.3)];
    struck(pitch, 24.0 / pitch, &modes).and(0.0, 1.5, tick(pitch * 5.0, 0.04))
}

/// Ironwork, whose modes are crowded and out of tune.
pub fn iron(pitch: f32, seconds: f32) -> Clip {
    let modes = [(1.0, 1.0), (1.47, 0.8), (2.09, 0.9), (2.56, 0.6), (3.39, 0.6), (4.18, 0.4)];
    struck(pitch, seconds, &modes).and(0.0, 2.5, tick(3000.0, 0.018))
}

/// A small bell or a coin. Its two lowest modes beat against each other.
pub fn chime(pitch: f32, seconds: f32) -> Clip {
    struck(pitch, seconds, &[(1.0, 1.0), (1.004, 0.4), (2.0, 0.3), (2.76, 0.25)])
}

/// A cast bell. Its modes are the hum, the prime, a minor third, a fifth, the nominal and above.
pub fn bell(pitch: f32, seconds: f32) -> Clip {
    let low = [(0.5, 0.35), (1.0, 0.6), (1.006, 0.3), (1.19, 0.7), (1.5, 0.3)];
    let high = [(2.0, 1.0), (2.51, 0.35), (3.01, 0.7), (4.14, 0.5), (5.43, 0.35), (6.8, 0.2)];
    struck(pitch, seconds, &[&low[..], &high].concat()).and(0.0, 2.5, tick(2200.0, 0.025))
}

/// Something heavy that lands.
pub fn thud(pitch: f32, seconds: f32) -> Clip {
    let body = Clip::sine(seconds, &[pitch * 1.8, pitch, pitch * 0.8, pitch * 0.7]).dying();
    body.and(0.0, 0.7, Clip::noise(seconds).below(&[pitch * 8.0, pitch * 3.0]).dying())
}

/// A surface that sticks and slips, unevenly, at a rate that glides through `rates`.
fn slips(seconds: f32, rates: &[f32], unevenness: f32) -> Clip {
    let (mut dice, mut strain) = (Dice(samples_in(seconds) as u32), 1.0);
    Clip(vec![0.0; samples_in(seconds)]).map(|_, share| {
        strain += along(rates, share) / RATE;
        if strain < 1.0 {
            return 0.0;
        }
        strain = unevenness * dice.roll();
        1.0 + 0.5 * dice.roll()
    })
}

/// A dry hinge, heard through the door that it carries.
pub fn creak(seconds: f32, rates: &[f32]) -> Clip {
    let slips = slips(seconds, rates, 0.06);
    let modes = [(410.0, 0.8), (760.0, 1.0), (1230.0, 0.8), (2150.0, 0.4)];
    layers(modes.map(|(pitch, peak)| (0.0, peak, slips.clone().around(&[pitch], 14.0))))
}

/// Stone dragged over stone.
pub fn grind(seconds: f32) -> Clip {
    layers([
        (0.0, 1.0, Clip::noise(seconds).below(&[130.0])),
        (0.0, 0.9, slips(seconds, &[22.0, 38.0, 30.0, 41.0, 26.0], 0.6).around(&[240.0], 4.0)),
        (0.0, 0.5, slips(seconds, &[170.0, 260.0, 150.0], 0.9).around(&[900.0, 700.0], 1.5)),
        (0.0, 0.2, Clip::noise(seconds).around(&[2000.0], 1.0).fluttering(&[9.0, 14.0], 0.7)),
    ])
}

/// Grit that is crushed, or a wick that spits.
pub fn crunch(seconds: f32, pitch: f32) -> Clip {
    slips(seconds, &[420.0, 160.0], 0.95).around(&[pitch], 1.8)
}

/// Small pieces of metal that knock together, more and more gently.
pub fn jingle(seconds: f32, count: u32, pitch: f32, ring: f32) -> Clip {
    let mut dice = Dice(count);
    layers((0..count).map(|index| {
        let share = (index as f32 + 0.4 * dice.roll()).max(0.0) / count as f32;
        (seconds * share, 1.0 - 0.7 * share, iron(pitch * (1.0 + 0.25 * dice.roll()), ring))
    }))
}

/// A pawl that runs over `teeth`.
pub fn ratchet(seconds: f32, teeth: u32, pitch: f32) -> Clip {
    layers((0..teeth).map(|tooth| {
        let share = tooth as f32 / teeth as f32;
        (seconds * share, 0.7 + 0.3 * share, iron(pitch * (1.0 + 0.15 * share), 0.035))
    }))
}

/// Cloth or leather that is handled.
pub fn rustle(seconds: f32) -> Clip {
    slips(seconds, &[700.0], 0.9).around(&[1100.0, 2200.0], 1.0).shaped(&[0.0, 1.0, 0.4, 0.7, 0.0])
}

/// Steam from a valve, whose hiss glides through `pitches`.
pub fn steam(seconds: f32, pitches: &[f32]) -> Clip {
    Clip::noise(seconds).around(pitches, 1.6).fluttering(&[31.0, 23.0], 0.25)
}

/// Black powder: a crack, a roar that darkens, and a blow to the chest at `pitch`.
pub fn blast(seconds: f32, pitch: f32) -> Clip {
    let cutoffs = [55.0, 18.0, 9.0, 6.0, 4.0].map(|ratio| ratio * pitch);
    layers([
        (0.0, 1.0, Clip::noise(0.035).below(&[4500.0]).above(900.0).dying()),
        (0.001, 1.0, Clip::noise(seconds).below(&cutoffs).dying()),
        (0.0, 0.6, thud(pitch, seconds * 0.6)),
    ])
    .driven(5.0)
}
