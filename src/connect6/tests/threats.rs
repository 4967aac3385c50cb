//! Windows, threats and the urgent rules against cell-by-cell references.

use super::{after, all_turns, is_decided_in_mid_turn, positions, scaled, winning_turns};
use crate::connect6::moves::{holding_stones, last_resort, only_turn};
use crate::connect6::position::Position;
use crate::connect6::threats::{Threats, winning_turn};
use crate::inarow::rules::line::through;
use crate::inarow::rules::{Cell, Color, Content, Game, Outcome, Overline, Verdict};

const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// The empty cells of the window that starts at `first`, if it is live for `color`.
fn naive_window(
    game: &Game,
    color: Color,
    first: Cell,
    (dx, dy): (isize, isize),
) -> Option<Vec<Cell>> {
    let rules = game.variant().rules();
    let cell = |place: isize| {
        let (x, y) = (first.x() as isize + place * dx, first.y() as isize + place * dy);
        let inside = |at: isize| (0..game.variant().width() as isize).contains(&at);
        (inside(x) && inside(y)).then(|| Cell::new(x as usize, y as usize))
    };
    let counts = |cell: Cell| match game.board().content(cell) {
        Content::Stone(owner) => owner == color,
        Content::Block => rules.blocks_are_stones(),
        Content::Empty => false,
    };
    let mut empty = Vec::new();
    for place in 0..6 {
        let cell = cell(place)?;
        if game.board().content(cell) == Content::Empty {
            empty.push(cell);
        } else if !counts(cell) {
            return None;
        }
    }
    let is_flanked = [-1, 6].into_iter().filter_map(cell).any(counts);
    (rules.overline() == Overline::Wins || !is_flanked).then_some(empty)
}

/// The fewest stones that land in every gap, or three for three and more.
fn naive_threat_count(gaps: &[Vec<Cell>]) -> usize {
    let cells = gaps.concat();
    let stop_all =
        |stones: &[Cell]| gaps.iter().all(|gap| stones.iter().any(|it| gap.contains(it)));
    match () {
        () if gaps.is_empty() => 0,
        () if cells.iter().any(|&a| stop_all(&[a])) => 1,
        () if cells.iter().any(|&a| cells.iter().any(|&b| stop_all(&[a, b]))) => 2,
        () => 3,
    }
}

#[test]
fn windows_and_threat_counts_match_a_naive_count() {
    let mut seen = [0; 4];
    for game in positions(1, &[6, 7, 9, 12, 15, 19]).take(scaled(10_000)) {
        let position = Position::new(&game);
        for color in Color::ALL {
            let mut gaps = Vec::new();
            for first in game.variant().cells() {
                for (crossing, step) in through(first).into_iter().zip(STEPS) {
                    let windows = position.windows(color, crossing.line);
                    let lanes = (0..=6)
                        .filter(|&k| windows.at_least(k) >> crossing.offset & 1 == 1)
                        .count();
                    let empty = naive_window(&game, color, first, step);
                    assert_eq!(
                        lanes,
                        empty.as_ref().map_or(0, |empty| 7 - empty.len()),
                        "{first} in {game:?}"
                    );
                    gaps.extend(empty.filter(|empty| {
                        (1..=2).contains(&empty.len())
                            && game.board().judge(color, empty) != Some(Verdict::Loss)
                    }));
                }
            }
            let threats = Threats::possible(&position, color);
            let count = match () {
                () if threats.is_empty() => 0,
                () if !threats.lone_blocks().is_empty() => 1,
                () if !threats.block_pairs().is_empty() => 2,
                () => 3,
            };
            assert_eq!(count, naive_threat_count(&gaps), "{color} in {game:?}");
            seen[count] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn playing_and_lifting_match_building_afresh() {
    for game in positions(2, &[6, 11, 19]).take(scaled(2000)) {
        let mut position = Position::opening(game.variant(), game.board().blocks());
        game.stones().for_each(|(_, cell)| position.play(cell));
        assert_eq!(position, Position::new(&game));
        let placed = position.place(Color::White, position.empty().into_iter().last().unwrap());
        position.lift(&placed);
        assert_eq!(position, Position::new(&game));
    }
}

#[test]
fn a_win_at_once_is_found_whenever_there_is_one() {
    let mut wins = 0;
    for game in
        positions(3, &[6, 7, 8, 10]).filter(|game| !is_decided_in_mid_turn(game)).take(scaled(4000))
    {
        let found = winning_turn(&Position::new(&game), game.mover(), game.stones_left());
        assert_eq!(
            found.is_some(),
            !winning_turns(&game, game.mover(), game.stones_left()).is_empty(),
            "{game:?}"
        );
        if let Some(turn) = found {
            assert_eq!(after(&game, &turn).outcome(), Some(Outcome::Won(game.mover())));
            wins += 1;
        }
    }
    assert!(wins > 100);
}

#[test]
fn every_turn_that_holds_can_begin_with_a_listed_stone() {
    let mut forced = 0;
    for game in
        positions(4, &[6, 7, 8, 9]).filter(|game| !is_decided_in_mid_turn(game)).take(scaled(3000))
    {
        let (position, mover) = (Position::new(&game), game.mover());
        if winning_turn(&position, mover, game.stones_left()).is_some() {
            continue;
        }
        let replies = (game.board().empty().len() - game.stones_left()).min(2);
        let dangers = if replies == 0 { Vec::new() } else { winning_turns(&game, !mover, replies) };
        let mut holding = all_turns(&game, game.stones_left());
        let is_legal = |turn: &[Cell; 2]| game.board().judge(mover, turn).is_none();
        let any_is_legal = holding.iter().any(is_legal);
        holding.retain(|turn| {
            is_legal(turn) && dangers.iter().all(|win| win.iter().any(|cell| turn.contains(cell)))
        });
        let listed = holding_stones(&position);
        assert!(
            holding.iter().all(|turn| turn.iter().any(|&cell| listed.contains(cell))),
            "{game:?}"
        );
        if let Some(only) = only_turn(&position) {
            assert!(
                holding.iter().all(|turn| turn.iter().all(|cell| only.contains(cell))),
                "{game:?}"
            );
            forced += 1;
        }
        let resort = after(&game, &last_resort(&position, &[]));
        assert!(!any_is_legal || resort.outcome() != Some(Outcome::Won(!mover)), "{game:?}");
    }
    assert!(forced > 20);
}
