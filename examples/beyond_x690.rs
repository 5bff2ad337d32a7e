//! Reads five formats that bend ASN.1, with the derives alone, and writes each back.

use std::error::Error;

use asn1_core::{Any, Asn1Decode, Asn1Encode, Der, Oid, Rest, Tag, Unsigned};

/// A GSS-API token (RFC 2743, 3.1). What follows the mechanism need not be ASN.1.
#[derive(Asn1Encode, Asn1Decode)]
#[asn1(implicit = application(0))]
struct Token<'a> {
    mechanism: Oid<&'a [u8]>,
    inner: Rest<&'a [u8]>,
}

/// A passport's EF.COM, whose first tag has a small number in the long form.
#[derive(Asn1Encode, Asn1Decode)]
#[asn1(implicit = octets(0x60))]
struct Common<'a> {
    #[asn1(implicit = octets(0x5F01), string = numeric, size = 4)]
    lds_version: &'a str,
    #[asn1(implicit = octets(0x5F36), string = numeric, size = 6)]
    unicode_version: &'a str,
    #[asn1(implicit = octets(0x5C))]
    groups: &'a [u8],
}

/// The CertInfo of a PIV card: plain octets under a tag that says they are constructed.
#[derive(Asn1Encode, Asn1Decode)]
#[asn1(implicit = octets(0x71))]
struct CertInfo([u8; 1]);

/// The properties of an Image4 manifest. The number of each tag spells the property's name.
#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set_of)]
struct Properties<'a>(Vec<Any<&'a [u8]>>);

#[derive(Asn1Encode, Asn1Decode)]
struct Property<'a> {
    #[asn1(string = ia5, size = 4)]
    name: &'a str,
    value: Any<&'a [u8]>,
}

/// An ECDSA signature on P-256, as the two arrays that cryptography crates take.
#[derive(Asn1Encode, Asn1Decode)]
struct Signature {
    r: Unsigned<[u8; 32]>,
    s: Unsigned<[u8; 32]>,
}

/// Decodes `der`, and checks that the value gives the same bytes again.
fn read<'a, T: Asn1Decode<'a> + Asn1Encode>(der: &'a [u8]) -> Result<T, asn1_core::Error> {
    let value = T::decode::<Der>(der)?;
    assert_eq!(value.encode::<Der>()?, der);
    Ok(value)
}

fn main() -> Result<(), Box<dyn Error>> {
    let token: Token =
        read(b"\x60\x0f\x06\x09\x2a\x86\x48\x86\xf7\x12\x01\x02\x02\x01\x00\x6e\x00")?;
    println!("GSS-API {} {:02x?}", token.mechanism, token.inner.as_bytes());

    let common: Common = read(b"\x60\x14\x5f\x01\x040107\x5f\x36\x06040000\x5c\x02\x61\x75")?;
    println!("EF.COM {} {} {:02x?}", common.lds_version, common.unicode_version, common.groups);

    let CertInfo([flags]) = read(b"\x71\x01\x00")?;
    println!("PIV {flags}");

    let Properties(all) =
        read(b"\x31\x12\xff\x84\x9a\xa1\x92\x50\x0b\x30\x09\x16\x04CHIP\x02\x01\x2a")?;
    for element in all {
        let (tag, contents) = element.tag().zip(element.contents()).ok_or("not BER")?;
        let property: Property = read(contents)?;
        let number = u32::from_be_bytes(property.name.as_bytes().try_into()?);
        assert_eq!(<Any>::from_parts(Tag::private(number).constructed(), contents)?, element);
        println!("Image4 {:x} {} {:02x?}", tag.number(), property.name, property.value.as_bytes());
    }

    // `r` has its top bit set, and so a sign octet; `s` is one octet short.
    let der = [b"\x30\x44\x02\x21\x00", &[0x80; 32][..], b"\x02\x1f", &[0x11; 31]].concat();
    let Signature { r, s } = read(&der)?;
    let (r, s): ([u8; 32], [u8; 32]) = (r.into_storage(), s.into_storage());
    println!("ECDSA {:02x?}.. {:02x?}..", &r[..2], &s[..2]);
    Ok(())
}
