fn main() -> std::process::ExitCode {
    bench_harness::main(&bench_der::tables())
}
