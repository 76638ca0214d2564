//! What play needs of the figures.

use mode13_palette::{GLOWING, Palette};

use super::{Action, Figure, frame, hound, marksman, warden, watchman};
use crate::picture::{Picture, TRANSPARENT};

const GUARDS: [(&str, Figure); 4] = [
    ("watchman", watchman::build),
    ("marksman", marksman::build),
    ("hound", hound::build),
    ("warden", warden::build),
];

/// The opaque pixels of the first `rows` rows.
fn drawn(picture: &Picture, rows: usize) -> Vec<u8> {
    let pixels = (0..rows * 64).map(|at| picture.get(at % 64, at / 64));
    pixels.filter(|&index| index != TRANSPARENT).collect()
}

fn mean_brightness(pixels: &[u8]) -> f64 {
    let channels = pixels.iter().flat_map(|&at| Palette::DEFAULT.0[usize::from(at)].channels());
    channels.map(f64::from).sum::<f64>() / pixels.len() as f64
}

fn glows(pixels: &[u8]) -> bool {
    pixels.iter().any(|index| GLOWING.contains(index))
}

#[test]
fn a_guard_is_half_as_bright_again_in_front_and_glows_only_there() {
    for (name, figure) in GUARDS {
        let view = |direction| drawn(&frame(figure, Action::Stand, direction), 64);
        let (front, back) = (view(0), view(4));
        assert!(mean_brightness(&front) > 1.5 * mean_brightness(&back), "{name}");
        assert!(glows(&front), "{name}");
        assert!(![view(3), back, view(5)].iter().any(|pixels| glows(pixels)), "{name}");
    }
}

#[test]
fn a_guard_at_his_tallest_leaves_twelve_rows_for_his_sign() {
    for (name, figure) in GUARDS {
        for (action, direction) in [(Action::Stand, 0), (Action::Stand, 2), (Action::Walk(1), 4)] {
            assert_eq!(drawn(&frame(figure, action, direction), 12), [], "{name}");
        }
    }
}

#[test]
fn a_sleeper_shows_in_the_dark_and_a_corpse_does_not() {
    for &(name, figure) in &GUARDS[..3] {
        assert!(glows(&drawn(&frame(figure, Action::Sleep, 0), 64)), "{name}");
        assert!(!glows(&drawn(&frame(figure, Action::Lie, 0), 64)), "{name}");
    }
}
