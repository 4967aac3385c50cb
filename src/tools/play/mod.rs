//! `yukmok play`: the three games in a terminal, for people.

mod battleship;
pub mod command;
mod console;
mod inarow;
mod menu;
mod score;
mod table;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use rand::Rng;

use crate::base::random::Random;
use crate::bot::game_request::{GameKind, GameRequest, Lengths, Touch};
use crate::bot::level::Level;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::rules::Color;
use console::{Console, Quit};

/// What the screen and saved games call the one person at the keyboard.
const PERSON: &str = "You";

#[derive(clap::Args)]
pub struct Args {
    /// connect6, tictactoe or battleship. Without it, a terminal gets a menu
    #[arg(id = "GAME")]
    pub game: Option<String>,
    #[arg(skip)]
    level: Option<Level>,
    /// Whether you move first (black, x) or second (white, o) [default: first]
    #[arg(long, visible_alias = "color", alias = "colour", ignore_case = true)]
    side: Option<Side>,
    /// Two people share the keyboard, in Connect6 or tic-tac-toe
    #[arg(long, conflicts_with = "side")]
    two_players: bool,
    /// Block this many random cells in each game
    #[arg(long, value_name = "N")]
    blocks: Option<usize>,
    /// How many in a row win at tic-tac-toe [default: 3]
    #[arg(long, short, value_name = "N")]
    k: Option<usize>,
    /// The ships' lengths in Battleship [default: 5,4,3,2,2]
    #[arg(long, value_name = "LENGTHS")]
    fleet: Option<Lengths>,
    /// Whether ships may touch [default: yes]
    #[arg(long, value_name = "yes|no")]
    touch: Option<Touch>,
    /// Go on with a saved Connect6 game, or with any record that `analyze` reads
    #[arg(long, value_name = "FILE", conflicts_with = "blocks")]
    resume: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    #[value(aliases = ["black", "x"])]
    First,
    #[value(aliases = ["white", "o"])]
    Second,
    Random,
}

impl Side {
    fn color(self, random: &mut Random) -> Color {
        match self {
            Self::First => Color::Black,
            Self::Second => Color::White,
            Self::Random => Color::ALL[usize::from(random.random::<bool>())],
        }
    }
}

impl Args {
    fn level(&self) -> Level {
        self.level.unwrap_or_default()
    }

    fn opponent_name(&self, settings: &Settings) -> String {
        match self.level() {
            _ if settings.player.name != players::BEST => settings.player.name.clone(),
            Level::Full => "yukmok".to_owned(),
            level => format!("yukmok {}", level.name()),
        }
    }
}

/// Plays until the person quits or the input ends.
pub fn run(args: Args, settings: Settings) -> Result<()> {
    match sit(&mut Console::standard(), args, settings) {
        Err(error) if error.is::<Quit>() => Ok(()),
        result => result,
    }
}

fn sit(console: &mut Console, mut args: Args, mut settings: Settings) -> Result<()> {
    args.level = settings.player.level;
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

/// People are less patient than the contest's seven seconds.
fn thinking_time(settings: &Settings) -> Duration {
    settings.time.unwrap_or(Duration::from_secs(3))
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
        let mut console = Console::new(input.as_bytes(), &mut output, true);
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
    }
}
