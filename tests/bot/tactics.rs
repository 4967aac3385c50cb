//! Faults that have cost other entrants their games.

use crate::common::referee::{End, Mark, RULE_SETS, Referee, Spot};
use crate::common::{Bot, after_own_turn, replies, spots, written, yukmok};

const BLACK: usize = 0;
const WHITE: usize = 1;
/// Far from each other and from every position below, so they threaten nothing.
const IDLE: &str =
    "0,0 18,0 0,18 18,18 3,17 12,1 1,3 17,15 7,0 11,18 18,7 0,13 13,16 5,2 16,4 2,15";

/// A 19×19 position with `mover` to play a whole turn. Idle stones even out the counts.
struct Position {
    referee: Referee,
    commands: Vec<String>,
}

impl Position {
    fn new(rules: &'static str, blocks: &str, stones: [&str; 2], mover: usize) -> Self {
        let list = |text: &str| if text.is_empty() { Vec::new() } else { spots(text) };
        let (mut left, mut idle, mut order) = (stones.map(list), spots(IDLE), Vec::new());
        let mut referee = Referee::connect6(19, rules).with_blocks(&list(blocks)).unwrap();
        let mut commands = vec![referee.start_command()];
        commands.extend(list(blocks).iter().map(|&block| format!("BLOCK {}", written(&[block]))));
        while left != [[], []] || referee.mover() != mover || referee.stones_left() != 2 {
            let spot = left[referee.mover()].pop().or_else(|| idle.pop()).unwrap();
            referee = referee.with_stone(spot).unwrap();
            order.push(spot);
        }
        commands.push(format!("SETUP {}", written(&order)));
        Self { referee, commands }
    }

    fn set_up(&self, bot: &mut Bot) {
        self.commands.iter().for_each(|command| assert_eq!(bot.ask(command), "OK"));
    }

    /// The bot's turn, and the position after it.
    fn ask(&self, bot: &mut Bot) -> (Vec<Spot>, Referee) {
        self.set_up(bot);
        let turn = spots(&bot.ask("BEGIN"));
        let after = after_own_turn(&self.referee, &turn);
        (turn, after)
    }
}

/// With next to no search too, as urgent turns must not depend on having time.
fn bots() -> [Bot; 2] {
    ["--playouts 1", "--playouts 500"].map(|flags| Bot::start(&mut yukmok(flags)))
}

fn can_win_now(referee: &Referee) -> bool {
    let (empty, win) = (referee.empty(), Some(End::Won(referee.mover())));
    let in_line = |(ax, ay): Spot, (bx, by): Spot| {
        let (dx, dy) = (ax.abs_diff(bx), ay.abs_diff(by));
        dx.max(dy) < 6 && (dx == 0 || dy == 0 || dx == dy)
    };
    empty.iter().any(|&a| {
        let seconds = empty.iter().filter(|&&b| b > a && in_line(a, b)).map(|&b| vec![a, b]);
        seconds.chain([vec![a]]).any(|turn| referee.with_turn(&turn).unwrap().end() == win)
    })
}

#[test]
fn every_threat_is_stopped() {
    let threats = [
        ("", "6,9 7,9 8,9 9,9", ""),
        ("", "6,6 7,7 8,8 9,9 10,10", ""),
        ("", "9,5 9,6 9,9 9,10", ""),
        ("", "6,9 7,9 8,9 9,9 12,4 12,5 12,6 12,7", "5,9 12,3"),
        ("5,9 14,2", "6,9 7,9 8,9 9,9 13,3 12,4 11,5 10,6", "4,9 15,1"),
    ];
    for mut bot in bots() {
        for rules in RULE_SETS {
            for (blocks, black, white) in threats {
                let position = Position::new(rules, blocks, [black, white], WHITE);
                let passed = position.referee.with_turn(&[(17, 10)]).unwrap();
                assert!(can_win_now(&passed), "{black} is no threat");
                let (turn, after) = position.ask(&mut bot);
                assert!(!can_win_now(&after), "{turn:?} against {black} under {rules}");
            }
        }
    }
}

#[test]
fn a_win_comes_before_a_defence_and_the_spare_stone_spoils_nothing() {
    for mut bot in bots() {
        for rules in RULE_SETS {
            for black in ["5,9 6,9 7,9 8,9 9,9", "5,9 6,9 8,9 9,9 10,9", "0,9 1,9 2,9 3,9 4,9"] {
                let position = Position::new(rules, "", [black, "6,12 7,12 8,12 9,12"], BLACK);
                let (turn, after) = position.ask(&mut bot);
                assert_eq!(after.end(), Some(End::Won(BLACK)), "{turn:?} under {rules}");
                assert!(position.referee.runs(BLACK, turn[0]).contains(&6), "{turn:?}");
                assert_eq!(bot.ask("BEGIN"), "OVER win");
            }
        }
    }
}

#[test]
fn a_block_completes_a_six_under_the_2018_rules_only() {
    for mut bot in bots() {
        for rules in RULE_SETS {
            let (_, after) = Position::new(rules, "7,9", ["5,9 6,9 8,9", ""], BLACK).ask(&mut bot);
            assert_eq!(after.end(), (rules == "2018").then_some(End::Won(BLACK)));
        }
    }
}

/// 7,9 joins two runs into seven. One process plays all, so a proof that outlived its rules shows.
#[test]
fn an_overline_is_played_only_where_it_wins() {
    let stones = "3,9 0,0 0,18 4,9 5,9 18,0 18,18 6,9 8,9 2,9 0,5 9,9 15,15 18,5 9,0";
    for mut bot in bots() {
        for rules in ["standard", "2017", "standard", "2017-strict", "standard", "2018"] {
            let referee = Referee::connect6(19, rules).with_setup(&spots(stones)).unwrap();
            let commands = vec![referee.start_command(), format!("SETUP {stones}")];
            let (turn, after) = Position { referee, commands }.ask(&mut bot);
            assert_eq!(after.end(), (rules == "standard").then_some(End::Won(BLACK)), "{rules}");
            assert!(rules != "standard" || turn[0] == (7, 9), "{turn:?}");
        }
    }
}

#[test]
fn a_new_block_ends_a_proof() {
    for mut bot in bots() {
        let position = Position::new("2017", "", ["6,9 7,9 8,9 9,9", "5,9"], BLACK);
        assert_eq!(position.ask(&mut bot).1.end(), Some(End::Won(BLACK)));
        assert_eq!([bot.ask("UNDO"), bot.ask("BLOCK 11,9")], ["OK", "OK"]);
        let blocked = position.referee.with_blocks(&[(11, 9)]).unwrap();
        assert_eq!(after_own_turn(&blocked, &spots(&bot.ask("BEGIN"))).end(), None);
    }
}

#[test]
fn the_turn_is_legal_when_the_only_defence_makes_seven() {
    let stones = ["9,4 9,5 9,6 9,7 9,8", "9,3 6,9 7,9 8,9 10,9 11,9 12,9"];
    for mut bot in bots() {
        let position = Position::new("2018", "", stones, WHITE);
        assert_eq!(position.referee.with_turn(&[(9, 9)]).unwrap().end(), Some(End::Won(BLACK)));
        position.ask(&mut bot);
    }
}

#[test]
fn a_blocked_centre_is_left_alone_and_blocks_end_with_their_game() {
    for mut bot in bots() {
        let around: Vec<Spot> = (7..12).flat_map(|x| (7..12).map(move |y| (x, y))).collect();
        for blocks in [&[(9, 9)], &around[..]] {
            let referee = Referee::connect6(19, "2017").with_blocks(blocks).unwrap();
            let commands = vec!["START".to_owned(), format!("BLOCK {}", written(blocks))];
            Position { referee, commands }.ask(&mut bot);
        }
        assert_eq!(bot.ask("START"), "OK");
        let referee = Referee::connect6(19, "2017").with_turn(&[(9, 9)]).unwrap();
        after_own_turn(&referee, &spots(&bot.ask("TURN 9,9")));
    }
}

#[test]
fn the_last_cells_are_played_and_then_the_game_is_drawn() {
    for mut bot in bots() {
        for (rules, cells_left) in RULE_SETS.into_iter().flat_map(|r| (0..4).map(move |n| (r, n))) {
            // Blocks would make runs under the 2018 rules, so pairs of stones fill the board.
            let mut referee = Referee::connect6(19, rules);
            let side_of = |&(x, y): &Spot| (x / 2 + y) % 2;
            let mut left: [Vec<Spot>; 2] = [BLACK, WHITE]
                .map(|side| referee.spots().filter(|spot| side_of(spot) == side).collect());
            let mut order = Vec::new();
            while order.len() < 19 * 19 - cells_left {
                let mover = referee.mover();
                order.push(left[mover].pop().or_else(|| left[1 - mover].pop()).unwrap());
                referee = referee.with_stone(order[order.len() - 1]).unwrap();
            }
            assert_eq!(bot.ask(&referee.start_command()), "OK");
            assert_eq!(bot.ask(&format!("SETUP {}", written(&order))), "OK");
            while referee.end().is_none() {
                referee = after_own_turn(&referee, &spots(&bot.ask("BEGIN")));
            }
            assert!(referee.spots().all(|spot| referee.at(spot) != Some(Mark::Empty)));
            assert_eq!(bot.ask("BEGIN"), "OVER draw");
        }
    }
}

#[test]
fn refused_turns_leave_the_kept_tree_as_it_was() {
    let [clean, spoilt] = ["", "TURN 9,9 4,4;TURN 3,3 4,4;TURN 4,4 4,4;"]
        .map(|bad| replies("--playouts 500", &format!("BLOCK 3,3;TURN 9,9;{bad}TURN 18,0 0,18")));
    let errors = ["ERROR 9,9 is taken", "ERROR 3,3 is blocked", "ERROR 4,4 is named twice"];
    assert_eq!(spoilt[2..5], errors);
    assert_eq!([&spoilt[..2], &spoilt[5..]].concat(), clean);
    assert_eq!(spots(&clean[2]).len(), 2);
}

#[test]
fn a_draw_is_preferred_to_a_loss() {
    assert_eq!(replies("", "START tictactoe;SETUP 0,0 2,0 1,1;BEGIN"), ["OK", "OK", "2,2"]);
}
