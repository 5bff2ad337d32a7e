//! Reads a CMS SignedData (RFC 5652) in BER, and writes the exact bytes that were signed.
//!
//! ```text
//! openssl cms -sign -stream -nodetach -binary -outform DER -md sha256 \
//!     -in letter.txt -signer cert.pem -inkey key.pem -out letter.p7m
//! cargo run --example cms signed letter.p7m > signed.bin
//! cargo run --example cms signature letter.p7m > signature.bin
//! openssl dgst -sha256 -prverify key.pem -signature signature.bin signed.bin
//! ```
//!
//! A streamed message has indefinite lengths, and its content comes in segments.

use std::borrow::Cow;
use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use asn1_core::{Any, Asn1Decode, Asn1Encode, Ber, Integer, Oid, WithRaw, oid};

#[derive(Asn1Decode)]
struct ContentInfo<'a> {
    content_type: Oid,
    #[asn1(explicit = 0, defined_by = content_type)]
    content: Content<'a>,
}

#[derive(Asn1Decode)]
#[asn1(open)]
enum Content<'a> {
    #[asn1(key = oid!("1.2.840.113549.1.7.2"))]
    Signed(SignedData<'a>),
}

#[derive(Asn1Decode)]
struct SignedData<'a> {
    version: u8,
    #[asn1(set_of)]
    digest_algorithms: Vec<Algorithm<'a>>,
    encapsulated: Encapsulated<'a>,
    #[asn1(implicit = 0, set_of)]
    certificates: Option<Vec<Any<&'a [u8]>>>,
    #[asn1(implicit = 1, set_of)]
    crls: Option<Vec<Any<&'a [u8]>>>,
    #[asn1(set_of)]
    signers: Vec<SignerInfo<'a>>,
}

#[derive(Asn1Decode)]
struct Algorithm<'a> {
    id: Oid,
    parameters: Option<Any<&'a [u8]>>,
}

#[derive(Asn1Decode)]
struct Encapsulated<'a> {
    content_type: Oid,
    /// A `Cow` borrows content that is in one piece, and joins segments.
    #[asn1(explicit = 0)]
    content: Option<Cow<'a, [u8]>>,
}

#[derive(Asn1Decode)]
struct SignerInfo<'a> {
    version: u8,
    id: SignerId<'a>,
    digest_algorithm: Algorithm<'a>,
    #[asn1(implicit = 0)]
    signed_attributes: Option<WithRaw<Attributes<'a>, &'a [u8]>>,
    signature_algorithm: Algorithm<'a>,
    signature: Cow<'a, [u8]>,
    #[asn1(implicit = 1)]
    unsigned_attributes: Option<Attributes<'a>>,
}

#[derive(Asn1Decode)]
enum SignerId<'a> {
    IssuerAndSerial(Any<&'a [u8]>, Integer<&'a [u8]>),
    #[asn1(implicit = 0)]
    KeyId(Cow<'a, [u8]>),
}

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set_of, size = 1..)]
struct Attributes<'a>(Vec<Attribute<'a>>);

#[derive(Asn1Encode, Asn1Decode)]
struct Attribute<'a> {
    id: Oid,
    #[asn1(set_of)]
    values: Vec<Any<&'a [u8]>>,
}

#[derive(Clone, Copy)]
enum Part {
    Signed,
    Signature,
    Content,
}

fn extract(part: Part, path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let bytes = std::fs::read(path)?;
    if bytes.first() != Some(&0x30) {
        return Err("not a binary CMS message; openssl writes one with `-outform DER`".into());
    }
    let Content::Signed(data) = ContentInfo::decode::<Ber>(&bytes)?.content;
    let content = data.encapsulated.content.as_deref().map(<[u8]>::to_vec);
    let content = content.ok_or("the content is detached; openssl includes it with `-nodetach`");
    match (part, data.signers.as_slice()) {
        (Part::Content, _) => Ok(content?),
        (Part::Signature, [signer]) => Ok(signer.signature.to_vec()),
        // RFC 5652, 5.4: the attributes as a SET OF and not as [0], or without any the content.
        (Part::Signed, [signer]) => match &signer.signed_attributes {
            Some(attributes) => Ok(attributes.to_bytes_with_own_tag()),
            None => Ok(content?),
        },
        (_, signers) => Err(format!("expected one signer, found {}", signers.len()).into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (part, path) = match arguments.as_slice() {
        [part, path] if part == "signed" => (Part::Signed, Path::new(path)),
        [part, path] if part == "signature" => (Part::Signature, Path::new(path)),
        [part, path] if part == "content" => (Part::Content, Path::new(path)),
        _ => {
            eprintln!("usage: cms signed|signature|content FILE");
            return ExitCode::from(2);
        }
    };
    let mut out = std::io::stdout().lock();
    match extract(part, path).map(|bytes| out.write_all(&bytes).and_then(|()| out.flush())) {
        Ok(Err(error)) if error.kind() != ErrorKind::BrokenPipe => eprintln!("output: {error}"),
        Ok(_) => return ExitCode::SUCCESS,
        Err(error) => eprintln!("{path:?}: {error}"),
    }
    ExitCode::FAILURE
}
