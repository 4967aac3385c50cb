//! `yukmok solve`: proves a position won, lost or drawn. Beside it, `verify` and `book`.

pub mod book;
mod files;
mod report;
mod session;
mod sgf;
pub mod verify;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::base::text::parse_seconds;
use crate::bot::settings::{self, Settings, flag, flags};
use crate::connect6::book::Book;
use crate::inarow::rules::{Game, Outcome};
use crate::inarow::search::Proof;
use crate::inarow::symmetry;
use crate::os::output::{Kind, Output};
use crate::tools::analyze::{Input, print};
use crate::tools::records::{SGF, Spelling};
use crate::tools::terminal::interrupt;
use report::{Report, Source};
use session::Session;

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
    /// Write the proof as an SGF tree, with a variation for each kind of defence
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// How to spell the SGF; GoGui and sgfmill open only gogui
    #[arg(long, value_name = "NAME", default_value = "nctu", requires = "sgf", ignore_case = true)]
    spelling: Spelling,
    /// Keep the work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Print one line of JSON, for programs
    #[arg(long)]
    json: bool,
}

fn settings_flags() -> Vec<clap::Arg> {
    let rules = "Connect6 rules: 2017, 2017-strict, 2018 or standard, unless the input states them \
        [default: standard for records from elsewhere, else 2017]";
    let reworded = vec![
        flag("game").help("connect6 or tictactoe, unless the input states it [default: connect6]"),
        flag("rules").help(rules),
        flag("playouts").help("Positions to search, instead of a clock"),
    ];
    [reworded, flags(&["size", "notation", "book"]), flags(settings::SEARCH)].concat()
}

fn time_limit(text: &str) -> Result<Duration> {
    if text.eq_ignore_ascii_case("none") { Ok(Duration::MAX) } else { parse_seconds(text) }
}

pub fn run(args: &Args, settings: &Settings) -> Result<()> {
    let outputs =
        [(&args.proof, files::PROOF), (&args.sgf, SGF), (&args.checkpoint, files::CHECKPOINT)];
    let inputs = args.input.files()?;
    let claim = |index: usize| {
        let (path, kind): (&Option<PathBuf>, Kind) = outputs[index];
        let others = outputs.iter().enumerate().filter(|other| other.0 != index);
        let others = others
            .filter_map(|(_, (path, _))| path.as_deref())
            .chain(inputs.iter().map(PathBuf::as_path));
        ensure!(path.as_ref().is_none_or(|it| it != "-"), "{} needs a file, not -", kind.name);
        path.as_ref().map(|path| Output::claim(path, kind, others)).transpose()
    };
    let (proof, sgf, checkpoint) = (claim(0)?, claim(1)?, claim(2)?);
    let game = args.input.game(settings)?;
    let (book, wants_proof) = (settings.player.load_book()?, proof.is_some() || sgf.is_some());
    let show = |report: &Report| match args.json {
        true => print(&format!("{}\n", report.json())),
        false => print(&report.text(settings.notation)),
    };
    if let Some(outcome) = game.outcome() {
        ensure!(!wants_proof, "the game is over, so there is no proof to write");
        return show(&finished(&game, outcome));
    }
    let known = book.as_ref().filter(|_| !wants_proof && !args.all);
    if let Some(report) = known.and_then(|book| from_book(&game, book)) {
        return show(&report);
    }
    interrupt::catch()?;
    let mut session = Session::new(&game, settings, book.as_ref(), args.all, checkpoint)?;
    // A limit in the environment or in yukmok.toml is meant for play.
    session.run(
        args.time.unwrap_or(Duration::MAX),
        settings.playouts.filter(|_| settings.is_flag("playouts")),
    )?;
    let (report, solution) = session.finish()?;
    // The files come first: a reader that has closed the pipe must not cost hours of work.
    let written = solution.map_or(Ok(()), |solution| {
        proof.map_or(Ok(()), |file| files::write_proof(&file, &solution))?;
        sgf.map_or(Ok(()), |file| file.write(sgf::export(&solution, args.spelling)?))
    });
    written.and(show(&report))
}

fn finished(game: &Game, outcome: Outcome) -> Report {
    let result = match outcome {
        Outcome::Won(winner) if winner == game.mover() => Proof::Win(0),
        Outcome::Won(_) => Proof::Loss(0),
        Outcome::Draw => Proof::Draw,
    };
    Report { has_all: true, ..Report::new(game, Some(result), Source::Board) }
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
        return Some(Report {
            winning,
            ..Report::new(game, Some(Proof::Win(turns)), Source::Book)
        });
    }
    let (played, mut before) =
        (game.turns().last().filter(|_| game.pending().is_empty())?, game.clone());
    before.undo().ok().filter(|()| before.mover() != game.mover())?;
    let alike = |turn: &[_]| symmetry::canonical(before.board(), turn);
    let (_, turns) = wins(&before).find(|(turn, _)| alike(turn) == alike(played))?;
    Some(Report { has_all: true, ..Report::new(game, Some(Proof::Loss(turns - 1)), Source::Book) })
}
