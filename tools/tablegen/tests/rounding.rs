//! Entries of every function and many formats, against `f64` and against known exact values.

use std::f64::consts::TAU;

use mode13_tablegen::internals::{AngleUnit, Function, Recipe, Span, Table};

/// Each with its steps to the unit, and its least and greatest entry.
const FORMATS: [(&str, f64, f64, f64); 7] = [
    ("Q1.7", 128.0, -128.0, 127.0),
    ("UQ0.8", 256.0, 0.0, 255.0),
    ("Q2.10", 1024.0, -2048.0, 2047.0),
    ("Q8.8", 256.0, -32_768.0, 32_767.0),
    ("Q16.16", 65_536.0, -2_147_483_648.0, 2_147_483_647.0),
    ("Q2.30", 1_073_741_824.0, -2_147_483_648.0, 2_147_483_647.0),
    ("UQ0.32", 4_294_967_296.0, 0.0, 4_294_967_295.0),
];

fn recipe(function: Function, entries: u32, span: &str, format: &str) -> Recipe {
    let (span, format) = (span.parse().unwrap(), format.parse().unwrap());
    Recipe { function, entries, span, format, unit: AngleUnit::Turns }
}

fn entries(recipe: Recipe) -> Vec<i64> {
    Table::generate(recipe).unwrap().raw().collect()
}

/// The span misses every pole, since `f64` cannot hit one.
fn assert_matches_float(function: Function, unit: AngleUnit, truth: impl Fn(f64) -> f64) {
    for (format, scale, least, most) in FORMATS {
        let recipe = Recipe { unit, ..recipe(function, 1600, "-400.125..399.875", format) };
        for (index, entry) in entries(recipe).into_iter().enumerate() {
            let expected = truth(index as f64 / 2.0 - 400.125) * scale;
            let expected = expected.round().clamp(least, most);
            assert_eq!(entry as f64, expected, "{function:?} in {format}, entry {index}");
        }
    }
}

#[test]
fn functions_of_an_angle_match_f64() {
    let check = |function, truth: fn(f64) -> f64| {
        assert_matches_float(function, AngleUnit::Turns, |degrees| truth(degrees.to_radians()));
    };
    check(Function::Sin, f64::sin);
    check(Function::Cos, f64::cos);
    check(Function::Tan, f64::tan);
    check(Function::Cot, |angle| angle.tan().recip());
    check(Function::Sec, |angle| angle.cos().recip());
    check(Function::Csc, |angle| angle.sin().recip());
}

#[test]
fn arctangents_match_f64_in_each_unit() {
    assert_matches_float(Function::Atan, AngleUnit::Radians, f64::atan);
    assert_matches_float(Function::Atan, AngleUnit::Degrees, |slope| slope.atan().to_degrees());
    assert_matches_float(Function::Atan, AngleUnit::Turns, |slope| slope.atan() / TAU);
}

#[test]
fn reciprocals_match_f64_and_are_greatest_at_zero() {
    assert_matches_float(Function::Recip, AngleUnit::Turns, f64::recip);
    // A half and its negative are true ties.
    assert_eq!(entries(recipe(Function::Recip, 5, "-2..=2", "Q8.0")), [-1, -1, 127, 1, 1]);
}

#[test]
fn each_square_root_lies_between_the_squares_of_its_neighbouring_ties() {
    for (format, scale, _, most) in FORMATS {
        for (span, step) in [("0..1", 1), ("0..999424", 999_424)] {
            for (index, entry) in (0..).zip(entries(recipe(Function::Sqrt, 1024, span, format))) {
                // Both sides are times 1,024, and the roots are doubled.
                let square = 4 * index * step * (scale as i128).pow(2);
                let tie = |side: i128| 1024 * (2 * i128::from(entry) + side).max(0).pow(2);
                assert!(
                    tie(-1) <= square && (square < tie(1) || entry as f64 == most),
                    "{format} {index}"
                );
            }
        }
    }
    let span = "6.249999999..=6.250000001";
    assert_eq!(entries(recipe(Function::Sqrt, 3, span, "Q8.0")), [2, 3, 3]);
}

#[test]
fn the_longest_table_of_roots_is_right_to_its_end() {
    let span = Span::of_indexes(1 << 20).at_half_steps();
    let roots = entries(Recipe { span, ..recipe(Function::Sqrt, 1 << 20, "0..1", "UQ11.21") });
    for index in [0, 999_999, (1 << 20) - 1] {
        assert_eq!(roots[index] as f64, ((index as f64 + 0.5).sqrt() * 2_097_152.0).round());
    }
}

#[test]
fn half_steps_miss_both_ends_whether_or_not_the_span_includes_its_end() {
    for span in ["0..90", "0..=90"] {
        let whole = recipe(Function::Tan, 900, span, "Q16.16");
        let found = entries(Recipe { span: whole.span.at_half_steps(), ..whole });
        let degrees = (0..900).map(|index| (f64::from(index) + 0.5) / 10.0);
        let expected = degrees.map(|it| (it.to_radians().tan() * 65_536.0).round() as i64);
        assert_eq!(found, Vec::from_iter(expected));
    }
}

#[test]
fn axes_are_exact_and_poles_have_their_stated_values() {
    let axes = |function| entries(recipe(function, 4, "0..360", "Q8.8"));
    assert_eq!(axes(Function::Sin), [0, 256, 0, -256]);
    assert_eq!(axes(Function::Cos), [256, 0, -256, 0]);
    assert_eq!(axes(Function::Tan), [0, 32_767, 0, -32_768]);
    assert_eq!(axes(Function::Cot), [32_767, 0, -32_768, 0]);
    assert_eq!(axes(Function::Sec), [256, 32_767, -256, 32_767]);
    assert_eq!(axes(Function::Csc), [32_767, 256, 32_767, -256]);
}

#[test]
fn true_ties_round_away_from_zero() {
    // sin 30° is a half, and atan 1 is an eighth of a turn.
    assert_eq!(entries(recipe(Function::Sin, 3, "-30..=30", "Q8.0")), [-1, 0, 1]);
    assert_eq!(entries(recipe(Function::Atan, 3, "-1..=1", "Q6.2")), [-1, 0, 1]);
}

#[test]
fn a_billionth_of_a_degree_decides_a_near_tie() {
    let span = "29.999999999..=30.000000001";
    assert_eq!(entries(recipe(Function::Sin, 3, span, "Q8.0")), [0, 1, 1]);
}

#[test]
fn a_tangent_close_to_its_pole_is_right_where_f64_is_not() {
    // tan(90° − x) is 1/x to well within a step: 180/π × 10⁷ = 572,957,795.13.
    assert_eq!(entries(recipe(Function::Tan, 1, "89.9999999..90", "UQ32.0")), [572_957_795]);
}

#[test]
fn spans_may_run_backwards_or_be_as_wide_as_allowed() {
    assert_eq!(entries(recipe(Function::Sin, 4, "90..=0", "Q8.8")), [256, 222, 128, 0]);
    let widest = "-999999.999999999..=999999.999999999";
    assert_eq!(entries(recipe(Function::Atan, 3, widest, "Q8.8")), [-64, 0, 64]);
    // A million degrees is 80° short of a whole number of turns.
    assert_eq!(entries(recipe(Function::Sin, 3, widest, "Q8.8")), [252, 0, -252]);
}

#[test]
fn the_summary_states_size_error_and_saturation() {
    // sin 60° × 128 is 110.85125, and sin 90° × 128 does not fit.
    assert_eq!(
        Table::generate(recipe(Function::Sin, 4, "0..=90", "Q1.7")).unwrap().summary(),
        "4 entries of Q1.7, 4 bytes, worst error 0.1488 of a step, \
         1 saturated to -128..=127 (the first is entry 3)"
    );
}
