//! Grows a book: White's first replies, and then the positions that are likeliest to come up.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::BOOK;
use super::edition::{Depth, Edition, after, first_replies};
use crate::base::budget::Budget;
use crate::base::text::{parse_count, parse_positive};
use crate::bot::players::{self, Options};
use crate::bot::settings::Settings;
use crate::connect6::book::{self, Entry};
use crate::inarow::notation::Notation;
use crate::inarow::player::Player;
use crate::inarow::rules::{Color, Game, Turn, Variant};
use crate::inarow::search::Proof;
use crate::inarow::symmetry;
use crate::os::stderr;
use crate::tools::analyze::print;
use crate::tools::proving;
use crate::tools::solve::{self, files, time_limit};
use crate::tools::wording::{self, counted};

/// The search of each position, unless `--playouts` names another.
pub const PLAYOUTS: u64 = 100_000;
/// The turns that are kept of a position.
const TURNS: usize = 5;
/// The prover is tried where the search gives one side at least this chance.
const PROMISING: f32 = 0.75;
/// A later position gets one part in this many of the prover's work for a first reply.
const SMALL_SHARE: u64 = 16;
/// A line's *rarity* is minus the logarithm of its chance to come up. A turn whose score is this far
/// behind the best adds 1 to it: the first for the book's own turns, the second for the opponent's.
const OWN_SPREAD: f32 = 0.02;
const OTHER_SPREAD: f32 = 0.06;
/// What each turn adds to the rarity of a line.
const RARITY_PER_TURN: f32 = 0.7;

#[derive(clap::Args)]
pub struct Args {
    /// The book, which is made if it is new
    file: PathBuf,
    /// How many positions to hold beyond White's first replies
    #[arg(long, value_name = "N", default_value = "1000", value_parser = parse_count::<usize>)]
    positions: usize,
    /// The prover's positions for a first reply; a later position gets a sixteenth
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = parse_count::<u64>)]
    proving: u64,
    /// Work only on every Nth first reply from the Ith, and on what follows those
    #[arg(long, value_name = "I/N", default_value = "1/1", value_parser = shard)]
    shard: (usize, usize),
    /// Keep each proof in this folder
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,
    /// Seconds after which to stop [default: none]
    #[arg(long, value_name = "S|none", allow_negative_numbers = true, value_parser = time_limit)]
    time: Option<Duration>,
}

/// The shard's place from 0, and the number of shards.
fn shard(text: &str) -> Result<(usize, usize)> {
    let (place, count) = text.split_once('/').context("write it as 2/8")?;
    let count = parse_positive(count, 1_usize << 20)?;
    Ok((parse_positive(place, count)? - 1, count))
}

pub fn run(args: &Args, variant: Variant, settings: &Settings) -> Result<()> {
    let (file, mut edition) = (files::claim(&args.file, BOOK, &[])?, Edition::default());
    edition.begin(variant);
    edition.save(&file)?;
    if let Some(folder) = &args.proofs {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let (clock, options) = (solve::until_interrupted(args.time)?, settings.player.searching());
    let playouts = solve::playouts(settings).unwrap_or(PLAYOUTS);
    let searcher = players::create(variant, &options)?;
    let mut grower = Grower { args, variant, playouts, options, searcher };
    while let Some(game) = grower.next(&edition).filter(|_| !clock.is_out_of_time()) {
        grower.study(&mut edition, &game, clock)?;
        edition.save(&file)?;
        let best = edition.turns(&game).and_then(|(entries, _)| entries.into_iter().next());
        let outlook = best.map_or("no entry".into(), |it| wording::outlook(it.chance, it.proof));
        let line = settings.notation.line(game.turns());
        stderr::write(format_args!("{line}: {} has {outlook}", game.mover()));
    }
    let rest = if grower.next(&edition).is_some() { " The same command goes on." } else { "" };
    print(&format!("The book holds {}.{rest}\n", counted(edition.positions(), "position")))
}

struct Grower<'a> {
    args: &'a Args,
    variant: Variant,
    playouts: u64,
    options: Options,
    searcher: Box<dyn Player>,
}

impl Grower<'_> {
    /// The position to work on next, until the book holds all that is planned.
    fn next(&self, edition: &Edition) -> Option<Game> {
        let (opened, replies) = first_replies(self.variant);
        let Args { shard, positions, .. } = *self.args;
        let own: Vec<_> = replies.iter().skip(shard.0).step_by(shard.1).collect();
        let mut games = own.iter().map(|reply| after(&opened, reply));
        if let Some(game) = games.find(|game| !self.is_done(edition, game)) {
            return Some(game);
        }
        // Each line has a rarity for the book playing Black, and one for it playing White.
        let (mut lines, mut order) =
            (vec![(opened, [0.0; 2])], BinaryHeap::from([(Reverse(0), 0)]));
        let (mut seen, mut count) = (HashSet::new(), 0);
        while let Some((_, index)) = order.pop().filter(|_| count < positions) {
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
                    let behind = entries[0].chance - entry.chance;
                    rarities[side.index()] + RARITY_PER_TURN + behind / spread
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
        self.args.proving / if game.turns().len() == 2 { 1 } else { SMALL_SHARE }
    }

    fn is_done(&self, edition: &Edition, game: &Game) -> bool {
        let Some((entries, has)) = edition.turns(game) else { return false };
        let is_won = entries.iter().any(|it| matches!(it.proof, Some(Proof::Win(_))));
        let wants = self.depth(game);
        is_won || has.search >= wants.search && has.proof >= wants.proof
    }

    /// Proves or searches one position. If `clock` cuts that short, the book stays as it was.
    fn study(&mut self, edition: &mut Edition, game: &Game, clock: Budget) -> Result<()> {
        let (wants, (mut entries, has)) =
            (self.depth(game), edition.turns(game).unwrap_or_default());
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
        let budget = Budget { playouts: Some(self.playouts), ..clock };
        let analysis = self.searcher.analyze(game, budget, TURNS);
        let candidates = analysis.candidates.into_iter().enumerate();
        let searched = candidates.filter(|(rank, it)| *rank == 0 || it.visits > 0);
        searched
            .map(|(_, it)| Entry { turn: it.line[0].clone(), chance: it.win_chance, proof: None })
            .collect()
    }

    /// Whether the position is settled, so that it needs no search.
    fn prove(&self, edition: &mut Edition, game: &Game, clock: Budget) -> Result<bool> {
        let mut prover = proving::prover(game, &self.options)?;
        prover.advance(Budget { playouts: Some(self.proving_for(game)), ..clock });
        let (result, solution) =
            (prover.result().filter(|&it| it != Proof::Draw), prover.solution());
        let Some((result, solution)) = result.zip(solution) else { return Ok(false) };
        drop(prover);
        let lemmas = proving::confirm(&solution)?.lemmas;
        if let Some(folder) = &self.args.proofs {
            let stones: Vec<_> =
                game.stones().map(|(_, cell)| Notation::Letters.cell(cell)).collect();
            let (size, rules) = (game.variant().width(), game.variant().rules());
            let path = folder.join(format!("{rules}-{size}-{}.proof", stones.join("-")));
            files::write(&files::claim(&path, files::PROOF, &[])?, &solution)?;
        }
        edition.add_proof(&solution, lemmas, &self.options.network()?)?;
        // A lost position has no entry of its own: the turn that led to it wins.
        if let (Proof::Loss(_), Some(turn)) = (result, game.turns().last()) {
            let mut before = game.clone();
            before.undo()?;
            edition.put_proved(&before, turn.clone(), result.for_previous_mover());
            // A first reply is searched all the same, since the book lists each with an answer.
            return Ok(game.turns().len() > 2);
        }
        Ok(true)
    }
}
