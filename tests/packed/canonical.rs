//! The forms that OER leaves to the sender, and canonical OER does not.

use asn1_core::ErrorKind;
use asn1_core_suite::cases::{
    AddedDefault, Bits, Defaults, FromZero, Grouped, Int, IntBag, Named, Octets, OptSmall, RecMid,
    S64, U64Plus, WideItems,
};
use asn1_core_suite::{Message, Rule, unhex};

use crate::compare::{decode, kind, writes};

#[track_caller]
fn respelt<T: Message>(canonical: &str, other: &str) {
    let (canonical, other) = (unhex(canonical), unhex(other));
    let value = decode::<T>(Rule::Oer, &other).unwrap();
    writes(Rule::Coer, &value, &canonical);
    assert_eq!(decode(Rule::Coer, &canonical), Ok(value));
    assert_eq!(kind(decode::<T>(Rule::Coer, &other)), Some(ErrorKind::NotCanonical));
}

#[test]
fn another_spelling_is_the_same_value_in_oer_and_refused_in_coer() {
    respelt::<bool>("ff", "01");
    respelt::<Octets>("01 aa", "8101 aa");
    respelt::<Octets>("8180 aa*128", "820080 aa*128");
    respelt::<Int>("01 05", "02 0005");
    respelt::<Int>("01 80", "03 ffff80");
    respelt::<FromZero>("01 80", "0a 00*9 80");
    respelt::<U64Plus>("01 80", "02 0080");
    respelt::<Vec<S64>>("0101 00*8", "020001 00*8");
    respelt::<WideItems>("7f", "81 7f");
    respelt::<WideItems>("82 0080", "83 000080");
    respelt::<Bits>("02 04 a0", "02 04 a1");
    respelt::<Named>("02 07 80", "02 06 80");
    respelt::<OptSmall>("80 05", "81 05");
    respelt::<Defaults>("00", "80 05");
    respelt::<AddedDefault>("00 ff", "80 ff 020780 0104");
    respelt::<RecMid>("00 ff", "80 ff 020700");
    respelt::<RecMid>("80 ff 020780 0109", "80 ff 020781 0109");
    respelt::<RecMid>("80 ff 020780 0109", "80 ff 020780 810109");
    respelt::<Grouped>("00 ff", "80 ff 020540 0100");
    respelt::<IntBag>("0102 0104 0105", "0102 0105 0104");
}
