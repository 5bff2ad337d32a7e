//! The tables of speeds: which sides stand in each row, and which programs hold them.

use crate::cargo::Program;

/// Tables that are timed with the same programs.
pub struct Suite {
    pub name: &'static str,
    pub needs_corpus: bool,
    pub ours: Vec<Program>,
    pub peers: Vec<Program>,
    pub tables: Vec<Table>,
}

/// Rows that are printed together.
pub struct Table {
    pub name: String,
    /// Heads our column.
    pub subject: &'static str,
    pub rows: Vec<Row>,
}

/// Our side beside its peers. A side is named `WORKLOAD/LIBRARY`, and its last word heads its column.
pub struct Row {
    pub label: String,
    pub ours: String,
    pub peers: Vec<String>,
    pub operations: &'static [&'static str],
}

impl Row {
    fn new(label: &str, workload: &str, ours: &str, peers: &[&str]) -> Self {
        let side = |name: &&str| format!("{workload}/{name}");
        let peers = peers.iter().map(side).collect();
        Self { label: label.into(), ours: side(&ours), peers, operations: &["encode", "decode"] }
    }

    fn decoding_only(self) -> Self {
        Self { operations: &["decode"], ..self }
    }

    /// Our side, and then the peers'.
    pub fn sides(&self) -> impl Iterator<Item = &String> {
        [&self.ours].into_iter().chain(&self.peers)
    }
}

/// The synthetic messages: a row's label, and the end of its workload's name.
const SHAPES: [(&str, &str); 7] = [
    ("SEQUENCE", "sequence"),
    ("SET", "set"),
    ("CHOICE", "choice"),
    ("SEQUENCE OF, ten", "short-list"),
    ("SEQUENCE OF, 10,000", "long-list"),
    ("SEQUENCE, wide", "wide"),
    ("Report", "report"),
];

/// Every suite.
pub fn all() -> Vec<Suite> {
    let ngap = Row::new("NGAP", "ngap/all", "fresh", &["asn1-codecs"]);
    let s1ap = Row::new("S1AP", "s1ap/all", "fresh", &["asn1-codecs"]);
    let rrc = Row::new("LTE RRC", "lte-rrc-r8/all", "fresh", &["rasn", "asn1-codecs"]);
    vec![
        derived("der", der()),
        derived("x509", x509()),
        outline(),
        pkix(),
        derived("per", ["uper", "aper"].into_iter().flat_map(narrow).collect()),
        derived("canonical", vec![canonical("Cuper", "Uper"), canonical("Caper", "Aper")]),
        derived("oer", narrow("oer")),
        bulk(),
        jer(),
        xer(),
        imported("h245", "h245", &["typed,reused", "typed,arena"], &["rasn"], h245()),
        imported("ngap", "ngap", &["typed"], &["asn1-codecs"], vec![ngap]),
        imported("s1ap", "s1ap", &["typed"], &["asn1-codecs"], vec![s1ap]),
        lazy(),
        imported("rrc", "lte-rrc-r8", &["typed"], &["rasn", "asn1-codecs"], vec![rrc]),
    ]
}

fn program(package: &'static str, bin: &'static str, features: String) -> Program {
    Program { package, bin, features, profile: "release", ..Program::default() }
}

/// A suite whose sides are in the packages `ours`, in the program of its name, and `peers`.
fn derived(name: &'static str, tables: Vec<Table>) -> Suite {
    let ours = vec![program("ours", name, String::new())];
    let peers = vec![program("peers", "peers", String::new())];
    Suite { name, needs_corpus: false, ours, peers, tables }
}

/// A suite whose sides are builds of the package `imported`, with these features.
fn imported(
    name: &'static str,
    protocol: &str,
    ours: &[&str],
    peers: &[&str],
    rows: Vec<Row>,
) -> Suite {
    let worker = |codec: &&str| program("imported", "worker", format!("{protocol},{codec},worker"));
    let [ours, peers] = [ours, peers].map(|codecs| codecs.iter().map(worker).collect());
    Suite { name, needs_corpus: true, ours, peers, tables: vec![table(name, rows)] }
}

fn table(name: &str, rows: impl IntoIterator<Item = Row>) -> Table {
    Table { name: name.into(), subject: "asn1-core", rows: rows.into_iter().collect() }
}

/// Our side beside prost and postcard, which have the values of `shape` in their own formats.
fn beside_formats(label: &str, workload: &str, ours: &str, shape: &str) -> Row {
    let peers = vec![format!("protobuf/{shape}/prost"), format!("postcard/{shape}/postcard")];
    Row { peers, ..Row::new(label, workload, ours, &[]) }
}

fn der() -> Vec<Table> {
    let (mut der, mut ber) = (Vec::new(), Vec::new());
    // DER's integers are wide in every row.
    for (label, shape) in SHAPES.into_iter().filter(|(_, shape)| *shape != "wide") {
        let workload = format!("der/{shape}");
        let peers: &[_] = if shape == "report" { &["rasn"] } else { &["rasn", "der", "asn1"] };
        der.push(Row::new(label, &workload, "Der", peers));
        ber.push(Row::new(label, &workload, "Ber", &["Der"]));
    }
    let formats = [
        beside_formats("SEQUENCE, wide", "der/sequence", "Der", "wide"),
        beside_formats("Report", "der/report", "Der", "report"),
    ];
    vec![
        table("der", der),
        Table { subject: "Ber", ..table("ber", ber) },
        table("der-formats", formats),
    ]
}

fn x509() -> Vec<Table> {
    let row = |label, ours, peers| Row::new(label, "x509/roots", ours, peers);
    let peers: &[_] = &["rasn-pkix", "x509-cert"];
    let stored = [
        row("Borrowed", "borrowed", peers),
        row("Owned", "owned", peers),
        row("Owned, reused", "reused", peers).decoding_only(),
        row("Arena", "arena", peers),
    ];
    let ber = table("certificates-ber", [row("Certificates", "Ber", &["borrowed"])]);
    vec![
        table("certificates", stored),
        table("certificates-raw", [row("Arena, all stored", "arena", &["asn1"])]),
        Table { subject: "borrowed, Ber", ..ber },
    ]
}

/// Certificates and a CRL, read only as far as rustls-webpki reads them.
fn outline() -> Suite {
    let row =
        |label, workload, side| Row::new(label, workload, side, &["rustls-webpki"]).decoding_only();
    let rows = [
        row("Parts as Any", "x509/roots", "any"),
        row("Parts as Lazy", "x509/roots", "lazy"),
        row("Parts as Lazy, and each extension", "x509/roots", "lazy-extensions"),
        row("CRL", "x509/crl", "lazy"),
        row("CRL, and each extension", "x509/crl", "lazy-extensions"),
    ];
    let mut suite = derived("outline", vec![table("outline", rows)]);
    suite.peers.push(program("with-webpki", "with-webpki", String::new()));
    suite
}

/// asn1-pkix beside the other crates for certificates.
fn pkix() -> Suite {
    let row =
        |label, workload, peers| Row::new(label, workload, "asn1-pkix", peers).decoding_only();
    let peers: &[_] = &["rustls-webpki", "x509-parser", "x509-cert"];
    let rows = [
        row("Servers", "hosts/servers", peers),
        row("Roots", "hosts/roots", peers),
        row("CRL", "x509/crl", &peers[..1]),
    ];
    let mut suite = derived("pkix", vec![Table { subject: "asn1-pkix", ..table("pkix", rows) }]);
    suite.ours = vec![program("with-pkix", "with-pkix", String::new())];
    suite.peers.push(program("with-webpki", "with-webpki", String::new()));
    suite
}

/// The tables of `uper`, `aper` or `oer`.
fn narrow(rules: &str) -> Vec<Table> {
    let (mut rows, mut formats) = (Vec::new(), Vec::new());
    for (label, shape) in SHAPES {
        let workload = format!("{rules}/{shape}");
        let only_rasn = rules == "oer" || matches!(shape, "set" | "report");
        let peers: &[_] = if only_rasn { &["rasn"] } else { &["rasn", "asn1-codecs"] };
        rows.push(Row::new(label, &workload, "asn1-core", peers));
        if matches!(shape, "sequence" | "wide" | "report") {
            formats.push(beside_formats(label, &workload, "asn1-core", shape));
        }
    }
    vec![table(rules, rows), table(&format!("{rules}-formats"), formats)]
}

/// JER beside serde_json, which reads bytes, or text whose UTF-8 it has checked first.
fn jer() -> Suite {
    let row = |label, name| Row::new(label, name, "asn1-core", &["serde_json", "serde_json-str"]);
    let rows = [row("Seven fields", "jer/flat"), row("Five levels", "jer/nested")];
    let ours = vec![program("ours", "jer", "jer".into())];
    let peers = vec![program("peers", "json", String::new())];
    Suite { ours, peers, ..derived("jer", vec![table("jer", rows)]) }
}

fn xer() -> Suite {
    let shapes =
        SHAPES.into_iter().filter(|(_, shape)| !matches!(*shape, "sequence" | "set" | "choice"));
    let rows = shapes
        .map(|(label, shape)| Row::new(label, &format!("xer/{shape}"), "asn1-core", &["rasn"]));
    let ours = vec![program("with-xer", "with-xer", String::new())];
    Suite { ours, ..derived("xer", vec![table("xer", rows)]) }
}

/// Canonical PER beside the `basic` rules.
fn canonical(subject: &'static str, basic: &str) -> Table {
    let rules = basic.to_lowercase();
    let rows = SHAPES
        .map(|(label, shape)| Row::new(label, &format!("{rules}/{shape}"), subject, &[basic]));
    Table { subject, ..table(&subject.to_lowercase(), rows) }
}

/// Long lists and strings, beside the loops of the package `plain`.
fn bulk() -> Suite {
    let row = |label, name| Row::new(label, &format!("bulk/{name}"), "asn1-core", &["plain"]);
    let rows = [
        row("100,000 `u16`, OER", "oer-u16"),
        row("100,000 `u16`, UPER", "uper-u16"),
        row("100,000 `u32`, OER", "oer-u32"),
        row("100,000 `u32`, UPER", "uper-u32"),
        row("100,000 of 1 to 1000, UPER", "uper-ten-bits"),
        row("100,000 `bool`, OER", "oer-bool"),
        row("100,000 `bool`, UPER", "uper-bool"),
        row("100,000 `f64`, DER", "der-real"),
        row("1 MB of octets, one bit off, UPER", "uper-octets"),
        row("1 MB IA5String, UPER", "uper-ia5"),
        row("1 MB PrintableString, UPER", "uper-printable"),
        row("1 MB of UTF-8 that is not ASCII, DER", "der-utf8").decoding_only(),
        row("1 MB of UTF-8 that is not ASCII, UPER", "uper-utf8").decoding_only(),
    ];
    let peers = vec![program("plain", "plain", String::new())];
    Suite { peers, ..derived("bulk", vec![table("bulk", rows)]) }
}

/// The first element of each message, with the elements `Lazy`, beside decoding all of them.
fn lazy() -> Suite {
    let [ngap, s1ap] = [("NGAP", "ngap"), ("S1AP", "s1ap")].map(|(label, protocol)| {
        let row = Row::new(label, &format!("{protocol}/all"), "lazy", &["fresh"]).decoding_only();
        imported("lazy", protocol, &["typed", "typed,lazy"], &["asn1-codecs"], vec![row])
    });
    let rows = ngap.tables.into_iter().chain(s1ap.tables).flat_map(|table| table.rows);
    let tables = vec![Table { subject: "one element", ..table("lazy", rows) }];
    let (ours, peers) = ([ngap.ours, s1ap.ours].concat(), [ngap.peers, s1ap.peers].concat());
    Suite { name: "lazy", needs_corpus: true, ours, peers, tables }
}

fn h245() -> Vec<Row> {
    let rows = |(label, workload)| {
        let row = |side| Row::new(&format!("{label}, {side}"), workload, side, &["rasn"]);
        [row("fresh"), row("reused").decoding_only(), row("arena")]
    };
    [("One message", "h245/one"), ("All messages", "h245/all")].into_iter().flat_map(rows).collect()
}
