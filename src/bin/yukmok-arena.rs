//! The judge and match runner.

fn main() -> std::process::ExitCode {
    yukmok::arena_main()
}
