//! `yukmok analyze`: what the search makes of a position, a game, or all the games of a file.

mod findings;
mod input;
mod json;
mod page;
mod report;
mod survey;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::base::text::parse_positive;
use crate::bot::settings::{self, Settings, flag, flags};
use crate::os::output::Output;
use crate::tools::html::page::PAGE;
use crate::tools::records::{self, SGF, Spelling};
use crate::tools::review::Effort;
use crate::tools::terminal::interrupt;
use crate::tools::terminal::review::progress_bar;
use findings::{Findings, Scope};
use input::Input;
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
    /// Review every game of the file, and sum up how each player lost
    #[arg(long, conflicts_with_all = ["number", "turn"])]
    all: bool,
    /// Also write the review as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one line of JSON, for programs
    #[arg(long)]
    json: bool,
    /// Write the game as SGF, to - for standard output, instead of analysing it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "review", "all", "html"])]
    sgf: Option<PathBuf>,
    /// How to spell the SGF; GoGui and sgfmill open only gogui
    #[arg(long, value_name = "NAME", default_value = "nctu", requires = "sgf", ignore_case = true)]
    spelling: Spelling,
}

fn settings_flags() -> Vec<clap::Arg> {
    let [position, review, all] =
        [POSITION_TIME, Effort::REVIEW, SURVEY_TIME].map(|time| time.as_secs_f64());
    let times = format!("{position}; {review} in a review; {all} with --all");
    let rules = "2017, 2017-strict, 2018 or standard, unless the input states them \
        [default: standard for records from elsewhere, else 2017]";
    let reworded = vec![
        flag("game").help("connect6 or tictactoe, unless the input states it [default: connect6]"),
        flag("rules").help(format!("Connect6 rules: {rules}")),
        flag("time").help(format!("Seconds for each position [default: {times}]")),
        flag("playouts").help("A fixed effort for each position, instead of a clock"),
    ];
    [reworded, flags(&["size", "notation"]), flags(settings::SEARCH)].concat()
}

pub fn run(args: &Args, settings: &Settings) -> Result<()> {
    ensure!(
        args.html.as_ref().is_none_or(|path| path != "-"),
        "--html needs a file, as the review goes to standard output"
    );
    let claim = |path: &Option<PathBuf>, kind| {
        let file = path.as_deref().filter(|&path| path != "-");
        file.map(|path| Output::claim(path, kind, args.input.file())).transpose()
    };
    let (html, sgf_file) = (claim(&args.html, PAGE)?, claim(&args.sgf, SGF)?);
    if args.sgf.is_some() {
        let sgf = records::to_sgf(&args.input.load(settings)?.record, args.spelling)?;
        return sgf_file.map_or_else(|| print(&sgf), |file| file.write(&sgf));
    }
    if args.all { analyze_all(args, html, settings) } else { analyze_one(args, html, settings) }
}

fn analyze_one(args: &Args, html: Option<Output>, settings: &Settings) -> Result<()> {
    let loaded = args.input.load(settings)?;
    let (scope, time) = if args.review || args.html.is_some() {
        let bar = progress_bar(loaded.record.game.turns().len(), "turns");
        (Scope::EveryTurn(bar), Effort::REVIEW)
    } else if args.input.is_whole_file() || loaded.record.game.outcome().is_some() {
        (Scope::TurningPoint, POSITION_TIME)
    } else {
        (Scope::Position, POSITION_TIME)
    };
    interrupt::catch()?;
    let effort = Effort::of(settings, time);
    let findings = Findings::gather(loaded, scope, effort, args.top, &settings.player)?;
    if let Some(html) = &html {
        page::write_game(html, &findings, settings.notation)?;
    }
    print(&match args.json {
        true => format!("{}\n", json::game(&findings)),
        false => report::game(&findings, settings.notation),
    })
}

fn analyze_all(args: &Args, html: Option<Output>, settings: &Settings) -> Result<()> {
    let collection = args.input.collection(settings)?;
    interrupt::catch()?;
    let effort = Effort::of(settings, SURVEY_TIME);
    let survey = Survey::gather(&collection, effort, args.top, &settings.player)?;
    if let Some(html) = &html {
        page::write_survey(html, &survey, settings.notation)?;
    }
    print(&match args.json {
        true => format!("{}\n", json::survey(&survey)),
        false => report::survey(&survey, settings.notation),
    })?;
    let unread: Vec<_> =
        survey.unread.iter().map(|(number, cause)| format!("game {number}: {cause}")).collect();
    ensure!(unread.is_empty(), "some games could not be read\n{}", unread.join("\n"));
    Ok(())
}

fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write to standard output")
}
