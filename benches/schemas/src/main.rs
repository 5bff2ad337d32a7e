//! Real protocols, through each library's own schema compiler.

mod builds;
mod corpus;
#[cfg(feature = "h245")]
mod h245;
#[cfg(feature = "ngap")]
mod ngap;
#[cfg(feature = "rrc")]
mod rrc;

fn main() -> std::process::ExitCode {
    let tables = [
        #[cfg(feature = "h245")]
        h245::table(),
        #[cfg(feature = "ngap")]
        ngap::table(),
        #[cfg(feature = "rrc")]
        rrc::table(),
    ];
    bench_harness::main_with(&tables, builds::table)
}
