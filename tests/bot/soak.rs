//! Many games in one process. `SOAK_GAMES` sets how many.

use crate::battleship::{FLEETS, Judge};
use crate::common::referee::{RULE_SETS, Referee};
use crate::common::{Bot, after_own_turn, spots, written, yukmok};

const WARM_UP_GAMES: usize = 100;

/// Runs of each kind of game, so that players are both kept and replaced.
fn play(bot: &mut Bot, number: usize) {
    let round = number / 10;
    let mut referee = match number % 10 {
        0..2 => {
            let mut sea = Judge::start(bot, FLEETS[(round + number) % FLEETS.len()]);
            while !sea.is_over() {
                sea.ask_for_shot(bot);
                sea.tell_result(bot);
            }
            return sea.ask_for_shot(bot);
        }
        2..5 => Referee::tictactoe(3 + number % 3, 3 + round % 2, 3 + round / 2 % 2),
        5 => Referee::connect6(6 + round % 14, RULE_SETS[round / 14 % 4]),
        _ => Referee::connect6(6 + round % 4, RULE_SETS[number % 4]),
    };
    assert_eq!(bot.ask(&referee.start_command()), "OK");
    let block = [(number % referee.width, round % referee.height)];
    assert_eq!(bot.ask(&format!("BLOCK {}", written(&block))), "OK");
    referee = referee.with_blocks(&block).unwrap();
    while referee.end().is_none() {
        referee = after_own_turn(&referee, &spots(&bot.ask("BEGIN")));
    }
    assert!(bot.ask("BEGIN").starts_with("OVER "));
}

#[test]
fn games_of_every_kind_follow_each_other_in_flat_memory() {
    let games = std::env::var("SOAK_GAMES").map_or(200, |count| count.parse().unwrap());
    let mut bot = Bot::start(&mut yukmok("--playouts 10 --threads 2 --memory 4"));
    (0..WARM_UP_GAMES).for_each(|number| play(&mut bot, number));
    #[cfg(target_os = "linux")]
    let warm = bot.memory_kb("VmHWM");
    (WARM_UP_GAMES..games).for_each(|number| play(&mut bot, number));
    #[cfg(target_os = "linux")]
    {
        let last = bot.memory_kb("VmHWM");
        println!("peak memory: {warm} kB after {WARM_UP_GAMES} games, {last} kB after {games}");
        assert!(last < warm + 4096);
    }
    bot.send("QUIT");
    assert_eq!(std::io::read_to_string(bot.child.stderr.take().unwrap()).unwrap(), "");
}
