//! The GTP dialect, as GoGui uses it.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::common::referee::{End, Mark, Referee, Spot};
use crate::common::{Bot, run, yukmok};

const COLUMNS: &[u8] = b"ABCDEFGHJKLMNOPQRST";
const SIDES: [&str; 2] = ["black", "white"];

/// The text of a success, or of a failure.
fn ask(bot: &mut Bot, request: &str) -> Result<String, String> {
    bot.send(&format!("7 {request}"));
    let lines: Vec<String> =
        std::iter::repeat_with(|| bot.receive()).take_while(|it| !it.is_empty()).collect();
    match lines.join("\n").split_at(3) {
        ("=7 ", text) => Ok(text.to_owned()),
        ("?7 ", text) => Err(text.to_owned()),
        other => panic!("{other:?} to {request}"),
    }
}

fn vertex((x, y): Spot, size: usize) -> String {
    format!("{}{}", char::from(COLUMNS[x]), size - y)
}

/// A six ends the game at once, so the spare stone of its turn is never played.
fn after(referee: &Referee, spot: Spot) -> Option<Referee> {
    referee
        .with_turn(&[spot])
        .filter(|won| won.end().is_some())
        .or_else(|| referee.with_stone(spot))
}

fn assert_shows(bot: &mut Bot, referee: &Referee) {
    let mark = |spot| match referee.at(spot) {
        Some(Mark::Stone(side)) => ['X', 'O'][side],
        _ => '.',
    };
    let board = ask(bot, "gogui-rules_board").unwrap().replace('\n', "");
    assert_eq!(board, referee.spots().map(mark).collect::<String>());
    assert_eq!(ask(bot, "gogui-rules_side_to_move").unwrap(), SIDES[referee.mover()]);
    let open = referee.empty().into_iter().filter(|_| referee.end().is_none());
    let open: Vec<String> = open.map(|spot| vertex(spot, referee.width)).collect();
    assert_eq!(ask(bot, "gogui-rules_legal_moves").unwrap(), open.join(" "));
    let result = match referee.end() {
        Some(End::Won(side)) => ["Black wins.", "White wins."][side],
        Some(End::Draw) => "Draw.",
        None => "The game is not over.",
    };
    assert_eq!(ask(bot, "gogui-rules_final_result").unwrap(), result);
}

#[test]
fn stones_requests_and_undos_in_any_order_agree_with_the_referee() {
    let (random, bot) = (
        &mut Random::seed_from_u64(1),
        &mut Bot::start(&mut yukmok("--protocol gtp --playouts 10")),
    );
    let mut wins = 0;
    for size in [6, 9, 10, 11, 19] {
        ask(bot, &format!("boardsize {size}")).unwrap();
        let mut history = vec![Referee::connect6(size, "standard")];
        for _ in 0..150 {
            let now = history.last().unwrap().clone();
            let side = if random.random_bool(0.9) { now.mover() } else { 1 - now.mover() };
            let may_move = side == now.mover() && now.end().is_none();
            match random.random_range(0..8) {
                0 => assert_eq!(
                    ask(bot, "undo").is_ok(),
                    history.len() > 1 && history.pop().is_some()
                ),
                1..4 => {
                    let spot = *now.spots().collect::<Vec<_>>().choose(random).unwrap();
                    let next = after(&now, spot).filter(|_| may_move);
                    let reply = ask(bot, &format!("play {} {}", SIDES[side], vertex(spot, size)));
                    assert_eq!(reply.is_ok(), next.is_some(), "{reply:?}");
                    history.extend(next);
                }
                _ => match ask(bot, &format!("genmove {}", SIDES[side])) {
                    Ok(point) if may_move => {
                        let spot = now.spots().find(|&spot| vertex(spot, size) == point);
                        history.push(after(&now, spot.unwrap()).unwrap());
                    }
                    reply => assert!(reply.is_err() && !may_move, "{reply:?}"),
                },
            }
            assert_shows(bot, history.last().unwrap());
            wins += usize::from(matches!(now.end(), Some(End::Won(_))));
        }
    }
    assert!(wins > 0);
}

#[test]
fn a_turn_is_searched_once_and_its_log_replays() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let script = "clear_board\nplay b K10\ngenmove w\nshowboard\ngenmove w\nplay w A1\ngenmove b\nundo\ngenmove b\nshowboard\n";
    let replies = run(yukmok("--log").arg(log.path()), script).stdout;
    let log = std::fs::read_to_string(log).unwrap();
    assert_eq!(
        (log.matches(" playouts, ").count(), log.matches("# played ").count()),
        (3, 4),
        "{log}"
    );
    let last_board = |replies: &[String]| replies[replies.len() - 21..].to_vec();
    assert_eq!(last_board(&run(&mut yukmok("--player random"), log).stdout), last_board(&replies));
}

#[test]
fn a_stone_that_wins_by_itself_comes_first_wherever_it_is() {
    for (column, blocked, winner, five) in [('A', 19, 13, 14..19), ('T', 1, 7, 2..7)] {
        let bot = &mut Bot::start(&mut yukmok("--protocol gtp"));
        let mut black = five.map(|row| format!("b {column}{row}"));
        let closing = format!("w {column}{blocked}");
        let mut white =
            [&closing, "w C3", "w E17", "w Q3", "w Q17", "w K1"].into_iter().map(String::from);
        for side in "bwwbbwwbbww".chars() {
            let stone = if side == 'b' { black.next() } else { white.next() };
            ask(bot, &format!("play {}", stone.unwrap())).unwrap();
        }
        assert_eq!(ask(bot, "genmove b"), Ok(format!("{column}{winner}")));
        assert_eq!(ask(bot, "genmove b"), Err("the game is over".to_owned()));
    }
}

#[test]
fn every_listed_command_is_known_and_the_analyses_draw_on_empty_points() {
    let bot = &mut Bot::start(&mut yukmok("--protocol gtp"));
    ask(bot, "play b K10").unwrap();
    let open = ask(bot, "gogui-rules_legal_moves").unwrap();
    for (entry, drawing) in
        ask(bot, "gogui-analyze_commands").unwrap().lines().zip(["LABEL ", "VAR w "])
    {
        let gfx = ask(bot, entry.rsplit('/').next().unwrap()).unwrap();
        let words = gfx.lines().find_map(|line| line.strip_prefix(drawing)).expect(&gfx).split(' ');
        assert!(words.step_by(2).all(|point| open.split(' ').any(|it| it == point)), "{gfx}");
    }
    for name in ask(bot, "list_commands").unwrap().lines().filter(|&name| name != "quit") {
        assert_eq!(ask(bot, &format!("known_command {name}")).unwrap(), "true");
        // Only a command that needs more words may refuse to run bare.
        assert!(ask(bot, name).err().is_none_or(|cause| cause.contains(&format!("write {name} "))
            || name == "undo"
            || name == "gogui-setup"));
    }
}

#[test]
fn control_characters_are_discarded() {
    let input =
        "\x01\nproto\x7fcol_version\n1\x00 na\x01me\x1b\n\x02 # none\nplay\tb\tK\x0b10\x1a\n";
    assert_eq!(run(&mut yukmok(""), input).stdout, ["= 2", "", "=1 yukmok", "", "= ", ""]);
}

#[test]
fn a_set_up_position_takes_its_mover_from_the_counts_the_host_or_the_first_stones() {
    let bot = &mut Bot::start(&mut yukmok("--protocol gtp"));
    // Each stone is played in turn. One in capitals is refused.
    for (setup, player, stones) in [
        ("", "", "Wbwwb"),
        ("b A1 b A3 b A5 w T1 w T3", "", "wBwbb"),
        ("b A1 b A3 b A5 w T1 w T3", "", "bWbww"),
        ("b A1 b A3 b A5 w T1 w T3", "w", "BwBwb"),
        ("b A1 b A3 b A5 w T1 w T3", "b", "Wbbw"),
        ("b A1 w T1", "", "wbbw"),
        ("b A1 w T1", "", "wwWbb"),
        ("b A1 w T1", "w", "Bwbbw"),
        ("b A1 w T1", "w", "wwWbb"),
    ] {
        ask(bot, "clear_board").unwrap();
        ask(bot, &format!("gogui-setup {setup}")).unwrap();
        if !player.is_empty() {
            ask(bot, &format!("gogui-setup_player {player}")).unwrap();
        }
        let board = ask(bot, "gogui-rules_board").unwrap();
        assert_eq!(board.matches(['X', 'O']).count(), setup.split_whitespace().count() / 2);
        for (side, row) in stones.chars().zip((1..).step_by(2)) {
            let reply = ask(bot, &format!("play {side} K{row}"));
            assert_eq!(reply.is_ok(), side.is_lowercase(), "{setup}, {player}, {stones}: {row}");
        }
        assert_eq!(ask(bot, "gogui-setup b C3").unwrap_err(), "the board is not empty");
        assert_eq!(ask(bot, "gogui-setup_player b").unwrap_err(), "a stone has been played");
        let undone = std::iter::repeat_with(|| ask(bot, "undo")).take_while(Result::is_ok).count();
        assert_eq!(undone, stones.matches(char::is_lowercase).count());
        assert_eq!(ask(bot, "gogui-rules_board").unwrap(), board);
    }
    ask(bot, "clear_board").unwrap();
    assert_eq!(ask(bot, "gogui-setup b C3 w C3").unwrap_err(), "C3 is taken");
}
