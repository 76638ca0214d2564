//! The voices of the player, the gruff watchman and the sharp marksman.

use crate::Recipe;
use crate::clip::Clip;
use crate::materials::{jingle, thud, wood};
use crate::phones::*;
use crate::throat::Throat;

const PLAYER: Throat = Throat { length: 0.98, roughness: 0.35, effort: 0.7 };
const WATCHMAN: Throat = Throat { length: 1.06, roughness: 0.2, effort: 0.4 };
const MARKSMAN: Throat = Throat { length: 0.9, roughness: 0.08, effort: 0.4 };

pub const RECIPES: &[Recipe] = &[
    ("player_pain", 0.85, || {
        let grunt = PLAYER.say(&[(UH, 130), (breathed(ER), 70)], &[175.0, 190.0, 130.0, 100.0]);
        grunt.shaped(&[1.0, 1.0, 0.6, 0.3]).and(0.0, 0.6, thud(90.0, 0.1))
    }),
    ("player_death", 0.95, || {
        let phrase = [(AH, 480), (UH, 240), (breathed(ER), 260)];
        let cry = PLAYER.say(&phrase, &[210.0, 270.0, 235.0, 170.0, 100.0, 60.0, 50.0]);
        falling(cry, 0.8).in_hall(0.5, 0.3)
    }),
    // "Huh?"
    ("watchman_suspicious", 0.5, || {
        let phrase = [(breathed(UH), 70), (UH, 250)];
        spoken(WATCHMAN.say(&phrase, &[100.0, 98.0, 108.0, 145.0, 195.0]))
    }),
    // "Halt!"
    ("watchman_alert", 0.8, || {
        let phrase = [(breathed(AW), 70), (AW, 230), (L, 80), (before(T), 55), (T, 50)];
        shouted(WATCHMAN.with_effort(1.0).say(&phrase, &[170.0, 225.0, 230.0, 165.0, 130.0, 120.0]))
    }),
    // "Who's there?"
    ("watchman_search", 0.6, || {
        let phrase = [(breathed(OO), 70), (OO, 150), (Z, 80), (TH, 50), (E, 210), (ER, 130)];
        let tune = [135.0, 155.0, 145.0, 115.0, 112.0, 145.0, 190.0, 205.0];
        spoken(WATCHMAN.with_effort(0.6).say(&phrase, &tune))
    }),
    // "Man down!"
    ("watchman_body", 0.8, || {
        let phrase = [(M, 70), (A, 160), (N, 90), (D, 30), (A, 130), (AH, 110), (OO, 80), (N, 100)];
        let tune = [140.0, 195.0, 200.0, 170.0, 235.0, 225.0, 165.0, 115.0];
        shouted(WATCHMAN.with_effort(0.9).say(&phrase, &tune))
    }),
    // "Hm. Rats."
    ("watchman_give_up", 0.45, || {
        let phrase = [(M, 170), (before(M), 130), (R, 90), (A, 200), (before(T), 55), (S, 130)];
        let tune = [122.0, 98.0, 90.0, 112.0, 104.0, 78.0, 70.0, 70.0];
        spoken(WATCHMAN.with_effort(0.1).say(&phrase, &tune))
    }),
    // "Oof!"
    ("watchman_pain", 0.65, || {
        let phrase = [(UH, 50), (OO, 100), (F, 90)];
        spoken(WATCHMAN.with_effort(0.9).say(&phrase, &[200.0, 180.0, 115.0, 90.0]))
    }),
    ("watchman_death", 0.7, || {
        let throat = Throat { roughness: 0.6, effort: 0.9, ..WATCHMAN };
        let phrase = [(AH, 330), (ER, 170), (G, 50), (breathed(ER), 90)];
        let cry = throat.say(&phrase, &[185.0, 225.0, 185.0, 130.0, 80.0, 60.0]);
        spoken(falling(cry, 0.56).and(0.62, 0.3, jingle(0.2, 3, 620.0, 0.14)))
    }),
    // "Eh?"
    ("marksman_suspicious", 0.5, || {
        spoken(MARKSMAN.say(&[(E, 190), (I, 80)], &[145.0, 150.0, 195.0, 265.0]))
    }),
    // "You there!"
    ("marksman_alert", 0.8, || {
        let phrase = [(EE, 70), (OO, 130), (TH, 55), (E, 200), (ER, 100)];
        let tune = [200.0, 275.0, 255.0, 295.0, 280.0, 205.0, 160.0];
        shouted(MARKSMAN.with_effort(1.0).say(&phrase, &tune))
    }),
    // "Hello?"
    ("marksman_search", 0.55, || {
        let phrase = [(breathed(E), 60), (E, 100), (L, 90), (ER, 120), (AW, 90), (OO, 170)];
        let tune = [185.0, 190.0, 160.0, 142.0, 165.0, 225.0, 260.0];
        spoken(MARKSMAN.with_effort(0.6).say(&phrase, &tune))
    }),
    // A gasp, and "A body!"
    ("marksman_body", 0.8, || {
        let gasp = MARKSMAN.say(&[(breathed(AH), 130)], &[200.0]).shaped(&[0.2, 1.0, 0.5]);
        let phrase =
            [(ER, 80), (before(B), 55), (B, 20), (AH, 190), (before(D), 30), (D, 25), (EE, 190)];
        let tune = [195.0, 200.0, 300.0, 320.0, 250.0, 205.0, 170.0];
        shouted(gasp.with_peak(0.35).and(0.21, 1.0, MARKSMAN.with_effort(0.9).say(&phrase, &tune)))
    }),
    // "The wind."
    ("marksman_give_up", 0.4, || {
        let phrase = [(TH, 50), (ER, 80), (W, 110), (I, 160), (N, 150), (before(D), 30), (D, 30)];
        let tune = [135.0, 132.0, 160.0, 135.0, 105.0, 95.0];
        spoken(MARKSMAN.with_effort(0.1).say(&phrase, &tune))
    }),
    ("marksman_pain", 0.65, || {
        let throat = Throat { roughness: 0.3, effort: 1.0, ..MARKSMAN };
        let cry = throat.say(&[(A, 140), (SH, 60)], &[270.0, 320.0, 230.0, 170.0]);
        spoken(cry.shaped(&[1.0, 1.0, 0.6, 0.4]))
    }),
    ("marksman_death", 0.7, || {
        let throat = Throat { roughness: 0.35, effort: 1.0, ..MARKSMAN };
        let phrase = [(A, 260), (AH, 240), (breathed(UH), 130)];
        let cry = throat.say(&phrase, &[280.0, 370.0, 330.0, 250.0, 150.0, 100.0]);
        // His rifle lands after him.
        spoken(falling(cry, 0.55).and(0.66, 0.4, wood(310.0)).and(0.75, 0.2, wood(350.0)))
    }),
];

fn spoken(voice: Clip) -> Clip {
    voice.in_hall(0.2, 0.13)
}

fn shouted(voice: Clip) -> Clip {
    voice.in_hall(0.4, 0.25)
}

/// A cry that fails, and a body that meets the floor at `landing`.
pub fn falling(cry: Clip, landing: f32) -> Clip {
    cry.shaped(&[1.0, 1.0, 0.8, 0.45, 0.15]).and(landing, 0.8, thud(70.0, 0.22))
}
