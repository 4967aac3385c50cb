//! The referee of Connect6 and tic-tac-toe.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::driver::FixedGame;
use super::drivers::driver;
use super::game;
use super::starts::{BlockCount, InarowFlags, Starts};
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::rules::{Kind, RuleSet, Variant};
use crate::tools::arena::games::referee::{CannotPlay, Referee, Ruling};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Entrant, GameTerms, InarowTerms, Moves, Play, Side};

pub struct InarowReferee {
    starts: Starts,
}

impl InarowReferee {
    pub fn new(
        kind: GameKind,
        size: Option<Size>,
        flags: &InarowFlags,
        entrants: &[Entrant],
        seed: u64,
    ) -> Result<Self> {
        let fixed_game =
            |entrant: &Entrant| Some((entrant.protocol, driver(entrant.protocol).fixed_game()?));
        let fixed: Vec<_> = entrants.iter().filter_map(fixed_game).collect();
        let mut request =
            GameRequest { size, rules: flags.rules, k: flags.k, ..GameRequest::of(kind) };
        if kind == GameKind::Connect6 && !fixed.is_empty() {
            request.rules.get_or_insert(RuleSet::Standard);
            request.size = size.or(fixed.iter().find_map(|(_, game)| game.side).map(Size::square));
        }
        let starts = Starts::new(request.variant()?, flags, seed)?;
        for (protocol, FixedGame { side, has_openings }) in fixed {
            let name = protocol.to_possible_value().expect("no protocol is hidden");
            let (name, variant) = (name.get_name(), starts.variant);
            let standard = Variant::connect6(side.unwrap_or(variant.width()), RuleSet::Standard);
            let board = side.map_or(String::new(), |side| format!(" on {side}x{side}"));
            ensure!(
                standard.ok() == Some(variant) && starts.blocks == BlockCount::default(),
                "the {name} protocol knows only Connect6{board}, with --rules standard and no blocks"
            );
            ensure!(
                has_openings || !starts.has_openings(),
                "the {name} protocol cannot set up a position: leave out --openings"
            );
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

    fn play(&self, pair: u32, first: Side, seats: &mut [Seat; 2]) -> Result<(Ruling, Play)> {
        let mut game = self.starts.of_pair(pair)?;
        let opening_turns = game.turns().len();
        let ruling = game::play(&mut game, first, seats);
        for (side, seat) in Side::ALL.into_iter().zip(seats) {
            if let Some(cause) = seat.notes.cannot_play.take() {
                return Err(CannotPlay { side, cause }.into());
            }
        }
        Ok((ruling, Play::Stones(Moves::new(&game, opening_turns))))
    }
}
