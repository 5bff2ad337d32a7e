//! The driver's end of [`harness::Worker`].

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

/// Running programs, and which of them has each workload and side.
#[derive(Default)]
pub struct Workers {
    processes: Vec<(Child, BufReader<ChildStdout>)>,
    owners: HashMap<String, usize>,
}

impl Workers {
    /// Starts the programs, with the folder that holds the workloads' files.
    pub fn start(programs: &[PathBuf], folder: &Path) -> Result<Self> {
        let mut workers = Self::default();
        for (index, program) in programs.iter().enumerate() {
            let mut command = Command::new(program);
            let child = command.arg(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
            let mut child = child.with_context(|| program.display().to_string())?;
            let mut output = BufReader::new(child.stdout.take().expect("it is piped"));
            let mut names = String::new();
            output.read_line(&mut names)?;
            workers.owners.extend(names.split_whitespace().map(|name| (name.into(), index)));
            workers.processes.push((child, output));
        }
        Ok(workers)
    }

    /// Has a peer write a workload's file, and gives the number of its messages.
    pub fn write(&mut self, workload: &str) -> Result<u64> {
        self.ask(workload, workload)
    }

    /// The time of a cell's next `count` messages. The first call checks the side's bytes.
    pub fn time(&mut self, cell: &str, count: u64) -> Result<Duration> {
        self.ask(parent(cell), &format!("{cell} {count}")).map(Duration::from_nanos)
    }

    fn ask(&mut self, name: &str, line: &str) -> Result<u64> {
        let owner = self.owners.get(name).with_context(|| format!("no program has {name}"))?;
        let (child, output) = &mut self.processes[*owner];
        child.stdin.as_ref().expect("it is piped").write_all(format!("{line}\n").as_bytes())?;
        let mut answer = String::new();
        output.read_line(&mut answer)?;
        answer.trim().parse().map_err(|_| anyhow!("the program of {name} failed"))
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        for (child, _) in &mut self.processes {
            // This closes the program's input, on which it ends.
            let _ = child.wait();
        }
    }
}

/// The side of a cell, or the workload of a side.
pub fn parent(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(parent, _)| parent)
}
