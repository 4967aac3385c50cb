//! The opening book: turns that were found by deep search or by proof, by position.
//!
//! The file is a header and sorted records, so it is searched where it lies. `docs/book.md` has
//! the format.

mod player;

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

pub use self::player::BookPlayer;
use crate::base::random::digest;
use crate::inarow::player::Candidate;
use crate::inarow::rules::{Board, Cell, Color, Game, Kind, Turn};
use crate::inarow::search::Proof;
use crate::inarow::symmetry::Symmetry;

/// How a book begins, before its version.
pub const NAME: &[u8] = b"yukmokB";
pub const VERSION: u8 = 1;
/// A worth up to this is an expected score. Above it, odd is a win and even a loss, by their turns.
pub const CERTAIN: u16 = 800;

/// The key of a position, then a turn's two cells and its worth, then how hard it was searched.
pub type Record = [u8; 12];

pub struct Book {
    records: Cow<'static, [Record]>,
}

/// What the book knows of one turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub turn: Turn,
    /// The mover's expected score, from 0 to 1.
    pub chance: f32,
    pub proof: Option<Proof>,
}

/// The book that ships inside the binary.
pub fn embedded() -> Arc<Book> {
    let file = include_bytes!("../../../weights/connect6.book");
    Arc::new(Book { records: Cow::Borrowed(file[NAME.len() + 9..].as_chunks().0) })
}

impl Book {
    pub fn decode(file: &[u8]) -> Result<Self> {
        let (&version, rest) =
            file.strip_prefix(NAME).and_then(<[_]>::split_first).context("it is no book")?;
        ensure!(version == VERSION, "it has version {version}, and this release reads {VERSION}");
        let (&sum, records) = rest.split_first_chunk().context("it is cut short")?;
        ensure!(sum == checksum(records), "it is damaged or cut short");
        Ok(Self { records: records.as_chunks().0.to_vec().into() })
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The turns of a game that the book holds, the best first. Mirror images count once.
    pub fn turns(&self, game: &Game) -> Vec<Entry> {
        match game.pending() {
            [] => self.turns_on(game.board(), game.mover(), game.stones_left()),
            _ => Vec::new(),
        }
    }

    /// The same for a whole turn of `stones` stones.
    pub fn turns_on(&self, board: &Board, mover: Color, stones: usize) -> Vec<Entry> {
        let Some((key, symmetry)) = key(board, mover) else { return Vec::new() };
        let start = self.records.partition_point(|record| record[..7] < key[..]);
        let records = self.records[start..].iter().take_while(|record| record[..7] == key);
        let mut entries: Vec<_> = records.filter_map(|it| Entry::of(it, board, symmetry)).collect();
        entries.retain(|entry| entry.turn.len() == stones);
        entries.sort_by(|a, b| b.merit().total_cmp(&a.merit()));
        entries
    }
}

impl Entry {
    /// The turn of `record` on `board`, which `symmetry` turns into the book's image, if it is free.
    pub fn of(record: &Record, board: &Board, symmetry: Symmetry) -> Option<Self> {
        let bits = u32::from_be_bytes([record[7], record[8], record[9], record[10]]) as usize;
        let mut turn = Turn::new();
        for place in [bits >> 23, bits >> 14 & 511] {
            let cell = board.variant().cell(place % Cell::MAX_SIDE, place / Cell::MAX_SIDE).ok()?;
            let cell = Some(symmetry.undo(board.variant(), cell))
                .filter(|&it| board.empty().contains(it))?;
            turn.extend((!turn.contains(&cell)).then_some(cell));
        }
        let worth = (bits >> 4 & 1023) as u16;
        let (chance, proof) = match worth.saturating_sub(CERTAIN) as u8 {
            0 => (f32::from(worth) / f32::from(CERTAIN), None),
            over if over % 2 == 1 => (1.0, Some(Proof::Win(over.div_ceil(2)))),
            over => (0.0, Some(Proof::Loss(over / 2))),
        };
        Some(Self { turn, chance, proof })
    }

    /// Higher is better.
    pub fn merit(&self) -> f32 {
        self.chance + self.proof.map_or(0.0, |proof| proof.merit() as f32)
    }

    pub fn candidate(&self) -> Candidate {
        Candidate {
            win_chance: self.chance,
            ..Candidate::unsearched(self.turn.clone(), self.proof)
        }
    }
}

/// The same for mirror images, and different for other rules or sizes. It comes with the symmetry
/// that gives the image which the book holds. A position with blocks has none.
pub fn key(board: &Board, mover: Color) -> Option<([u8; 7], Symmetry)> {
    let variant = board.variant();
    let rules = variant.rules().name().bytes().map(u64::from);
    let game = digest(rules.chain([variant.width() as u64, mover.index() as u64]));
    let key = |symmetry: Symmetry| {
        let stones = Color::ALL.into_iter().flat_map(|color| {
            let cells = board.stones(color).into_iter().map(move |it| symmetry.apply(variant, it));
            cells.map(move |cell| {
                digest([game, color.index() as u64, cell.x() as u64, cell.y() as u64])
            })
        });
        let [key @ .., _] = stones.fold(game, |key, stone| key ^ stone).to_be_bytes();
        (key, symmetry)
    };
    let is_plain = variant.kind() == Kind::Connect6 && board.blocks().is_empty();
    Symmetry::all(variant).filter(|_| is_plain).map(key).min_by_key(|it| it.0)
}

pub fn checksum(records: &[u8]) -> [u8; 8] {
    digest(records.iter().map(|&byte| byte.into())).to_be_bytes()
}
