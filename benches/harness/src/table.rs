//! Tables of times and ratios.

use bench_cases::Side;

use crate::measure::{Pair, Stopwatch};

/// One table of the manual.
pub struct Table {
    /// Names its markers in the page.
    pub name: &'static str,
    /// Heads the column of the sides that the ratios are about.
    pub subject: &'static str,
    pub rows: Vec<Row>,
}

/// Our side beside its peers.
pub struct Row {
    label: String,
    ours: Side,
    peers: Vec<Side>,
    target: Pair<f64>,
}

impl Row {
    pub fn new(label: impl Into<String>, ours: Side, peers: Vec<Side>) -> Self {
        Self { label: label.into(), ours, peers, target: [None; 2] }
    }

    /// How many times faster than the fastest peer encoding and decoding are meant to be.
    #[must_use]
    pub fn target(self, encode: impl Into<Option<f64>>, decode: impl Into<Option<f64>>) -> Self {
        Self { target: [encode.into(), decode.into()], ..self }
    }
}

impl Table {
    pub fn new(name: &'static str, rows: Vec<Row>) -> Self {
        Self { name, subject: "asn1-core", rows }
    }

    /// The sides of each row, with ours first.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Vec<Side>> {
        self.rows.iter().map(|row| [&[row.ours], &row.peers[..]].concat())
    }

    /// The rows that have been timed, as Markdown; `None` if there are none.
    pub(crate) fn show(&self, stopwatch: &Stopwatch) -> Option<String> {
        let mut columns = Vec::new();
        for peer in self.rows.iter().flat_map(|row| &row.peers) {
            if !columns.contains(&peer.name) {
                columns.push(peer.name);
            }
        }

        let mut lines = String::new();
        for row in &self.rows {
            let ours = stopwatch.times(&row.ours);
            let mut cells = vec![row.label.clone(), cell(ours, nanoseconds)];
            let mut fastest = [None; 2];
            for column in &columns {
                let Some(peer) = row.peers.iter().find(|peer| peer.name == *column) else {
                    cells.push(String::new());
                    continue;
                };
                let times = stopwatch.times(peer);
                fastest = [0, 1].map(|i| fastest[i].into_iter().chain(times[i]).reduce(f64::min));
                cells.push(cell(times, nanoseconds));
            }
            let verdicts = [0, 1].map(|i| Some((fastest[i]? / ours[i]?, row.target[i])));
            cells.push(cell(verdicts, verdict));
            cells.push(cell(row.target, |target| target.to_string()));
            if verdicts != [None; 2] {
                lines += &format!("| {} |\n", cells.join(" | "));
            }
        }

        let head =
            format!("| | {} | {} | Times faster | Target |", self.subject, columns.join(" | "));
        let rule = "--:|".repeat(columns.len() + 3);
        (!lines.is_empty()).then(|| format!("{head}\n|---|{rule}\n{lines}"))
    }
}

fn cell<T>(pair: Pair<T>, show: impl Fn(T) -> String) -> String {
    if pair.iter().all(Option::is_none) {
        return String::new();
    }
    pair.map(|value| value.map_or_else(|| "-".into(), &show)).join(" / ")
}

fn nanoseconds(time: f64) -> String {
    format!("{time:.*}", usize::from(time < 100.0))
}

fn verdict((ratio, target): (f64, Option<f64>)) -> String {
    let missed = if target.is_some_and(|target| ratio < target) { " (missed)" } else { "" };
    format!("{ratio:.*}{missed}", if ratio < 10.0 { 2 } else { 1 })
}
