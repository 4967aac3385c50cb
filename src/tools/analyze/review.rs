//! Finds the turn at which a game was lost.

use crate::inarow::player::{Analysis, Candidate};
use crate::inarow::rules::{Color, Game, Outcome, Turn};
use crate::inarow::search::Proof;

/// A turn holds if it keeps at least this expected score, when searched from the other side too.
const HOLDING_CHANCE: f32 = 0.2;
/// How many of a position's best turns are put to that test.
const TRIED_TURNS: usize = 3;

pub struct Review {
    pub loser: Color,
    /// `None` if no turn of the loser's could have held.
    pub mistake: Option<Mistake>,
}

/// The loser's last turn that had a better alternative.
pub struct Mistake {
    pub before: Game,
    pub after: Game,
    pub played: Turn,
    /// The winner's best answer to it, unless it ended the game.
    pub punishment: Option<Candidate>,
    /// What should have been played, and the play that follows.
    pub held: Candidate,
}

/// Reviews a game that has a winner, or whose `last` analysis proves one.
pub fn review(
    game: &Game,
    last: Option<&Analysis>,
    mut search: impl FnMut(&Game) -> Analysis,
) -> Option<Review> {
    let loser = match game.outcome() {
        Some(Outcome::Won(winner)) => !winner,
        Some(Outcome::Draw) => return None,
        None => match last?.candidates.first()?.forced? {
            Proof::Win(_) => !game.mover(),
            Proof::Loss(_) => game.mover(),
            Proof::Draw => return None,
        },
    };
    Some(Review { loser, mistake: last_mistake(game.clone(), loser, &mut search) })
}

/// Walks back from the end, where proofs are short, to the first position that was not yet lost.
fn last_mistake(
    mut game: Game,
    loser: Color,
    search: &mut impl FnMut(&Game) -> Analysis,
) -> Option<Mistake> {
    if !game.pending().is_empty() {
        game.undo().ok()?;
    }
    // The winner's recorded reply, and the most that the loser could still expect after it.
    let (mut reply, mut hope) = (None, 0.0f32);
    loop {
        let (after, played) = (game.clone(), game.turns().last()?.clone());
        game.undo().ok()?;
        if game.mover() != loser {
            reply = Some(played);
            continue;
        }
        let differs = |candidate: &Candidate| {
            let turn = candidate.line.first();
            turn.is_some_and(|turn| turn.iter().any(|cell| !played.contains(cell)))
        };
        let in_hindsight = reply.take().map(|turn| Candidate {
            line: vec![turn],
            win_chance: 1.0 - hope,
            visits: 0,
            forced: None,
        });
        for candidate in search(&game).candidates.into_iter().filter(differs).take(TRIED_TURNS) {
            let Some(held) = second_opinion(&game, candidate, search) else { continue };
            if held.win_chance >= HOLDING_CHANCE {
                // The game itself may show a better answer than the search finds from here.
                let answers = in_hindsight.into_iter().chain(best_answer(&after, search));
                let punishment = answers.max_by(|a, b| a.win_chance.total_cmp(&b.win_chance));
                return Some(Mistake { before: game, after, played, punishment, held });
            }
            hope = hope.max(held.win_chance);
        }
    }
}

/// The candidate as the other side's search sees it, since wins are easier to prove than losses.
fn second_opinion(
    game: &Game,
    candidate: Candidate,
    search: &mut impl FnMut(&Game) -> Analysis,
) -> Option<Candidate> {
    if candidate.forced.is_some() {
        return Some(candidate);
    }
    let (mut after, turn) = (game.clone(), candidate.line.first()?.clone());
    after.play_turn(&turn).ok()?;
    let answer = best_answer(&after, search)?;
    let line = [turn].into_iter().chain(answer.line).collect();
    Some(Candidate { line, win_chance: 1.0 - answer.win_chance, ..candidate })
}

fn best_answer(game: &Game, search: &mut impl FnMut(&Game) -> Analysis) -> Option<Candidate> {
    game.outcome().is_none().then(|| search(game))?.candidates.into_iter().next()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::inarow::rules::{Cell, Variant};

    /// A search that thinks the game even until White's second turn, which it finds hopeless.
    #[test]
    fn the_game_shows_the_answer_that_a_short_sighted_search_misses() {
        let stones = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)].map(|(x, y)| Cell::new(x, y));
        let game = Game::from_cells(Variant::tictactoe(3, 3, 3).unwrap(), &[], &stones).unwrap();
        let search = |game: &Game| {
            let line = vec![game.board().empty().into_iter().last().into_iter().collect()];
            let win_chance = [0.5, 0.5, 0.5, 0.125, 0.875][game.turns().len()];
            let candidates = vec![Candidate { line, win_chance, visits: 1, forced: None }];
            Analysis { candidates, playouts: 1 }
        };
        let mistake = review(&game, None, search).unwrap().mistake.unwrap();
        let answer = mistake.punishment.unwrap();
        assert_eq!((mistake.played[0], answer.line[0][0]), (stones[1], stones[2]));
        assert_eq!(answer.win_chance, 0.875);
    }
}
