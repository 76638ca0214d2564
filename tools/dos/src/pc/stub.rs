//! What `stub.asm` offers: calls to real mode, ports, and the words that its handlers share.

use core::cell::UnsafeCell;

use crate::names::Needs;

/// Tones that the timer's handler can be given at once, with the zero that ends them.
pub const TONES: usize = 128;
pub const KEYS: usize = 64;
pub const HANDOVER: usize = 128;

/// `stub.asm` has the same number.
pub const ADLIB_PORT: u16 = 0x388;

/// A value that a handler may read or change between any two instructions.
#[repr(transparent)]
pub struct Shared<T>(UnsafeCell<T>);

// SAFETY: there is one processor, and what is wider than a word is not shared with a handler.
unsafe impl<T> Sync for Shared<T> {}

impl<T: Copy> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self(UnsafeCell::new(value))
    }

    pub fn get(&self) -> T {
        // SAFETY: the cell's pointer is valid, and no reference into it is ever made.
        unsafe { self.0.get().read_volatile() }
    }

    pub fn set(&self, value: T) {
        // SAFETY: as above.
        unsafe { self.0.get().write_volatile(value) }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Registers {
    pub ax: u16,
    pub bx: u16,
    pub cx: u16,
    pub dx: u16,
    pub di: u16,
    pub es: u16,
    pub ds: u16,
    pub flags: u16,
}

/// A locked block of extended memory. Its size is zero if the program has none.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct XmsBlock {
    pub address: u32,
    pub kib: u16,
    pub handle: u16,
}

// SAFETY: these are as `stub.asm` and `link.ld` define them.
unsafe extern "C" {
    fn call_interrupt(vector: u32);
    fn call_xms();
    pub fn replace_program(image: *const u8, words: usize) -> !;
    pub safe fn port_in(port: u16) -> u8;
    /// Safe for the ports that this program knows, none of which makes a device write to memory.
    pub safe fn port_out(port: u16, value: u8);
    pub safe fn adlib_write(register: u8, value: u8);
    pub safe fn wait_for_interrupt();

    // Real-mode code, of which only the addresses are of use here.
    pub safe static on_timer: u8;
    pub safe static on_key: u8;
    pub safe static on_break: u8;
    pub safe static on_disk_fault: u8;

    pub safe static load_segment: u16;
    pub safe static prefix_segment: u16;
    /// The end of the stub.
    pub safe static begin: u8;
    pub safe static overlay_start: u8;
    pub safe static overlay_end: u8;
    /// The end of what DOS loads.
    pub safe static image_end: u8;
    pub safe static program_end: u8;
    pub safe static stack_bottom: [Shared<u32>; 16];
    safe static registers: Shared<Registers>;

    pub safe static tics: Shared<u32>;
    /// The timer's counts up to its last interrupt, and from one to the next.
    pub safe static timer_clock: Shared<u32>;
    pub safe static timer_divisor: Shared<u32>;
    /// What is called after each interrupt in protected mode, with `task_state` and `task_periods`.
    pub safe static timer_task: Shared<Option<extern "C" fn(*mut (), u32)>>;
    pub safe static task_state: Shared<*mut ()>;
    /// The timer's interrupts since that was last called.
    pub safe static task_periods: Shared<u32>;
    /// The Sound Blaster's ring while it plays, and else zero.
    pub safe static dma_ring: Shared<Far>;
    /// What the game found when it took the PC. While it does not have it, the first is zero.
    pub safe static bios_timer: Shared<Far>;
    pub safe static bios_keyboard: Shared<Far>;
    pub safe static first_mode: Shared<u8>;
    pub safe static needs: Shared<Needs>;
    /// The entry to the XMS driver, once it has been found.
    pub safe static xms_driver: Shared<Far>;
    pub safe static xms_block: Shared<XmsBlock>;
    /// Whether any build has played a level.
    pub safe static has_played: Shared<bool>;
    /// What one build of the program leaves for the next.
    pub safe static handover: [Shared<u8>; HANDOVER];
    /// Divisors for the speaker, one for each tic. One is a rest, and zero is the end.
    pub safe static tones: [Shared<u16>; TONES];
    /// How far into `tones` the handler is, in bytes.
    pub safe static next_tone: Shared<u16>;
    /// A ring of the keyboard's bytes, and how many there have been.
    pub safe static keys: [Shared<u8>; KEYS];
    pub safe static keys_pressed: Shared<u16>;
}

/// An address as real mode has it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Far {
    pub offset: u16,
    pub segment: u16,
}

impl Far {
    /// With the smallest offset, so that almost 64 KiB can be reached from it.
    pub fn of<T: ?Sized>(place: *const T) -> Self {
        let offset = place.expose_provenance();
        Self { offset: offset as u16 % 16, segment: load_segment + (offset / 16) as u16 }
    }

    /// With the segment that the stub's code expects.
    pub fn of_handler(code: &u8) -> Self {
        Self { offset: core::ptr::from_ref(code).addr() as u16, segment: load_segment }
    }

    pub fn pointer<T>(self) -> *mut T {
        at_physical(16 * usize::from(self.segment) + usize::from(self.offset)).cast()
    }
}

/// What lies below the program is reached by wrapping round.
pub fn at_physical(address: usize) -> *mut u8 {
    core::ptr::with_exposed_provenance_mut(address.wrapping_sub(16 * usize::from(load_segment)))
}

/// Calls a service of DOS, the BIOS or a driver.
///
/// # Safety
///
/// Whatever memory the service reads or writes must be the caller's to lend.
#[inline(never)]
pub unsafe fn interrupt(vector: u8, given: Registers) -> Registers {
    registers.set(given);
    // SAFETY: the stub keeps every register, and the caller answers for the service.
    unsafe { call_interrupt(vector.into()) };
    registers.get()
}

/// Calls a service that takes no address.
#[inline(never)]
pub fn service(vector: u8, ax: u16, bx: u16) -> Registers {
    // SAFETY: it is given no memory.
    unsafe { interrupt(vector, Registers { ax, bx, ..Registers::default() }) }
}

/// Calls a function of the XMS driver that takes no address. [`xms_driver`] must have been set.
pub(super) fn xms(ax: u16, dx: u16) -> Registers {
    registers.set(Registers { ax, dx, ..Registers::default() });
    // SAFETY: the stub keeps every register, and the driver is given no memory.
    unsafe { call_xms() };
    registers.get()
}
