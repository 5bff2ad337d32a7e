//! Draws the headline ratios of the benchmarks' page as a bar chart.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

/// Each pair of bars: its label, and the table and row that hold its ratios.
const HEADLINES: [(&str, &str, &str); 9] = [
    ("DER, ten integers", "der", "SEQUENCE"),
    ("UPER, ten integers", "uper", "SEQUENCE"),
    ("OER, ten integers", "oer", "SEQUENCE"),
    ("DER, strings and options", "der", "Report"),
    ("UPER, strings and options", "uper", "Report"),
    ("X.509 certificates, borrowed", "certificates", "Borrowed"),
    ("H.245 messages", "h245", "All messages, fresh"),
    ("5G NGAP messages", "ngap", "NGAP"),
    ("LTE RRC messages", "rrc", "LTE RRC"),
];

const SERIES: [(&str, &str); 2] = [("encode", "#e69f00"), ("decode", "#0072b2")];

const WIDTH: usize = 720;
const LEFT: usize = 210;
const TOP: usize = 44;
const ROW: usize = 38;
const BAR: usize = 14;
const LONGEST_BAR: f64 = 450.0;

/// The ratios for encoding and decoding in one row of a table for the release profile.
fn ratios(page: &str, table: &str, row: &str) -> Option<[f64; 2]> {
    let (_, rest) = page.split_once(&format!("<!-- {table} release -->"))?;
    let (table, _) = rest.split_once("<!-- end -->")?;
    let line = table.lines().find(|line| line.starts_with(&format!("| {row} |")))?;
    // The last column holds the targets.
    let (encode, decode) = line.rsplit('|').nth(2)?.split_once('/')?;
    let number = |text: &str| text.split_whitespace().next()?.parse().ok();
    Some([number(encode)?, number(decode)?])
}

fn draw(rows: &[(&str, [f64; 2])]) -> String {
    let scale = LONGEST_BAR / rows.iter().flat_map(|row| row.1).fold(1.0, f64::max);
    let bottom = TOP + ROW * rows.len();
    let height = bottom + 24;
    let title = "Times faster than the fastest other Rust library measured";
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="13" role="img">"#
        ),
        format!("<title>{title}</title>"),
        r#"<rect width="100%" height="100%" rx="6" fill="white"/>"#.into(),
        format!(r#"<text x="16" y="25" font-weight="bold">{title}</text>"#),
    ];
    for (series, (name, colour)) in SERIES.iter().enumerate() {
        let x = WIDTH - 170 + 80 * series;
        lines.push(format!(r#"<rect x="{x}" y="15" width="12" height="12" fill="{colour}"/>"#));
        lines.push(format!(r#"<text x="{}" y="25">{name}</text>"#, x + 17));
    }
    for (index, (label, ratios)) in rows.iter().enumerate() {
        let top = TOP + ROW * index;
        let (x, y) = (LEFT - 10, top + BAR + 4);
        lines.push(format!(r#"<text x="{x}" y="{y}" text-anchor="end">{label}</text>"#));
        for (series, ratio) in ratios.iter().enumerate() {
            let (y, width, colour) = (top + BAR * series, ratio * scale, SERIES[series].1);
            lines.push(format!(
                r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="{BAR}" fill="{colour}"/>"#
            ));
            let (x, y) = (LEFT as f64 + width + 5.0, y + BAR - 3);
            lines.push(format!(r#"<text x="{x:.1}" y="{y}" font-size="11">{ratio:.1}×</text>"#));
        }
    }
    let (x, y) = (LEFT as f64 + scale, bottom + 12);
    lines
        .push(format!(r#"<path d="M{x:.1} {TOP}V{bottom}" stroke="black" stroke-dasharray="2"/>"#));
    lines.push(format!(
        r#"<text x="{x:.1}" y="{y}" font-size="11" text-anchor="middle">as fast</text>"#
    ));
    lines.join("\n") + "\n</svg>\n"
}

fn run() -> Result<(), Box<dyn Error>> {
    let [page, chart] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: bench-chart PAGE CHART".into());
    };
    let text = fs::read_to_string(page).map_err(|error| format!("{page}: {error}"))?;
    let mut rows = Vec::new();
    for (label, table, row) in HEADLINES {
        if text.contains(&format!("<!-- {table} release -->\n<!-- end -->")) {
            eprintln!("warning: the chart leaves out {label}, which has not been measured");
            continue;
        }
        let missing = || format!("{page}: the table {table} has no ratios for {row}");
        rows.push((label, ratios(&text, table, row).ok_or_else(missing)?));
    }
    Ok(fs::write(chart, draw(&rows)).map_err(|error| format!("{chart}: {error}"))?)
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
