//! Tells the format of some music by its first bytes.

/// What WADs and makers have their music in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Midi,
    Mus,
    /// One that cannot be played, and its name.
    Foreign(&'static str),
    Unknown,
}

/// The offset of each signature, its bytes, and what it marks. The first that fits counts.
const SIGNATURES: [(usize, &[u8], Format); 20] = [
    (0, b"MThd", Format::Midi),
    (0, b"MUS\x1a", Format::Mus),
    (8, b"RMID", Format::Midi),
    (8, b"WAVE", Format::Foreign("WAV")),
    (8, b"XDIR", Format::Foreign("XMIDI")),
    (0, b"OggS", Format::Foreign("Ogg")),
    (0, b"fLaC", Format::Foreign("FLAC")),
    (0, b"ID3", Format::Foreign("MP3")),
    (0, b"\xff\xfb", Format::Foreign("MP3")),
    (0, b"\xff\xfa", Format::Foreign("MP3")),
    (0, b"\xff\xf3", Format::Foreign("MP3")),
    (0, b"\xff\xf2", Format::Foreign("MP3")),
    (0, b"IMPM", Format::Foreign("IT module")),
    (0, b"Extended Module", Format::Foreign("XM module")),
    (44, b"SCRM", Format::Foreign("S3M module")),
    (1080, b"M.K.", Format::Foreign("MOD module")),
    (1080, b"M!K!", Format::Foreign("MOD module")),
    (1081, b"CHN", Format::Foreign("MOD module")),
    (0, b"SNES-SPC", Format::Foreign("SPC")),
    (0, b"Vgm ", Format::Foreign("VGM")),
];

impl Format {
    pub fn of(bytes: &[u8]) -> Self {
        let has =
            |offset, signature| bytes.get(offset..).is_some_and(|it| it.starts_with(signature));
        let found = SIGNATURES.into_iter().find(|&(offset, signature, _)| has(offset, signature));
        found.map_or(Self::Unknown, |(.., format)| format)
    }
}
