//! `yukmok verify`: checks a proof.

use std::path::PathBuf;

use anyhow::Result;

use super::{files, report, sgf};
use crate::bot::settings::{Settings, flag};
use crate::inarow::rules::Outcome;
use crate::inarow::search::Proof;
use crate::os::output::Output;
use crate::tools::analyze::print;
use crate::tools::records::{SGF, Spelling};
use crate::tools::terminal::diagram;
use crate::tools::wording::{self, counted};

#[derive(clap::Args)]
#[command(args = [flag("notation"), flag("memory").help("Cap on the memory that the proof takes [default: 512]")])]
pub struct Args {
    /// A proof from `yukmok solve --proof`
    file: PathBuf,
    /// Also write the proof as an SGF tree, with a variation for each kind of defence
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// How to spell the SGF; GoGui and sgfmill open only gogui
    #[arg(long, value_name = "NAME", default_value = "nctu", requires = "sgf", ignore_case = true)]
    spelling: Spelling,
}

pub fn run(args: &Args, settings: &Settings) -> Result<()> {
    let tree = args.sgf.as_ref().map(|path| Output::claim(path, SGF, [&args.file])).transpose()?;
    let (solution, checked) = files::read_proof(&args.file, settings.player.memory_mb)?;
    tree.map_or(Ok(()), |file| file.write(sgf::export(&solution, args.spelling)?))?;
    let game = &solution.game;
    let result = match checked.outcome {
        Outcome::Won(winner) if winner == game.mover() => Proof::Win(checked.turns),
        Outcome::Won(_) => Proof::Loss(checked.turns),
        Outcome::Draw => Proof::Draw,
    };
    let (title, board) =
        (wording::title(game.variant()), diagram::board(game, &[], settings.notation));
    let (verdict, lemmas) = (report::verdict(game, Some(result)), counted(checked.lemmas, "lemma"));
    print(&format!("{title}\n{board}\n{verdict}\nThe proof holds. It has {lemmas}.\n"))
}
