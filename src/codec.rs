//! Writes and reads values one field at a time, little-endian, whatever their layout in memory.

use crate::math::{Angle, Cells, Point, Pose};

/// Where bytes go.
pub(crate) type Sink<'s> = &'s mut dyn FnMut(&[u8]);

/// Bytes that are yet to be read.
pub(crate) enum Decoder<'a> {
    /// They are in memory.
    Slice(&'a [u8]),
    /// So many are left in a file. `read` fills a buffer with the next, and says whether it could.
    Stream { read: &'a mut dyn FnMut(&mut [u8]) -> bool, left: usize },
}

impl<'a> Decoder<'a> {
    pub fn read<T: Field + Default>(&mut self) -> Option<T> {
        let mut value = T::default();
        value.get(self).map(|()| value)
    }

    #[inline(never)]
    fn fill(&mut self, bytes: &mut [u8]) -> Option<()> {
        match self {
            Self::Slice(rest) => {
                rest.split_off(..bytes.len()).map(|next| bytes.copy_from_slice(next))
            }
            Self::Stream { read, left } => {
                *left = left.checked_sub(bytes.len())?;
                read(bytes).then_some(())
            }
        }
    }

    /// Reads what [`put_chunk`] wrote, in place. That needs a slice.
    pub fn chunk(&mut self) -> Option<&'a [u8]> {
        let length = self.read::<u32>()? as usize;
        let Self::Slice(rest) = self else { return None };
        rest.split_off(..length)
    }

    pub fn is_spent(&self) -> bool {
        matches!(self, Self::Slice([]) | Self::Stream { left: 0, .. })
    }
}

/// Writes the length of what `write` writes, and then that.
pub(crate) fn put_chunk(sink: Sink, write: impl Fn(Sink)) {
    let mut length = 0;
    write(&mut |bytes| length += bytes.len() as u32);
    length.put(sink);
    write(sink);
}

pub(crate) trait Field {
    fn put(&self, sink: Sink);

    /// Gives nothing if the bytes run out, or are no such value.
    fn get(&mut self, source: &mut Decoder) -> Option<()>;
}

/// Makes a type a [`Field`] that consists of those of its fields that are listed.
macro_rules! fields {
    ($type:ty: $($field:tt),*) => {
        impl $crate::codec::Field for $type {
            fn put(&self, sink: $crate::codec::Sink) {
                $($crate::codec::Field::put(&self.$field, sink);)*
            }

            fn get(&mut self, source: &mut $crate::codec::Decoder) -> Option<()> {
                $($crate::codec::Field::get(&mut self.$field, source)?;)*
                Some(())
            }
        }
    };
}
pub(crate) use fields;

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Field for $type {
            #[inline(never)]
            fn put(&self, sink: Sink) {
                sink(&self.to_le_bytes());
            }

            #[inline(never)]
            fn get(&mut self, source: &mut Decoder) -> Option<()> {
                let mut bytes = [0; size_of::<Self>()];
                source.fill(&mut bytes).map(|()| *self = Self::from_le_bytes(bytes))
            }
        }
    )*};
}

numbers!(u8, i8, u16, i16, u32, u64, Cells);
fields!(Point: x, y);
fields!(Pose: position, facing);

impl Field for bool {
    fn put(&self, sink: Sink) {
        u8::from(*self).put(sink);
    }

    fn get(&mut self, source: &mut Decoder) -> Option<()> {
        source.read::<u8>().map(|byte| *self = byte != 0)
    }
}

impl Field for Angle {
    fn put(&self, sink: Sink) {
        self.to_bits().put(sink);
    }

    fn get(&mut self, source: &mut Decoder) -> Option<()> {
        source.read().map(|bits| *self = Self::from_bits(bits))
    }
}

impl<T: Field> Field for [T] {
    fn put(&self, sink: Sink) {
        self.iter().for_each(|item| item.put(sink));
    }

    fn get(&mut self, source: &mut Decoder) -> Option<()> {
        self.iter_mut().try_for_each(|item| item.get(source))
    }
}

impl<T: Field> Field for &mut [T] {
    fn put(&self, sink: Sink) {
        <[T] as Field>::put(self, sink);
    }

    fn get(&mut self, source: &mut Decoder) -> Option<()> {
        <[T] as Field>::get(self, source)
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn put(&self, sink: Sink) {
        self.as_slice().put(sink);
    }

    fn get(&mut self, source: &mut Decoder) -> Option<()> {
        Field::get(self.as_mut_slice(), source)
    }
}
