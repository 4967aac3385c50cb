//! Connect6 and tic-tac-toe in the arena.

pub mod balance;
mod contest;
mod game;
mod letters;
mod moves;
pub mod starts;

use std::fmt;

use anyhow::{Result, bail, ensure};
use clap::Args;
use serde::{Deserialize, Serialize};

pub use self::game::{begin, play_turn};
pub use self::moves::Moves;
use self::starts::{BlockCount, Starts};
use super::entrant::{Entrant, Protocol, Side};
use super::fault::Fault;
use super::plan::GamePlan;
use super::record::Play;
use super::referee::{Ending, Referee};
use super::seat::Seat;
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::rules::{Cell, Game, Kind, RuleSet, Variant};

#[derive(Args, Default, PartialEq)]
pub struct Flags {
    /// Connect6's rules: 2017, 2017-strict, 2018 or standard [default: 2017, or standard with the
    /// cloudict and sau protocols]
    #[arg(long)]
    rules: Option<RuleSet>,
    /// How many in a row win tic-tac-toe [default: 3]
    #[arg(long)]
    k: Option<usize>,
    /// Random blocks for each pair of games: a number, or a range such as 0-6
    #[arg(long, value_name = "N")]
    blocks: Option<BlockCount>,
    /// Keep the blocks this near the centre, where they change the game
    #[arg(long, value_name = "CELLS", requires = "blocks")]
    blocks_within: Option<usize>,
    /// Start each pair from a position, sent with SETUP: balanced, random, random:STONES, or a file
    /// with one list of stones a line
    #[arg(long, value_name = "SET")]
    openings: Option<String>,
}

/// The flags with their defaults filled in, as the log keeps them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Terms {
    size: String,
    pub k: usize,
    pub rules: String,
    blocks: String,
    blocks_within: Option<usize>,
    openings: String,
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, blocks {}, openings {}", self.size, self.blocks, self.openings)
    }
}

/// How the referee talks to a program. Each protocol only translates.
trait Driver {
    /// Tells the program of a new game, which may begin with blocks and stones.
    fn begin(&self, seat: &mut Seat, game: &Game) -> Result<(), Fault>;

    /// Asks for a turn. The program has been told of the first `known` turns of the game.
    fn ask_turn(&self, seat: &mut Seat, game: &Game, known: usize) -> Result<Vec<Cell>, Fault>;

    /// Whether a turn may stop after one stone that wins.
    fn may_skip_spare_stone(&self) -> bool {
        true
    }

    fn end(&self, _seat: &mut Seat) {}
}

fn driver(seat: &Seat) -> &'static dyn Driver {
    match seat.entrant.protocol {
        Protocol::Contest => &contest::Contest,
        Protocol::Cloudict => &letters::Cloudict,
        Protocol::Sau => &letters::Sau,
    }
}

pub struct StonesReferee {
    starts: Starts,
}

impl StonesReferee {
    pub fn new(
        kind: GameKind,
        size: Option<Size>,
        flags: &Flags,
        entrants: [&Entrant; 2],
        seed: u64,
    ) -> Result<Self> {
        let speaks = |protocol| entrants.iter().any(|entrant| entrant.protocol == protocol);
        let uses_letters = speaks(Protocol::Cloudict) || speaks(Protocol::Sau);
        let implied = (uses_letters && kind == GameKind::Connect6).then_some(RuleSet::Standard);
        let request = GameRequest {
            size,
            rules: flags.rules.or(implied),
            k: flags.k,
            ..GameRequest::of(kind)
        };
        let starts = Starts::new(request.variant()?, flags, seed)?;
        if uses_letters {
            let is_standard = starts.variant == Variant::full_connect6(RuleSet::Standard);
            ensure!(
                is_standard && starts.blocks == BlockCount::default(),
                "the cloudict and sau protocols know only Connect6 on 19x19, with --rules standard \
                 and no blocks"
            );
        }
        if speaks(Protocol::Sau) && starts.has_openings() {
            bail!("the sau protocol cannot set up a position: leave out --openings");
        }
        Ok(Self { starts })
    }
}

impl Referee for StonesReferee {
    fn plan(&self) -> GamePlan {
        let Starts { variant, blocks, blocks_within, ref openings, .. } = self.starts;
        let terms = Terms {
            size: format!("{}x{}", variant.width(), variant.height()),
            k: variant.winning_run(),
            rules: variant.rules().to_string(),
            blocks: blocks.to_string(),
            blocks_within,
            openings: openings.to_string(),
        };
        match variant.kind() {
            Kind::Connect6 => GamePlan::Connect6(terms),
            Kind::TicTacToe => GamePlan::Tictactoe(terms),
        }
    }

    fn play(&self, pair: u32, first: Side, seats: &mut [Seat; 2]) -> Result<(Ending, Play)> {
        let mut game = self.starts.of_pair(pair)?;
        let opening_turns = game.turns().len();
        let ending = game::play(&mut game, first, seats);
        if let Ending::Forfeit(side, fault) = &ending
            && seats[side.index()].knows_setup == Some(false)
        {
            let cause = &fault.cause;
            bail!("{side} does not accept SETUP, which --openings needs ({cause}): use --blocks");
        }
        Ok((ending, Play::Stones(Moves::new(&game, opening_turns))))
    }
}
