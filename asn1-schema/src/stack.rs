//! Room for the recursion that a deep schema causes, whatever thread the caller is on.

use std::{panic, thread};

use crate::diagnostic::Error;

/// Enough for the resolver's limits in a build without optimisation. Only what is used takes memory.
const STACK_BYTES: usize = 256 << 20;

pub(crate) fn with_room<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Error> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|cause| Error::plain(format!("cannot start a thread: {cause}")))?;
        Ok(thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}
