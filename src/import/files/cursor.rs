//! Reads little-endian numbers, and knows where it is when they run out.

/// Something wrong at a byte of a file.
#[derive(Debug)]
pub(crate) struct ByteFault {
    pub offset: usize,
    pub cause: String,
}

impl ByteFault {
    /// `part` says what was being read.
    pub fn in_file(self, path: &std::path::Path, part: &str) -> crate::import::error::Error {
        crate::import::error::Error::in_file(path, format!("{part}: {}", self.cause))
            .at_byte(self.offset)
    }
}

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn at(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset }
    }

    pub fn fault(&self, cause: impl Into<String>) -> ByteFault {
        ByteFault { offset: self.offset, cause: cause.into() }
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], ByteFault> {
        let taken = self.bytes.get(self.offset..).and_then(|rest| rest.get(..count));
        let taken = taken.ok_or_else(|| self.fault("the data ends too soon"))?;
        self.offset += count;
        Ok(taken)
    }

    pub fn byte(&mut self) -> Result<u8, ByteFault> {
        Ok(self.take(1)?[0])
    }

    pub fn word(&mut self) -> Result<u16, ByteFault> {
        self.take(2).map(|bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    pub fn long(&mut self) -> Result<u32, ByteFault> {
        self.take(4).map(|bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]))
    }
}

/// Appends `count` items to `output`, from `distance` before its end. The two ranges may overlap,
/// which repeats the items. Returns nothing if `distance` is not within the output.
pub(crate) fn repeat<T: Copy>(output: &mut Vec<T>, distance: usize, count: usize) -> Option<()> {
    let start = output.len().checked_sub(distance).filter(|_| distance > 0)?;
    (start..start + count).for_each(|index| output.push(output[index]));
    Some(())
}
