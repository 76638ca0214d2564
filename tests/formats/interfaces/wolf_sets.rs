//! A Wolfenstein 3D set's own pictures.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::common::mutated;
use crate::common::vgagraph::{FACES, FILES, NUMERALS, WEAPONS, files, picture, status_bar};
use crate::common::wolf::{Map, Set, palette};
use crate::games::source;

/// A set with maps in these slots.
fn set(slots: &[usize], graphics: &[Vec<u8>]) -> (TempDir, Source) {
    let (folder, map) = (TempDir::new().unwrap(), Map::of("Cell", &["###", "#>#", "###"]));
    let maps = (0..30).map(|slot| slots.contains(&slot).then(|| map.clone())).collect();
    Set { maps, has_copies: true }.write(folder.path());
    for (name, bytes) in FILES.iter().zip(graphics) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let source = source(&folder);
    (folder, source)
}

#[test]
fn the_title_and_the_status_bar_are_found_whatever_comes_before_them() {
    for (fonts, others) in [(2, 0), (3, 5)] {
        let colour = |x: u16, y: u16| (x % 7 + y % 3) as u8;
        let mut pictures = Vec::from_iter((0..others).map(|_| picture([8, 16], |_, _| 9)));
        pictures.extend(status_bar());
        pictures.insert(others + 1, picture([320, 200], colour));
        let source = set(&[0, 1], &files(fonts, &pictures, &[])).1;
        let title = title_screen(source.pack(0).unwrap());
        assert!(
            (0..)
                .zip(title.memory())
                .all(|(y, row)| (0..).zip(row).all(|(x, &it)| it == colour(x, y)))
        );

        let mut engine = begin(source.pack(1).unwrap(), Setup::default());
        for (what, x, y, expected) in [
            ("the bar's fifth row", 0, 0, 44),
            ("the floor", 24, 12, NUMERALS + 2),
            ("hundreds of health", 168, 27, NUMERALS + 1),
            ("the ammunition", 231, 12, NUMERALS + 8),
            ("the face", 136, 0, FACES),
            ("the pistol", 256, 4, WEAPONS + 1),
        ] {
            assert_eq!(on_bar(&mut engine, x, y), expected, "{what}");
        }
        assert_is_not_lantern_keep(&source.pack(0).unwrap());
    }
}

#[test]
fn a_title_in_two_parts_is_fitted_from_its_own_palette() {
    let mut pictures = vec![picture([320, 80], |_, _| 0), picture([320, 120], |_, _| 1)];
    pictures.extend(status_bar());
    pictures.push(picture([320, 200], |_, _| 9));
    let mut own = palette();
    own.rotate_left(3 * 2);
    let source = set(&[0], &files(2, &pictures, &[vec![1; 40], own])).1;
    let title = title_screen(source.pack(0).unwrap());
    assert_eq!([0, 79, 80, 199].map(|y| title.memory()[y][300]), [2, 2, 3, 3]);
}

#[test]
fn a_set_has_a_choice_of_episodes_and_each_counts_its_floors_from_one() {
    let source = set(&[0, 1, 10, 20], &files(2, &status_bar(), &[])).1;
    assert_eq!([0, 1, 2].map(|down| new_game(&source, down)), [(0, 2), (2, 2), (3, 2)]);
    let mut engine = begin(source.pack(2).unwrap(), Setup::default());
    assert_eq!(on_bar(&mut engine, 24, 12), NUMERALS + 1);
}

#[test]
fn without_its_graphics_or_with_damaged_ones_a_set_has_a_plain_bar() {
    let bare = set(&[0], &[]).1.pack(0).unwrap();
    assert_is_not_lantern_keep(&bare);
    assert!(has_text(&bare, "HEALTH"));

    let (whole, mut random) = (files(2, &status_bar(), &[]), fastrand::Rng::with_seed(2));
    let plain = (0..60).filter(|count| {
        let mut graphics = whole.clone();
        graphics[count % 3] = mutated(&whole[count % 3], &[], &mut random);
        let source = set(&[0], &graphics).1;
        let (pack, warnings) = (source.pack(0).unwrap(), source.warnings().concat());
        assert_eq!(has_text(&pack, "HEALTH"), warnings.contains("VGAGRAPH.WL1: no status bar"));
        frame(&mut begin(pack.clone(), Setup::default()));
        has_text(&pack, "HEALTH")
    });
    assert!((5..55).contains(&plain.count()));
}
