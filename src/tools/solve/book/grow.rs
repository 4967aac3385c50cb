//! Grows a book: White's first replies, and then the positions that are likeliest to come up.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::path::Path;

use anyhow::{Result, ensure};

use super::edition::{Depth, Edition, after, first_replies};
use crate::base::budget::Budget;
use crate::bot::players::{self, Options};
use crate::connect6::book::{self, Entry};
use crate::inarow::notation::Notation;
use crate::inarow::player::Player;
use crate::inarow::rules::{Color, Game, Turn, Variant};
use crate::inarow::search::Proof;
use crate::inarow::symmetry;
use crate::os::output::Output;
use crate::tools::solve::{files, session};

/// The turns that are kept of a position.
const TURNS: usize = 5;
/// The prover is tried where the search gives one side at least this chance.
const PROMISING: f32 = 0.75;
/// A later position gets one part in this many of the prover's work for a first reply.
const SMALL_SHARE: u64 = 16;
/// A turn this far behind the best is taken to be e times rarer: the book's own, and the opponent's.
const OWN_SPREAD: f32 = 0.02;
const OTHER_SPREAD: f32 = 0.06;
/// What each turn adds to the rarity of a line.
const RARITY_A_TURN: f32 = 0.7;

/// What a book is to hold.
pub struct Plan {
    pub variant: Variant,
    /// Its place from 0, and the number of shards.
    pub shard: (usize, usize),
    /// Beyond the first replies.
    pub positions: usize,
    pub playouts: u64,
    pub proving: u64,
}

impl Plan {
    /// The position to work on next, until the book holds all that is planned.
    pub fn next(&self, edition: &Edition) -> Option<Game> {
        let (opened, replies) = first_replies(self.variant);
        let own: Vec<_> = replies.iter().skip(self.shard.0).step_by(self.shard.1).collect();
        let mut games = own.iter().map(|reply| after(&opened, reply));
        if let Some(game) = games.find(|game| !self.is_done(edition, game)) {
            return Some(game);
        }
        // Each line has a rarity for the book playing Black, and one for it playing White.
        let (mut lines, mut order) =
            (vec![(opened, [0.0; 2])], BinaryHeap::from([(Reverse(0), 0)]));
        let (mut seen, mut count) = (HashSet::new(), 0);
        while let Some((_, index)) = order.pop().filter(|_| count < self.positions) {
            let (game, rarities) = lines[index].clone();
            if game.outcome().is_some() || !seen.insert(book::key(game.board(), game.mover())?.0) {
                continue;
            }
            if index > 0 && !self.is_done(edition, &game) {
                return Some(game);
            }
            count += usize::from(game.turns().len() > 2);
            let (entries, _) = edition.turns(&game)?;
            let alike = |turn: &Turn| symmetry::canonical(game.board(), turn);
            let is_own = |entry: &&Entry| index > 0 || own.contains(&&alike(&entry.turn));
            for entry in entries.iter().filter(|entry| entry.proof.is_none()).filter(is_own) {
                let rarities = Color::ALL.map(|side| {
                    let spread = if side == game.mover() { OWN_SPREAD } else { OTHER_SPREAD };
                    rarities[side.index()]
                        + RARITY_A_TURN
                        + (entries[0].chance - entry.chance) / spread
                });
                order.push((Reverse((1e3 * rarities[0].min(rarities[1])) as u32), lines.len()));
                lines.push((after(&game, &entry.turn), rarities));
            }
        }
        None
    }

    fn depth(&self, game: &Game) -> Depth {
        Depth::of(self.playouts, self.proving_for(game))
    }

    fn proving_for(&self, game: &Game) -> u64 {
        if game.turns().len() == 2 { self.proving } else { self.proving / SMALL_SHARE }
    }

    fn is_done(&self, edition: &Edition, game: &Game) -> bool {
        edition.turns(game).is_some_and(|(entries, has)| {
            let (is_won, wants) = (
                entries.iter().any(|it| matches!(it.proof, Some(Proof::Win(_)))),
                self.depth(game),
            );
            is_won || has.search >= wants.search && has.proof >= wants.proof
        })
    }
}

pub struct Grower<'a> {
    plan: &'a Plan,
    options: &'a Options,
    searcher: Box<dyn Player>,
    /// The folder for the proofs.
    proofs: Option<&'a Path>,
}

impl<'a> Grower<'a> {
    pub fn new(plan: &'a Plan, options: &'a Options, proofs: Option<&'a Path>) -> Result<Self> {
        Ok(Self {
            plan,
            options,
            searcher: players::create(plan.variant, &options.searching())?,
            proofs,
        })
    }

    /// Proves or searches one position. If `clock` cuts that short, the book stays as it was.
    pub fn study(&mut self, edition: &mut Edition, game: &Game, clock: Budget) -> Result<()> {
        let (wants, (mut entries, has)) =
            (self.plan.depth(game), edition.turns(game).unwrap_or_default());
        // Most first replies are proved sooner than they are searched.
        let (may_prove, is_reply) = (has.proof < wants.proof, game.turns().len() == 2);
        if may_prove && is_reply && self.prove(edition, game, clock)? {
            return Ok(());
        }
        if has.search < wants.search {
            entries = self.search(game, clock);
        }
        let is_promising =
            entries.first().is_some_and(|it| it.chance.max(1.0 - it.chance) >= PROMISING);
        if may_prove && !is_reply && is_promising && self.prove(edition, game, clock)? {
            return Ok(());
        }
        if !clock.is_out_of_time() {
            ensure!(!entries.is_empty(), "the search found no turn");
            edition.put(game, &entries, wants);
        }
        Ok(())
    }

    /// The search's own proofs are not checked, so they count as chances.
    fn search(&mut self, game: &Game, clock: Budget) -> Vec<Entry> {
        let analysis = self.searcher.analyze(
            game,
            Budget { playouts: Some(self.plan.playouts), ..clock },
            TURNS,
        );
        let candidates = analysis.candidates.into_iter().enumerate();
        let searched = candidates.filter(|(rank, it)| *rank == 0 || it.visits > 0);
        searched
            .map(|(_, it)| Entry { turn: it.line[0].clone(), chance: it.win_chance, proof: None })
            .collect()
    }

    fn prove(&self, edition: &mut Edition, game: &Game, clock: Budget) -> Result<bool> {
        let mut prover = session::prover(game, self.options)?;
        prover.advance(Budget { playouts: Some(self.plan.proving_for(game)), ..clock });
        let (result, solution) =
            (prover.result().filter(|&it| it != Proof::Draw), prover.solution());
        let Some((result, solution)) = result.zip(solution) else { return Ok(false) };
        drop(prover);
        let lemmas = session::confirm(&solution)?.lemmas;
        if let Some(folder) = self.proofs {
            let stones: Vec<_> =
                game.stones().map(|(_, cell)| Notation::Letters.cell(cell)).collect();
            let (size, rules) = (game.variant().width(), game.variant().rules());
            let path = folder.join(format!("{rules}-{size}-{}.proof", stones.join("-")));
            files::write_proof(&Output::claim(&path, files::PROOF, None::<&Path>)?, &solution)?;
        }
        edition.add_proof(&solution, lemmas, &session::network(self.options)?)?;
        // A lost position has no entry of its own: the turn that led to it wins.
        if let (Proof::Loss(_), Some(turn), mut before) =
            (result, game.turns().last(), game.clone())
        {
            before.undo()?;
            let entry =
                Entry { turn: turn.clone(), chance: 1.0, proof: Some(result.for_previous_mover()) };
            edition.put(&before, &[entry], Depth::default());
            return Ok(game.turns().len() > 2);
        }
        Ok(true)
    }
}
