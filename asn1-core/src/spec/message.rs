//! Compile errors that name members, which `panic!` in a `const fn` cannot format.

/// Stops const evaluation with the concatenation of `parts`.
#[track_caller]
pub const fn refuse(parts: &[&str]) -> ! {
    let mut text = [0; 1024];
    let (mut len, mut i) = (0, 0);
    while i < parts.len() && len + parts[i].len() <= text.len() {
        let free = text.split_at_mut(len).1;
        free.split_at_mut(parts[i].len()).0.copy_from_slice(parts[i].as_bytes());
        len += parts[i].len();
        i += 1;
    }
    match core::str::from_utf8(text.split_at(len).0) {
        Ok(text) => panic!("{}", text),
        Err(_) => unreachable!(),
    }
}
