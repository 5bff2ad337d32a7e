use super::RealFault::{Inexact, NotCanonical};
use super::decimal::encode_decimal;
use super::*;
use crate::types::seeded;
use alloc::{format, string::ToString};

fn nearest(contents: &[u8], single: bool) -> Result<f64, RealFault> {
    match split(contents, false)? {
        Parts::Special(value) => Ok(value),
        Parts::Binary(binary) => Ok(binary.nearest(single)?.0),
        Parts::Decimal(decimal) => decimal.nearest(single),
    }
}

#[test]
fn canonical_contents_match_x690() {
    for (value, contents) in [
        (0.0, &b""[..]),
        (-0.0, b"\x43"),
        (f64::INFINITY, b"\x40"),
        (f64::NEG_INFINITY, b"\x41"),
        (f64::NAN, b"\x42"),
        (1.0, b"\x80\x00\x01"),
        (-0.625, b"\xc0\xfd\x05"),
        (12.0, b"\x80\x02\x03"),
        (255.0, b"\x80\x00\xff"),
        (2.0 - f64::EPSILON, b"\x80\xcc\x1f\xff\xff\xff\xff\xff\xff"),
        (u128::MAX as f64, b"\x81\x00\x80\x01"),
        (5e-324, b"\x81\xfb\xce\x01"),
        (f64::MAX, b"\x81\x03\xcb\x1f\xff\xff\xff\xff\xff\xff"),
    ] {
        let mut out = [0; 32];
        let len = encode(value, &mut out);
        assert_eq!(&out[..len], contents);
        assert_eq!(decode(contents, true, false).map(f64::to_bits), Ok(value.to_bits()));
    }
    assert_eq!(decode(b"\x0325.E-1", true, false), Ok(2.5));
    assert_eq!(decode(b"\x03-25.E+0", true, false), Ok(-25.0));
}

#[test]
fn decimal_contents_have_the_digits_that_rust_prints_and_read_back() {
    let mut next = seeded(7);
    for round in 0..4_200 {
        // Each power of two has a nearer float below it than above.
        let (double, short) = if round < 2_047 {
            (round << 52, (round % 255) << 23)
        } else {
            (next() >> (round % 2 * (next() % 64)), next())
        };
        let (double, short) = (f64::from_bits(double), f32::from_bits(short as u32));
        for (value, single, printed) in
            [(double, false, format!("{double:e}")), (short.into(), true, format!("{short:e}"))]
        {
            if value.is_finite() {
                let mut out = [0; 32];
                let len = encode_decimal(value, single, &mut out);
                assert!(len <= if single { 16 } else { 25 });
                assert_eq!(&out[..len], printed.parse::<Real>().unwrap().as_bytes(), "{printed}");
                assert_eq!(decode(&out[..len], true, single), Ok(value), "{printed}");
            }
        }
    }
}

#[test]
fn a_float_is_read_at_any_precision_that_it_was_printed_with() {
    let mut next = seeded(8);
    for _ in 0..1_000 {
        let value = f64::from_bits(next() % f64::MAX.to_bits() + 1);
        for precision in [16, 17, 30, 800] {
            let contents = format!("\x03{value:.precision$E}");
            assert_eq!(decode(contents.as_bytes(), false, false), Ok(value), "{contents}");
        }
    }
}

#[test]
fn a_number_that_the_float_would_change_is_refused() {
    for contents in [
        &b"\x80\x00\x20\0\0\0\0\0\x01"[..],
        b"\x81\xfb\xcc\x03",
        b"\x019007199254740993",
        b"\x020.10000000000000000001",
        b"\x033.E-324",
    ] {
        assert_eq!(decode(contents, false, false), Err(Inexact), "{contents:x?}");
    }
    for contents in [&b"\x80\x00\x01\0\0\x01"[..], b"\x0116777217", b"\x023.14159265"] {
        assert_eq!(decode(contents, false, true), Err(Inexact), "{contents:x?}");
    }
}

#[test]
fn an_exact_real_has_canonical_contents_and_its_text_parses() {
    for (contents, canonical, text) in [
        (&b"\xa8\x01\x03"[..], &b"\x80\x06\x03"[..], "{ mantissa 3, base 2, exponent 6 }"),
        (b"\xc0\x00\x00\x01\x02\x00", b"\xc0\x09\x81", "{ mantissa -129, base 2, exponent 9 }"),
        (
            b"\x82\x7f\xff\xff\x02",
            b"\x83\x04\x00\x80\0\0\x01",
            "{ mantissa 1, base 2, exponent 8388608 }",
        ),
        (b"\x02  -.050", b"\x03-5.E-2", "-0.05"),
        (b"\x01250", b"\x0325.E1", "250"),
        (b"\x03+0,25e+01", b"\x0325.E-1", "2.5"),
        (b"\x017", b"\x037.E+0", "7"),
        (b"\x031.5E400", b"\x0315.E399", "15e399"),
        (b"\x43", b"\x43", "-0"),
        (b"\x42", b"\x42", "NOT-A-NUMBER"),
    ] {
        let real = Real::from_contents(contents, false).unwrap();
        assert_eq!((real.as_bytes(), &*real.to_string()), (canonical, text));
        assert_eq!(text.parse(), Ok(real));
    }
}

#[test]
fn other_spellings_are_read_but_are_not_canonical() {
    for (value, contents) in [
        (24.0, &b"\x90\x01\x03"[..]),
        (192.0, b"\xa8\x01\x03"),
        (12.0, b"\x80\x00\x0c"),
        (3.0, b"\x80\x00\x00\x03"),
        (6.0, b"\x81\x00\x01\x03"),
        (6.0, b"\x83\x01\x01\x03"),
        (25.0, b"\x0125"),
        (2.5, b"\x022,5"),
        (-0.05, b"\x02  -.050"),
        (2.5, b"\x03+0,25e+01"),
        (2.5, b"\x0325E-1"),
        (250.0, b"\x03250.E+0"),
        (250.0, b"\x0325.E+1"),
        (25.0, b"\x0325.E0"),
    ] {
        assert_eq!(decode(contents, false, false), Ok(value));
        assert!(matches!(decode(contents, true, false), Err(NotCanonical(_))), "{contents:x?}");
    }
}

#[test]
fn malformed_contents_are_invalid() {
    let cases = b"\x44|\x40\x00|\x00|\x041|\x80|\x80\x00|\x80\x00\x00|\xb0\x00\x01|\x83|\x83\x00\x01|\
        \x83\x02\x00\x01\x01|\x01|\x010|\x011.5|\x011 |\x0215|\x02.|\x031.5|\x031.E|\x03inf|\x031.E1x";
    for contents in cases.split(|&b| b == b'|') {
        assert!(matches!(decode(contents, false, false), Err(Invalid(_))), "{contents:x?}");
    }
}

#[test]
fn what_rounds_to_zero_or_infinity_is_out_of_range() {
    let cases = b"\x81\x04\x00\x01|\x81\xfb\xcd\x01|\x81\x03\xca\x3f\xff\xff\xff\xff\xff\xff|\x031.E309|\
        \x031.E-400|\x031.E99999999999999999999999999999999999999999999|\x83\x11AAAAAAAAAAAAAAAAA\x01";
    for contents in cases.split(|&b| b == b'|') {
        assert_eq!(decode(contents, false, false), Err(OutOfRange), "{contents:x?}");
    }
    assert_eq!(nearest(b"\x81\xfb\xcc\x03", false), Ok(5e-324));
    assert_eq!(decode(b"\x81\x00\x80\x01", true, true), Err(OutOfRange));
    assert_eq!(decode(b"\x031.E39", true, true), Err(OutOfRange));
}

#[test]
fn rounding_agrees_with_the_casts_of_rust() {
    let mut next = seeded(5);
    for _ in 0..20_000 {
        // Few set bits make ties common.
        let mantissa = (0..4).fold(0u128, |sum, _| sum | 1 << (next() % 127));
        let contents = [&[0x80, 0][..], &mantissa.to_be_bytes()].concat();
        assert_eq!(nearest(&contents, false), Ok(mantissa as f64));
        assert_eq!(nearest(&contents, true), Ok((mantissa as f32).into()));

        let value = f64::from_bits((860 + next() % 300) << 52 | next() >> 12);
        let mut out = [0; 32];
        let len = encode(value, &mut out);
        assert_eq!(decode(&out[..len], true, false), Ok(value));
        assert_eq!(nearest(&out[..len], true), in_range((value as f32).into()));
    }
}

#[test]
fn decimals_round_as_the_parser_of_rust_does() {
    let mut next = seeded(6);
    for _ in 0..5_000 {
        let len = [1 + next() % 25, 1 + next() % 900][usize::from(next().is_multiple_of(16))];
        let digit = |_| char::from(b'0' + (next() % 10) as u8);
        let digits: alloc::string::String = (0..len).map(digit).collect();
        let reach = [50, 340][next() as usize % 2];
        let exponent = (next() % (2 * reach)) as i64 - reach as i64;
        // The exact digits of a tie between two `f32`, which are also those of an `f64`.
        let low = f32::from_bits(next() as u32 % 0x7f7f_ffff);
        let tie = f64::from(low).midpoint(low.next_up().into());
        for text in [format!("1.{digits}E{exponent}"), format!("{tie:.200E}")] {
            let contents = format!("\x03{text}");
            let read = |single| nearest(contents.as_bytes(), single);
            assert_eq!(read(false), in_range(text.parse().unwrap()), "{text}");
            assert_eq!(read(true), in_range(text.parse::<f32>().unwrap().into()), "{text}");
        }
    }
}

#[test]
fn a_distant_decimal_digit_breaks_a_tie() {
    let tie = format!("\x029007199254740993.{}", "0".repeat(2000));
    assert_eq!(nearest(tie.as_bytes(), false), Ok(9_007_199_254_740_992.0));
    assert_eq!(nearest((tie + "1").as_bytes(), false), Ok(9_007_199_254_740_994.0));
}
