//! `yukmok analyze`: what the search makes of a position, a game, or all the games of a file.

mod findings;
mod input;
mod json;
mod page;
mod report;
mod survey;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::base::text::parse_positive;
use crate::bot::settings::Settings;
use crate::os::files;
use crate::tools::records::{self, Record, Spelling};
use crate::tools::review::{self, Effort};
use crate::tools::{interrupt, settings_help};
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
    let reworded = [
        ("game", "connect6 or tictactoe, unless the input states it [default: connect6]".into()),
        ("rules", format!("Connect6 rules: {rules}")),
        ("time", format!("Seconds for each position [default: {times}]")),
        ("playouts", "A fixed effort for each position, instead of a clock".into()),
    ];
    settings_help::flags(&reworded, &["margin", "player", "level"])
}

pub fn run(args: &Args, settings: &Settings) -> Result<()> {
    for (flag, path) in [("--sgf", &args.sgf), ("--html", &args.html)] {
        if let (Some(input), Some(path)) = (args.input.file(), path) {
            ensure!(
                !files::are_same(input, path),
                "{flag} would replace the input, {}",
                path.display()
            );
        }
    }
    if let Some(path) = &args.html {
        ensure!(path != "-", "--html needs a file, as the review goes to standard output");
        files::check_writable(path)?;
    }
    match &args.sgf {
        Some(path) => write_sgf(&args.input.load(settings)?.record, args.spelling, path),
        None if args.all => analyze_all(args, settings),
        None => analyze_one(args, settings),
    }
}

fn analyze_one(args: &Args, settings: &Settings) -> Result<()> {
    let loaded = args.input.load(settings)?;
    let (scope, time) = if args.review || args.html.is_some() {
        let bar = review::progress_bar(loaded.record.game.turns().len(), "turns");
        (Scope::EveryTurn(bar), Effort::REVIEW)
    } else if args.input.is_whole_file() || loaded.record.game.outcome().is_some() {
        (Scope::TurningPoint, POSITION_TIME)
    } else {
        (Scope::Position, POSITION_TIME)
    };
    interrupt::catch()?;
    let effort = Effort::of(settings, time);
    let findings = Findings::gather(loaded, scope, effort, args.top, &settings.player)?;
    if let Some(path) = &args.html {
        page::write_game(path, &findings, settings.notation)?;
    }
    print(&match args.json {
        true => format!("{}\n", json::game(&findings)),
        false => report::game(&findings, settings.notation),
    })
}

fn analyze_all(args: &Args, settings: &Settings) -> Result<()> {
    let collection = args.input.collection(settings)?;
    interrupt::catch()?;
    let effort = Effort::of(settings, SURVEY_TIME);
    let survey = Survey::gather(&collection, effort, args.top, &settings.player)?;
    if let Some(path) = &args.html {
        page::write_survey(path, &survey, settings.notation)?;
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

fn write_sgf(record: &Record, spelling: Spelling, path: &Path) -> Result<()> {
    let sgf = records::to_sgf(record, spelling)?;
    if path == "-" { print(&sgf) } else { files::write_whole(path, sgf) }
}

fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.context("cannot write to standard output")
}
