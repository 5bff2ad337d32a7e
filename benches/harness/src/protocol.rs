//! The schemas that the package `imported` can be built for, and their messages in the corpus.

use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// A schema, and the types of it that are coded.
pub struct Protocol {
    /// The feature of `imported` that selects it.
    pub name: &'static str,
    /// Its name in the corpus; `None` for `imported/ten.asn`.
    pub set: Option<&'static str>,
    pub rules: &'static str,
    /// The module that defines the roots.
    pub module: &'static str,
    roots: &'static str,
}

/// A message of the corpus.
pub struct Message {
    pub name: String,
    /// The position of its type among the protocol's roots.
    pub root: u8,
    pub bytes: Vec<u8>,
}

const H245: &str = "MULTIMEDIA-SYSTEM-CONTROL";
const LTE: &str =
    "PCCH-Message BCCH-BCH-Message BCCH-DL-SCH-Message DL-DCCH-Message UL-DCCH-Message";
const X400: &str = "Message Probe Report MTABindArgument MTABindResult";
const X500: &str = "DirectoryBindArgument DirectoryBindResult ReadArgument ReadResult \
    CompareArgument CompareResult AbandonArgument AbandonResult ListArgument ListResult \
    SearchArgument SearchResult AddEntryArgument AddEntryResult RemoveEntryArgument \
    RemoveEntryResult ModifyEntryArgument ModifyEntryResult ModifyDNArgument ModifyDNResult";

/// Every protocol.
pub const ALL: &[Protocol] = &[
    Protocol { set: None, ..of("ten", "Ber", "Ten", "Sequence Set Choice List") },
    of("h245", "Aper", H245, "MultimediaSystemControlMessage OpenLogicalChannel"),
    Protocol {
        set: Some("h245"),
        ..of("h245-control", "Aper", H245, "MultimediaSystemControlMessage")
    },
    of("ngap", "Aper", "NGAP-PDU-Descriptions", "NGAP-PDU"),
    of("s1ap", "Aper", "S1AP-PDU-Descriptions", "S1AP-PDU"),
    of("lte-rrc-r8", "Uper", "EUTRA-RRC-Definitions", LTE),
    of("nr-rrc", "Uper", "NR-RRC-Definitions", "DL-DCCH-Message"),
    of("x400-p1", "Ber", "MTAAbstractService", X400),
    of("z3950", "Ber", "Z39-50-APDU-1995", "PDU"),
    of("ftam", "Ber", "ISO8571-FTAM", "PDU"),
    of("x500", "Ber", "DirectoryAbstractService", X500),
];

const fn of(
    name: &'static str,
    rules: &'static str,
    module: &'static str,
    roots: &'static str,
) -> Protocol {
    Protocol { name, set: Some(name), rules, module, roots }
}

/// The protocol of that name.
pub fn named(name: &str) -> Result<&'static Protocol> {
    ALL.iter().find(|each| each.name == name).ok_or_else(|| {
        let names: Vec<_> = ALL.iter().map(|each| each.name).collect();
        Error::other(format!("{name} is none of the protocols {}", names.join(", ")))
    })
}

/// The absolute path of the folder that `ASN1_CORPUS` names.
pub fn corpus() -> Result<PathBuf> {
    let folder = env::var_os("ASN1_CORPUS").and_then(|path| fs::canonicalize(path).ok());
    folder.filter(|folder| folder.join("schemas").is_dir()).ok_or_else(|| {
        Error::other("set ASN1_CORPUS to the folder that holds schemas/ and messages/")
    })
}

fn at(path: &Path, error: impl std::fmt::Display) -> Error {
    Error::other(format!("{}: {error}", path.display()))
}

impl Protocol {
    /// The names of the types that are coded.
    pub fn roots(&self) -> impl Iterator<Item = &'static str> {
        self.roots.split_whitespace()
    }

    /// The files of the schema. One that is not in the corpus is relative to `imported`.
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let Some(set) = self.set else { return Ok(vec![format!("{}.asn", self.name).into()]) };
        let folder = corpus()?.join("schemas").join(set);
        let entries = fs::read_dir(&folder).map_err(|error| at(&folder, error))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == "asn"));
        files.sort();
        Ok(files)
    }

    /// The corpus's messages, all of which must be of the roots.
    pub fn messages(&self) -> Result<Vec<Message>> {
        let path = corpus()?.join(format!("messages/{}.tsv", self.set.unwrap_or(self.name)));
        let text = fs::read_to_string(&path).map_err(|error| at(&path, error))?;
        let message = |line: &str| {
            let [name, ty, _, digits, _] = line.split('\t').collect::<Vec<_>>()[..] else {
                return Err(at(&path, "a row does not have five columns"));
            };
            let root = self.roots().position(|root| root == ty);
            let root = root.ok_or_else(|| at(&path, format!("{name}: {ty} is not a root")))?;
            let bytes = hex::decode(digits).map_err(|error| at(&path, error))?;
            Ok(Message { name: name.into(), root: root as u8, bytes })
        };
        text.lines().skip(1).map(message).collect()
    }
}

/// The message of H.245 that is timed by itself: a terminal capability set of 518 bytes.
pub const ONE_H245_MESSAGE: &str = "iii-netmeeting-tcs";
