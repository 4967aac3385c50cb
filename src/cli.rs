//! The command line of the `yukmok` binary.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::LazyLock;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::simd;
use crate::bot::settings::{self, Given, Settings, sources};
use crate::bot::{bench, host};
use crate::connect6::net;
use crate::os::{limits, stderr};
use crate::tools;

/// The status for a wrong setting, the same as clap's for a wrong flag.
const BAD_USAGE: u8 = 2;

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let (version, path) = (env!("CARGO_PKG_VERSION"), simd::Path::fastest().name());
    format!("{version} (weights {}, vector path {path})", net::weights_id())
});

/// A bot for Connect6, tic-tac-toe and Battleship.
///
/// Without a command it speaks the line protocol on stdin and stdout. Each setting is a flag, a
/// variable such as YUKMOK_TIME, or a line of yukmok.toml beside the binary, in that order of
/// precedence.
#[derive(Parser)]
#[command(name = "yukmok", version = VERSION.as_str(), args_override_self = true)]
#[command(args = settings::all_flags())]
struct Cli {
    #[command(subcommand)]
    tool: Option<Tool>,
}

/// What the binary does instead of serving a judge.
#[derive(Subcommand)]
enum Tool {
    /// Measure the engine's speed on a fixed set of positions
    #[command(args = settings::flags(&["playouts"]), args = settings::flags(settings::SEARCH))]
    Bench,
    /// Play Connect6, tic-tac-toe or Battleship in this terminal
    #[cfg(feature = "interactive")]
    Play(tools::play::Args),
    /// Show the best turns of a position, or review recorded games
    #[cfg(feature = "interactive")]
    #[command(alias = "analyse")]
    Analyze(tools::analyze::Args),
    /// Play, study, solve and review on a board in your browser
    #[cfg(feature = "board")]
    Board(tools::board::server::Args),
    /// Prove a position won, lost or drawn
    #[cfg(feature = "interactive")]
    Solve(tools::solve::Args),
    /// Check a proof
    #[cfg(feature = "interactive")]
    Verify(tools::solve::verify::Args),
    /// Grow, merge or show an opening book
    #[cfg(feature = "interactive")]
    #[command(subcommand)]
    Book(tools::solve::book::Action),
}

/// Runs the `yukmok` binary.
pub fn main() -> ExitCode {
    limits::limit_arenas();
    let mut command = Cli::command();
    let matches = command.get_matches_mut();
    let Cli { tool } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = match sources::in_flags(&command, &matches).and_then(|it| load(tool.as_ref(), it))
    {
        Ok(settings) => run(tool, settings).unwrap_or_else(|error| fail(&error, ExitCode::FAILURE)),
        Err(error) => fail(&error, BAD_USAGE.into()),
    };
    stderr::flush();
    status
}

/// Refuses at launch what would otherwise fail in the middle of a game.
fn load(tool: Option<&Tool>, flags: Vec<Given>) -> Result<Settings> {
    let implied = match tool {
        #[cfg(feature = "interactive")]
        Some(Tool::Play(args)) => args.game(),
        _ => None,
    };
    let game = implied.map(|game: &str| {
        let origin = "GAME on the command line".to_owned();
        Given { name: "game", value: game.to_owned(), origin, is_flag: true }
    });
    let settings = Settings::load(game.into_iter().chain(flags).collect())?;
    if settings.player.weights.is_some() {
        settings.attribute("weights", settings.player.load_weights())?;
    }
    settings.attribute("book", settings.player.load_book())?;
    if let (Some(path), None) = (&settings.log, tool) {
        settings.attribute("log", host::open_log(path))?;
    }
    Ok(settings)
}

fn run(tool: Option<Tool>, settings: Settings) -> Result<ExitCode> {
    let Some(tool) = tool else {
        if io::stdin().is_terminal() {
            let play = if cfg!(feature = "interactive") { "`yukmok play` or " } else { "" };
            stderr::write(format_args!("waiting for protocol commands; try {play}`yukmok --help`"));
        }
        return host::serve(settings);
    };
    match tool {
        Tool::Bench => bench::run(&settings),
        #[cfg(feature = "interactive")]
        Tool::Play(args) => tools::play::run(args, settings),
        #[cfg(feature = "interactive")]
        Tool::Analyze(args) => tools::analyze::run(&args, &settings),
        #[cfg(feature = "board")]
        Tool::Board(args) => tools::board::server::run(&args, settings),
        #[cfg(feature = "interactive")]
        Tool::Solve(args) => tools::solve::run(&args, &settings),
        #[cfg(feature = "interactive")]
        Tool::Verify(args) => tools::solve::verify::run(&args, &settings),
        #[cfg(feature = "interactive")]
        Tool::Book(action) => tools::solve::book::run(&action, &settings),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn fail(error: &anyhow::Error, status: ExitCode) -> ExitCode {
    // A reader such as `head` has seen enough.
    if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    stderr::write(format_args!("{error:#}"));
    status
}
