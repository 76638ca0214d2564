//! The nearest value of a register of the OPL2, whose levels and rates go in steps of one ratio.

use fixed::types::I32F32;

use crate::adlib::registers::QUIETEST;

/// The steps of 0.75 dB that come nearest to a share of the full level.
pub(super) fn attenuation(share: I32F32) -> u8 {
    nearest_of_series(share, I32F32::ONE, I32F32::lit("0.917276"), QUIETEST)
}

/// How many times `first` is multiplied by `factor`, which is below 1, to come nearest to `wanted`.
pub(super) fn nearest_of_series(wanted: I32F32, first: I32F32, factor: I32F32, most: u8) -> u8 {
    let boundaries = std::iter::successors(Some(first * factor.sqrt()), |last| Some(last * factor));
    boundaries.take(most.into()).take_while(|&boundary| boundary > wanted).count() as u8
}
