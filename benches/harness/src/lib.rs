//! Runs tables of benchmarks under criterion and prints them as Markdown.

mod measure;
mod page;
mod table;

use std::error::Error;
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command};

use measure::{Pace, Stopwatch};
pub use table::{Row, Table};

fn arguments() -> ArgMatches {
    let flag = |name, help| Arg::new(name).long(name).action(ArgAction::SetTrue).help(help);
    let filter = "Runs only the cells whose name, such as uper/choice/decode, holds every WORD";
    Command::new("benchmark")
        .arg(Arg::new("filter").value_name("WORD").num_args(0..).help(filter))
        .arg(flag("quick", "Gives each library 0.15 s in a cell, in place of 0.7 s"))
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

fn run(tables: &[Table]) -> Result<(), Box<dyn Error>> {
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
    for table in tables {
        if let Some(markdown) = table.run(&mut stopwatch)? {
            results.push((format!("{} {profile}", table.name), markdown));
        }
    }
    match stopwatch.checked() {
        0 => println!("No cell of {} matches.", program.display()),
        count => println!("{count} sides gave the expected bytes."),
    }
    for (name, markdown) in &results {
        println!("\n{name}: ns a message, encode / decode\n\n{markdown}");
    }
    if let Some(path) = arguments.get_one::<String>("write") {
        page::rewrite(path, &results).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

/// The whole of a benchmark program.
pub fn main(tables: &[Table]) -> ExitCode {
    match run(tables) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
