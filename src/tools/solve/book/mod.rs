//! `yukmok book`: grows, merges and shows opening books.

mod edition;
mod grow;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files;
use crate::bot::settings::{self, Settings, flag, flags};
use crate::connect6::book::{self, Book, Entry};
use crate::inarow::notation::Notation;
use crate::inarow::rules::{Cell, RuleSet, Variant};
use crate::inarow::search::Proof;
use crate::inarow::symmetry;
use crate::os::output::FileKind;
use crate::tools::analyze::print;
use crate::tools::wording::{self, counted};
use edition::{Edition, after, first_replies};
use grow::PLAYOUTS;

const BOOK: FileKind = FileKind { name: "a book", begins: |start| start.starts_with(book::NAME) };

#[derive(clap::Subcommand)]
pub enum Action {
    /// Grow a book from the empty board. The same command resumes
    #[command(args = board_flags(), args = flags(settings::SEARCH))]
    #[command(arg = flag("playouts").help(format!("The search of each position [default: {PLAYOUTS}]")))]
    Grow(grow::Args),
    /// Add other books and proofs to a book, which is made if it is new
    #[command(args = flags(&["memory", "weights"]))]
    Merge {
        /// The book to add to
        book: PathBuf,
        /// Books, and proofs from `yukmok solve --proof`
        #[arg(required = true, value_name = "BOOK|PROOF")]
        others: Vec<PathBuf>,
    },
    /// List White's first replies in the embedded book, or in that of --book
    #[command(args = board_flags(), arg = flag("book"))]
    Show,
}

fn board_flags() -> [clap::Arg; 3] {
    let rules = flag("rules").help("2017, 2017-strict, 2018 or standard [default: standard]");
    [rules, flag("size").help("The size of the board [default: 19]"), flag("notation")]
}

pub fn run(action: &Action, settings: &Settings) -> Result<()> {
    let size = settings.game.size.map_or(Cell::MAX_SIDE, |size| size.width);
    let variant = || Variant::connect6(size, settings.game.rules.unwrap_or(RuleSet::Standard));
    match action {
        Action::Grow(args) => grow::run(args, variant()?, settings),
        Action::Merge { book, others } => merge(book, others, settings),
        Action::Show => {
            let book = settings.player.load_book()?.context("--book none has nothing to show")?;
            print(&replies(&book, variant()?, settings.notation))
        }
    }
}

fn merge(book: &Path, others: &[PathBuf], settings: &Settings) -> Result<()> {
    let (file, mut edition) = (files::claim(book, BOOK, &[])?, Edition::default());
    let network = settings.player.network()?;
    for path in others {
        if files::is_proof(path) {
            let (solution, checked) = files::read_proof(path, settings.player.memory_mb)?;
            let added = edition.add_proof(&solution, checked.lemmas, &network);
            added.with_context(|| path.display().to_string())?;
        } else {
            edition.merge(&Book::load(path)?);
        }
    }
    edition.save(&file)?;
    print(&format!("The book holds {}.\n", counted(edition.positions(), "position")))
}

/// White's first replies, the best first, each with Black's answer.
fn replies(book: &Book, variant: Variant, notation: Notation) -> String {
    let (opened, all) = first_replies(variant);
    let entries = book.turns(&opened);
    let lost = entries.iter().filter(|entry| matches!(entry.proof, Some(Proof::Loss(_)))).count();
    let (title, side, centre) =
        (wording::title(variant), variant.width(), notation.cell(variant.centre()));
    let (held, all) = (entries.len(), all.len());
    let heading = format!(
        "{title}, {side}×{side}, after {centre}\nThe book holds {held} of White's {all} replies near it. Proved to lose: {lost}.\n"
    );
    let row = |Entry { turn, chance, proof }: &Entry| {
        let turn = symmetry::canonical(opened.board(), turn);
        let answer = book.turns(&after(&opened, &turn)).into_iter().next().map(|it| it.turn);
        let (turn, answer) = (notation.cells(&turn), notation.cells(&answer.unwrap_or_default()));
        format!("  {turn:13} {:28} Black answers {answer}\n", wording::outlook(*chance, *proof))
    };
    heading + &entries.iter().map(row).collect::<String>()
}
