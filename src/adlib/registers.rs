//! The OPL2's registers. It has nine channels, each of two operators: a modulator and a carrier.

/// How many notes can sound at once.
pub const CHANNELS: u8 = 9;

/// Operators have offsets below this. Four of those are unused.
pub const OPERATOR_OFFSETS: u8 = 22;

// Add an operator's offset to these.
/// Tremolo, vibrato, sustain, key scaling of rates, and the frequency multiplier.
pub const CHARACTER: u8 = 0x20;
/// Key scaling of the level in the top two bits, and the attenuation in steps of 0.75 dB.
pub const LEVEL: u8 = 0x40;
pub const ATTACK_DECAY: u8 = 0x60;
pub const SUSTAIN_RELEASE: u8 = 0x80;
pub const WAVEFORM: u8 = 0xe0;

// Add a channel to these.
/// The low byte of the F-number.
pub const FREQUENCY: u8 = 0xa0;
/// [`KEY_ON`], the block (octave) in three bits, and the top two bits of the F-number.
pub const KEY: u8 = 0xb0;
/// Feedback in three bits, and below those whether the modulator is heard instead of modulating.
pub const CONNECTION: u8 = 0xc0;

/// The depths of tremolo and vibrato, rhythm mode, and the keys of that mode's five drums.
pub const RHYTHM: u8 = 0xbd;

pub const KEY_ON: u8 = 0x20;

/// The bits of [`LEVEL`] that hold the attenuation, and so the greatest one.
pub const QUIETEST: u8 = 0x3f;

/// The offsets of a channel's modulator and carrier.
pub const fn operators(channel: u8) -> [u8; 2] {
    let modulator = channel / 3 * 8 + channel % 3;
    [modulator, modulator + 3]
}
