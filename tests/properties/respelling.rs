//! The forms that BER leaves to the sender.

use asn1_core::ErrorKind;
use asn1_core_suite::tlv::{elements, indefinite, length};
use asn1_core_suite::{Rule, hex};

use crate::random::{Sample, Source, rounds};
use crate::samples::for_samples;

const BOOLEAN: u8 = 1;
const BIT_STRING: u8 = 3;
const OCTET_STRING: u8 = 4;
const SET: u8 = 0x31;
const CONSTRUCTED: u8 = 0x20;

/// Spells an element of DER anew. Each freedom is taken once in `odds` times.
struct Speller<'s> {
    s: &'s mut Source,
    odds: u32,
}

impl Speller<'_> {
    fn takes(&mut self) -> bool {
        self.s.rng.u32(..self.odds) == 0
    }

    fn framed(&mut self, identifier: &[u8], contents: &[u8]) -> Vec<u8> {
        if identifier[0] & CONSTRUCTED != 0 && self.takes() {
            return indefinite(identifier, contents);
        }
        let mut len = length(contents.len());
        if self.takes() {
            let count = self.s.rng.usize(2..=12);
            let octets = (contents.len() as u128).to_be_bytes();
            len = [&[0x80 | count as u8], &octets[16 - count..]].concat();
        }
        [identifier, &len, contents].concat()
    }

    /// Two segments, each of which may be cut again (X.690 8.6.4, 8.7.3 and 8.23).
    fn segmented(&mut self, tag: u8, contents: &[u8], depth: u32) -> Vec<u8> {
        if depth == 0 || !self.takes() {
            return self.framed(&[tag], contents);
        }
        let inner = if tag == BIT_STRING {
            let (unused, octets) = (contents[0], &contents[1..]);
            let cut = self.s.rng.usize(..=octets.len() - usize::from(unused > 0));
            let parts = [[&[0], &octets[..cut]].concat(), [&[unused], &octets[cut..]].concat()];
            parts.map(|part| self.segmented(BIT_STRING, &part, depth - 1))
        } else {
            let (front, back) = contents.split_at(self.s.rng.usize(..=contents.len()));
            [front, back].map(|part| self.segmented(OCTET_STRING, part, depth - 1))
        };
        self.framed(&[tag | CONSTRUCTED], &inner.concat())
    }

    fn element(&mut self, (identifier, contents): (&[u8], &[u8])) -> Vec<u8> {
        match identifier[0] {
            tag @ (BIT_STRING | OCTET_STRING | 12 | 18..=28 | 30) => {
                self.segmented(tag, contents, 3)
            }
            BOOLEAN if contents != [0] && self.takes() => {
                let truth = self.s.rng.u8(1..);
                self.framed(identifier, &[truth])
            }
            first if first & CONSTRUCTED != 0 => {
                let mut inner: Vec<_> =
                    elements(contents).into_iter().map(|each| self.element(each)).collect();
                if first == SET && self.takes() {
                    self.s.rng.shuffle(&mut inner);
                }
                self.framed(identifier, &inner.concat())
            }
            _ => self.framed(identifier, contents),
        }
    }
}

/// Another spelling of `element`, whose lengths are definite.
pub fn respelled(s: &mut Source, element: &[u8], odds: u32) -> Vec<u8> {
    Speller { s, odds }.element(elements(element)[0])
}

for_samples!(another_spelling_is_the_same_value_in_ber_and_refused_in_der, reals Reals);
fn another_spelling_is_the_same_value_in_ber_and_refused_in_der<T: Sample>() {
    rounds(30, |s| {
        let value = s.draw::<T>();
        let der = Rule::Der.encode(&value).unwrap();
        let odds = s.pick(&[2, 5, 30]);
        let ber = respelled(s, &der, odds);
        assert_eq!(Rule::Ber.decode(&ber).as_ref(), Ok(&value), "{}", hex(&ber));

        let mut reused = s.draw::<T>();
        Rule::Ber.decode_into(&mut reused, &ber).unwrap();
        assert_eq!(reused, value, "{}", hex(&ber));

        let cut = Rule::Ber.decode::<T>(&ber[..s.rng.usize(..ber.len())]).unwrap_err();
        assert_eq!(cut.kind(), ErrorKind::Truncated, "{}: {cut}", hex(&ber));
        if ber != der {
            let error = Rule::Der.decode::<T>(&ber).expect_err(&hex(&ber));
            assert_eq!(error.kind(), ErrorKind::NotCanonical, "{}: {error}", hex(&ber));
        }
    });
}
