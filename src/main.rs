//! The `onisim` program.

fn main() -> std::process::ExitCode {
    onisim::main()
}
