//! Prints a line for each X.509 certificate in a PEM or DER file, and checks that its extensions
//! decode and that it encodes to the same bytes again. It checks no signature.
//!
//! Without a file it reads the system's CA bundle, or else a sample. The exit status is 1 if any
//! certificate is bad, and 2 for a wrong call.

mod bundle;
mod sample;
mod summary;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use asn1_pkix::x509::Certificate;
use asn1_pkix::{Asn1Decode, Asn1Encode, Der};

const USAGE: &str = "usage: certificates [FILE | --sample]";

const SYSTEM_BUNDLES: [&str; 5] = [
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
    "/usr/local/share/certs/ca-root-nss.crt",
];

fn check(der: &[u8]) -> Result<String, Box<dyn Error>> {
    let certificate = Certificate::decode::<Der>(der)?;
    if certificate.encode::<Der>()? != der {
        return Err("it encodes to other bytes".into());
    }
    Ok(summary::line(&certificate)?)
}

/// Lists the certificates of `file`, or the sample, and tells whether all were good.
fn list(file: Option<&Path>) -> Result<bool, Box<dyn Error>> {
    let source = file.map_or("the sample".to_owned(), |path| format!("{path:?}"));
    let bytes = match file {
        Some(path) => std::fs::read(path).map_err(|error| format!("{source}: {error}"))?,
        None => sample::certificate()?,
    };
    let entries = bundle::entries(&bytes);
    if entries.is_empty() {
        return Err(format!("{source}: found neither DER nor a PEM `CERTIFICATE` block").into());
    }
    let (total, mut bad, mut out) = (entries.len(), 0, io::stdout().lock());
    for (number, entry) in (1..).zip(entries) {
        let written = match entry.der.map_err(Box::from).and_then(|der| check(&der)) {
            Ok(line) => writeln!(out, "{number}: {line}"),
            Err(error) => {
                bad += 1;
                writeln!(io::stderr(), "{source}: certificate {number} at {}: {error}", entry.place)
            }
        };
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(bad == 0),
            written => written?,
        }
    }
    writeln!(io::stderr(), "{source}: {} of {total} encode again byte for byte", total - bad)?;
    Ok(bad == 0)
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let file = match arguments.as_slice() {
        [] => SYSTEM_BUNDLES.into_iter().map(Path::new).find(|path| path.is_file()),
        [option] if option == "--sample" => None,
        [file] if !file.as_encoded_bytes().starts_with(b"-") => Some(Path::new(file)),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match list(file) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            // If standard error is what failed, there is nowhere left to say so.
            let _ = writeln!(io::stderr(), "{error}");
            ExitCode::FAILURE
        }
    }
}
