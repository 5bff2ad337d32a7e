//! Each kind of type, with and without a constraint, under each tagging, as a required, an
//! OPTIONAL and a DEFAULT field. The expected bytes are put together here.

use asn1_core::{
    Asn1Decode, Asn1Encode, BitString, Cer, Containing, Der, Error, ErrorKind, Integer, Oer, Uper,
};
use asn1_core_suite::cases::{Either, Pair, TaggedEither, Unsorted};
use asn1_core_suite::tlv::{elements, indefinite, tlv};
use asn1_core_suite::{Message, hex, unhex};

#[derive(Clone, Copy, PartialEq, Debug)]
enum Tagging {
    None,
    Implicit,
    Explicit,
    Automatic,
    Long,
}

/// The encodings of one kind of type, without a tag of the field's.
struct Kind {
    /// The DER and OER of a value that is not the default, and the bits of its UPER.
    value: [&'static str; 3],
    default: &'static str,
    /// The DER of a value outside the constraint, if there is one.
    invalid: Option<&'static str>,
    /// An untagged CHOICE cannot lose its tag (X.680 31.2.7).
    is_choice: bool,
}

/// The SEQUENCE of those of `fields` that are there. Field 2 keeps the optional ones apart.
fn sequence(kind: &Kind, tagging: Tagging, fields: [Option<&str>; 3]) -> Vec<u8> {
    let tagged = |der: &str, place: u8| {
        let der = unhex(der);
        let mut identifier = match tagging {
            Tagging::None => return der,
            Tagging::Automatic => vec![0x80 | place],
            Tagging::Implicit | Tagging::Explicit => vec![0x80 | (10 + place)],
            Tagging::Long => vec![0x5f, 0x81, 0x80, place],
        };
        if tagging == Tagging::Explicit || kind.is_choice {
            identifier[0] |= 0x20;
            return tlv(&identifier, &der);
        }
        identifier[0] |= der[0] & 0x20;
        tlv(&identifier, elements(&der)[0].1)
    };
    let [required, optional, default] = [(0, 0), (1, 1), (2, 3)]
        .map(|(index, place)| fields[index].map_or(vec![], |der| tagged(der, place)));
    let apart = vec![if tagging == Tagging::Automatic { 0x82 } else { 0xc0 }, 0];
    tlv(&[0x30], &[required, optional, apart, default].concat())
}

/// The same elements, with indefinite lengths wherever they are constructed (X.690 9.1).
fn cer(der: &[u8]) -> Vec<u8> {
    let element = |(identifier, contents): (&[u8], &[u8])| match identifier[0] & 0x20 {
        0 => tlv(identifier, contents),
        _ => indefinite(identifier, &cer(contents)),
    };
    elements(der).into_iter().flat_map(element).collect()
}

/// Binary digits as octets, with zeros after the last.
fn packed(digits: &str) -> Vec<u8> {
    let digits: Vec<u8> = digits.bytes().filter(|digit| *digit != b' ').collect();
    let octet = |digits: &[u8]| (0..).zip(digits).map(|(at, digit)| (digit & 1) << (7 - at)).sum();
    digits.chunks(8).map(octet).collect()
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(implicit = private(0))]
struct Apart;

/// `values` are the value, the default, and any invalid one.
fn check<T: Clone, S: Message>(
    kind: &Kind,
    tagging: Tagging,
    values: &[T],
    make: fn(T, Option<T>, Apart, T) -> S,
) {
    let value = |index: usize| values[index].clone();
    let hexed = |bytes: Result<Vec<u8>, Error>| hex(&bytes.unwrap());
    let [der, oer, uper] = kind.value;
    for (optional, sent) in [(false, false), (true, false), (false, true), (true, true)] {
        let message = make(value(0), optional.then(|| value(0)), Apart, value(usize::from(!sent)));
        let der = sequence(kind, tagging, [true, optional, sent].map(|there| there.then_some(der)));
        let preamble = u8::from(optional) << 7 | u8::from(sent) << 6;
        let count = 1 + preamble.count_ones() as usize;
        let oer = [vec![preamble], unhex(oer).repeat(count)].concat();
        let uper = packed(&format!("{:02b}{}", preamble >> 6, uper.repeat(count)));

        assert_eq!(hexed(message.encode::<Der>()), hex(&der), "{tagging:?}");
        assert_eq!(hexed(message.encode::<Cer>()), hex(&cer(&der)), "{tagging:?}");
        assert_eq!(hexed(message.encode::<Oer>()), hex(&oer), "{tagging:?}");
        assert_eq!(hexed(message.encode::<Uper>()), hex(&uper), "{tagging:?}");
        for decoded in [
            S::decode::<Der>(&der),
            S::decode::<Cer>(&cer(&der)),
            S::decode::<Oer>(&oer),
            S::decode::<Uper>(&uper),
        ] {
            assert_eq!(decoded.as_ref(), Ok(&message), "{tagging:?}");
        }
    }

    let refusal = |fields| S::decode::<Der>(&sequence(kind, tagging, fields)).unwrap_err().kind();
    assert_eq!(refusal([Some(der), None, Some(kind.default)]), ErrorKind::NotCanonical);
    assert!(matches!(refusal([None; 3]), ErrorKind::UnexpectedTag | ErrorKind::MissingField));
    for (invalid, place) in kind.invalid.into_iter().flat_map(|der| (0..3).map(move |n| (der, n))) {
        let fields = [0, 1, 2].map(|n| Some(if n == place { invalid } else { der }));
        assert_eq!(refusal(fields), ErrorKind::Constraint, "{tagging:?}, field {place}");
        let [a, b, c] = [0, 1, 2].map(|n| value(if n == place { 2 } else { 0 }));
        let error = make(a, Some(b), Apart, c).encode::<Der>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Constraint, "{tagging:?}, field {place}");
    }
}

macro_rules! kinds {
    ($($test:ident: $type:ty, $constraint:tt, $replacing:ident,
        $value:expr => $der:literal $oer:literal $uper:literal, $default:expr => $default_der:literal
        $(, $invalid:expr => $invalid_der:literal)?;)*) => {$(
        #[test]
        fn $test() {
            let kind = Kind {
                value: [$der, $oer, $uper],
                default: $default_der,
                invalid: [$($invalid_der)?].first().copied(),
                is_choice: stringify!($replacing) == "explicit",
            };
            let values: &[fn() -> $type] = &[|| $value.into(), || $default.into() $(, || $invalid.into())?];
            let all = (&kind, values);
            kinds!(@ all, $type, $constraint, $default, None, (), (), (), ());
            kinds!(@ all, $type, $constraint, $default, Automatic, (automatic_tags), (), (), ());
            kinds!(@ all, $type, $constraint, $default, Implicit, (),
                ($replacing = 10), ($replacing = 11), ($replacing = 13));
            kinds!(@ all, $type, $constraint, $default, Explicit, (),
                (explicit = 10), (explicit = 11), (explicit = 13));
            kinds!(@ all, $type, $constraint, $default, Long, (), ($replacing = application(16384)),
                ($replacing = application(16385)), ($replacing = application(16387)));
        }
    )*};
    (@ $all:ident, $type:ty, $constraint:tt, $default:expr, $tagging:ident, $own:tt, $a:tt, $b:tt, $c:tt) => {{
        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
        #[asn1 $own]
        struct Fields(
            #[asn1 $constraint] #[asn1 $a] $type,
            #[asn1 $constraint] #[asn1 $b] Option<$type>,
            Apart,
            #[asn1 $constraint] #[asn1 $c] #[asn1(default = $default)] $type,
        );
        check($all.0, Tagging::$tagging, $all.1, |a, b, apart, c| Fields(a(), b.map(|b| b()), apart, c()));
    }};
}

mod the_fields_have_the_bytes_of_the_standard {
    use super::*;

    fn bits(text: &str) -> BitString {
        text.chars().map(|digit| digit == '1').collect()
    }

    kinds! {
        boolean: bool, (), implicit, true => "0101ff" "ff" "1", false => "010100";
        integer: Integer, (), implicit,
            -129 => "0202ff7f" "02ff7f" "00000010 11111111 01111111", 5 => "020105";
        integer_in_a_range: i32, (range = 1..=300), implicit,
            200 => "020200c8" "00c8" "011000111", 1 => "020101", 301 => "0202012d";
        enumerated: Unsorted, (), implicit,
            Unsorted::High => "0a0132" "32" "10", Unsorted::Low => "0a01fd";
        octets_of_a_size: Vec<u8>, (size = 2), implicit,
            [1, 2] => "04020102" "0102" "00000001 00000010",
            vec![0, 0] => "04020000", [1] => "040101";
        bits_of_a_size: BitString, (size = 1..=4), implicit,
            bits("101") => "030205a0" "0205a0" "10 101",
            bits("0") => "03020700", bits("") => "030100";
        text: String, (), implicit,
            "é" => "0c02c3a9" "02c3a9" "00000010 11000011 10101001", "" => "0c00";
        text_of_an_alphabet: String, (string = bmp, alphabet = ['a'..='c']), implicit,
            "b" => "1e020062" "020062" "00000001 01", "a" => "1e020061", "d" => "1e020064";
        list_of_a_size: Vec<bool>, (set_of, size = 0..=1), implicit,
            [true] => "31030101ff" "0101ff" "1 1", Vec::new() => "3100", [true; 2] => "3106 0101ff*2";
        list_of_tagged_elements: Vec<u8>, (each(explicit = 7, range = 0..=9)), implicit,
            [9] => "3005a703020109" "010109" "00000001 1001",
            Vec::new() => "3000", [10] => "3005a70302010a";
        structure: Pair, (), implicit,
            Pair { n: 1.into(), f: true } => "30060201010101ff" "0101ff" "00000001 00000001 1",
            Pair { n: 0.into(), f: false } => "3006020100010100";
        choice: Either, (), explicit,
            Either::F(true) => "0101ff" "01ff" "0 1", Either::N(0.into()) => "020100";
        tagged_choice: TaggedEither, (), implicit,
            TaggedEither(Either::F(true)) => "a3030101ff" "01ff" "0 1",
            TaggedEither(Either::F(false)) => "a303010100";
        containing: Containing<bool>, (), implicit,
            true => "04030101ff" "01ff" "00000001 10000000", Containing(false) => "0403010100";
    }
}
