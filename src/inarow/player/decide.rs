//! Reads a turn and its analysis out of the tree search, for any game.

use std::time::Duration;

use super::analysis::{Analysis, Candidate, Decision};
use super::pacing;
use crate::base::budget::Budget;
use crate::inarow::rules::{Cell, Game, Turn};
use crate::inarow::search::{Choice, Explorer, Tree, root_choices};

const CANDIDATES: usize = 5;

/// Searches `game`, at which the explorers stand. The turn falls short where no stone holds.
/// A `seed` varies the choice among turns of equal worth.
pub fn decide<E: Explorer>(
    tree: &Tree,
    explorers: &mut [E],
    game: &Game,
    budget: Budget,
    seed: Option<u64>,
) -> Decision {
    let (mut turn, mut playouts) = (Turn::new(), 0);
    let mut budget = budget;
    if let Some(target) = budget.target {
        playouts = pacing::think(tree, explorers, budget, target);
        budget = budget.within(Duration::ZERO);
    }
    playouts += tree.search(explorers, &[], budget.less(playouts));
    let mut choices = root_choices(tree, &mut explorers[0], seed);
    turn.extend(choices.first().into_iter().flat_map(stones_of));
    if turn.len() == 1 && game.stones_left() == 2 {
        // The second stone's search gets what the first one's left, if anything.
        playouts += tree.search(explorers, &turn, budget.less(playouts));
        turn.extend(choices_after(tree, &mut explorers[0], &turn).first().map(|best| best.cell));
        choices[0].partner = turn.get(1).copied();
    }
    let mut candidates: Vec<Candidate> = Vec::new();
    for choice in choices {
        if candidates.len() == CANDIDATES {
            break;
        }
        let line = line_from(tree, &mut explorers[0], game, stones_of(&choice));
        let Some(first) = line.first() else { continue };
        match candidates.iter_mut().find(|it| it.line[0].iter().all(|cell| first.contains(cell))) {
            Some(other_order) => other_order.visits += choice.visits,
            None => candidates.push(Candidate {
                line,
                win_chance: (choice.value + 1.0) / 2.0,
                draw_chance: choice.draw,
                visits: choice.visits,
                forced: choice.proof,
            }),
        }
    }
    Decision { turn, analysis: Some(Analysis { candidates, playouts }) }
}

fn stones_of(choice: &Choice) -> Turn {
    [choice.cell].into_iter().chain(choice.partner).collect()
}

/// The tree's choices once `stones` are played from the explorer's root.
pub fn choices_after(tree: &Tree, explorer: &mut impl Explorer, stones: &[Cell]) -> Vec<Choice> {
    explorer.go_to(stones);
    tree.choices(explorer.key())
}

/// The whole turns of best play that begin with the stones `first`.
pub fn line_from(tree: &Tree, explorer: &mut impl Explorer, game: &Game, first: Turn) -> Vec<Turn> {
    let mut after = game.clone();
    let mut next = Some(first);
    explorer.rewind();
    while let Some(stones) = next {
        for cell in stones {
            if after.play_stone(cell).is_ok() {
                explorer.play(cell);
            }
        }
        let in_first_turn = after.turns().len() == game.turns().len();
        let best = tree.choices(explorer.key()).first().copied().filter(|choice| {
            let is_known = choice.visits > 0 || choice.proof.is_some() || in_first_turn;
            is_known && after.outcome().is_none() && after.board().empty().contains(choice.cell)
        });
        next = best.as_ref().map(stones_of);
    }
    let mut line = after.turns()[game.turns().len()..].to_vec();
    if let Some(turn) = line.first_mut() {
        turn.drain(..game.pending().len());
    }
    line
}
