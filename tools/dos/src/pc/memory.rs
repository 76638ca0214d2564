//! Shares out the memory that lies beyond the program. Levels go in extended memory if there is enough.
//!
//! ```text
//! without XMS   program │ a level
//! with XMS      program │ spare │ transfer buffer      and above 1 MiB      a level │ spare
//! ```

use super::{dos, stub, xms};
use crate::failure::Failure;
use crate::names::{CONVENTIONAL_LIMIT, TRANSFER_BYTES};

/// All that DOS has given beyond the program itself.
pub struct Unshared(&'static mut [u8]);

/// The memory, shared out. Each part is aligned to four bytes.
pub struct Memory {
    /// Enough for any level, or for the file of the other build.
    pub levels: &'static mut [u8],
    pub spare: Spare,
}

/// What is left of each kind, for sound.
pub struct Spare {
    pub conventional: &'static mut [u8],
    /// It is empty unless levels are there too.
    pub extended: &'static mut [u8],
}

impl Unshared {
    /// # Safety
    ///
    /// A build may call this only once.
    pub(super) unsafe fn beyond_the_program() -> Self {
        let start = program_bytes();
        let length = dos::end_of_memory().pointer::<u8>().addr() - start;
        let first = core::ptr::with_exposed_provenance_mut(start);
        // SAFETY: DOS gave the program all up to the end, and the program has been seen to fit.
        Self(unsafe { core::slice::from_raw_parts_mut(first, length) })
    }

    /// With no XMS, the program and a level need `total` bytes.
    pub fn share_out(self, total: usize) -> Result<Memory, Failure> {
        let needs = stub::needs.get();
        let (level, program) = (needs.level_bytes as usize, needs.program_bytes as usize);
        let (free, free_extended) = (program_bytes() + self.0.len(), xms::available());
        let has_extended = free_extended >= level;
        let spare =
            program.saturating_sub(program_bytes())..self.0.len().saturating_sub(TRANSFER_BYTES);
        if has_extended && spare.start <= spare.end {
            // SAFETY: a build has only one `Unshared`, which this consumes.
            let block = unsafe { xms::take() };
            if let Some((levels, extended)) = block.and_then(|it| it.split_at_mut_checked(level)) {
                return Ok(Memory {
                    levels,
                    spare: Spare { conventional: &mut self.0[spare], extended },
                });
            }
        }
        if total <= free {
            let (levels, conventional) = self.0.split_at_mut(total.saturating_sub(program_bytes()));
            return Ok(Memory { levels, spare: Spare { conventional, extended: &mut [] } });
        }
        Err(match has_extended {
            true if spare.is_empty() => Failure::Memory { needed: program + TRANSFER_BYTES, free },
            _ if total <= CONVENTIONAL_LIMIT => Failure::Memory { needed: total, free },
            // A block that the driver will not lock is of no use.
            true => Failure::ExtendedMemory { needed: level, free: 0 },
            false => Failure::ExtendedMemory { needed: level, free: free_extended },
        })
    }
}

/// With its stack.
fn program_bytes() -> usize {
    core::ptr::from_ref(&stub::program_end).addr()
}

/// Where DOS is to read or write in place of `place`, if that is beyond its reach.
#[inline(never)]
pub(super) fn transfer_buffer_for(place: *const u8) -> Option<*mut u8> {
    let is_extended = place.addr().wrapping_sub(stub::at_physical(0).addr()) >= 1 << 20;
    is_extended.then(|| dos::end_of_memory().pointer::<u8>().wrapping_sub(TRANSFER_BYTES))
}
