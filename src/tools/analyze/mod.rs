//! `yukmok analyze`: what the search makes of a position or of a whole game.

mod json;
mod report;
mod review;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::base::files;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::notation::parse_points;
use crate::inarow::player::Analysis;
use crate::inarow::rules::Game;
use crate::tools::records::{self, Loaded, Record};
use review::Review;

/// For each position that is searched, unless `--time` or `--playouts` says otherwise.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// A record file, - for standard input, or stones in order of play: 9,9 8,10 10,10
    #[arg(required = true, value_name = "FILE|STONES")]
    input: Vec<PathBuf>,
    /// Which of the file's games to read [default: the first]
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// Analyse the position before this turn. Black's first stone is turn 1
    #[arg(long, value_name = "N")]
    turn: Option<NonZeroUsize>,
    /// Blocked cells that the input does not hold: "4,4 12,7"
    #[arg(long, value_name = "CELLS")]
    block: Vec<String>,
    /// How many of the best turns to show
    #[arg(long, value_name = "N", default_value = "5")]
    top: NonZeroUsize,
    /// Print one line of JSON, for programs
    #[arg(long)]
    json: bool,
    /// Write the game as SGF, to - for standard output, instead of analysing it
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    sgf: Option<PathBuf>,
}

/// Everything that is printed, as plain data.
struct Findings {
    record: Record,
    /// Which game of how many in the file.
    place_in_file: (usize, usize),
    /// Of the last position, unless the game is over.
    analysis: Option<Analysis>,
    /// Of a game that is decided.
    review: Option<Review>,
}

pub fn run(args: &Args, settings: &Settings) -> Result<()> {
    let file = args.file();
    let Loaded { mut record, number, games_in_file } = args.load(file, settings)?;
    if let Some(turn) = args.turn {
        rewind(&mut record.game, turn.get())?;
    }
    match &args.sgf {
        Some(path) if path == Path::new("-") => {
            return print(&records::to_sgf(&record, Default::default())?);
        }
        Some(path) => return write_sgf(&record, path, file),
        None => {}
    }
    let game = &record.game;
    let mut searcher = players::create(game.variant(), &settings.player.named(players::BEST))?;
    let mut search = |game: &Game| {
        show_progress(&format!("searching turn {}", game.turns().len() + 1));
        let budget = settings.budget(Instant::now(), settings.time.unwrap_or(DEFAULT_TIME));
        searcher.choose(game, budget).analysis.unwrap_or_default()
    };
    let mut analysis = game.outcome().is_none().then(|| search(game));
    let is_whole_game = file.is_some() && args.turn.is_none() || game.outcome().is_some();
    let review = if is_whole_game { review::review(game, analysis.as_ref(), search) } else { None };
    show_progress("");
    analysis.iter_mut().for_each(|analysis| analysis.candidates.truncate(args.top.get()));
    let place_in_file = (number, games_in_file);
    let findings = Findings { record, place_in_file, analysis, review };
    print(&if args.json { json::render(&findings) } else { report::render(&findings) })
}

impl Args {
    /// The input as a file, unless it is stones.
    fn file(&self) -> Option<&Path> {
        let [path] = &self.input[..] else { return None };
        (path.exists() || !records::looks_like_stones(&path.to_string_lossy())).then_some(path)
    }

    fn load(&self, file: Option<&Path>, settings: &Settings) -> Result<Loaded> {
        let blocks = parse_points(&self.block.join(" ")).context("--block")?;
        let options = records::Options { number: self.number, game: settings.game.clone(), blocks };
        if let Some(path) = file {
            return records::load(path, &options);
        }
        let words: Vec<_> = self.input.iter().map(|word| word.to_string_lossy()).collect();
        let stones = words.join(" ");
        ensure!(
            records::looks_like_stones(&stones),
            "give one file, or stones such as 9,9 8,10 10,10"
        );
        records::read_typed(&stones, &options).context("the stones")
    }
}

/// Takes back `turn` and all that follows it.
fn rewind(game: &mut Game, turn: usize) -> Result<()> {
    let played = game.turns().len();
    ensure!(turn <= played + 1, "--turn {turn} is past the end: the game has {played} turns");
    while game.turns().len() >= turn || !game.pending().is_empty() {
        game.undo()?;
    }
    Ok(())
}

fn write_sgf(record: &Record, path: &Path, input: Option<&Path>) -> Result<()> {
    let is_input = input.is_some_and(|input| files::are_same(input, path));
    ensure!(!is_input, "--sgf would replace the input, {}", path.display());
    fs::write(path, records::to_sgf(record, Default::default())?)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Writes over the last such line, on a terminal only.
fn show_progress(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "{text:20}\r");
    }
}

/// A reader that has seen enough, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
