//! The sounds of speech, as shapes of a man's mouth. Each is named for how it is spelt.

/// What the throat does for one sound.
#[derive(Clone, Copy)]
pub struct Phone {
    /// The three lowest resonances of the mouth.
    pub formants: [f32; 3],
    /// The strengths of the vocal folds, of breath, and of air that is forced through a gap.
    pub voice: f32,
    pub breath: f32,
    pub friction: f32,
    /// The pitch of that friction.
    pub hiss: f32,
}

const fn voiced(formants: [f32; 3], voice: f32) -> Phone {
    Phone { formants, voice, breath: 0.0, friction: 0.0, hiss: 3000.0 }
}

const fn forced(formants: [f32; 3], friction: f32, hiss: f32) -> Phone {
    Phone { formants, voice: 0.0, breath: 0.0, friction, hiss }
}

/// An H has no shape of its own: it is the next vowel, breathed.
pub const fn breathed(vowel: Phone) -> Phone {
    Phone { voice: 0.0, breath: 0.6, ..vowel }
}

/// The silence while the mouth is shut before a stop.
pub const fn before(stop: Phone) -> Phone {
    voiced(stop.formants, 0.0)
}

// The vowels of "rat", "father", "halt", "there", "you", "in", "word", "who" and "up".
pub const A: Phone = voiced([720.0, 1620.0, 2450.0], 1.0);
pub const AH: Phone = voiced([740.0, 1120.0, 2500.0], 1.0);
pub const AW: Phone = voiced([540.0, 850.0, 2480.0], 1.0);
pub const E: Phone = voiced([560.0, 1800.0, 2500.0], 1.0);
pub const EE: Phone = voiced([290.0, 2200.0, 2950.0], 0.8);
pub const I: Phone = voiced([410.0, 1950.0, 2570.0], 1.0);
pub const ER: Phone = voiced([500.0, 1400.0, 2400.0], 0.9);
pub const OO: Phone = voiced([330.0, 900.0, 2280.0], 1.0);
pub const UH: Phone = voiced([640.0, 1200.0, 2420.0], 1.0);

pub const L: Phone = voiced([370.0, 950.0, 2750.0], 0.65);
pub const M: Phone = voiced([250.0, 1050.0, 2200.0], 0.55);
pub const N: Phone = voiced([250.0, 1550.0, 2600.0], 0.5);
pub const R: Phone = voiced([340.0, 1080.0, 1450.0], 0.7);
pub const W: Phone = voiced([290.0, 630.0, 2200.0], 0.65);

pub const F: Phone = forced([340.0, 1100.0, 2100.0], 0.3, 2200.0);
pub const S: Phone = forced([320.0, 1450.0, 2600.0], 0.9, 4600.0);
pub const SH: Phone = forced([300.0, 1850.0, 2700.0], 1.0, 2600.0);
pub const TH: Phone = Phone { voice: 0.35, ..forced([270.0, 1400.0, 2600.0], 0.2, 3800.0) };
pub const Z: Phone = Phone { voice: 0.35, friction: 0.5, ..S };

pub const B: Phone = Phone { voice: 0.3, ..forced([200.0, 850.0, 2100.0], 0.2, 900.0) };
pub const D: Phone = Phone { voice: 0.3, ..forced([220.0, 1650.0, 2650.0], 0.4, 3400.0) };
pub const G: Phone = Phone { voice: 0.3, ..forced([230.0, 1550.0, 2000.0], 0.5, 1600.0) };
pub const T: Phone = Phone { breath: 0.15, ..forced([380.0, 1650.0, 2650.0], 1.0, 3700.0) };
