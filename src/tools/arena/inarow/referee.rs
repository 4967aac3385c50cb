//! The referee of Connect6 and tic-tac-toe.

use anyhow::{Result, bail, ensure};

use super::game;
use super::starts::{BlockCount, InarowFlags, Starts};
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::rules::{Kind, RuleSet, Variant};
use crate::tools::arena::referee::{Ending, Referee};
use crate::tools::arena::seat::Seat;
use crate::tools::arena_log::{Entrant, GameTerms, InarowTerms, Moves, Play, Protocol, Side};

pub struct InarowReferee {
    starts: Starts,
}

impl InarowReferee {
    pub fn new(
        kind: GameKind,
        size: Option<Size>,
        flags: &InarowFlags,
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

impl Referee for InarowReferee {
    fn terms(&self) -> GameTerms {
        let Starts { variant, blocks, blocks_within, ref openings, .. } = self.starts;
        let terms = InarowTerms {
            size: format!("{}x{}", variant.width(), variant.height()),
            k: variant.winning_run(),
            rules: variant.rules().to_string(),
            blocks: blocks.to_string(),
            blocks_within,
            openings: openings.to_string(),
        };
        match variant.kind() {
            Kind::Connect6 => GameTerms::Connect6(terms),
            Kind::TicTacToe => GameTerms::Tictactoe(terms),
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
