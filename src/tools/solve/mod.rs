//! `yukmok solve`: proves a position won, lost or drawn. Beside it, `verify` and `book`.

pub mod book;
mod files;
mod report;
mod search;
mod sgf;
pub mod verify;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::base::budget::Budget;
use crate::base::text::parse_seconds;
use crate::bot::settings::{Settings, flag};
use crate::connect6::book::Book;
use crate::inarow::rules::Game;
use crate::inarow::search::Proof;
use crate::inarow::symmetry;
use crate::os::interrupt;
use crate::tools::analyze::{Input, print};
use report::{Report, Source};

const POSITION: &str = "A record file, - for standard input, or stones in order of play: \
    9,9 8,10 10,10 or j10 i11 k11. Stones after a file are played on from --turn \
    [default: the empty board]";

#[derive(clap::Args)]
#[command(args = settings_flags(), mut_arg("words", |words| words.help(POSITION).required(false)))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Seconds to search, or none for as long as it takes [default: none]
    #[arg(long, value_name = "S|none", allow_negative_numbers = true, value_parser = time_limit)]
    time: Option<Duration>,
    /// Go on after the first winning turn, until no other can win
    #[arg(long)]
    all: bool,
    /// Write the proof, which `yukmok verify` checks
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    tree: sgf::Flags,
    /// Keep the work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Print one line of JSON, for programs
    #[arg(long)]
    json: bool,
}

fn settings_flags() -> Vec<clap::Arg> {
    Input::settings_flags(&[flag("playouts").help("Positions to search, instead of a clock")])
}

fn time_limit(text: &str) -> Result<Duration> {
    if text.eq_ignore_ascii_case("none") { Ok(Duration::MAX) } else { parse_seconds(text) }
}

/// A budget that ends after `time`, or at Ctrl-C.
fn until_interrupted(time: Option<Duration>) -> Result<Budget<'static>> {
    interrupt::catch()?;
    let budget = Budget { stop: Some(&interrupt::RAISED), ..Budget::UNLIMITED };
    Ok(budget.within(time.unwrap_or(Duration::MAX)))
}

/// Only the flag counts, since a limit in the environment or in `yukmok.toml` is meant for play.
fn playouts(settings: &Settings) -> Option<u64> {
    settings.playouts.filter(|_| settings.is_flag("playouts"))
}

pub fn run(args: &Args, settings: &Settings) -> Result<()> {
    let mut taken = args.input.files()?;
    let mut claim = |path: &Option<PathBuf>, kind| {
        let output = path.as_ref().map(|path| files::claim(path, kind, &taken)).transpose();
        taken.extend(path.clone());
        output
    };
    let (proof, sgf) = (claim(&args.proof, files::PROOF)?, claim(&args.tree.sgf, sgf::PROOF_TREE)?);
    let checkpoint = claim(&args.checkpoint, files::CHECKPOINT)?;
    let (game, wants_proof) = (args.input.game(settings)?, proof.is_some() || sgf.is_some());
    let show = |report: &Report| match args.json {
        true => print(&format!("{}\n", report.json())),
        false => print(&report.text(settings.notation, args.all)),
    };
    if let Some(outcome) = game.outcome() {
        ensure!(!wants_proof, "the game is over, so there is no proof to write");
        return show(&Report::settled(&game, report::for_mover(&game, outcome, 0), Source::Board));
    }
    let book = settings.player.load_book()?.filter(|_| !wants_proof && !args.all);
    if let Some(report) = book.and_then(|book| from_book(&game, &book)) {
        return show(&report);
    }
    let (report, solution) = search::run(&game, args, settings, checkpoint)?;
    // The files come first: a reader that has closed the pipe must not cost hours of work.
    let written = solution.map_or(Ok(()), |solution| {
        proof.map_or(Ok(()), |file| files::write(&file, &solution))?;
        sgf.map_or(Ok(()), |file| file.write(sgf::export(&solution, args.tree.spelling)?))
    });
    written.and(show(&report))
}

/// The book holds winning turns, so a loss is known by the turn that has just been played.
fn from_book(game: &Game, book: &Book) -> Option<Report> {
    let wins = |game: &Game| {
        let entries = book.turns(game).into_iter();
        entries.filter_map(|entry| match entry.proof {
            Some(Proof::Win(turns)) => Some((entry.turn, turns)),
            _ => None,
        })
    };
    let winning: Vec<_> = wins(game).collect();
    if let Some(&(_, turns)) = winning.first() {
        let report = Report::settled(game, Proof::Win(turns), Source::Book);
        return Some(Report { winning, has_all: false, ..report });
    }
    let (played, mut before) =
        (game.turns().last().filter(|_| game.pending().is_empty())?, game.clone());
    before.undo().ok().filter(|()| before.mover() != game.mover())?;
    let alike = |turn: &[_]| symmetry::canonical(before.board(), turn);
    let (_, turns) = wins(&before).find(|(turn, _)| alike(turn) == alike(played))?;
    Some(Report::settled(game, Proof::Loss(turns - 1), Source::Book))
}
