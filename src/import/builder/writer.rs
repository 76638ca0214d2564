//! Serialises the arrays and sections of a pack.

use bytemuck::Pod;

use crate::hash::Crc;
use crate::pack::Sections;
use crate::pack::records::Header;

#[derive(Default)]
pub(crate) struct Writer(pub Vec<u8>);

impl Writer {
    pub fn array<T: Pod>(mut self, items: &[T]) -> Self {
        self.0.extend((size_of_val(items) as u32).to_le_bytes());
        self.0.extend(bytemuck::cast_slice::<T, u8>(items));
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        self
    }
}

/// A copy of `bytes` that is aligned to four.
pub(crate) fn aligned(bytes: &[u8]) -> Vec<u32> {
    let mut words = vec![0; bytes.len().div_ceil(4)];
    bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
    words
}

/// The bytes of a pack of today's version.
pub(crate) fn seal(sections: &Sections) -> Vec<u8> {
    let Sections { level, rules, art, sound, interface, migrated_save } = *sections;
    seal_as(Header::VERSION, &[level, rules, art, sound, interface, migrated_save])
}

/// The bytes of a pack: a header with the checksum, and the sections.
pub(crate) fn seal_as(version: u32, sections: &[&[u8]]) -> Vec<u8> {
    let Writer(body) = sections.iter().copied().fold(Writer::default(), Writer::array);
    let header = Header { magic: Header::MAGIC, version, checksum: Crc::of(&body) };
    [bytemuck::bytes_of(&header), &body].concat()
}
