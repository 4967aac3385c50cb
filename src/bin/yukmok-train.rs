//! The trainer of the Connect6 evaluator.

fn main() -> std::process::ExitCode {
    yukmok::train_main()
}
