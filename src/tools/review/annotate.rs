//! A review as comments and variations in the game's tree, and so in its SGF.

use super::text;
use super::turn::{Label, ReviewedTurn, trusted_line};
use crate::inarow::notation::Notation;
use crate::tools::records::{Node, Record};

/// Begins our lines in a comment, so that a second review replaces them and keeps the others.
pub const SIGNATURE: &str = "yukmok: ";
/// The SGF properties for Black's win chance after a turn, and for its label.
const CHANCE: &str = "CHANCE";
const LABEL: &str = "LABEL";

/// Gives each of the `turns` a comment. A labelled one also gets the better line beside it, and
/// the best answer after it.
pub fn annotate(record: &mut Record, turns: &[ReviewedTurn], notation: Notation) {
    let Record { game, tree, .. } = record;
    for turn in turns {
        let before = tree.add_line(&game.turns()[..turn.number - 1]);
        let label = turn.label();
        let advice = label.and(text::better(turn, notation));
        if let Some(advice) = &advice {
            before.add_line(trusted_line(&turn.best));
            sign(before.add_line(&turn.best.line[..1]), &format!("Better: {advice}."));
        }
        let played = before.add_line(&turn.played.line[..1]);
        if let (Some(_), Some(answer)) = (label, &turn.answer) {
            played.add_line(trusted_line(answer));
        }
        let named = label.map_or(String::new(), |label| format!("({}) ", label.name()));
        let advice = advice.map_or(String::new(), |advice| format!(" {advice}."));
        sign(played, &format!("{named}{}{advice}", text::comment(turn, notation)));
        score(played, turn.black_chance(), label);
    }
    tree.make_main_line(game);
}

/// Stores Black's win chance after a node's turn, and its label.
pub fn score(node: &mut Node, chance: f32, label: Option<Label>) {
    node.properties.retain(|(name, _)| name != CHANCE && name != LABEL);
    node.properties.push((CHANCE.into(), format!("{chance:.3}")));
    node.properties.extend(label.map(|label| (LABEL.into(), label.key().into())));
}

/// What [`score`] stored.
pub fn scored(node: &Node) -> (Option<f32>, Option<Label>) {
    let value = |wanted| node.properties.iter().find(|it| it.0 == wanted).map(|it| it.1.as_str());
    let chance = value(CHANCE).and_then(|it| it.parse().ok()).filter(|it| (0.0..=1.0).contains(it));
    (chance, Label::ALL.into_iter().find(|label| Some(label.key()) == value(LABEL)))
}

/// Puts `sentence` in the node's comment, in place of our earlier one.
pub fn sign(node: &mut Node, sentence: &str) {
    let others = node.comment.lines().filter(|line| !line.starts_with(SIGNATURE));
    node.comment =
        others.map(|line| format!("{line}\n")).collect::<String>() + SIGNATURE + sentence;
}

/// Whether the tree `new` has every variation, comment and mark of `old` that is not a review's.
/// In a tree that `is_reviewed`, a variation with no notes of its own is taken for the review's.
pub fn keeps_notes(new: &Node, old: &Node, is_reviewed: bool) -> bool {
    let has_line = |line: &str| line.starts_with(SIGNATURE) || new.comment.contains(line);
    let has_property = |(name, value): &(String, String)| {
        [CHANCE, LABEL].contains(&name.as_str())
            || new.properties.iter().any(|it| it.0 == *name && it.1.eq_ignore_ascii_case(value))
    };
    let has_child = |old: &Node| match new.children.iter().find(|it| it.turn == old.turn) {
        Some(new) => keeps_notes(new, old, is_reviewed),
        None if old.turn.is_empty() || is_reviewed => {
            keeps_notes(&Node::default(), old, is_reviewed)
        }
        None => false,
    };
    old.comment.lines().all(has_line)
        && old.properties.iter().all(has_property)
        && old.children.iter().all(has_child)
}
