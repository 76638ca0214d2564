//! A formant synthesiser: buzzing vocal folds, heard through the resonances of a mouth.
//!
//! At 8 bits the words are only half there, so the tune carries the meaning. A question rises, a
//! shout is high and arched, and giving up sinks.

use crate::clip::{Clip, Dice, RATE, along, layers, samples_in};
use crate::filter::Filter;
use crate::phones::Phone;

/// The resonances above a phone's own three, which hardly move.
const UPPER_FORMANTS: [f32; 2] = [3400.0, 4400.0];
const BANDWIDTHS: [f32; 5] = [90.0, 110.0, 160.0, 240.0, 320.0];

/// The times in which the tongue moves, and in which the air starts and stops.
const GLIDE: f32 = 0.02;
const ONSET: f32 = 0.007;

/// Who speaks, and how.
#[derive(Clone, Copy)]
pub struct Throat {
    /// Its length, where a man's is 1. A longer one has lower formants.
    pub length: f32,
    /// How unevenly the folds beat, from 0 to 1.
    pub roughness: f32,
    /// From 0 for a murmur to 1 for a shout, which is brighter and more open.
    pub effort: f32,
}

impl Throat {
    pub const fn with_effort(self, effort: f32) -> Self {
        Self { effort, ..self }
    }

    /// Says phones, each for some milliseconds, to a tune that glides through `pitches`.
    pub fn say(self, phrase: &[(Phone, u16)], pitches: &[f32]) -> Clip {
        let shapes = shapes(phrase);
        let seconds = (shapes.len() + 1) as f32 / RATE;
        let folds = self.folds(shapes.len(), pitches).with_peak(1.0);
        let air = Clip::noise(seconds).around(&[1300.0], 0.5).with_peak(0.5);
        let leak = 0.1 + 0.4 * self.roughness;

        let mut mouth = [Filter::default(); 5];
        let voiced = shapes.iter().zip(folds.0).zip(&air.0).map(|((shape, fold), air)| {
            let source = fold * shape.voice + air * (shape.breath + leak * shape.voice);
            let [first, second, third] = shape.formants;
            let jaw = 1.0 + 0.12 * self.effort;
            let formants = [first * jaw, second, third].into_iter().chain(UPPER_FORMANTS);
            let stages = mouth.iter_mut().zip(formants).zip(BANDWIDTHS);
            stages.fold(source, |sample, ((filter, formant), width)| {
                filter.split(sample, formant / self.length, formant / width).low
            })
        });
        let voiced = Clip(voiced.collect());

        let mut teeth = Filter::default();
        let forced = shapes.iter().zip(Clip::noise(seconds).0).map(|(shape, air)| {
            teeth.split(air, shape.hiss / self.length, 3.0).band * shape.friction
        });
        let friction = shapes.iter().map(|shape| shape.friction).fold(0.0, f32::max);
        layers([(0.0, 1.0, voiced), (0.0, 0.25 * friction, Clip(forced.collect()))])
            .driven(1.2 + 1.6 * self.effort)
    }

    /// The change in the flow of air: a slow opening, and a sharp closing that rings the mouth.
    fn folds(self, samples: usize, pitches: &[f32]) -> Clip {
        let open_share = 0.7 - 0.3 * self.effort;
        let mut dice = Dice(samples as u32);
        let (mut phase, mut speed, mut strength, mut stumble) = (0.0, 1.0, 1.0, 1.0);
        let pulses = Clip(vec![0.0; samples]).map(|_, share| {
            phase += along(pitches, share) * speed / RATE;
            if phase >= 1.0 {
                // In a rough voice, every other beat is weak.
                (phase, stumble) = (phase - 1.0, -stumble);
                speed = 1.0 + dice.roll() * (0.008 + 0.09 * self.roughness);
                strength = 1.0 + self.roughness * 0.4 * (stumble + dice.roll());
            }
            let open = phase / open_share;
            if open < 1.0 { strength * open * (2.0 - 3.0 * open) } else { 0.0 }
        });
        pulses.below(&[2200.0 + 3000.0 * self.effort])
    }
}

/// The shape of the mouth at each sample, as it moves smoothly from phone to phone.
fn shapes(phrase: &[(Phone, u16)]) -> Vec<Phone> {
    let Some((&(first, _), &(last, _))) = phrase.first().zip(phrase.last()) else {
        return Vec::new();
    };
    let hushed = |phone| Phone { voice: 0.0, breath: 0.0, friction: 0.0, ..phone };
    let ease = |value: &mut f32, target: f32, time: f32| *value += (target - *value) / time / RATE;
    let (mut shape, mut shapes) = (hushed(first), Vec::new());
    for &(target, milliseconds) in phrase.iter().chain(&[(hushed(last), 40)]) {
        for _ in 0..samples_in(f32::from(milliseconds) / 1000.0) {
            for (formant, wanted) in shape.formants.iter_mut().zip(target.formants) {
                ease(formant, wanted, GLIDE);
            }
            ease(&mut shape.voice, target.voice, ONSET);
            ease(&mut shape.breath, target.breath, ONSET);
            ease(&mut shape.friction, target.friction, ONSET);
            ease(&mut shape.hiss, target.hiss, ONSET);
            shapes.push(shape);
        }
    }
    shapes
}
