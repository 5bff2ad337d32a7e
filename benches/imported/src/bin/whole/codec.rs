//! No codec at all: the size to subtract from the others.

pub fn run(input: &[u8]) {
    crate::time(&crate::messages(input, 0), &mut |_, message| !message.is_empty());
}
