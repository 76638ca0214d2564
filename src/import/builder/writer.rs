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

/// The bytes of a pack: a header with the checksum, and the sections.
pub(crate) fn seal(version: u32, sections: &Sections) -> Vec<u8> {
    let Sections { level, rules, art, sound, migrated_save } = *sections;
    let body = [level, rules, art, sound, migrated_save].into_iter();
    let Writer(body) = body.fold(Writer::default(), Writer::array);
    let header = Header { magic: Header::MAGIC, version, checksum: Crc::of(&body) };
    [bytemuck::bytes_of(&header), &body].concat()
}
