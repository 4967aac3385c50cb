//! A book that is being written.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};

use crate::connect6::book::{self, Book, CERTAIN, Entry, Record};
use crate::connect6::net::Network;
use crate::inarow::rules::{Cell, Game, RuleSet, Turn, Variant};
use crate::inarow::search::Proof;
use crate::inarow::symmetry::{self, Symmetry};
use crate::os::output::Output;
use crate::proof::{Goal, Solution};
use crate::prover::Follower;
use crate::tools::solve::files;

/// White's first replies are those within this many cells of the centre.
const REPLY_RANGE: usize = 3;
/// A proof gives the book this many turns, times the square root of its lemmas.
const TURNS_PER_PROOF: f64 = 3.0;
/// Keeps a chance that is only estimated below one that is proved.
const MOST_UNPROVED: f32 = 0.995;

type Key = [u8; 7];

/// The work that a position has had: the binary digits in the number of the search's playouts, and
/// in that of the prover's positions. So twice the work is one more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Depth {
    pub search: u8,
    pub proof: u8,
}

impl Depth {
    pub fn of(playouts: u64, positions: u64) -> Self {
        let bits = |count: u64| count.checked_ilog2().map_or(0, |log| log.min(62) as u8 + 1);
        Self { search: bits(playouts), proof: bits(positions) }
    }

    fn in_record(record: &Record) -> Self {
        let bits = u16::from_be_bytes([record[10], record[11]]);
        Self { search: (bits >> 6 & 63) as u8, proof: (bits & 63) as u8 }
    }

    fn write(self, record: &mut Record) {
        let bits =
            u16::from(record[10] & 0xf0) << 8 | u16::from(self.search) << 6 | u16::from(self.proof);
        record[10..].copy_from_slice(&bits.to_be_bytes());
    }
}

#[derive(Default)]
pub struct Edition(BTreeMap<Key, Vec<Record>>);

impl Edition {
    /// Whatever the file holds is kept, even if another command has just written it.
    pub fn save(&mut self, file: &Output) -> Result<()> {
        if let Some(path) = files::with_contents(file) {
            self.merge(&Book::load(path)?);
        }
        self.back_up();
        let records: Vec<u8> = self.0.values().flatten().flatten().copied().collect();
        let bytes = [book::NAME, &[book::VERSION], &book::checksum(&records), &records].concat();
        ensure!(
            bytes.len() as u64 <= Book::LARGEST_FILE,
            "the book has grown too large to be loaded"
        );
        file.write(bytes)
    }

    pub fn positions(&self) -> usize {
        self.0.len()
    }

    /// As [`Book::turns`], with the work that they have had.
    pub fn turns(&self, game: &Game) -> Option<(Vec<Entry>, Depth)> {
        let (key, symmetry) = book::key(game.board(), game.mover())?;
        let records = self.0.get(&key)?;
        let mut entries: Vec<_> =
            records.iter().filter_map(|it| Entry::of(it, game.board(), symmetry)).collect();
        entries.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        Some((entries, Depth::in_record(records.first()?)))
    }

    /// Replaces a position's turns. Those that are proved stay.
    pub fn put(&mut self, game: &Game, entries: &[Entry], depth: Depth) {
        let Some((key, symmetry)) = book::key(game.board(), game.mover()) else { return };
        let records = entries.iter().map(|entry| record(game, key, symmetry, entry, depth));
        self.join(key, records.collect(), true);
    }

    /// Adds a turn that is proved to win.
    pub fn put_proved(&mut self, game: &Game, turn: Turn, proof: Proof) {
        self.put(game, &[Entry { turn, chance: 1.0, proof: Some(proof) }], Depth::default());
    }

    /// Takes each position from the book that has searched it more, and the proofs of both.
    pub fn merge(&mut self, other: &Book) {
        for records in other.records().chunk_by(|a, b| a[..7] == b[..7]) {
            let [key @ .., _, _, _, _, _] = records[0];
            let own = self.0.get(&key).map(|own| Depth::in_record(&own[0]).search);
            self.join(key, records.to_vec(), own < Some(Depth::in_record(&records[0]).search));
        }
    }

    fn join(&mut self, key: Key, new: Vec<Record>, prefers_new: bool) {
        let old = self.0.remove(&key).unwrap_or_default();
        let depths = || old.iter().chain(&new).map(Depth::in_record);
        let most = |part: fn(Depth) -> u8| depths().map(part).max().unwrap_or(0);
        let depth = Depth { search: most(|it| it.search), proof: most(|it| it.proof) };
        let (mut records, other) = if prefers_new { (new, old) } else { (old, new) };
        records.extend(other.into_iter().filter(|record| worth(record) > CERTAIN));
        let is_win = |record: &Record| worth(record) > CERTAIN && worth(record) % 2 == 1;
        if records.iter().any(is_win) {
            records.retain(is_win);
        }
        // Where a turn stands twice, the proved record is kept, and of two proofs the shorter.
        records.sort_by_key(|record| (cells(record), worth(record) <= CERTAIN, worth(record)));
        records.dedup_by_key(|record| cells(record));
        records.iter_mut().for_each(|record| depth.write(record));
        if !records.is_empty() {
            self.0.insert(key, records);
        }
    }

    /// Adds the turns of a checked win that are hard to find and likely to be needed.
    pub fn add_proof(
        &mut self,
        solution: &Solution,
        lemmas: usize,
        network: &Network,
    ) -> Result<()> {
        let game = &solution.game;
        let is_win = solution.strategies[0].goal == Goal::Win && game.pending().is_empty();
        book::key(game.board(), game.mover())
            .filter(|_| is_win)
            .context("a book holds only wins at Connect6, with no blocks and from a whole turn")?;
        self.begin(game.variant());
        let most = (TURNS_PER_PROOF * (lemmas as f64).sqrt()) as usize;
        for (mut line, turns) in Follower::new(solution).hard_turns(network, most) {
            let (mut game, turn) = (game.clone(), line.pop().unwrap_or_default());
            line.iter().try_for_each(|turn| game.play_turn(turn))?;
            self.put_proved(&game, turn, Proof::Win(turns));
        }
        Ok(())
    }

    /// Opens at the centre.
    pub fn begin(&mut self, variant: Variant) {
        let entry = Entry { turn: Turn::from_iter([variant.centre()]), chance: 0.5, proof: None };
        self.put(&Game::new(variant), &[entry], Depth::default());
    }

    /// Gives each turn the worth of the position that it leads to, where the book holds that.
    fn back_up(&mut self) {
        let sizes =
            |rules| (6..=Cell::MAX_SIDE).filter_map(move |it| Variant::connect6(it, rules).ok());
        for game in RuleSet::ALL.into_iter().flat_map(sizes).map(Game::new) {
            if self.turns(&game).is_none() {
                continue;
            }
            let (opened, replies) = first_replies(game.variant());
            let known =
                replies.into_iter().filter(|turn| self.turns(&after(&opened, turn)).is_some());
            let entries: Vec<_> =
                known.map(|turn| Entry { turn, chance: 0.5, proof: None }).collect();
            self.put(&opened, &entries, Depth::default());
            self.best(&game, &mut HashSet::new());
        }
    }

    /// Backs up the scores below `game`, and returns its best turn.
    fn best(&mut self, game: &Game, seen: &mut HashSet<Key>) -> Option<Entry> {
        let (mut entries, depth) = self.turns(game)?;
        if seen.insert(book::key(game.board(), game.mover())?.0) {
            for entry in entries.iter_mut().filter(|entry| entry.proof.is_none()) {
                let Some(reply) = self.best(&after(game, &entry.turn), seen) else { continue };
                // That the listed replies lose proves nothing, since there are others.
                entry.chance = 1.0 - reply.chance;
                entry.proof = reply
                    .proof
                    .filter(|it| matches!(it, Proof::Win(_)))
                    .map(Proof::for_previous_mover);
            }
            self.put(game, &entries, depth);
        }
        self.turns(game)?.0.into_iter().next()
    }
}

/// The game after Black's stone at the centre, and White's replies near it, mirror images once.
pub fn first_replies(variant: Variant) -> (Game, Vec<Turn>) {
    let game = after(&Game::new(variant), &[variant.centre()]);
    let near =
        game.board().empty().into_iter().filter(|it| it.distance(variant.centre()) <= REPLY_RANGE);
    let near: Vec<_> = near.collect();
    let pairs = near.iter().flat_map(|&a| near.iter().map(move |&b| Turn::from([a, b])));
    let is_first =
        |turn: &Turn| turn[0] < turn[1] && symmetry::canonical(game.board(), turn) == *turn;
    let replies = pairs.filter(is_first).collect();
    (game, replies)
}

/// A turn that cannot be played leaves the game as it is.
pub fn after(game: &Game, turn: &[Cell]) -> Game {
    let mut next = game.clone();
    next.play_turn(turn).map_or_else(|_| game.clone(), |()| next)
}

fn record(game: &Game, key: Key, symmetry: Symmetry, entry: &Entry, depth: Depth) -> Record {
    let variant = game.variant();
    // The same for turns that are each other's mirror image, so that each is held once.
    let places = |own: Symmetry| {
        let images =
            entry.turn.iter().map(|&cell| symmetry.apply(variant, own.apply(variant, cell)));
        let places = images.map(|cell| (cell.y() * Cell::MAX_SIDE + cell.x()) as u32);
        places.clone().min().unwrap_or(0) << 9 | places.max().unwrap_or(0)
    };
    let worth = match entry.proof {
        Some(Proof::Win(turns)) => CERTAIN + 2 * u16::from(turns) - 1,
        Some(Proof::Loss(turns)) => CERTAIN + 2 * u16::from(turns),
        _ => (entry.chance.clamp(1.0 - MOST_UNPROVED, MOST_UNPROVED) * f32::from(CERTAIN)).round()
            as u16,
    };
    let bits =
        Symmetry::of(game.board()).map(places).min().unwrap_or(0) << 14 | u32::from(worth) << 4;
    let mut record = [0; 12];
    record[..7].copy_from_slice(&key);
    record[7..11].copy_from_slice(&bits.to_be_bytes());
    depth.write(&mut record);
    record
}

fn cells(record: &Record) -> [u8; 3] {
    [record[7], record[8], record[9] >> 6]
}

fn worth(record: &Record) -> u16 {
    u16::from_be_bytes([record[9], record[10]]) >> 4 & 1023
}
