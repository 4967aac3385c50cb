use std::sync::Arc;

use super::small::cases;
use super::*;
use crate::base::random::seeded;
use crate::inarow::search::Proof;
use crate::proof::file::position;
use crate::proof::{Goal, Lemma, Strategy};

/// Whether the attacks of `lemma` reach the goal against every defence. It knows nothing of zones,
/// and tries every case after every defence.
fn works(lemma: &Lemma, game: &Game, strategy: &Strategy) -> bool {
    let (attacker, holds) = (strategy.attacker, strategy.goal == Goal::Hold);
    let is_enough =
        |outcome| outcome == Outcome::Won(attacker) || holds && outcome == Outcome::Draw;
    let mut game = game.clone();
    if game.mover() == attacker
        && (lemma.attack.len() != game.stones_left() || game.play_turn(&lemma.attack).is_err())
    {
        return false;
    }
    // A side that holds may stop once it can block everything.
    if game.outcome().is_some() || holds && lemma.cases.is_empty() {
        return is_enough(Minimax::default().outcome(&game));
    }
    every_turn(&game).iter().map(|defence| after(&game, defence)).all(|game| {
        let wins = |turn: &Turn| after(&game, turn).outcome() == Some(Outcome::Won(attacker));
        game.outcome().map_or_else(
            || {
                lemma.cases.iter().any(|case| works(case, &game, strategy))
                    || every_turn(&game).iter().any(wins)
            },
            is_enough,
        )
    })
}

/// A copy of `lemma` with one lemma in it changed.
fn mutated(
    lemma: &Lemma,
    random: &mut Random,
    change: &impl Fn(&mut Lemma, &mut Random),
) -> Arc<Lemma> {
    let mut copy = lemma.clone();
    match copy.cases.iter_mut().choose(random).filter(|_| random.random_bool(0.6)) {
        Some(case) => *case = mutated(case, random, change),
        None => change(&mut copy, random),
    }
    Arc::new(copy)
}

/// The same proof for a position in which the defender has one more stone.
fn with_stone(solution: &Solution, cell: Cell) -> Option<Solution> {
    let (Solution { game, strategies }, mut next) = (solution, solution.game.clone());
    let mut stones = Color::ALL.map(|color| game.board().stones(color));
    stones[(!strategies[0].attacker).index()].insert(cell);
    next.set_position(Setup { stones, next: game.mover(), left: game.stones_left() }).ok()?;
    // The file gives stones by their changes, so the new one reaches every lemma.
    let text = solution.to_string().replace(&position(game), &position(&next));
    text.parse().ok()
}

#[test]
fn a_mutated_proof_is_rejected_unless_it_still_works() {
    let (mut random, mut verdicts) = (seeded(3, 0), [0; 2]);
    while verdicts[0] < cases(3000) {
        let left = random.random_range(5..=13);
        let game = endgame(&mut random, left);
        let mut prover = Prover::new(&game, &network(), 1, 64);
        prover.advance(Budget::playouts(300));
        if matches!(prover.result(), None | Some(Proof::Win(1)))
            || prover.result() == Some(Proof::Draw) && left > 7
        {
            continue;
        }
        let (solution, empty) = (checked(&prover).0, game.board().empty());
        let change = |lemma: &mut Lemma, random: &mut Random| {
            let cell = empty.into_iter().choose(random).unwrap();
            let dropped = (0..lemma.cases.len()).choose(random);
            match random.random_range(0..4) {
                0 => drop(dropped.map(|index| lemma.cases.remove(index))),
                1 => lemma.attack.iter_mut().choose(random).into_iter().for_each(|it| *it = cell),
                2 => lemma.defenders.insert(cell),
                _ => lemma.defenders.remove(cell),
            }
        };
        let mut mutants: Vec<_> =
            empty.into_iter().filter_map(|cell| with_stone(&solution, cell)).collect();
        for _ in 0..12 {
            let mut mutant = solution.clone();
            mutant.strategies[0].root = mutated(&solution.strategies[0].root, &mut random, &change);
            mutants.push(mutant);
        }
        for mutant in mutants {
            let is_accepted = proof::check(&mutant).is_ok();
            let all_work = || mutant.strategies.iter().all(|it| works(&it.root, &mutant.game, it));
            assert!(!is_accepted || all_work(), "{mutant}");
            verdicts[usize::from(is_accepted)] += 1;
        }
    }
    assert!(verdicts[1] > 100, "{verdicts:?}");
}

#[test]
fn on_the_full_board_a_dropped_defence_a_wrong_stone_and_a_smaller_zone_are_caught() {
    let game = lost_opening(RuleSet::Standard, 19, &[]);
    let (solution, mut random) = (checked(&solved(&game)).0, seeded(4, 0));
    let root = &solution.strategies[0].root;
    let fault = |root| {
        let mut mutant = solution.clone();
        mutant.strategies[0].root = root;
        format!("{:#}", proof::check(&mutant).expect_err("the mutant must be caught"))
    };
    for _ in 0..20 {
        // The last case answers what no other does. A lemma with none needs its threats.
        let drop_or_misplace = |lemma: &mut Lemma, _: &mut Random| {
            if lemma.cases.pop().is_none() {
                lemma.attack = Turn::from([Cell::new(0, 18), Cell::new(18, 0)]);
            }
        };
        let fault = fault(mutated(root, &mut random, &drop_or_misplace));
        assert!(
            fault.starts_with("Black's strategy fails after") && fault.contains("the defence"),
            "{fault}"
        );
    }

    // A smaller zone: no case is left for a defence on a cell that the others need.
    for cell in root.cases.iter().flat_map(|case| case.attack.clone()).collect::<CellSet>() {
        let mut smaller = Lemma::clone(root);
        smaller.cases.retain(|case| case.attack.contains(&cell));
        assert!(fault(Arc::new(smaller)).contains("has no answer"));
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_never_panics() {
    let game = Game::new(Variant::tictactoe(4, 3, 3).unwrap());
    let text = solved(&game).solution().unwrap().to_string();
    let verify = |text: &str| text.parse().and_then(|solution| proof::check(&solution));
    for end in 0..text.len() - 1 {
        assert!(verify(&text[..end]).is_err(), "{end}");
    }
    let mut random = seeded(5, 0);
    for _ in 0..3000 {
        let mut bytes = text.clone().into_bytes();
        *bytes.iter_mut().choose(&mut random).unwrap() =
            *b"abcs .@019\n".iter().choose(&mut random).unwrap();
        let damaged = String::from_utf8(bytes).unwrap();
        if let Ok(checked) = verify(&damaged) {
            let game = damaged.parse::<Solution>().unwrap().game;
            assert!(
                game.board().empty().len() > 12 || checked.outcome == Outcome::Won(game.mover()),
                "{damaged}"
            );
        }
    }
    let head = format!("yukmok proof 1\n{}\nblack wins\n", position(&game));
    for (text, cause) in [
        (format!("{head}. aa 1\n@0\nend\n"), "line 9: lemma 0 is not proved before this line"),
        (format!("{head}{}", ". aa 1\n".repeat(9999)), "line 208: a line is longer than any game"),
        (format!("{head}. aa 4000000000\n"), "line 8: the file is cut short"),
        (format!("{head}. ss 0\nend\n"), "the attack must take 1 of the empty cells"),
        (format!("{head}. aa 0\nend\nend\n"), "line 10: something follows the end"),
        (text.replace("black wins", "black holds"), "one side that wins, or both sides that hold"),
        (text.replace("proof 1", "proof 2"), "it has version 2"),
    ] {
        let fault = format!("{:#}", verify(&text).unwrap_err());
        assert!(fault.contains(cause), "{fault}");
    }
}
