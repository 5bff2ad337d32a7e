//! What the program takes from libc.

use alloc::vec::Vec;

#[link(name = "c")]
unsafe extern "C" {}

pub fn sure<T>(value: Option<T>) -> T {
    // SAFETY: `abort` has no precondition.
    value.unwrap_or_else(|| unsafe { libc::abort() })
}

pub fn read() -> Vec<u8> {
    let (mut input, mut block) = (Vec::new(), [0; 4096]);
    // SAFETY: the pointer and the length are those of `block`.
    while let len @ 1.. = unsafe { libc::read(0, block.as_mut_ptr().cast(), block.len()) } {
        input.extend(block.iter().take(len as usize));
    }
    input
}

pub fn write(bytes: &[u8]) {
    // SAFETY: the pointer and the length are those of `bytes`.
    unsafe { libc::write(1, bytes.as_ptr().cast(), bytes.len()) };
}

pub fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a `timespec`.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &raw mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

#[cfg(not(feature = "std"))]
mod without_std {
    use core::alloc::{GlobalAlloc, Layout};

    struct Malloc;

    // SAFETY: glibc aligns to 16 bytes, and a greater alignment is refused.
    unsafe impl GlobalAlloc for Malloc {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            if layout.align() > 16 {
                return core::ptr::null_mut();
            }
            unsafe { libc::malloc(layout.size()).cast() }
        }

        unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
            unsafe { libc::free(pointer.cast()) }
        }

        unsafe fn realloc(&self, pointer: *mut u8, _: Layout, size: usize) -> *mut u8 {
            unsafe { libc::realloc(pointer.cast(), size).cast() }
        }
    }

    #[global_allocator]
    static HEAP: Malloc = Malloc;

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
        super::sure(None)
    }

    /// The shipped `alloc` names these, though nothing unwinds.
    #[unsafe(no_mangle)]
    extern "C" fn rust_eh_personality() {}

    #[unsafe(no_mangle)]
    extern "C" fn _Unwind_Resume() {}
}
