//! `yukmok book`: grows, merges and shows opening books.

mod edition;
mod grow;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{files, session, time_limit};
use crate::base::budget::Budget;
use crate::base::text::{parse_count, parse_positive};
use crate::bot::settings::{self, Settings, flag, flags};
use crate::connect6::book::{self, Book, Entry};
use crate::inarow::notation::Notation;
use crate::inarow::rules::{Cell, RuleSet, Variant};
use crate::inarow::search::Proof;
use crate::inarow::symmetry;
use crate::os::output::{Kind, Output};
use crate::os::stderr;
use crate::tools::analyze::print;
use crate::tools::terminal::interrupt;
use crate::tools::wording::{self, counted};
use edition::{Edition, after, first_replies};
use grow::{Grower, Plan};

const BOOK: Kind = Kind { name: "a book", begins: |start| start.starts_with(book::NAME) };
const PLAYOUTS: u64 = 100_000;

#[derive(clap::Subcommand)]
pub enum Action {
    /// Grow a book from the empty board. The same command resumes
    #[command(args = board_flags(), args = flags(settings::SEARCH))]
    #[command(arg = flag("playouts").help(format!("The search of each position [default: {PLAYOUTS}]")))]
    Grow(Grow),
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

#[derive(clap::Args)]
pub struct Grow {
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

fn board_flags() -> [clap::Arg; 3] {
    let rules = flag("rules").help("2017, 2017-strict, 2018 or standard [default: standard]");
    [rules, flag("size").help("The size of the board [default: 19]"), flag("notation")]
}

fn shard(text: &str) -> Result<(usize, usize)> {
    let (place, count) = text.split_once('/').context("write it as 2/8")?;
    let count = parse_positive(count, 1_usize << 20)?;
    Ok((parse_positive(place, count)? - 1, count))
}

pub fn run(action: &Action, settings: &Settings) -> Result<()> {
    let size = settings.game.size.map_or(Cell::MAX_SIDE, |size| size.width);
    let variant = || Variant::connect6(size, settings.game.rules.unwrap_or(RuleSet::Standard));
    match action {
        Action::Grow(args) => grow(args, variant()?, settings),
        Action::Merge { book, others } => merge(book, others, settings),
        Action::Show => {
            let book = settings.player.load_book()?.context("--book none has nothing to show")?;
            print(&replies(&book, variant()?, settings.notation))
        }
    }
}

fn grow(args: &Grow, variant: Variant, settings: &Settings) -> Result<()> {
    let (file, mut edition) = (Output::claim(&args.file, BOOK, None::<&Path>)?, Edition::default());
    let (playouts, &Grow { shard, positions, proving, .. }) =
        (settings.playouts.filter(|_| settings.is_flag("playouts")).unwrap_or(PLAYOUTS), args);
    let plan = Plan { variant, shard, positions, playouts, proving };
    edition.begin(variant);
    save(&mut edition, &file)?;
    if let Some(folder) = &args.proofs {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    interrupt::catch()?;
    let clock = Budget { stop: Some(&interrupt::RAISED), ..Budget::UNLIMITED };
    let clock = clock.within(args.time.unwrap_or(Duration::MAX));
    let mut grower = Grower::new(&plan, &settings.player, args.proofs.as_deref())?;
    while let Some(game) = plan.next(&edition).filter(|_| !clock.is_out_of_time()) {
        grower.study(&mut edition, &game, clock)?;
        save(&mut edition, &file)?;
        let best = edition.turns(&game).and_then(|(entries, _)| entries.into_iter().next());
        let outlook = best.map_or("no entry".into(), |it| wording::outlook(it.chance, it.proof));
        stderr::write(format_args!(
            "{}: {} has {outlook}",
            settings.notation.line(game.turns()),
            game.mover()
        ));
    }
    let rest = if plan.next(&edition).is_some() { " The same command goes on." } else { "" };
    print(&format!("The book holds {}.{rest}\n", counted(edition.positions(), "position")))
}

fn merge(book: &Path, others: &[PathBuf], settings: &Settings) -> Result<()> {
    let (file, mut edition) = (Output::claim(book, BOOK, None::<&Path>)?, Edition::default());
    let network = session::network(&settings.player)?;
    for path in others {
        if files::is_proof(path) {
            let (solution, checked) = files::read_proof(path, settings.player.memory_mb)?;
            edition
                .add_proof(&solution, checked.lemmas, &network)
                .with_context(|| path.display().to_string())?;
        } else {
            edition.merge(&Book::load(path)?);
        }
    }
    save(&mut edition, &file)?;
    print(&format!("The book holds {}.\n", counted(edition.positions(), "position")))
}

/// Whatever the file holds is kept, even if another command has just written it.
fn save(edition: &mut Edition, file: &Output) -> Result<()> {
    if file.path().metadata().is_ok_and(|it| it.len() > 0) {
        edition.merge(&Book::load(file.path())?);
    }
    edition.back_up();
    let bytes = edition.encode();
    ensure!(bytes.len() as u64 <= Book::LARGEST_FILE, "the book has grown too large to be loaded");
    file.write(bytes)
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
