//! Runs tables of benchmarks under criterion and prints them as Markdown.

mod measure;
mod page;
mod table;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};

use measure::{Pace, Stopwatch};
pub use table::{Row, Table};

/// Gives a table's name and Markdown, from the folder that the program was built in.
pub type Extra = fn(&Path) -> Result<Option<(&'static str, String)>, Box<dyn Error>>;

fn arguments() -> ArgMatches {
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let filter = "Runs only the cells whose name, such as uper/choice/decode, holds every WORD";
    Command::new("benchmark")
        .arg(Arg::new("filter").value_name("WORD").num_args(0..).help(filter))
        .arg(flag("quick", "Times each cell in one round, in place of 40"))
        .arg(flag("check", "Checks that all libraries give the same bytes, and times nothing"))
        .arg(
            Arg::new("write")
                .long("write")
                .value_name("PAGE")
                .conflicts_with_all(["filter", "check"])
                .help("Replaces the tables between the markers of a Markdown page"),
        )
        .get_matches()
}

fn run(tables: &[Table], extra: Extra) -> Result<(), Box<dyn Error>> {
    let arguments = arguments();
    let filter: Vec<String> = arguments.get_many("filter").unwrap_or_default().cloned().collect();
    let pace = match (arguments.get_flag("check"), arguments.get_flag("quick")) {
        (true, _) => Pace::Check,
        (_, true) => Pace::Quick,
        _ => Pace::Full,
    };

    // Cargo names a binary's folder after its profile.
    let program = std::env::current_exe()?;
    let folder = program.parent().ok_or("the program has no folder")?;
    let profile = folder.file_name().unwrap_or_default().to_string_lossy();

    let mut stopwatch = Stopwatch::new(pace, filter, folder.join("criterion"));
    let mut results = Vec::new();
    for _ in 0..pace.rounds() {
        stopwatch.start_round();
        results.clear();
        for table in tables {
            results.extend(table.run(&mut stopwatch)?.map(|markdown| (table.name, markdown)));
        }
    }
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
