//! The hound, and the warden, who speaks through a helmet and runs on steam.

use crate::Recipe;
use crate::clip::{Clip, layers};
use crate::materials::{blast, iron, jingle, ratchet, steam, thud, wood};
use crate::men::falling;
use crate::phones::*;
use crate::throat::Throat;

const GROWLING: Throat = Throat { length: 1.1, roughness: 1.0, effort: 0.6 };
const BARKING: Throat = Throat { length: 0.92, roughness: 0.75, effort: 1.0 };
const WHINING: Throat = Throat { length: 0.62, roughness: 0.05, effort: 0.1 };
const WARDEN: Throat = Throat { length: 1.22, roughness: 0.4, effort: 0.9 };

pub const RECIPES: &[Recipe] = &[
    ("hound_suspicious", 0.65, || {
        growl(600, &[62.0, 68.0, 74.0, 105.0]).shaped(&[0.2, 0.8, 0.9, 1.0, 0.5])
    }),
    ("hound_alert", 0.95, || {
        layers([(0.0, 1.0, bark(430.0)), (0.23, 1.0, bark(470.0))]).in_hall(0.35, 0.25)
    }),
    ("hound_search", 0.5, || {
        layers([0.0, 0.12, 0.23, 0.44, 0.55].map(|start| (start, 1.0, sniff(0.08 + start / 20.0))))
    }),
    ("hound_give_up", 0.45, || {
        let whine = WHINING.say(&[(M, 100), (OO, 280)], &[700.0, 860.0, 760.0, 590.0, 480.0]);
        let huff =
            Clip::noise(0.2).around(&[900.0, 500.0], 1.5).shaped(&[0.0, 1.0, 0.4, 0.15, 0.0]);
        whine.shaped(&[0.3, 1.0, 0.7, 0.1]).and(0.42, 0.6, huff)
    }),
    // A snarl, and the teeth meet.
    ("hound_attack", 0.9, || {
        let snarl = BARKING.say(&[(R, 60), (A, 160)], &[130.0, 240.0, 290.0, 190.0]);
        snarl.fluttering(&[38.0], 0.6).and(0.22, 1.0, wood(640.0)).and(0.22, 0.6, thud(150.0, 0.07))
    }),
    ("hound_pain", 0.8, || yelp(130, &[700.0, 1150.0, 900.0, 560.0]).in_hall(0.2, 0.15)),
    ("hound_death", 0.85, || {
        let cries = layers([
            (0.0, 1.0, yelp(150, &[750.0, 1200.0, 950.0, 650.0])),
            (0.21, 0.8, yelp(380, &[820.0, 880.0, 690.0, 520.0, 330.0])),
        ]);
        falling(cries, 0.5).in_hall(0.2, 0.15)
    }),
    // "Hmm?"
    ("warden_suspicious", 0.8, || {
        let hum = helmeted(&[(breathed(ER), 70), (ER, 140), (M, 260)], &[58.0, 56.0, 70.0, 105.0]);
        hum.and(0.0, 0.25, ratchet(0.3, 5, 420.0))
    }),
    // "Intruder!"
    ("warden_alert", 1.0, || {
        let start = [(I, 130), (N, 90), (before(T), 40), (T, 55), (R, 80), (OO, 260)];
        let phrase = [&start[..], &[(before(D), 35), (D, 25), (AH, 300)]].concat();
        let roar = helmeted(&phrase, &[78.0, 84.0, 100.0, 128.0, 120.0, 88.0, 62.0]);
        roar.and(0.75, 0.22, whistle(0.5, &[520.0, 590.0, 590.0, 560.0]))
    }),
    // "Where are you?"
    ("warden_search", 0.9, || {
        let phrase = [(W, 110), (E, 170), (R, 90), (AH, 230), (EE, 100), (OO, 260)];
        helmeted(&phrase, &[66.0, 80.0, 70.0, 62.0, 66.0, 88.0, 112.0])
    }),
    // "Gone."
    ("warden_give_up", 0.7, || {
        let word = helmeted(&[(G, 45), (AW, 270), (N, 170)], &[78.0, 72.0, 54.0, 44.0]);
        word.and(0.35, 0.3, steam(0.5, &[3200.0, 1300.0]).shaped(&[0.0, 1.0, 0.5, 0.2, 0.0]))
    }),
    ("warden_aim", 0.8, pressure),
    ("warden_pain", 0.9, || {
        let grunt = helmeted(&[(UH, 190)], &[115.0, 100.0, 62.0]);
        layers([(0.0, 1.0, iron(310.0, 0.4)), (0.03, 0.7, grunt)]).driven(1.5)
    }),
    ("warden_death", 1.0, burst_boiler),
];

fn growl(milliseconds: u16, pitches: &[f32]) -> Clip {
    let phrase = [(AW, milliseconds / 2), (ER, milliseconds / 2)];
    GROWLING.say(&phrase, pitches).fluttering(&[24.0, 31.0], 0.65)
}

/// The jaws open and shut within a sixth of a second.
fn bark(pitch: f32) -> Clip {
    let tune = [0.6, 1.0, 0.9, 0.6, 0.45].map(|share| share * pitch);
    let voice = BARKING.say(&[(W, 15), (AH, 80), (OO, 55)], &tune);
    voice.shaped(&[1.0, 1.0, 0.5, 0.15]).and(0.0, 0.45, thud(140.0, 0.12))
}

fn yelp(milliseconds: u16, pitches: &[f32]) -> Clip {
    let throat = Throat { roughness: 0.15, effort: 0.8, ..WHINING };
    throat.say(&[(I, 30), (AH, milliseconds)], pitches).shaped(&[0.8, 1.0, 0.7, 0.2])
}

fn sniff(seconds: f32) -> Clip {
    Clip::noise(seconds).around(&[1500.0, 2900.0], 3.0).shaped(&[0.0, 0.5, 1.0, 0.0])
}

/// The warden's voice, with the ring of his helmet and the throb of his engine.
fn helmeted(phrase: &[(Phone, u16)], pitches: &[f32]) -> Clip {
    let voice = WARDEN.say(phrase, pitches).ringing(0.0043, 0.6).fluttering(&[29.0], 0.35);
    voice.driven(2.0).in_hall(0.3, 0.25)
}

/// Two pipes a tritone apart, and the steam that blows them.
fn whistle(seconds: f32, pitches: &[f32]) -> Clip {
    let higher: Vec<f32> = pitches.iter().map(|pitch| pitch * std::f32::consts::SQRT_2).collect();
    layers([
        (0.0, 1.0, Clip::sine(seconds, pitches)),
        (0.0, 0.7, Clip::sine(seconds, &higher)),
        (0.0, 1.2, steam(seconds, &[2600.0])),
    ])
    .shaped(&[0.0, 0.8, 1.0, 1.0, 0.8, 0.0])
}

/// Steam builds while the barrels spin up.
fn pressure() -> Clip {
    let barrels = Clip::wave(0.8, &[7.0, 18.0, 42.0], |phase| (-40.0 * phase).exp());
    layers([
        (0.0, 0.8, steam(0.8, &[700.0, 1500.0, 3600.0])),
        (0.0, 0.8, barrels.around(&[480.0, 760.0], 9.0)),
        (0.0, 0.3, Clip::sine(0.8, &[380.0, 700.0, 1500.0])),
    ])
    .shaped(&[0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 1.0, 1.0, 0.0])
    .and(0.0, 0.5, iron(280.0, 0.15))
    .driven(1.5)
}

/// A last roar, a safety valve that is not enough, and plates that rain down.
fn burst_boiler() -> Clip {
    let roar = helmeted(&[(AH, 450), (AW, 300)], &[105.0, 135.0, 110.0, 70.0, 42.0]);
    layers([
        (0.0, 0.7, roar),
        (0.25, 0.35, whistle(0.65, &[600.0, 850.0, 1500.0])),
        (0.85, 1.0, blast(1.0, 46.0)),
        (1.15, 0.35, jingle(0.7, 7, 370.0, 0.3)),
        (1.2, 0.12, steam(1.1, &[3400.0, 1100.0]).shaped(&[0.0, 1.0, 0.6, 0.3, 0.0])),
    ])
    .in_hall(0.5, 0.25)
}
