//! Writes MIDI files, MUS lumps and `GENMIDI` banks.

/// At the first tempo, a pulse is then 10 ms.
pub const PULSES_PER_BEAT: u16 = 50;
pub const END_OF_TRACK: [u8; 4] = [0, 0xff, 0x2f, 0];

/// A Standard MIDI file of these tracks, just as they are.
pub fn file(format: u16, division: u16, tracks: &[&[u8]]) -> Vec<u8> {
    let chunk =
        |name: &[u8], data: &[u8]| [name, &(data.len() as u32).to_be_bytes(), data].concat();
    let header = [format, tracks.len() as u16, division].map(u16::to_be_bytes);
    let tracks = tracks.iter().flat_map(|track| chunk(b"MTrk", track));
    chunk(b"MThd", header.as_flattened()).into_iter().chain(tracks).collect()
}

/// A file of one track, which is `events` and its end. Delays are in hundredths of a second.
pub fn song(events: &[u8]) -> Vec<u8> {
    file(0, PULSES_PER_BEAT, &[&[events, &END_OF_TRACK].concat()])
}

/// A song that holds one key of the ocarina, which is nearly a sine wave, for a second.
pub fn tone(key: u8) -> Vec<u8> {
    song(&[0, 0xc0, 79, 0, 0x90, key, 127, 100, 0x80, key, 0])
}

pub fn mus(score: &[u8]) -> Vec<u8> {
    let header = [score.len() as u16, 16, 1, 0, 0, 0].map(u16::to_le_bytes);
    [b"MUS\x1a", header.as_flattened(), score].concat()
}

/// A bank in which each instrument is a steady sine wave, `transposition` semitones from DMX's pitch.
pub fn genmidi(transposition: i16) -> Vec<u8> {
    let (modulator, carrier) = ([0x21, 0, 0x0f, 0, 0, 63], [0x21, 0xf0, 0x0f, 0, 0, 0]);
    let voice = [&modulator[..], &[0], &carrier, &[0], &transposition.to_le_bytes()].concat();
    let instrument = [&[0, 0, 128, 0][..], &voice, &voice].concat();
    [&b"#OPL_II#"[..], &instrument.repeat(175)].concat()
}
