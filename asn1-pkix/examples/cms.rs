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

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

use asn1_pkix::cms::ContentInfo;
use asn1_pkix::{Asn1Decode, Ber};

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
    let message = ContentInfo::decode::<Ber>(&bytes)?;
    let data = message.signed_data().ok_or("the message is not a signed one")?;
    let detached = "the content is detached; openssl includes it with `-nodetach`";
    match (part, data.signer_infos.as_slice()) {
        (Part::Content, _) => {
            Ok(data.encap_content_info.content.as_deref().ok_or(detached)?.into())
        }
        (Part::Signature, [signer]) => Ok(signer.signature.to_vec()),
        (Part::Signed, [signer]) => Ok(data.signed_bytes(signer).ok_or(detached)?.into()),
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
