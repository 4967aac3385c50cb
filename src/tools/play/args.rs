//! What the command line says about a sitting.

use std::path::PathBuf;

use clap::ValueEnum;
use rand::Rng;

use super::opponent::THINKING_TIME;
use crate::base::random::Random;
use crate::bot::game_request::{Lengths, Touch};
use crate::bot::settings::{self, flag, flags};
use crate::inarow::rules::Color;

#[derive(clap::Args)]
#[command(args = settings_flags())]
pub struct Args {
    /// connect6, tictactoe or battleship. Without it, a terminal gets a menu
    #[arg(id = "GAME")]
    game: Option<String>,
    /// Whether you move first (black, x) or second (white, o) [default: first]
    #[arg(long, visible_alias = "color", alias = "colour", ignore_case = true)]
    pub side: Option<SideChoice>,
    /// Two people share the keyboard, in Connect6 or tic-tac-toe
    #[arg(long, conflicts_with = "side")]
    pub two_players: bool,
    /// Show the win chances after every turn
    #[arg(long)]
    pub eval: bool,
    /// Get the best shots for a game of Battleship on paper, and tell what each one did
    #[arg(long, conflicts_with_all = ["side", "two_players"])]
    pub paper: bool,
    /// Block this many random cells in each game
    #[arg(long, value_name = "N")]
    pub blocks: Option<usize>,
    /// How many in a row win at tic-tac-toe [default: 3]
    #[arg(long, short, value_name = "N")]
    pub k: Option<usize>,
    /// The ships' lengths in Battleship [default: 5,4,3,2,2]
    #[arg(long, value_name = "LENGTHS")]
    pub fleet: Option<Lengths>,
    /// Whether ships may touch [default: yes]
    #[arg(long, value_name = "yes|no")]
    pub touch: Option<Touch>,
    /// Go on with a saved Connect6 game, or with any record that `analyze` reads
    #[arg(long, value_name = "FILE", conflicts_with = "blocks")]
    pub resume: Option<PathBuf>,
}

impl Args {
    /// The game that is named or implied.
    pub fn game(&self) -> Option<&str> {
        self.game.as_deref().or(self.paper.then_some("battleship"))
    }
}

fn settings_flags() -> Vec<clap::Arg> {
    let seconds = THINKING_TIME.as_secs_f64();
    let time = format!("Seconds for a turn at full strength, and for a hint [default: {seconds}]");
    let reworded = vec![flag("game").help("The same as GAME"), flag("time").help(time)];
    let others = flags(&["rules", "size", "playouts", "notation", "player", "level", "book"]);
    [reworded, others, flags(settings::SEARCH)].concat()
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SideChoice {
    #[value(aliases = ["black", "x"])]
    First,
    #[value(aliases = ["white", "o"])]
    Second,
    Random,
}

impl SideChoice {
    pub const fn of(color: Color) -> Self {
        match color {
            Color::Black => Self::First,
            Color::White => Self::Second,
        }
    }

    pub fn color(self, random: &mut Random) -> Color {
        match self {
            Self::First => Color::Black,
            Self::Second => Color::White,
            Self::Random => Color::ALL[usize::from(random.random::<bool>())],
        }
    }
}
