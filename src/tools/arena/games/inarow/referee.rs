//! The referee of Connect6 and tic-tac-toe, and the flags that choose the game and its starts.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use rand::Rng;
use rand::seq::SliceRandom;

use super::drivers::board_side;
use super::game;
use super::openings::Openings;
use crate::base::random;
use crate::base::text::parse_count;
use crate::bot::dialects::Protocol;
use crate::bot::game_request::{GameKind, GameRequest, Size};
use crate::inarow::rules::{Cell, Game, Kind, RuleSet, Variant};
use crate::tools::arena::games::referee::{Referee, Ruling};
use crate::tools::arena::process::seat::Seat;
use crate::tools::matches::log_format::{GameTerms, InarowTerms, Moves, Play, Side};
use crate::tools::matches::openings::{add_random_blocks, random_opening};

const ATTEMPTS: usize = 1000;

#[derive(Args, Default, PartialEq)]
pub struct InarowFlags {
    /// Connect6's rules: 2017, 2017-strict, 2018 or standard [default: 2017, or standard with any
    /// protocol but the contest's]
    #[arg(long)]
    pub rules: Option<RuleSet>,
    /// How many in a row win tic-tac-toe [default: 3]
    #[arg(long)]
    pub k: Option<usize>,
    /// Random blocks for each pair of games: a number, or a range such as 0-6
    #[arg(long, value_name = "N")]
    pub blocks: Option<BlockCount>,
    /// Keep the blocks this near the centre, where they change the game
    #[arg(long, value_name = "CELLS", requires = "blocks")]
    pub blocks_within: Option<usize>,
    /// Start each pair from a position, sent with SETUP: even (recommended), balanced, random,
    /// random:STONES, or a file with one list of stones a line
    #[arg(long, value_name = "SET")]
    pub openings: Option<String>,
}

/// How many blocks a pair of games gets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct BlockCount {
    pub least: usize,
    pub most: usize,
}

impl FromStr for BlockCount {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        match (parse_count(least), parse_count(most)) {
            (Ok(least), Ok(most)) if least <= most => Ok(Self { least, most }),
            _ => bail!("give a number, or a range such as 0-6"),
        }
    }
}

impl fmt::Display for BlockCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { least, most } = self;
        if least == most { write!(f, "{most}") } else { write!(f, "{least}-{most}") }
    }
}

pub struct InarowReferee {
    variant: Variant,
    blocks: BlockCount,
    blocks_within: Option<usize>,
    openings: Openings,
    seed: u64,
}

impl InarowReferee {
    pub fn new(
        game: GameRequest,
        flags: &InarowFlags,
        protocols: &[Protocol],
        seed: u64,
    ) -> Result<Self> {
        let (blocks, blocks_within) = (flags.blocks.unwrap_or_default(), flags.blocks_within);
        let request = GameRequest { rules: flags.rules, k: flags.k, ..game };
        let variant = variant_for(request, protocols, blocks.most > 0)?;
        let set = flags.openings.as_deref().unwrap_or("none");
        let mut openings =
            Openings::new(set, variant).with_context(|| format!("--openings {set}"))?;
        if let Openings::Listed { list, .. } = &mut openings {
            list.shuffle(&mut random::seeded(seed, 0));
        }
        ensure!(
            !protocols.contains(&Protocol::Sau)
                || matches!(openings, Openings::Random { stones: 0 }),
            "the sau protocol cannot set up a position: leave out --openings"
        );
        let referee = Self { variant, blocks, blocks_within, openings, seed };
        // Find out now, not in mid-match, whether the most blocks fit.
        referee.start(1, blocks.most).map(|_| referee)
    }

    /// The position that a pair of games starts from. It depends on the seed and the pair's number
    /// alone, so jobs, shards and resumed runs all agree on it.
    fn start(&self, pair: u32, least_blocks: usize) -> Result<Game> {
        let mut random = random::seeded(self.seed, pair.into());
        for _ in 0..ATTEMPTS {
            let mut game = match &self.openings {
                &Openings::Random { stones } => random_opening(self.variant, stones, &mut random)?,
                Openings::Listed { list, .. } => {
                    Game::from_cells(self.variant, &[], &list[pair as usize % list.len()])?
                }
            };
            let count = random.random_range(least_blocks..=self.blocks.most);
            let radius = self.blocks_within.unwrap_or(Cell::MAX_SIDE);
            add_random_blocks(&mut game, count, radius, &mut random)?;
            // Programs are told of the blocks before the stones. Under the 2018 rules a stone of
            // the opening could then complete a six with them.
            let blocks = Vec::from_iter(game.board().blocks());
            let as_told = Game::from_cells(self.variant, &blocks, &game.played_cells());
            if as_told.is_ok_and(|it| it.outcome().is_none()) {
                return Ok(game);
            }
        }
        bail!("the opening makes six with so many blocks")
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
        request.size = request.size.or(board_side(protocol).map(Size::square));
    }
    let variant = request.variant()?;
    for &protocol in others() {
        let (side, name) = (board_side(protocol), protocol.to_possible_value());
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
        let Self { variant, blocks, blocks_within, ref openings, .. } = *self;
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
        let mut game = self.start(pair, self.blocks.least)?;
        let opening_turns = game.turns().len();
        let ruling = game::play(&mut game, first, seats);
        Ok((ruling, Play::Stones(Moves::new(&game, opening_turns))))
    }
}
