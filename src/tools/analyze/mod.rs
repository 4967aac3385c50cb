//! `yukmok analyze`: what the search makes of a position, a game, or many games.

mod findings;
mod input;
mod json;
mod page;
mod report;
mod sgf;
mod survey;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use input::Input;

use crate::base::text::parse_positive;
use crate::bot::settings::{Settings, flag};
use crate::inarow::notation::Notation;
use crate::os::interrupt;
use crate::os::output::Output;
use crate::tools::html::page::PAGE;
use crate::tools::records::{SGF, Spelling};
use crate::tools::review::{self, Allowance};
use crate::tools::terminal::review::progress_bar;
use findings::{Findings, Scope, SearchTerms};
use survey::Survey;

/// For each position, unless the settings name an effort.
const POSITION_TIME: Duration = Duration::from_secs(1);
const SURVEY_TIME: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(args = settings_flags())]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// How many of the best turns to show; mirror images count once
    #[arg(long, value_name = "N", default_value = "5")]
    #[arg(value_parser = |text: &str| parse_positive(text, usize::MAX))]
    top: usize,
    /// Score every turn, and label mistakes, blunders and missed wins
    #[arg(long)]
    review: bool,
    /// Review every game of the files and folders, and sum up how each player lost
    #[arg(long, conflicts_with_all = ["number", "variation", "turn"])]
    all: bool,
    /// With --all, only the games of the player with this name
    #[arg(long, value_name = "NAME", requires = "all")]
    player: Option<String>,
    /// Also write the review as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one line of JSON, for programs
    #[arg(long)]
    json: bool,
    /// Write the game as SGF, to - for standard output. With --review it gets comments and
    /// variations; without, it is not analysed
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    sgf: Option<PathBuf>,
    /// How to spell the SGF; GoGui and sgfmill open only gogui
    #[arg(long, value_name = "NAME", default_value = "nctu", requires = "sgf", ignore_case = true)]
    spelling: Spelling,
}

fn settings_flags() -> Vec<clap::Arg> {
    let [position, review, all] =
        [POSITION_TIME, Allowance::REVIEW, SURVEY_TIME].map(|time| time.as_secs_f64());
    let times = format!("{position}; {review} in a review; {all} with --all");
    let time = flag("time").help(format!("Seconds for each position [default: {times}]"));
    let playouts = flag("playouts").help("A fixed effort for each position, instead of a clock");
    Input::settings_flags(&[time, playouts])
}

pub fn run(args: &Args, settings: &Settings) -> Result<()> {
    ensure!(
        args.html.as_ref().is_none_or(|path| path != "-"),
        "--html needs a file, as the review goes to standard output"
    );
    let inputs = args.input.files()?;
    let claim = |path: &Option<PathBuf>, kind, other: &Option<PathBuf>| {
        let file = path.as_deref().filter(|&path| path != "-");
        file.map(|path| Output::claim(path, kind, inputs.iter().chain(other))).transpose()
    };
    let (html, sgf) = (claim(&args.html, PAGE, &args.sgf)?, claim(&args.sgf, SGF, &args.html)?);
    let search = |usual| SearchTerms {
        allowance: Allowance::of(settings, usual),
        top: args.top,
        player: &settings.player,
    };
    if args.all {
        let games = args.input.load_all(settings)?;
        interrupt::catch()?;
        let survey = Survey::gather(games, args.player.as_deref(), search(SURVEY_TIME))?;
        return show_survey(&survey, args, html, settings.notation);
    }
    let (origin, record) = args.input.load(settings)?;
    sgf.iter().try_for_each(|file| sgf::ensure_replaceable(file.path(), &record))?;
    let (scope, time) = if args.review || html.is_some() {
        (Scope::EveryTurn(progress_bar(record.game.turns().len(), "turns")), Allowance::REVIEW)
    } else if args.sgf.is_some() {
        ensure!(!args.json, "--json prints an analysis, and --sgf makes one only with --review");
        return sgf::write(&record, args.spelling, sgf);
    } else if args.input.is_whole_file() || record.game.outcome().is_some() {
        (Scope::LosingTurn, POSITION_TIME)
    } else {
        (Scope::Position, POSITION_TIME)
    };
    let is_sgf_printed = args.sgf.is_some() && sgf.is_none();
    ensure!(!(args.json && is_sgf_printed), "--json and --sgf - both need standard output");
    interrupt::catch()?;
    let findings = Findings::gather(record, origin, scope, search(time))?;

    // Each output is tried even if one before it has failed, so that no result is lost.
    let printed = match args.json {
        _ if is_sgf_printed => Ok(()),
        true => print(&format!("{}\n", json::game(&findings))),
        false => print(&report::game(&findings, settings.notation)),
    };
    let saved = args.sgf.as_ref().map_or(Ok(()), |_| {
        let mut record = findings.record.clone();
        review::annotate(&mut record, findings.turns(), settings.notation);
        sgf::write(&record, args.spelling, sgf)
    });
    let drawn = html.map_or(Ok(()), |html| page::write_game(&html, &findings, settings.notation));
    drawn.and(saved).and(printed)
}

fn show_survey(
    survey: &Survey,
    args: &Args,
    html: Option<Output>,
    notation: Notation,
) -> Result<()> {
    let printed = print(&match args.json {
        true => format!("{}\n", json::survey(survey)),
        false => report::survey(survey, notation),
    });
    html.map_or(Ok(()), |html| page::write_survey(&html, survey, notation))?;
    let unread =
        Vec::from_iter(survey.unread.iter().map(|(origin, cause)| format!("{origin}: {cause}")));
    ensure!(unread.is_empty(), "some games could not be read\n{}", unread.join("\n"));
    printed
}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write to standard output")
}
