fn main() -> std::process::ExitCode {
    bench_harness::main(&bench_x509::tables())
}
