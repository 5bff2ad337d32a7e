//! How far something that is worked out on demand has come.

/// The fault has been recorded already.
#[derive(Clone, Copy, Debug)]
pub(super) struct Failed;

pub(super) type Resolved<T> = Result<T, Failed>;

/// Something worked out at most once. To need it while it is busy is a circular definition.
#[derive(Clone)]
pub(super) enum Slot<T> {
    Busy,
    Done(Resolved<T>),
}

/// The same for a job that is known in advance, and leaves its result in the model.
pub(super) enum Stage<T> {
    Waiting(T),
    Busy,
    Done(Resolved<()>),
}
