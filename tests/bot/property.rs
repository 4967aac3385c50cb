//! Seeded mixes of good and bad commands in every game, checked against the contract.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::analysis::after_line;
use crate::battleship::{Ask, FLEETS, Judge};
use crate::common::referee::{End, Mark, RULE_SETS, Referee, Spot};
use crate::common::{Bot, after_own_turn, run, spots, written, yukmok};

const FLAGS: &str = "--playouts 10";
/// Wrong in every game and position.
const MALFORMED: &str = "TURN;TURN a,b;TURN 1,;TURN ,1;TURN 1,1,1;TURN -1,0;TURN 1.5,2;TURN 0;\
    TURN 0,0 1,1 2,2;TURN 99999999999999999999,0;TURN 0,0 19,19;BLOCK;BLOCK 0,0 x;BLOCK 0,0 0,99;\
    SETUP 0,0 0,0;SETUP 0,0 ?;UNDO 2;BOARD big;START go;START 5 5;START size=;START k=3;\
    START connect6 20;START connect6 9x8;START tictactoe k=0;START tictactoe size=0;START x=1;\
    START battleship size=3;START battleship fleet=;START battleship rules=2018;RESULT;\
    RESULT maybe;RESULT sunk 99;REVEAL 0,0-1,1;REVEAL;TURN a0;TURN z1;TURN a20;ANALYZE 3;\
    ANALYZE top=0;ANALYZE top=1 top=2;ANALYZE time=soon;ANALYZE playouts=-1;ANALYZE every=0;\
    POSITION;POSITION a1 next black;POSITION next;POSITION next black left 3;\
    POSITION black a1 a1 next white;POSITION black a1 white a1 next black";
const UNANSWERED: &str =
    "LimitTime 3;LimitTime -1;LimitTime;STOP;FROB;9,9;TURNS 1,1;name;# TURN 0,0;";

/// A bot, and everything that it was sent and said except the errors.
struct Recorded {
    bot: Bot,
    accepted: String,
    replies: Vec<String>,
    errors: usize,
}

impl Ask for Recorded {
    fn ask(&mut self, line: &str) -> String {
        let mut reply = self.bot.ask(line);
        if reply.starts_with("ERROR ") {
            self.errors += 1;
            return reply;
        }
        self.accepted.extend([line, "\n"]);
        self.replies.push(reply.clone());
        let is_long = ["BOARD", "HELP"].contains(&line) || reply.starts_with("SEARCH ");
        while is_long && reply != "OK" {
            reply = self.bot.receive();
            self.replies.push(reply.clone());
        }
        reply
    }

    fn ask_for_block(&mut self, line: &str) -> Vec<String> {
        let known = self.replies.len();
        self.ask(line);
        self.replies[known..].to_vec()
    }
}

struct Stones {
    referee: Referee,
    own_side: Option<usize>,
}

impl Stones {
    fn start(bot: &mut Recorded, random: &mut Random) -> Self {
        let referee = if random.random_bool(0.6) {
            Referee::connect6(random.random_range(6..9), RULE_SETS.choose(random).unwrap())
        } else {
            Referee::tictactoe(random.random_range(3..6), random.random_range(3..5), 3)
        };
        assert_eq!(bot.ask(&referee.start_command()), "OK");
        Self { referee, own_side: None }
    }

    /// Mostly empty cells, and some that are taken or just off the board.
    fn some_spots(&self, random: &mut Random, count: usize) -> Vec<Spot> {
        let Referee { width, height, .. } = self.referee;
        let mut empty = self.referee.empty();
        let spot = |_| match random.random_bool(0.93) && !empty.is_empty() {
            true => empty.swap_remove(random.random_range(0..empty.len())),
            false => (random.random_range(0..=width), random.random_range(0..=height)),
        };
        (0..count).map(spot).collect()
    }

    fn step(&mut self, bot: &mut Recorded, random: &mut Random) {
        let (kind, count) = (random.random_range(0..23), random.random_range(1..3));
        match kind {
            20 => return self.set_position(bot, random),
            21.. => return self.analyze(bot, random),
            _ => {}
        }
        let spots =
            self.some_spots(random, if kind == 0 { count * count * count - 1 } else { count });
        let (list, now) = (spelled(&spots, random), &self.referee);
        let (line, after) = match kind {
            0 => (format!("SETUP {list}"), now.with_setup(&spots)),
            1..3 => (format!("BLOCK {list}"), now.with_blocks(&spots)),
            3..5 => ("UNDO".to_owned(), now.with_undo()),
            5 => ("PLACE".to_owned(), None),
            6..12 => ("BEGIN".to_owned(), Some(now.clone())),
            _ if now.end().is_none() => (format!("TURN {list}"), now.with_turn(&spots)),
            _ => {
                let fits = count <= now.stones_a_turn && spots.iter().all(|&s| now.at(s).is_some());
                (format!("TURN {list}"), fits.then(|| now.clone()))
            }
        };
        let reply = bot.ask(&line);
        let Some(after) = after else {
            return assert!(reply.starts_with("ERROR "), "{reply} to {line} in {now:?}");
        };
        if line.starts_with("SETUP") {
            self.own_side = None;
        } else if line.starts_with("TURN") && now.end().is_none() {
            assert_eq!(after.at(spots[0]), Some(Mark::Stone(now.mover())));
            self.own_side = Some(1 - now.mover());
        }
        self.referee = after;
        if line == "BEGIN" || line.starts_with("TURN") {
            self.check_answer(&reply);
        } else {
            assert_eq!(reply, "OK", "{line}");
        }
    }

    fn set_position(&mut self, bot: &mut Recorded, random: &mut Random) {
        let count = random.random_range(0..12);
        let spots = self.some_spots(random, count);
        let (black, white) = spots.split_at(random.random_range(0..=spots.len()));
        let (next, left) = (random.random_range(0..2), random.random_range(1..3));
        let line = format!(
            "POSITION black {} white {} next {} left {left}",
            spelled(black, random),
            spelled(white, random),
            ["black", "white"][next]
        );
        let reply = bot.ask(&line);
        let Some(after) = self.referee.with_position([black, white], next, left) else {
            return assert!(reply.starts_with("ERROR "), "{reply} to {line}");
        };
        assert_eq!(reply, "OK", "{line}");
        *self = Self { referee: after, own_side: None };
    }

    fn analyze(&self, bot: &mut Recorded, random: &mut Random) {
        let (top, known) = (random.random_range(1..5), bot.replies.len());
        let reply = bot.ask(&format!("ANALYZE top={top}"));
        assert_eq!(reply, self.over().unwrap_or("OK"), "{:?}", self.referee);
        if let [_search, candidates @ .., _ok] = &bot.replies[known..] {
            assert!((1..=top).contains(&candidates.len()), "{candidates:?}");
            for candidate in candidates {
                after_line(&self.referee, candidate);
            }
        }
    }

    fn over(&self) -> Option<&'static str> {
        Some(match self.referee.end()? {
            End::Draw => "OVER draw",
            End::Won(side) if side == self.own_side.unwrap_or(self.referee.mover()) => "OVER win",
            End::Won(_) => "OVER loss",
        })
    }

    fn check_answer(&mut self, reply: &str) {
        if let Some(over) = self.over() {
            return assert_eq!(reply, over, "{:?}", self.referee);
        }
        self.own_side = Some(self.referee.mover());
        self.referee = after_own_turn(&self.referee, &spots(reply));
    }
}

/// Some of the cells in letters.
fn spelled(spots: &[Spot], random: &mut Random) -> String {
    let spell = |&(x, y): &Spot| match random.random_bool(0.3) {
        true => format!("{}{}", char::from(b'a' + x as u8), y + 1),
        false => written(&[(x, y)]),
    };
    spots.iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// Sends one random command of the game in progress.
type Step = Box<dyn FnMut(&mut Recorded, &mut Random)>;

/// A line that means the same in every game.
fn interject(bot: &mut Recorded, random: &mut Random) {
    let mut one_of =
        |lines: &'static str| *Vec::from_iter(lines.split(';')).choose(random).unwrap();
    let (malformed, unanswered) = (one_of(MALFORMED), one_of(UNANSWERED));
    let (info, text) = (one_of("INFO;INFO me"), one_of("BOARD;HELP"));
    match random.random_range(0..8) {
        0 => assert_eq!(bot.ask(info), "TeamName:yukmok,Department:yukmok"),
        1 => assert_eq!(bot.ask(text), "OK"),
        2..4 => bot.bot.send(unanswered),
        _ => assert!(bot.ask(malformed).starts_with("ERROR "), "{malformed}"),
    }
}

#[test]
fn each_command_gets_the_promised_reply_and_an_error_changes_nothing() {
    let seeds = std::env::var("PROPERTY_SEEDS").map_or(3, |count| count.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let random = &mut Random::seed_from_u64(seed);
        let bot = Bot::start(&mut yukmok(FLAGS));
        let bot = &mut Recorded { bot, accepted: String::new(), replies: Vec::new(), errors: 0 };
        for _ in 0..30 {
            let mut step: Step = if random.random_bool(0.7) {
                let mut stones = Stones::start(bot, random);
                Box::new(move |bot, random| stones.step(bot, random))
            } else {
                let mut judge = Judge::start(bot, *FLEETS.choose(random).unwrap());
                Box::new(move |bot, random| judge.step(bot, random))
            };
            for _ in 0..random.random_range(0..100) {
                if random.random_bool(0.25) { interject(bot, random) } else { step(bot, random) }
            }
        }
        assert!(bot.errors > 100 && bot.replies.iter().any(|reply| reply.starts_with("OVER")));
        let mut again = run(&mut yukmok(FLAGS), &bot.accepted).stdout;
        for replies in [&mut again, &mut bot.replies] {
            replies.retain(|reply| !reply.starts_with("SEARCH seconds="));
        }
        assert_eq!(again, bot.replies);
    }
}
