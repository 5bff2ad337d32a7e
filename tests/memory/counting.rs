//! An allocator that counts what each thread asks of it, and can look at what it frees.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
    /// Below zero if the thread has freed what another allocated.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static WATCHER: Cell<Option<Watcher>> = const { Cell::new(None) };
    static CAUGHT: Cell<usize> = const { Cell::new(0) };
}

/// Tells whether a block holds what it should not.
pub type Watcher = fn(&[u8]) -> bool;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to `System` as it is. The provided `realloc` and `alloc_zeroed`
// go through `alloc`, and so are counted; `realloc` always moves. Blocks start as zeros, so that a
// watcher finds only what was written to them.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        BYTES.set(BYTES.get() + layout.size());
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        if let Some(watcher) = WATCHER.get() {
            let block = unsafe { std::slice::from_raw_parts(pointer, layout.size()) };
            CAUGHT.set(CAUGHT.get() + usize::from(watcher(block)));
        }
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

/// Bytes that were allocated and not freed.
#[derive(Debug)]
pub struct Held {
    pub at_end: usize,
    pub peak: usize,
}

/// How many more bytes are held than before `run`, and what it gives.
pub fn held<T>(run: impl FnOnce() -> T) -> (Held, T) {
    let before = HELD.get();
    PEAK.set(before);
    let result = run();
    let more = |bytes: isize| usize::try_from(bytes - before).unwrap_or(0);
    (Held { at_end: more(HELD.get()), peak: more(PEAK.get()) }, result)
}

/// How many of the blocks that `run` frees `watcher` catches.
pub fn caught(watcher: Watcher, run: impl FnOnce()) -> usize {
    CAUGHT.set(0);
    WATCHER.set(Some(watcher));
    run();
    WATCHER.set(None);
    CAUGHT.get()
}
