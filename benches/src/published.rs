//! The few rows that the manual shows, each beside its strongest peer, and their stored times.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::chart;
use crate::report::{BENCHMARKS, Report, figure, markdown, pair, ratio};

/// A label in the manual, and the table and the row of the suites that it shows.
type Pick = (&'static str, &'static str, &'static str);

/// The name of each table's markers, and its rows.
const TABLES: [(&str, &[Pick]); 8] = [
    (
        "real",
        &[
            ("Certificates, borrowed", "certificates", "Borrowed"),
            ("Certificates, owned", "certificates", "Owned"),
            ("Certificates, arena", "certificates", "Arena"),
            ("5G NGAP", "ngap", "NGAP"),
            ("4G S1AP", "s1ap", "S1AP"),
            ("LTE RRC", "rrc", "LTE RRC"),
            ("H.245", "h245", "All messages, fresh"),
            ("H.245, arena", "h245", "All messages, arena"),
        ],
    ),
    (
        "partial",
        &[
            ("Certificates, parts as `Any`", "outline", "Parts as Any"),
            ("Certificates, parts as `Lazy`", "outline", "Parts as Lazy"),
            (
                "The same, iterating over the extensions",
                "outline",
                "Parts as Lazy, and each extension",
            ),
            ("Find the last of a million CRL entries", "outline", "CRL"),
            ("The same, iterating over the extensions", "outline", "CRL, and each extension"),
            ("One element of NGAP", "lazy", "NGAP"),
            ("One element of S1AP", "lazy", "S1AP"),
        ],
    ),
    (
        "pkix",
        &[
            ("A server's certificate and its host names", "pkix", "Servers"),
            ("The same for a root, which has none", "pkix", "Roots"),
            ("Find the last of a million CRL entries", "pkix", "CRL"),
        ],
    ),
    (
        "small",
        &[
            ("DER, ten integers", "der", "SEQUENCE"),
            ("DER, a list of ten", "der", "SEQUENCE OF, ten"),
            ("DER, report", "der", "Report"),
            ("UPER, ten integers", "uper", "SEQUENCE"),
            ("UPER, report", "uper", "Report"),
            ("APER, ten integers", "aper", "SEQUENCE"),
            ("APER, report", "aper", "Report"),
            ("OER, ten integers", "oer", "SEQUENCE"),
            ("OER, report", "oer", "Report"),
        ],
    ),
    (
        "xer",
        &[
            ("Ten integers", "xer", "SEQUENCE, wide"),
            ("A list of 10,000", "xer", "SEQUENCE OF, 10,000"),
            ("Report", "xer", "Report"),
        ],
    ),
    (
        "canonical",
        &[
            ("`Cuper`, ten integers", "cuper", "SEQUENCE"),
            ("`Cuper`, a list of 10,000", "cuper", "SEQUENCE OF, 10,000"),
            ("`Cuper`, report", "cuper", "Report"),
            ("`Caper`, ten integers", "caper", "SEQUENCE"),
            ("`Caper`, a list of 10,000", "caper", "SEQUENCE OF, 10,000"),
            ("`Caper`, report", "caper", "Report"),
        ],
    ),
    (
        "formats",
        &[
            ("DER, report", "der-formats", "Report"),
            ("UPER, ten integers", "uper-formats", "SEQUENCE"),
            ("UPER, report", "uper-formats", "Report"),
            ("OER, ten integers", "oer-formats", "SEQUENCE"),
            ("OER, report", "oer-formats", "Report"),
            ("JER, seven fields", "jer", "Seven fields"),
            ("JER, five levels", "jer", "Five levels"),
        ],
    ),
    (
        "bulk",
        &[
            ("100,000 `u16`, OER", "bulk", "100,000 `u16`, OER"),
            ("100,000 `u32`, UPER", "bulk", "100,000 `u32`, UPER"),
            ("100,000 `bool`, UPER", "bulk", "100,000 `bool`, UPER"),
            ("100,000 `f64`, DER", "bulk", "100,000 `f64`, DER"),
            ("1 MB of octets, unaligned by one bit", "bulk", "1 MB of octets, one bit off, UPER"),
            ("1 MB IA5String, UPER", "bulk", "1 MB IA5String, UPER"),
            ("1 MB of UTF-8, DER", "bulk", "1 MB of UTF-8 that is not ASCII, DER"),
        ],
    ),
];

/// The bars of the README's chart.
const HEADLINES: [Pick; 7] = [
    ("X.509 certificates, owned", "certificates", "Owned"),
    ("5G NGAP messages", "ngap", "NGAP"),
    ("4G S1AP messages", "s1ap", "S1AP"),
    ("LTE RRC messages", "rrc", "LTE RRC"),
    ("H.245 messages", "h245", "All messages, fresh"),
    ("DER, strings and options", "der", "Report"),
    ("UPER, strings and options", "uper", "Report"),
];

/// One operation of a row, from one run: nanoseconds a message.
#[derive(Clone, Serialize, Deserialize)]
pub struct Duel {
    pub ours: f64,
    /// The name and the time of the fastest peer.
    pub peer: (String, f64),
}

impl Duel {
    /// The peer's time divided by ours.
    pub fn ratio(&self) -> f64 {
        self.peer.1 / self.ours
    }
}

/// Encoding and decoding.
pub type Duels = [Option<Duel>; 2];

/// The latest times of each row in each profile, which runs of separate suites add to.
#[derive(Default, Serialize, Deserialize)]
pub struct Times(BTreeMap<String, Duels>);

impl Times {
    /// Reads those of earlier runs, if there were any.
    pub fn load(file: &Path) -> Result<Self> {
        Ok(if file.exists() { serde_json::from_slice(&fs::read(file)?)? } else { Self::default() })
    }

    /// Replaces the file.
    pub fn save(&self, file: &Path) -> Result<()> {
        Ok(fs::write(file, serde_json::to_vec(self)?)?)
    }

    /// Replaces the times of a row.
    pub fn set(&mut self, profile: &str, table: &str, row: &str, duels: Duels) {
        self.0.insert([profile, table, row].join("/"), duels);
    }

    fn get(&self, profile: &str, (_, table, row): &Pick) -> Option<&Duels> {
        self.0.get(&[profile, table, row].join("/"))
    }

    /// Reports each table whose rows have all been timed, and the chart.
    pub fn publish(&self, report: &Report) -> Result<()> {
        let head = ["", "asn1-core", "Fastest peer", "Its time", "Times faster", "With LTO"];
        for (name, picks) in TABLES {
            match picks.iter().map(|pick| self.row(pick)).collect::<Option<Vec<_>>>() {
                Some(rows) => report.table(BENCHMARKS, name, &markdown(&head, &rows))?,
                None => eprintln!("The table `{name}` needs more suites"),
            }
        }
        let bars = self.bars();
        if bars.is_empty() { Ok(()) } else { report.chart("speed.svg", &chart::speed(&bars)?) }
    }

    fn row(&self, pick: &Pick) -> Option<Vec<String>> {
        let (release, lto) = (self.get("release", pick)?, self.get("lto", pick));
        let show = |duels: &Duels, value: fn(&Duel) -> f64, text| {
            pair(duels.each_ref().map(|duel| duel.as_ref().map(value)), text)
        };
        let mut peers: Vec<_> = release.iter().flatten().map(|duel| &duel.peer.0[..]).collect();
        peers.dedup();
        Some(vec![
            pick.0.into(),
            show(release, |duel| duel.ours, figure),
            peers.join(" / "),
            show(release, |duel| duel.peer.1, figure),
            show(release, Duel::ratio, ratio),
            lto.map_or("not measured".into(), |lto| show(lto, Duel::ratio, ratio)),
        ])
    }

    /// The headlines that have been timed in both profiles, each with its lower ratio.
    fn bars(&self) -> Vec<(&'static str, [f64; 2])> {
        let bar = |pick: &Pick| {
            let (release, lto) = (self.get("release", pick)?, self.get("lto", pick)?);
            let lower =
                |at: usize| Some(release[at].as_ref()?.ratio().min(lto[at].as_ref()?.ratio()));
            Some((pick.0, [lower(0)?, lower(1)?]))
        };
        HEADLINES.iter().filter_map(bar).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every row of the suites, in which the peer takes 40 ns, or 25 with LTO.
    fn times(profiles: &[(&str, f64)]) -> Times {
        let mut times = Times::default();
        for table in crate::suites::all().iter().flat_map(|suite| &suite.tables) {
            for (row, (profile, time)) in
                table.rows.iter().flat_map(|row| profiles.iter().map(move |it| (row, it)))
            {
                let duel = Some(Duel { ours: 10.0, peer: ("rasn".into(), *time) });
                times.set(profile, &table.name, &row.label, [duel.clone(), duel]);
            }
        }
        times
    }

    #[test]
    fn each_published_row_is_one_of_a_suite_and_has_its_place_in_the_manual() {
        let times = times(&[("release", 40.0), ("lto", 25.0)]);
        for (name, picks) in TABLES {
            assert!(include_str!("../../docs/benchmarks.md").contains(&format!("<!-- {name} -->")));
            for pick in picks {
                let cells =
                    [pick.0, "10.0 / 10.0", "rasn", "40.0 / 40.0", "4.00 / 4.00", "2.50 / 2.50"];
                assert_eq!(times.row(pick).expect(pick.0), cells);
            }
        }
    }

    #[test]
    fn the_chart_needs_both_profiles_and_shows_the_lower_ratio() {
        assert_eq!(times(&[("release", 40.0)]).bars(), []);
        let svg = chart::speed(&times(&[("release", 40.0), ("lto", 25.0)]).bars()).unwrap();
        assert!(HEADLINES.iter().all(|(title, ..)| svg.contains(title)));
        assert!(svg.contains("2.5×") && !svg.contains("4.0×"));
    }
}
