//! `yukmok verify`: checks a proof.

use std::path::PathBuf;

use anyhow::Result;

use super::{files, report, sgf};
use crate::bot::settings::{Settings, flag};
use crate::tools::analyze::print;
use crate::tools::wording::counted;

#[derive(clap::Args)]
#[command(args = [flag("notation"), flag("memory").help("Cap on the memory that the proof takes [default: 512]")])]
pub struct Args {
    /// A proof from `yukmok solve --proof`
    file: PathBuf,
    #[command(flatten)]
    tree: sgf::Flags,
}

pub fn run(Args { file, tree }: &Args, settings: &Settings) -> Result<()> {
    let inputs = std::slice::from_ref(file);
    let output =
        tree.sgf.as_ref().map(|path| files::claim(path, sgf::PROOF_TREE, inputs)).transpose()?;
    let (solution, checked) = files::read_proof(file, settings.player.memory_mb)?;
    output.map_or(Ok(()), |file| file.write(sgf::export(&solution, tree.spelling)?))?;
    let game = &solution.game;
    let verdict =
        report::verdict(game, Some(report::for_mover(game, checked.outcome, checked.turns)));
    let (heading, lemmas) =
        (report::heading(game, &[], settings.notation), counted(checked.lemmas, "lemma"));
    print(&format!("{heading}\n{verdict}\nThe proof holds. It has {lemmas}.\n"))
}
