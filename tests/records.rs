//! Whatever the bot writes to its `--log`, `yukmok analyze` reads: random sessions in every dialect.
#![cfg(feature = "interactive")]

mod common;

use std::collections::BTreeMap;
use std::path::Path;

use common::referee::{Mark, Referee, Spot};
use common::{Bot, exit_status, run, written, yukmok};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

const SIDE: usize = 9;
const SESSIONS: u64 = 8;

/// The signs of a drawing by their places: `X`, `O` and `#`.
type Board = BTreeMap<Spot, char>;

/// Runs `session`, which returns the last board of each game, and finds those games in the log.
fn check(session: impl Fn(&mut Random, &Host) -> Vec<Board>) {
    for seed in 0..SESSIONS {
        let folder = tempfile::tempdir().unwrap();
        let host = Host { folder: folder.path(), seed };
        let boards = session(&mut Random::seed_from_u64(seed), &host);
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        let analyze =
            |number| run(&mut yukmok(&format!("analyze - --sgf - --number {number}")), &log);
        for (number, board) in (1..).zip(&boards) {
            let read = analyze(number);
            assert_eq!(read.status, Some(0), "{read:?}\n{log}");
            assert_eq!(board_of_sgf(&read.stdout.concat()), *board, "game {number} of\n{log}");
        }
        let count = format!("among the {} here", boards.len());
        assert!(analyze(boards.len() + 1).stderr.contains(&count), "{count}:\n{log}");
    }
}

struct Host<'a> {
    folder: &'a Path,
    seed: u64,
}

impl Host<'_> {
    fn command(&self, flags: &str) -> std::process::Command {
        let mut bot = yukmok(&format!("--log log --player random --seed {} {flags}", self.seed));
        bot.current_dir(self.folder);
        bot
    }
}

fn board_of_sgf(sgf: &str) -> Board {
    let (mut board, mut property) = (Board::new(), "");
    for (name, value) in sgf.split(']').filter_map(|part| part.split_once('[')) {
        property = name.rsplit(';').next().filter(|name| !name.is_empty()).unwrap_or(property);
        let (property, cells) = value.split_once(':').unwrap_or((property, value));
        let sign = match property {
            "B" | "AB" => 'X',
            "W" | "AW" => 'O',
            "BLOCKS" => '#',
            _ => continue,
        };
        board.extend(from_letters(cells).into_iter().map(|spot| (spot, sign)));
    }
    board
}

fn board_of(referee: &Referee) -> Board {
    let sign = |mark| if mark == Mark::Stone(0) { 'X' } else { 'O' };
    let stones = referee.spots().filter(|&spot| referee.at(spot) != Some(Mark::Empty));
    stones.map(|spot| (spot, sign(referee.at(spot).unwrap()))).collect()
}

fn to_letters(turn: &[Spot]) -> String {
    turn.iter().flat_map(|&(x, y)| [x, y]).map(|at| char::from(b'A' + at as u8)).collect()
}

fn from_letters(text: &str) -> Vec<Spot> {
    let pairs = text.as_bytes().chunks(2).filter(|pair| pair != b"@@");
    let mut turn = Vec::from_iter(pairs.map(|it| ((it[0] - b'A').into(), (it[1] - b'A').into())));
    turn.dedup();
    turn
}

/// Plays some turns, the host's at random. `ask` gets the turns so far, and gives the bot's.
fn play(side: usize, random: &mut Random, mut ask: impl FnMut(&[Vec<Spot>]) -> Vec<Spot>) -> Board {
    let (mut referee, mut turns) = (Referee::connect6(side, "standard"), Vec::new());
    let length = random.random_range(3..12);
    for bot_moves in (0..length).rev().map(|to_come| to_come % 2 == 0) {
        let turn = match bot_moves {
            true => ask(&turns),
            false => Vec::from_iter(
                referee.empty().choose_multiple(random, referee.stones_left()).copied(),
            ),
        };
        referee = referee.with_turn(&turn).unwrap();
        turns.push(turn);
    }
    board_of(&referee)
}

/// What a host or a person might send by mistake, which changes no game.
fn noise(random: &mut Random) -> &'static str {
    let lines =
        ["hello", "9,9", "OK", "< 1,1 2,2", "(;B[JJ])", "{[C6]}", "# played 1,1", "", "TRUN 1,1"];
    lines.choose(random).unwrap()
}

fn quit(mut bot: Bot) {
    bot.send("quit");
    assert_eq!(exit_status(&mut bot.child), Some(0));
}

fn contest_line(random: &mut Random) -> String {
    let mut cells = |counts: std::ops::Range<usize>| {
        let count = random.random_range(counts);
        let spots =
            (0..count).map(|_| (random.random_range(0..SIDE), random.random_range(0..=SIDE)));
        let spots = Vec::from_iter(spots);
        let lettered =
            spots.iter().map(|&(x, y)| format!("{}{}", &to_letters(&[(x, 0)])[..1], y + 1));
        if random.random() { written(&spots) } else { Vec::from_iter(lettered).join(" ") }
    };
    let position = format!("POSITION black {} white {} next", cells(1..4), cells(1..4));
    let lines = [
        format!("TURN {}", cells(2..3)),
        format!("turn {} # {}", cells(2..3), cells(1..2)),
        format!("TURN {}", cells(0..4)),
        format!("SETUP {}", cells(0..6)),
        format!("BLOCK {}", cells(1..3)),
        format!("{position} black"),
        format!("{position} white left 1"),
        noise(random).to_owned(),
    ];
    let fixed =
        ["BEGIN", "UNDO", "INFO", "HELP", "ANALYZE top=2", "STOP", "LimitTime x", "START 99"];
    let all = Vec::from_iter(lines.iter().map(String::as_str).chain(fixed));
    all.choose(random).unwrap().to_string()
}

#[test]
fn the_contest_dialect_with_every_command_and_mistake() {
    check(|random, host| {
        let mut script = String::new();
        for rules in ["2017", "standard", "2018"] {
            script += &format!("START {SIDE} rules={rules}\nBEGIN\n");
            script.extend((0..random.random_range(0..40)).map(|_| contest_line(random) + "\n"));
            script += "BOARD\n";
        }
        let notation = ["--notation numbers", "--notation letters"].choose(random).unwrap();
        let replies = run(&mut host.command(notation), script).stdout;
        let rows = replies.iter().map(|line| Vec::from_iter(line.split_whitespace().skip(1)));
        let is_row =
            |signs: &Vec<&str>| signs.len() == SIDE && signs.iter().all(|it| ".XO#".contains(it));
        let signs: Vec<char> =
            rows.filter(is_row).flat_map(|row| row.concat().into_bytes()).map(char::from).collect();
        assert_eq!(signs.len(), 3 * SIDE * SIDE, "{replies:?}");
        let board = |signs: &[char]| {
            let places = signs.iter().enumerate().filter(|(_, sign)| **sign != '.');
            places.map(|(at, &sign)| ((at % SIDE, at / SIDE), sign)).collect()
        };
        signs.chunks(SIDE * SIDE).map(board).collect()
    });
}

#[test]
fn connectmore_with_several_games_in_one_process() {
    check(|random, host| {
        let mut bot = Bot::start(&mut host.command(""));
        bot.ask("name");
        let game = |_| {
            bot.send(noise(random));
            play(19, random, |turns| {
                bot.send("new xxx");
                for (side, turn) in ["black", "white"].iter().cycle().zip(turns) {
                    bot.send(&format!("{side} {}", &to_letters(turn).repeat(2)[..4]));
                }
                from_letters(&bot.ask("next")["move ".len()..])
            })
        };
        let boards = (0..3).map(game).collect();
        quit(bot);
        boards
    });
}

#[test]
fn sau_with_turns_that_the_host_refuses() {
    check(|random, host| {
        let mut bot = Bot::start(&mut host.command(""));
        bot.ask("name?");
        let game = |_| {
            let (mistake, refused_turn) = (noise(random), random.random_range(0..8));
            let board = play(19, random, |turns| {
                if turns.len() < 2 {
                    bot.send(if turns.is_empty() { "new black" } else { "new white" });
                }
                bot.send(mistake);
                if let Some(turn) = turns.last() {
                    bot.send(&format!("move {:@<4}", to_letters(turn)));
                }
                let reply = bot.receive();
                let reply = if turns.len() == refused_turn { bot.ask("error") } else { reply };
                from_letters(&reply["move ".len()..])
            });
            bot.send("end");
            board
        };
        let boards = (0..3).map(game).collect();
        quit(bot);
        boards
    });
}

#[test]
fn botzone_with_a_process_for_each_turn() {
    let numbers = |turn: &[Spot]| {
        let given = turn.iter().flat_map(|&(x, y)| [x as i64, y as i64]);
        Vec::from_iter(given.chain([-1; 4]).take(4))
    };
    check(|random, host| {
        let game = |is_json: bool| {
            play(15, random, |turns| {
                let no_stones = (turns.len() % 2 == 0).then_some(&[][..]);
                let moves =
                    no_stones.into_iter().chain(turns.iter().map(Vec::as_slice)).map(numbers);
                let request = if is_json {
                    let moves =
                        moves.map(|it| json!({"x0": it[0], "y0": it[1], "x1": it[2], "y1": it[3]}));
                    let every_other = |from| Value::from_iter(moves.clone().skip(from).step_by(2));
                    json!({"requests": every_other(0), "responses": every_other(1)}).to_string()
                } else {
                    let moves =
                        moves.map(|it| format!("{} {} {} {}\n", it[0], it[1], it[2], it[3]));
                    format!("{}\n{}", turns.len() / 2 + 1, String::from_iter(moves))
                };
                let reply = run(&mut host.command(""), request).stdout.concat();
                let words = reply.split([' ', ':', ',', '}']).filter_map(|word| word.parse().ok());
                Vec::from_iter(words).chunks(2).map(|it| (it[0], it[1])).collect()
            })
        };
        [false, true].map(game).into()
    });
}

#[test]
fn gtp_stone_by_stone_with_stones_taken_back() {
    const COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";
    check(|random, host| {
        let mut bot = Bot::start(&mut host.command(""));
        let mut ask = |line: &str| (bot.ask(line), bot.receive()).0;
        ask("1 boardsize 19");
        let game = |_| {
            ask("clear_board");
            let (mut sent, takes_back) = (0, random.random());
            play(19, random, |turns| {
                let side = |turn: usize| ["B", "W"][turn % 2];
                for &(x, y) in turns.get(sent).into_iter().flatten() {
                    let stone = format!("play {} {}{}", side(sent), &COLUMNS[x..=x], 19 - y);
                    assert!(ask(&stone).starts_with('=') && ask(&stone).starts_with('?'));
                }
                let mover = format!("genmove {}", side(turns.len()));
                if takes_back {
                    ask(&mover);
                    ask("undo");
                }
                sent = turns.len() + 1;
                let stone = |_| {
                    let reply = ask(&mover);
                    (COLUMNS.find(&reply[2..3]).unwrap(), 19 - reply[3..].parse::<usize>().unwrap())
                };
                (0..turns.len().min(1) + 1).map(stone).collect()
            })
        };
        let boards = (0..3).map(game).collect();
        quit(bot);
        boards
    });
}
