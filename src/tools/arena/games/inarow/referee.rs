//! The referee of Connect6 and tic-tac-toe.

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::drivers::driver;
use super::game;
use super::starts::{BlockCount, InarowFlags, Starts};
use crate::bot::dialects::Protocol;
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::rules::{Kind, RuleSet, Variant};
use crate::tools::arena::games::referee::{Referee, Ruling};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{Entrant, GameTerms, InarowTerms, Moves, Play, Side};

pub struct InarowReferee(Starts);

impl InarowReferee {
    pub fn new(
        kind: GameKind,
        size: Option<Size>,
        flags: &InarowFlags,
        entrants: &[Entrant],
        seed: u64,
    ) -> Result<Self> {
        let request = GameRequest { size, rules: flags.rules, k: flags.k, ..GameRequest::of(kind) };
        let protocols: Vec<_> = entrants.iter().map(|entrant| entrant.protocol).collect();
        let has_blocks = flags.blocks.is_some_and(|blocks| blocks != BlockCount::default());
        let starts = Starts::new(variant_for(request, &protocols, has_blocks)?, flags, seed)?;
        ensure!(
            !protocols.contains(&Protocol::Sau) || !starts.has_openings(),
            "the sau protocol cannot set up a position: leave out --openings"
        );
        Ok(Self(starts))
    }
}

/// The game that is asked for, if all these protocols can play it. Every protocol but the
/// contest's takes standard Connect6 for granted, and some a board, so those are the defaults.
pub fn variant_for(
    mut request: GameRequest,
    protocols: &[Protocol],
    has_blocks: bool,
) -> Result<Variant> {
    let others = || protocols.iter().filter(|&&protocol| protocol != Protocol::Contest);
    for &protocol in others().filter(|_| request.kind == Some(GameKind::Connect6)) {
        request.rules.get_or_insert(RuleSet::Standard);
        request.size = request.size.or(driver(protocol).board_side().map(Size::square));
    }
    let variant = request.variant()?;
    for &protocol in others() {
        let (side, name) = (driver(protocol).board_side(), protocol.to_possible_value());
        let standard = Variant::connect6(side.unwrap_or(variant.width()), RuleSet::Standard);
        ensure!(
            standard.ok() == Some(variant) && !has_blocks,
            "the {} protocol knows only Connect6{}, with --rules standard and no blocks",
            name.unwrap_or_default().get_name(),
            side.map_or(String::new(), |side| format!(" on {side}x{side}"))
        );
    }
    Ok(variant)
}

impl Referee for InarowReferee {
    fn terms(&self) -> GameTerms {
        let Starts { variant, blocks, blocks_within, ref openings, .. } = self.0;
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

    fn play(&self, pair: u32, first: Side, seats: &mut [Seat]) -> Result<(Ruling, Play)> {
        let mut game = self.0.of_pair(pair)?;
        let opening_turns = game.turns().len();
        let ruling = game::play(&mut game, first, seats);
        Ok((ruling, Play::Stones(Moves::new(&game, opening_turns))))
    }
}
