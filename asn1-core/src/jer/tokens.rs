//! Numbers and strings as they are written. Each function takes the position, and gives the end.
//!
//! `jiter` writes them straight into the output. It needs some room beyond a token, so near the
//! end of the buffer it writes on the stack instead.

use core::ops::{Deref, DerefMut};

use jiter::{CompactFormat, JsonBuffer, JsonWriter};

use crate::codec::Output;

/// A string is escaped on the stack in pieces of at most this many octets.
const PIECE: usize = 64;

/// Room for a piece of which every octet is an escape of six, and for what `jiter` wants after it.
const STACK: usize = 8 * PIECE;

/// A slice that `jiter` sees as empty at first, and then as all that it is.
struct Room<'a> {
    bytes: &'a mut [u8],
    is_open: bool,
}

impl Deref for Room<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        if self.is_open { self.bytes } else { &[] }
    }
}

impl DerefMut for Room<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        if self.is_open { self.bytes } else { &mut [] }
    }
}

impl JsonBuffer for Room<'_> {
    type Error = ();

    fn extend_zeroed(&mut self, _: usize) -> Result<(), ()> {
        Err(())
    }

    fn truncate(&mut self, _: usize) {}

    #[inline(always)]
    fn make_room(&mut self) -> Result<(), ()> {
        self.is_open = true;
        Ok(())
    }
}

type Json<'a, 'b> = JsonWriter<'a, CompactFormat, Room<'b>>;

/// The length of the token that `write` puts at the front of `bytes`, if they have room.
#[inline(always)]
fn attempt(bytes: &mut [u8], write: impl Fn(&mut Json<'_, '_>) -> Result<(), ()>) -> Option<usize> {
    let mut room = Room { bytes, is_open: false };
    let mut json = JsonWriter::new(&mut room);
    // It puts a comma after each value.
    write(&mut json).ok().map(|()| json.position() - 1)
}

#[inline(always)]
fn number(
    out: &mut Output<'_>,
    at: usize,
    write: impl Fn(&mut Json<'_, '_>) -> Result<(), ()> + Copy,
) -> usize {
    #[cold]
    #[inline(never)]
    fn on_stack(
        out: &mut Output<'_>,
        at: usize,
        write: impl Fn(&mut Json<'_, '_>) -> Result<(), ()>,
    ) -> usize {
        let mut stack = [0; 64];
        let len = attempt(&mut stack, write).unwrap_or(0);
        out.put(at, &stack[..len]);
        len
    }
    let room = out.bytes().get_mut(at..).unwrap_or(&mut []);
    at + attempt(room, write).unwrap_or_else(|| on_stack(out, at, write))
}

pub(super) fn unsigned(out: &mut Output<'_>, at: usize, value: u64) -> usize {
    number(out, at, move |json| json.write_u64(value))
}

pub(super) fn signed(out: &mut Output<'_>, at: usize, value: i64) -> usize {
    number(out, at, move |json| json.write_i64(value))
}

pub(super) fn wide(out: &mut Output<'_>, at: usize, low: u128, negative: bool) -> usize {
    number(out, at, move |json| match negative {
        true => json.write_i128(low as i128),
        false => json.write_u128(low),
    })
}

/// A finite number, with the digits that tell it from any other `f64`, or if `single` any `f32`.
pub(super) fn float(out: &mut Output<'_>, at: usize, value: f64, single: bool) -> usize {
    number(out, at, move |json| match single {
        true => json.write_f32(value as f32),
        false => json.write_f64(value),
    })
}

pub(super) fn string(out: &mut Output<'_>, at: usize, text: &str) -> usize {
    // A buffer that can grow does so for all that is certain to be needed.
    out.room(at, at + text.len() + 2);
    let room = out.bytes().get_mut(at..).unwrap_or(&mut []);
    match attempt(room, |json| json.write_str(text)) {
        Some(len) => at + len,
        None => string_in_pieces(out, at, text),
    }
}

#[cold]
#[inline(never)]
fn string_in_pieces(out: &mut Output<'_>, mut at: usize, mut text: &str) -> usize {
    let mut stack = [0; STACK];
    out.put(at, b"\"");
    at += 1;
    while let Some((piece, later)) = (1..=PIECE).rev().find_map(|len| text.split_at_checked(len)) {
        let len = attempt(&mut stack, |json| json.write_str(piece)).unwrap_or(2);
        out.put(at, &stack[1..len - 1]);
        (at, text) = (at + len - 2, later);
    }
    out.put(at, b"\"");
    at + 1
}

/// Hex digits, without quotes.
pub(super) fn hex(out: &mut Output<'_>, at: usize, octets: &[u8]) -> usize {
    let end = at + 2 * octets.len();
    if let Some(room) = out.room(at, end) {
        let _ = base16ct::upper::encode(octets, room);
    }
    end
}
