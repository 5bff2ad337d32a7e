//! Builds this workspace's programs with the library of any checkout.

use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, MetadataCommand};
use harness::protocol;

/// The members of this workspace that are left out for a checkout which lacks the path.
const NEWER: [(&str, &str); 2] = [("pkix", "asn1-pkix"), ("xer", "asn1-core/src/xer")];

/// A program of this workspace.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program {
    pub package: &'static str,
    pub bin: &'static str,
    pub profile: &'static str,
    /// With commas between them.
    pub features: String,
    /// Whether to build with `--cfg asn1_terse_errors`.
    pub terse: bool,
    /// The hot budget to import the schema with.
    pub budget: Option<u8>,
}

impl Program {
    fn name(&self) -> String {
        let mut words = vec![self.bin.to_owned(), self.profile.to_owned()];
        words.extend(self.features.split_terminator(',').map(String::from));
        words.extend(self.terse.then(|| "terse".into()));
        words.extend(self.budget.map(|percent| format!("budget{percent}")));
        words.join("-")
    }
}

/// What Cargo made.
#[derive(Default)]
pub struct Built {
    pub executable: PathBuf,
    /// The `OUT_DIR` of the package `imported`.
    pub generated: PathBuf,
}

/// A copy of the repository, whose library the programs are built with.
#[derive(Clone)]
pub struct Checkout {
    pub root: PathBuf,
    workspace: PathBuf,
    /// Cargo's target folder. All checkouts share it, so that other crates are built once.
    target: PathBuf,
    /// Where the driver keeps this checkout's programs, and other files of its own.
    pub files: PathBuf,
}

impl Checkout {
    /// The one that the driver is in.
    pub fn home() -> Result<Self> {
        // Two copies with one target folder may share the driver's build, so ask `cargo run` first.
        let workspace = env::var_os("CARGO_MANIFEST_DIR");
        let workspace = PathBuf::from(workspace.unwrap_or(env!("CARGO_MANIFEST_DIR").into()));
        let root = workspace.parent().context("the workspace has no parent")?.to_owned();
        let manifest = workspace.join("Cargo.toml");
        let metadata = MetadataCommand::new().manifest_path(manifest).no_deps().exec()?;
        let target = metadata.target_directory.into_std_path_buf();
        let files = target.join("driver");
        fs::create_dir_all(&files)?;
        Ok(Self { root, workspace, target, files })
    }

    /// Another one. Its workspace is made of links to this one's files, so that the benchmarks are
    /// the same, and of a manifest whose paths lead to its library.
    pub fn other(&self, root: &Path) -> Result<Self> {
        let is_checkout = root.join("asn1-core/Cargo.toml").is_file();
        ensure!(is_checkout, "{} is not a checkout: it has no asn1-core", root.display());
        let root = fs::canonicalize(root)?;
        let text = root.to_str().context("a checkout's path must be UTF-8")?;
        let files = self.files.join(format!("checkout{}", text.replace('/', "-")));
        let workspace = files.join("benches");
        if workspace.exists() {
            fs::remove_dir_all(&workspace)?;
        }
        fs::create_dir_all(&workspace)?;
        for entry in fs::read_dir(&self.workspace)? {
            let entry = entry?;
            let (from, to) = (entry.path(), workspace.join(entry.file_name()));
            match entry.file_name().to_str() {
                Some("Cargo.toml") => {
                    let mut manifest = fs::read_to_string(from)?;
                    for (member, _) in NEWER.iter().filter(|(_, path)| !root.join(path).exists()) {
                        manifest = manifest.replace(&format!(", \"{member}\""), "");
                    }
                    fs::write(to, manifest.replace("\"../", &format!("\"{text}/")))?;
                }
                Some("Cargo.lock") => fs::write(to, fs::read(from)?)?,
                Some("target") => {}
                _ => symlink(from, to)?,
            }
        }
        Ok(Self { root, workspace, target: self.target.clone(), files })
    }

    /// `cargo VERB` for a package, to be given to [`run`].
    pub fn cargo(&self, verb: &str, package: &str, profile: &str, features: &str) -> Command {
        let mut command = Command::new(env::var_os("CARGO").unwrap_or(OsString::from("cargo")));
        command.current_dir(&self.workspace).args([verb, "--quiet", "--message-format=json"]);
        command.args(["--package", package, "--profile", profile, "--features", features]);
        command.arg("--target-dir").arg(&self.target).env_remove("BUDGET");
        if let Ok(corpus) = protocol::corpus() {
            command.env("ASN1_CORPUS", corpus);
        }
        command
    }

    /// Builds a program, and copies it to where a build with other features does not replace it.
    pub fn build(&self, program: &Program) -> Result<Built> {
        let Program { package, bin, profile, features, terse, budget } = program;
        let name = program.name();
        eprintln!("Building {name} in {}", self.root.display());
        let mut command = self.cargo("build", package, profile, features);
        command.args(["--bin", bin]);
        if *terse {
            // Naming the target keeps the flag from build scripts.
            command.args(["--target", "host-tuple"]).env("RUSTFLAGS", "--cfg asn1_terse_errors");
        }
        command.envs(budget.map(|percent| ("BUDGET", percent.to_string())));
        let built = run(command).with_context(|| format!("cannot build {name}"))?;
        let executable = self.files.join(name);
        fs::copy(built.executable, &executable)?;
        Ok(Built { executable, ..built })
    }
}

/// Runs a command from [`Checkout::cargo`]. The error holds the compiler's first.
pub fn run(mut command: Command) -> Result<Built> {
    let output = command.stderr(Stdio::inherit()).output().context("cannot run Cargo")?;
    let mut built = Built::default();
    for message in Message::parse_stream(&output.stdout[..]) {
        match message? {
            Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => {
                bail!("{:.2000}", it.message.to_string());
            }
            Message::CompilerArtifact(it) => {
                built.executable = it.executable.map_or(built.executable, PathBuf::from);
            }
            Message::BuildScriptExecuted(it) if it.package_id.repr.contains("/imported#") => {
                built.generated = it.out_dir.into();
            }
            _ => {}
        }
    }
    ensure!(output.status.success(), "Cargo failed");
    Ok(built)
}
