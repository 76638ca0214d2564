//! Extended memory, from an XMS driver such as HIMEM.SYS.
//!
//! The program takes the largest block and locks it, so that it has an address. The segments span 4 GiB,
//! so with the A20 line on the block is plain memory. The driver counts *local* requests for that line, and
//! leaves it on until each is withdrawn, whatever DOS or a disk cache asks of it meanwhile.

use super::stub::{self, Far, Registers, XmsBlock, service, xms_block, xms_driver};

const ENABLE_A20: u8 = 0x05;
const DISABLE_A20: u8 = 0x06;
const QUERY_FREE: u8 = 0x08;
const ALLOCATE: u8 = 0x09;
const FREE: u8 = 0x0a;
const LOCK: u8 = 0x0c;
const UNLOCK: u8 = 0x0d;

/// Each of these functions gives zero in AX if it fails.
#[inline(never)]
fn call(function: u8, dx: u16) -> Option<Registers> {
    Some(stub::xms(u16::from(function) << 8, dx)).filter(|result| result.ax != 0)
}

/// The bytes that [`take`] would give: none if there is no driver.
pub fn available() -> usize {
    if xms_block.get().kib == 0 && service(0x2f, 0x4300, 0).ax as u8 == 0x80 {
        let Registers { bx, es, .. } = service(0x2f, 0x4310, 0);
        xms_driver.set(Far { offset: bx, segment: es });
        return call(QUERY_FREE, 0).map_or(0, |free| 1024 * usize::from(free.ax));
    }
    1024 * usize::from(xms_block.get().kib)
}

/// The largest block, or the one that the build before this one took.
///
/// # Safety
///
/// A build may call this only once.
pub unsafe fn take() -> Option<&'static mut [u8]> {
    let length = Some(available()).filter(|&bytes| bytes > 0)?;
    if xms_block.get().kib == 0 {
        let kib = (length / 1024) as u16;
        let handle = call(ALLOCATE, kib)?.dx;
        let Some(locked) = call(LOCK, handle).filter(|_| call(ENABLE_A20, 0).is_some()) else {
            free(handle);
            return None;
        };
        let address = u32::from(locked.dx) << 16 | u32::from(locked.bx);
        xms_block.set(XmsBlock { address, kib, handle });
    }
    let first = stub::at_physical(xms_block.get().address as usize);
    // SAFETY: the block is the program's until it ends, and the caller makes no other slice of it.
    Some(unsafe { core::slice::from_raw_parts_mut(first, length) })
}

fn free(handle: u16) {
    call(UNLOCK, handle);
    call(FREE, handle);
}

/// DOS does not do this when a program ends. The block must not be used again.
pub(super) fn give_back() {
    let block = xms_block.get();
    xms_block.set(XmsBlock::default());
    if block.kib != 0 {
        free(block.handle);
        call(DISABLE_A20, 0);
    }
}
