//! Sources that give their bytes in pieces, and outcomes that can be compared.

use std::collections::VecDeque;
use std::io::{self, Read};

use asn1_core::ErrorKind;
use asn1_core::stream::StreamError;

/// Gives each piece or error in a read of its own.
pub struct Script(pub VecDeque<io::Result<Vec<u8>>>);

impl Script {
    pub fn of<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Self {
        Self(pieces.into_iter().map(|piece| Ok(piece.to_vec())).collect())
    }
}

impl Read for Script {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut piece = self.0.pop_front().unwrap_or(Ok(Vec::new()))?;
        if piece.len() > buffer.len() {
            self.0.push_front(Ok(piece.split_off(buffer.len())));
        }
        buffer[..piece.len()].copy_from_slice(&piece);
        Ok(piece.len())
    }
}

/// An error, with the index and offset of its message.
#[derive(Clone, PartialEq, Debug)]
pub enum Fault {
    Passing(ErrorKind, u64, u64),
    Fatal(ErrorKind, u64, u64),
}

impl From<&StreamError> for Fault {
    fn from(error: &StreamError) -> Self {
        let fault = if error.is_fatal() { Self::Fatal } else { Self::Passing };
        fault(error.kind(), error.index(), error.offset())
    }
}

pub fn outcomes<T>(
    items: impl IntoIterator<Item = Result<T, StreamError>>,
) -> Vec<Result<T, Fault>> {
    items.into_iter().map(|item| item.map_err(|error| Fault::from(&error))).collect()
}
