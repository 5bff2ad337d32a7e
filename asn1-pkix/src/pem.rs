//! Files of PEM blocks (RFC 7468).
//!
//! Any block may be a private key, so no copy of one is left in freed memory.
//!
//! ```
//! use asn1_pkix::keys::SubjectPublicKeyInfo;
//! use asn1_pkix::pem::{self, Pem};
//! use asn1_pkix::{AlgorithmIdentifier, Asn1Decode, Der, oids};
//!
//! let key = SubjectPublicKeyInfo::new(AlgorithmIdentifier::new(oids::ED25519), &[7; 32]);
//! let bundle = format!("Two keys:\n{}{}", key.to_pem()?, key.to_pem()?);
//! for block in pem::blocks(&bundle) {
//!     let block = block?;
//!     assert!(block.holds::<SubjectPublicKeyInfo>());
//!     assert_eq!(SubjectPublicKeyInfo::decode::<Der>(block.der())?, key);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use asn1_core::{Asn1Encode, Der, Error, Secret};
use pem_rfc7468::{BASE64_WRAP_WIDTH, LineEnding};

use crate::{cms, keys, x509};

const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";

/// A type that is kept in PEM blocks.
pub trait Pem: Asn1Encode {
    /// The labels of its blocks. The first is the one that is written.
    const LABELS: &'static [&'static str];

    /// `String`, or for a private key `Secret<String>`.
    type Text: From<String>;

    /// The value's DER as a block. A bundle is such blocks one after another.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    ///
    /// # Panics
    ///
    /// If a type of yours has no label, or one that RFC 7468 forbids.
    fn to_pem(&self) -> Result<Self::Text, Error> {
        let der = Secret::new(self.encode::<Der>()?);
        let text = pem_rfc7468::encode_string(Self::LABELS[0], LineEnding::LF, der.expose());
        Ok(text.expect("the label is valid").into())
    }
}

macro_rules! labels {
    ($($type:ty => $text:ty, $labels:expr;)*) => {$(
        impl Pem for $type {
            const LABELS: &'static [&'static str] = &$labels;
            type Text = $text;
        }
    )*};
}

labels! {
    x509::Certificate<'_> => String, ["CERTIFICATE", "X509 CERTIFICATE", "X.509 CERTIFICATE"];
    x509::CertificateList<'_> => String, ["X509 CRL"];
    x509::CertificationRequest<'_> => String, ["CERTIFICATE REQUEST", "NEW CERTIFICATE REQUEST"];
    cms::ContentInfo<'_> => String, ["CMS", "PKCS7"];
    keys::SubjectPublicKeyInfo<'_> => String, ["PUBLIC KEY"];
    keys::RsaPublicKey<'_> => String, ["RSA PUBLIC KEY"];
    keys::EncryptedPrivateKeyInfo<'_> => String, ["ENCRYPTED PRIVATE KEY"];
    keys::PrivateKeyInfo<'_> => Secret<String>, ["PRIVATE KEY"];
    keys::RsaPrivateKey<'_> => Secret<String>, ["RSA PRIVATE KEY"];
    keys::EcPrivateKey<'_> => Secret<String>, ["EC PRIVATE KEY"];
}

/// One block of a file. Its bytes are wiped when it is dropped, and never printed.
#[derive(Clone, Debug)]
pub struct Block {
    label: String,
    line: usize,
    der: Secret<Vec<u8>>,
}

impl Block {
    /// The words after `BEGIN`, such as `CERTIFICATE`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Whether the label is one of those of `T`.
    pub fn holds<T: Pem>(&self) -> bool {
        T::LABELS.contains(&self.label())
    }

    /// The line on which it begins, from 1.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// The bytes, to be decoded.
    pub fn der(&self) -> &[u8] {
        self.der.expose()
    }
}

/// Why a block could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PemError {
    line: usize,
    reason: &'static str,
}

impl PemError {
    /// The line on which the block begins, from 1; without a `BEGIN`, that on which it ends.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// What is wrong, without the line.
    pub const fn reason(&self) -> &'static str {
        self.reason
    }
}

impl fmt::Display for PemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

impl core::error::Error for PemError {}

/// The blocks of `text`, whatever their labels. A bad one gives an error, and hides no other.
///
/// Text between blocks is skipped, and so is white space inside them. Lines may have any length.
pub fn blocks(text: &str) -> impl Iterator<Item = Result<Block, PemError>> {
    let mut line = 1;
    let pieces = text.split(BEGIN).enumerate().flat_map(|(index, piece)| {
        // Each stretch runs from a BEGIN to the first END, or from there to a stray one.
        let stretches = piece.split_inclusive(END).enumerate();
        let empty = piece.is_empty().then_some((0, ""));
        stretches.chain(empty).map(move |(at, stretch)| (index > 0 && at == 0, stretch, piece))
    });
    pieces.filter_map(move |(has_begin, stretch, piece)| {
        let first = line;
        line += stretch.matches(['\r', '\n']).count() - stretch.matches("\r\n").count();
        if has_begin {
            Some(block(piece, first).map_err(|reason| PemError { line: first, reason }))
        } else {
            let reason = "this END line has no BEGIN line";
            stretch.ends_with(END).then_some(Err(PemError { line, reason }))
        }
    })
}

/// Reads the block whose label starts `text`.
fn block(text: &str, line: usize) -> Result<Block, &'static str> {
    let (front, back) = text.split_once(END).ok_or("the END line is missing")?;
    let (label, body) = front.split_once(DASHES).ok_or("the BEGIN line does not end in `-----`")?;
    if !back.strip_prefix(label).is_some_and(|rest| rest.starts_with(DASHES)) {
        return Err("the END line does not match the BEGIN line");
    } else if body.contains("Proc-Type:") {
        return Err("the key is encrypted in OpenSSL's old way; `openssl pkey` converts it");
    }

    // The decoder takes only the strict form. With room for all of it, the buffer never moves.
    let (begin, end) = (format!("{BEGIN}{label}{DASHES}"), format!("\n{END}{label}{DASHES}"));
    let mut strict = Secret::new(String::with_capacity(begin.len() + 2 * body.len() + end.len()));
    let lines = strict.expose_mut();
    lines.push_str(&begin);
    for (index, c) in body.chars().filter(|c| !c.is_whitespace()).enumerate() {
        lines.extend((index % BASE64_WRAP_WIDTH == 0).then_some('\n'));
        lines.push(c);
    }
    lines.push_str(&end);

    let mut der = Secret::new(vec![0; body.len()]);
    let len = match pem_rfc7468::decode(lines.as_bytes(), der.expose_mut()) {
        Ok((_, bytes)) => bytes.len(),
        Err(pem_rfc7468::Error::Label) => return Err("the label is not valid"),
        Err(_) => return Err("the block is not base64"),
    };
    der.expose_mut().truncate(len);
    Ok(Block { label: label.into(), line, der })
}
