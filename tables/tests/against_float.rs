//! Every table entry and every angle, against `f64`.

use std::f64::consts::TAU;

use fixed::types::I16F16;
use mode13_tables::{TABLE_BYTES, atan2, cos, sin, tan};

mod generated {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}
use generated::{ARCTANGENT, SINE, TANGENT};

const UNITS_A_TURN: f64 = 65_536.0;

fn radians(angle: u16) -> f64 {
    f64::from(angle) / UNITS_A_TURN * TAU
}

/// `truth` takes how far along the table an entry is, from 0 to 1.
fn assert_correctly_rounded(table: &[u32], fraction_bits: i32, truth: fn(f64) -> f64) {
    for (index, &entry) in table.iter().enumerate() {
        let along = index as f64 / (table.len() - 1) as f64;
        let expected = (truth(along) * 2_f64.powi(fraction_bits)).round();
        assert_eq!(f64::from(entry), expected, "entry {index}");
    }
}

fn assert_atan2_within_a_unit(y: i32, x: i32) {
    let truth = f64::from(y).atan2(f64::from(x)) / TAU * UNITS_A_TURN;
    let error = (f64::from(atan2(y, x)) - truth).rem_euclid(UNITS_A_TURN);
    assert!(error.min(UNITS_A_TURN - error) < 1.0, "atan2({y}, {x}) is off by {error}");
}

#[test]
fn every_entry_is_correctly_rounded() {
    assert_correctly_rounded(&SINE, 30, |along| (along * TAU / 4.0).sin());
    assert_correctly_rounded(&TANGENT, 31, |along| (along * TAU / 8.0).tan());
    assert_correctly_rounded(&ARCTANGENT, 32, |slope| slope.atan() / TAU);
    assert_eq!(4 * (SINE.len() + TANGENT.len() + ARCTANGENT.len()), TABLE_BYTES);
}

#[test]
fn sine_and_cosine_keep_their_bound_at_every_angle() {
    for angle in 0..=u16::MAX {
        assert!((sin(angle).to_num::<f64>() - radians(angle).sin()).abs() < 3e-7, "{angle}");
        assert!((cos(angle).to_num::<f64>() - radians(angle).cos()).abs() < 3e-7, "{angle}");
    }
}

#[test]
fn tangent_keeps_its_bound_at_every_angle_but_the_poles() {
    for angle in (0..=u16::MAX).filter(|angle| angle % 0x8000 != 0x4000) {
        let truth = radians(angle).tan();
        let error = (tan(angle).to_num::<f64>() - truth).abs();
        assert!(error < 2_f64.powi(-16) + 3e-6 * truth.abs(), "tan({angle}) is off by {error}");
    }
}

#[test]
fn axes_diagonals_and_poles_are_exact() {
    for (angle, x, y) in [(0, 1, 0), (0x4000, 0, 1), (0x8000, -1, 0), (0xC000, 0, -1)] {
        assert_eq!(cos(angle), x);
        assert_eq!(sin(angle), y);
        for length in [1, 3, 65_535, 65_536, 1_000_001, i32::MAX] {
            assert_eq!(atan2(y * length, x * length), angle);
            assert_eq!(atan2((x + y) * length, (x - y) * length), angle + 0x2000);
        }
    }
    let (zero, one, pole) = (I16F16::ZERO, I16F16::ONE, I16F16::MAX);
    let eighths: [I16F16; 8] = std::array::from_fn(|eighth| tan(eighth as u16 * 0x2000));
    assert_eq!(eighths, [zero, one, pole, -one, zero, one, -pole, -one]);
}

#[test]
fn mirrored_angles_give_exactly_mirrored_results() {
    for angle in 0..=u16::MAX {
        assert_eq!(sin(angle.wrapping_neg()), -sin(angle));
        assert_eq!(cos(angle.wrapping_neg()), cos(angle));
        assert_eq!(tan(angle.wrapping_neg()), -tan(angle));
        assert_eq!(sin(0x4000_u16.wrapping_sub(angle)), cos(angle));
    }
}

#[test]
fn sine_and_tangent_rise_all_through_the_first_quarter() {
    for angle in 0..0x4000 {
        assert!(sin(angle) < sin(angle + 1) && tan(angle) < tan(angle + 1), "{angle}");
    }
}

#[test]
fn atan2_undoes_sine_and_cosine_at_every_angle() {
    for angle in 0..=u16::MAX {
        assert_eq!(atan2(sin(angle).to_bits(), cos(angle).to_bits()), angle);
    }
}

#[test]
fn atan2_is_within_a_unit_near_the_origin_and_at_the_extremes() {
    let extremes = [i32::MIN, i32::MIN + 1, -65_536, -65_535, 65_535, 65_536, i32::MAX];
    let coordinates = || (-200..=200).chain(extremes);
    for y in coordinates() {
        coordinates().for_each(|x| assert_atan2_within_a_unit(y, x));
    }
}

#[test]
fn atan2_is_within_a_unit_where_it_drops_the_most() {
    // The shortest run that survives the shift, with all the dropped bits clear or set.
    for top in 0..0x8000 {
        for (rise_low, run_low) in [(0, 0), (0, 0x7FFF), (0x7FFF, 0), (0x7FFF, 0x7FFF)] {
            for run_top in [0x8000, 0x8001, 0x8123, 0xFFFF] {
                assert_atan2_within_a_unit((top << 15) | rise_low, (run_top << 15) | run_low);
            }
        }
    }
}
