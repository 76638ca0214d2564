use std::f64::consts::{PI, TAU};

use mode13::{Angle, Cells, Quadrant};

#[test]
fn every_angle_normalises_to_more_than_minus_pi_and_at_most_pi() {
    for bits in 0..=u16::MAX {
        let turned = f64::from(bits) * TAU / 65_536.0;
        let expected = if turned > PI { turned - TAU } else { turned };
        let angle = Angle::from_bits(bits);
        assert!((angle.radians().to_num::<f64>() - expected).abs() < 1e-8, "{bits}");
        assert!((angle.degrees().to_num::<f64>() - expected.to_degrees()).abs() < 1e-9, "{bits}");
    }
}

#[test]
fn angles_know_their_quadrant_and_whether_they_point_up_or_down() {
    use Quadrant::*;
    let cases = [
        (0, First, false, false),
        (1, First, true, false),
        (90, Second, true, false),
        (179, Second, true, false),
        (180, Third, false, false),
        (-180, Third, false, false),
        (181, Third, false, true),
        (-90, Fourth, false, true),
        (719, Fourth, false, true),
    ];
    for (degrees, quadrant, up, down) in cases {
        let angle = Angle::from_degrees(degrees);
        assert_eq!(
            (angle.quadrant(), angle.points_up(), angle.points_down()),
            (quadrant, up, down),
            "{degrees}°"
        );
    }
}

#[test]
fn turns_wrap_round() {
    assert_eq!(Angle::HALF_TURN + Angle::HALF_TURN, Angle::ZERO);
    assert_eq!(Angle::ZERO - Angle::QUARTER_TURN, Angle::from_degrees(270));
    assert_eq!(Angle::from_fixed_degrees(Cells::lit("-22.5")).to_bits(), 65_535 - 4095);
    assert_eq!(Angle::from_fixed_degrees(Cells::lit("359.9999")), Angle::ZERO);
}

#[test]
fn north_is_up_the_map() {
    assert_eq!(Angle::of_offset(Cells::ZERO, -Cells::ONE), Angle::QUARTER_TURN);
    assert_eq!(Angle::of_offset(-Cells::ONE, Cells::ONE).degrees(), -135);
}
