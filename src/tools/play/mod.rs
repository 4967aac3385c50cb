//! `yukmok play`: the three games in a terminal, for people.

mod args;
mod battleship;
pub mod command;
mod console;
mod inarow;
mod menu;
mod opponent;
mod sitting;

use anyhow::{Result, ensure};

pub use args::Args;

use crate::bot::game_request::{GameKind, GameRequest};
use crate::bot::settings::Settings;
use console::{Console, Quit};

/// Plays until the person quits or the input ends.
pub fn run(args: Args, settings: Settings) -> Result<()> {
    match sit(&mut Console::standard(settings.notation)?, args, settings) {
        Err(error) if error.is::<Quit>() => Ok(()),
        result => result,
    }
}

fn sit(console: &mut Console, mut args: Args, mut settings: Settings) -> Result<()> {
    ensure!(!args.two_players || !settings.is_flag("level"), "two players need no --level");
    (settings.game.k, settings.game.touch) = (args.k, args.touch);
    settings.game.fleet = args.fleet.take();
    let is_open = settings.game
        == GameRequest { rules: settings.game.rules, ..GameRequest::default() }
        && args.resume.is_none();
    if is_open && console.is_attended() {
        menu::ask(console, &mut args, &mut settings)?;
    }
    match settings.game.kind() {
        GameKind::Connect6 | GameKind::TicTacToe => inarow::play(console, &args, &settings),
        GameKind::Battleship => battleship::play(console, &args, &settings),
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args as _, Command, FromArgMatches};

    use super::*;

    /// The screen of a bare `yukmok play` on a terminal.
    fn screen(input: &str) -> String {
        let matches = Args::augment_args(Command::new("play")).get_matches_from(["play"]);
        let (mut settings, mut output) = (Settings::default(), Vec::new());
        (settings.playouts, settings.player.memory_mb) = (Some(50), 16);
        let mut console = Console::scripted(input, &mut output);
        let left = sit(&mut console, Args::from_arg_matches(&matches).unwrap(), settings);
        assert!(left.unwrap_err().is::<Quit>());
        drop(console);
        anstream::adapter::strip_str(str::from_utf8(&output).unwrap()).to_string()
    }

    #[test]
    fn the_menu_sets_up_the_game_that_it_is_told() {
        let connect6 = screen("\n9\neasy\nn\n2018\nmany\n7\n");
        assert!(connect6.contains("\"9\" is not one of 1 to 6"), "{connect6}");
        let title = "Connect6, 2018 rules   Black (X): yukmok easy   White (O): You";
        let (_, last_board) = connect6.rsplit_once(title).expect(&connect6);
        assert_eq!(last_board.matches('#').count(), 7);
        assert!(screen("2\nfriend\n").contains("X: Player 1   O: Player 2"));
        assert!(screen("battleship\n1\n\n\n").contains("Battleship against yukmok beginner"));
        assert!(screen("battleship\npaper\n").contains("Battleship on paper"));
    }
}
