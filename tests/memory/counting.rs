//! An allocator that counts what each thread asks of it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to `System` as it is. The provided `realloc` and `alloc_zeroed`
// go through `alloc`, and so are counted.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        BYTES.set(BYTES.get() + layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// How many allocations `run` makes, and what it gives.
pub fn allocations<T>(run: impl FnOnce() -> T) -> (usize, T) {
    let before = CALLS.get();
    let result = run();
    (CALLS.get() - before, result)
}

/// How many bytes `run` allocates in all, and what it gives.
pub fn allocated<T>(run: impl FnOnce() -> T) -> (usize, T) {
    let before = BYTES.get();
    let result = run();
    (BYTES.get() - before, result)
}
