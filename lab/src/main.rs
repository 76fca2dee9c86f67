//! The `framelab` command.

fn main() -> std::process::ExitCode {
    framelab::main()
}
