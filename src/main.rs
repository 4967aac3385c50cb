//! The bot.

fn main() -> std::process::ExitCode {
    yukmok::bot_main()
}
