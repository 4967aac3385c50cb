//! A proof as an SGF tree, for people to read.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::os::output::FileKind;
use crate::proof::{Goal, Solution, Strategy};
use crate::prover::{Branch, Follower};
use crate::tools::records::{self, Node, Record, SGF, Spelling};
use crate::tools::wording::counted;

#[derive(clap::Args)]
pub struct Flags {
    /// Write the proof as an SGF tree, with a variation for each kind of defence
    #[arg(long, value_name = "FILE")]
    pub sgf: Option<PathBuf>,
    /// How to spell the SGF; GoGui and sgfmill open only gogui
    #[arg(long, value_name = "NAME", default_value = "nctu", requires = "sgf", ignore_case = true)]
    pub spelling: Spelling,
}

const HEADING: &str = "The proof begins here.";

/// A user's game is SGF too, so only a file with the proof's heading may be replaced.
pub const PROOF_TREE: FileKind = FileKind {
    name: "the SGF tree of a proof",
    begins: |start| (SGF.begins)(start) && String::from_utf8_lossy(start).contains(HEADING),
};

pub fn export(solution: &Solution, spelling: Spelling) -> Result<String> {
    let (mut game, mut start) = (solution.game.clone(), Node::default());
    for (index, strategy) in solution.strategies.iter().enumerate() {
        let root =
            Follower::of(solution, index).unfold().context("the proof cannot be unfolded")?;
        let mut repeated = HashSet::new();
        find_repeats(&root, &mut repeated);
        let root = node(&root, strategy, &repeated);
        start.children.extend(if root.turn.is_empty() { root.children } else { vec![root] });
    }
    let mut main_line = &start;
    while let Some(next) = main_line.children.first() {
        next.play(&mut game)?;
        main_line = next;
    }
    for first in &mut start.children {
        first.turn = solution.game.pending().iter().chain(&first.turn).copied().collect();
    }
    let mut record = Record::new(game, ["", ""]);
    record.tree = Node::default();
    let position = record.tree.add_line(solution.game.turns());
    position.children = start.children;
    position.comment = format!("{HEADING} A defence that leaves a threat standing is not shown.");
    records::to_sgf(&record, spelling)
}

fn find_repeats(branch: &Branch, repeated: &mut HashSet<usize>) {
    repeated.extend(branch.lemma.filter(|_| branch.is_repeat));
    branch.branches.iter().for_each(|next| find_repeats(next, repeated));
}

fn node(branch: &Branch, strategy: &Strategy, repeated: &HashSet<usize>) -> Node {
    let (side, within) = (strategy.attacker, counted(branch.turns_left.into(), "turn"));
    let mut sentences = Vec::new();
    if branch.alike > 1 {
        sentences.push(format!("This stands for {} defences.", branch.alike));
    }
    if let Some(lemma) = branch.lemma {
        sentences.push(match strategy.goal {
            Goal::Win => format!("{side} wins within {within}."),
            Goal::Hold => format!("{side} does not lose."),
        });
        if branch.is_repeat {
            sentences.push(format!("It goes on as in {side}'s line {lemma}."));
        } else if repeated.contains(&lemma) {
            sentences.push(format!("This is {side}'s line {lemma}."));
        }
    }
    let children = branch.branches.iter().map(|next| node(next, strategy, repeated)).collect();
    Node { turn: branch.turn.clone(), comment: sentences.join(" "), children, ..Node::default() }
}
