//! `asn1 import`.

use std::io::{self, Write};
use std::path::PathBuf;

use asn1_schema::{Import, Keep, Memory};
use clap::{Args, ValueEnum};

use crate::Failure;
use crate::samples::Samples;

#[derive(Clone, Copy, ValueEnum)]
enum Storage {
    /// Vec, String and Box
    Owned,
    /// References into the input or an arena
    Arena,
    /// heapless::Vec and heapless::String
    Heapless,
}

#[derive(Args)]
pub struct Arguments {
    /// A file of ASN.1 modules, or a folder of .asn files
    #[arg(required = true, value_name = "SCHEMA")]
    schemas: Vec<PathBuf>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Where strings and lists are held
    #[arg(long, value_enum, default_value = "owned")]
    memory: Storage,
    /// With `--memory heapless`, the most that any list or string has room for [default: 256]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    capacity: Option<u32>,
    /// Keep only what this type reaches; may be repeated
    #[arg(long, value_name = "TYPE", value_delimiter = ',')]
    root: Vec<String>,
    /// Add a derive to every type, such as Hash or serde::Serialize; may be repeated
    #[arg(long, value_name = "PATH", value_delimiter = ',')]
    derive: Vec<String>,
    /// Hold `Type.member` as exact, lazy, raw, secret or bytes; with `open` every open type as lazy
    /// or raw; with `real` every REAL as exact; may be repeated
    #[arg(long, value_name = "PLACE=HOW", value_delimiter = ',', value_parser = kept)]
    keep: Vec<(String, Keep)>,
    /// Write one constant for the interpreter, `SCHEMA`, in place of types
    #[arg(long, conflicts_with_all = ["memory", "capacity", "derive", "keep"])]
    dynamic: bool,
    #[command(flatten)]
    samples: Samples,
}

fn kept(text: &str) -> Result<(String, Keep), &'static str> {
    let (place, how) = text.split_once('=').ok_or("write `Type.member=HOW` or `open=HOW`")?;
    let how = match how.trim() {
        "lazy" => Keep::Lazy,
        "raw" => Keep::Raw,
        "secret" => Keep::Secret,
        "bytes" => Keep::Bytes,
        "exact" => Keep::Exact,
        _ => return Err("after `=` comes exact, lazy, raw, secret or bytes"),
    };
    Ok((place.trim().to_owned(), how))
}

impl Arguments {
    pub fn run(self) -> Result<(), Failure> {
        let mut import = Import::new().dynamic(self.dynamic).memory(match self.memory {
            Storage::Owned => Memory::Owned,
            Storage::Arena => Memory::Arena,
            Storage::Heapless => Memory::Heapless,
        });
        import = self.capacity.into_iter().fold(import, Import::capacity);
        import = self.schemas.iter().fold(import, Import::schema);
        import = self.root.iter().fold(import, |import, root| import.root(root));
        import = self.derive.iter().fold(import, |import, path| import.derive(path));
        import = self.keep.iter().fold(import, |import, (place, how)| import.keep(place, *how));
        let generated = self.samples.add_to(import)?.generate()?;
        for warning in generated.warnings() {
            _ = writeln!(io::stderr(), "{warning}\n");
        }
        match self.output.filter(|path| path.as_os_str() != "-") {
            Some(path) => Ok(generated.write(path)?),
            None => io::stdout().write_all(generated.code().as_bytes()).map_err(Failure::Output),
        }
    }
}
