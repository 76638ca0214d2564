//! Colours, searches and shade tables, against values worked out on paper.

use std::collections::HashSet;

use mode13_palette::{Colour, GLOWING, Palette, SHADES};

/// Entries 0 to 63 are every grey, and the rest repeat them.
fn greys() -> Palette {
    Palette(std::array::from_fn(|index| Colour::new(index as u8, index as u8, index as u8)))
}

fn default_channels(index: u8) -> [u8; 3] {
    Palette::DEFAULT.0[usize::from(index)].channels()
}

#[test]
fn a_colour_keeps_six_bits_however_it_is_made() {
    assert_eq!(Colour::new(64, 0xC5, 255).channels(), [0, 5, 63]);
    let cast: Colour = bytemuck::cast([64_u8, 0xC5, 255]);
    assert_eq!(cast.channels(), [0, 5, 63]);
    assert_eq!(cast, Colour::new(0, 5, 63));
}

#[test]
fn the_text_mode_greys_widen_to_their_well_known_values() {
    assert_eq!(Colour::new(21, 42, 63).to_rgb8(), [0x55, 0xAA, 0xFF]);
}

#[test]
fn eight_bit_channels_round_to_the_nearest_level() {
    for value in 0..=u8::MAX {
        let level = (f64::from(value) * 63.0 / 255.0).round() as u8;
        assert_eq!(Colour::from_rgb8([value, 0, 255]).channels(), [level, 0, 63]);
    }
}

#[test]
fn a_search_prefers_the_lowest_index_within_its_range() {
    let grey = Colour::new(10, 10, 10);
    assert_eq!(greys().nearest(grey), 10);
    assert_eq!(greys().nearest_in(grey, 64..=255), 74);
    assert_eq!(greys().nearest_in(grey, 20..=30), 20);
}

#[test]
fn the_most_distant_colours_do_not_overflow() {
    let corner =
        |bits: u8| Colour::new(63 * (bits & 1), 63 * (bits >> 1 & 1), 63 * (bits >> 2 & 1));
    let corners = Palette(std::array::from_fn(|index| corner(index as u8)));
    for bits in 0..8 {
        assert_eq!(corners.nearest(corner(bits)), bits);
    }
}

#[test]
fn default_colours_are_distinct_but_for_the_transparent_black() {
    let distinct: HashSet<_> = (0..=254).map(default_channels).collect();
    assert_eq!(distinct.len(), 255);
    assert_eq!([default_channels(0), default_channels(255)], [[0; 3]; 2]);
}

#[test]
fn each_shade_takes_away_a_thirty_second_of_the_light() {
    let tables = greys().shade_tables(None);
    for (shade, row) in tables.iter().enumerate() {
        assert_eq!(usize::from(row[32]), 32 - shade);
    }
    assert_eq!([tables[8][60], tables[16][60], tables[24][60]], [45, 30, 15]);
}

#[test]
fn the_first_shade_changes_nothing_even_when_colours_repeat() {
    assert!(greys().shade_tables(None)[0].into_iter().eq(0..=255));
}

#[test]
fn glowing_colours_never_dim_and_nothing_dims_into_them() {
    for row in Palette::DEFAULT.shade_tables(Some(GLOWING)) {
        for (index, shaded) in (0..=255).zip(row) {
            if GLOWING.contains(&index) {
                assert_eq!(shaded, index);
            } else {
                assert!(!GLOWING.contains(&shaded), "{index} became {shaded}");
            }
        }
    }
}

#[test]
fn a_palette_that_glows_throughout_is_never_shaded() {
    let tables = greys().shade_tables(Some(0..=255));
    assert!(tables[SHADES - 1].into_iter().eq(0..=255));
}

#[test]
fn the_last_shade_is_nearly_black() {
    for shaded in Palette::DEFAULT.shade_tables(None)[SHADES - 1] {
        assert!(default_channels(shaded).iter().all(|&channel| channel <= 4));
    }
}

#[test]
fn strong_colours_keep_their_hue_down_to_a_quarter_of_the_light() {
    let tables = Palette::DEFAULT.shade_tables(Some(GLOWING));
    let (red, green, blue) = (0, 1, 2);
    for (rgb, strongest) in [([140, 85, 40], red), ([60, 120, 40], green), ([50, 80, 160], blue)] {
        let index = usize::from(Palette::DEFAULT.nearest(Colour::from_rgb8(rgb)));
        for row in &tables[..=24] {
            let channels = default_channels(row[index]);
            let rivals = channels.iter().filter(|&&channel| channel >= channels[strongest]);
            assert_eq!(rivals.count(), 1, "{rgb:?} became {channels:?}");
        }
    }
}
