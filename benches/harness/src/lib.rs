//! Runs tables of benchmarks and prints them as Markdown.

mod measure;
mod page;
mod rotation;
mod table;

use std::collections::HashSet;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};
use criterion::Criterion;

use measure::Stopwatch;
pub use table::{Row, Table};

/// How often each row is visited, so that its samples span the whole run.
const ROUNDS: usize = 100;

/// Gives a table's name and Markdown, from the folder that the program was built in.
pub type Extra = fn(&Path) -> Result<Option<(&'static str, String)>, Box<dyn Error>>;

fn arguments() -> ArgMatches {
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let filter = "Runs only the cells whose name, such as uper/choice/decode, holds every WORD";
    Command::new("benchmark")
        .arg(Arg::new("filter").value_name("WORD").num_args(0..).help(filter))
        .arg(flag("quick", "Takes a tenth of the samples"))
        .arg(flag("criterion", "Gives criterion's report on each cell, in place of the tables"))
        .arg(flag("check", "Checks that all libraries give the same bytes, and times nothing"))
        .arg(
            Arg::new("write")
                .long("write")
                .value_name("PAGE")
                .conflicts_with_all(["filter", "check", "criterion"])
                .help("Replaces the tables between the markers of a Markdown page"),
        )
        .get_matches()
}

fn run(tables: &[Table], extra: Extra) -> Result<(), Box<dyn Error>> {
    let arguments = arguments();
    let filter: Vec<String> = arguments.get_many("filter").unwrap_or_default().cloned().collect();

    // Cargo names a binary's folder after its profile.
    let program = std::env::current_exe()?;
    let folder = program.parent().ok_or("the program has no folder")?;
    let profile = folder.file_name().unwrap_or_default().to_string_lossy();

    let mut stopwatch = Stopwatch::new(filter);
    let rows: Vec<_> =
        tables.iter().flat_map(|table| table.sides().map(|sides| (table.name, sides))).collect();
    let mut criterion = Criterion::default().output_directory(&folder.join("criterion"));
    let mut reported = HashSet::new();
    for (table, sides) in &rows {
        stopwatch.each_cell(table, sides, |name, rotation| {
            if arguments.get_flag("criterion") && reported.insert(name.to_owned()) {
                criterion.bench_function(name, |bencher| {
                    bencher.iter_custom(|count| rotation.time(count as usize));
                });
            }
        });
    }
    let rounds = match ["check", "criterion", "quick"].map(|flag| arguments.get_flag(flag)) {
        [false, false, false] => ROUNDS,
        [false, false, true] => ROUNDS / 10,
        _ => 0,
    };
    for (table, sides) in rows.iter().cycle().take(rounds * rows.len()) {
        stopwatch.sample(table, sides);
    }

    let shown = |table: &Table| Some((table.name, table.show(&stopwatch)?));
    let mut results: Vec<_> = tables.iter().filter_map(shown).collect();
    results.extend(extra(folder)?);
    match stopwatch.checked() {
        0 => println!("No cell of {} matches.", program.display()),
        count => println!("{count} sides gave the expected bytes."),
    }
    for (name, markdown) in &results {
        println!("\n{name}, {profile} profile\n\n{markdown}");
    }
    if let Some(path) = arguments.get_one::<String>("write") {
        page::rewrite(path, &profile, &results).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

/// The whole of a benchmark program.
pub fn main(tables: &[Table]) -> ExitCode {
    main_with(tables, |_| Ok(None))
}

/// The same with one more table, which is not of times.
pub fn main_with(tables: &[Table], extra: Extra) -> ExitCode {
    match run(tables, extra) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
