//! Battleship against the bot. The two sides fire in turn, one shot each.

use std::mem;

use anyhow::{Context, Result, ensure};

use super::{placing, view};
use crate::base::random::{self, Random};
use crate::battleship::player::{self, Player};
use crate::battleship::rules::{Answer, Target};
use crate::battleship::{FinishedGame, Placer, aim};
use crate::bot::settings::Settings;
use crate::inarow::rules::Color;
use crate::tools::play::args::SideChoice;
use crate::tools::play::console::Console;
use crate::tools::play::opponent::{self, PERSON, Score};
use crate::tools::play::sitting::{OTHER_COMMANDS, Sitting, converse};
use crate::tools::terminal::diagram::{STRONG, paint};
use crate::tools::wording::fleet_rules;

struct DuelSitting<'a> {
    settings: &'a Settings,
    bot: &'a mut dyn Player,
    battle: Battle,
    /// The battle before each of the person's shots.
    history: Vec<Battle>,
    /// The battle before each `undo` that `redo` can still reverse.
    undone: Vec<Battle>,
    /// Without the game on the board, which `undo` can still reopen.
    score: Score,
    random: &'a mut Random,
}

#[derive(Clone)]
struct Battle {
    /// The person's fleet.
    home: Target,
    /// The bot's fleet.
    enemy: Target,
    bot_to_fire: bool,
}

/// Plays games until the person leaves.
pub fn play(console: &mut Console, side: Option<SideChoice>, settings: &Settings) -> Result<()> {
    let placer = Placer::new(&settings.game.battleship()?)?;
    let mut bot = player::create(settings.player.battleship_name(), &placer)?;
    let (random, variant) = (&mut random::seeded(settings.player.seed, 0), placer.variant());
    let mut score = Score::default();
    loop {
        let enemy = Target::new(variant, bot.hide(&placer, random));
        let bot_to_fire = side.is_some_and(|side| side.color(random) == Color::White);
        let fleet = placing::choose_fleet(&placer, settings.notation, random, console)?;
        let battle = Battle { home: Target::new(variant, fleet.clone()), enemy, bot_to_fire };
        let (bot, history, undone) = (bot.as_mut(), Vec::new(), Vec::new());
        let mut sitting = DuelSitting { settings, bot, battle, history, undone, score, random };
        converse(&mut sitting, console)?;
        score = score.after(sitting.battle.winner());
        let game = FinishedGame { layout: Some(fleet), defence: Some(sitting.battle.enemy) };
        sitting.bot.learn(&game);
    }
}

impl Battle {
    /// The winner's seat in the score.
    fn winner(&self) -> Option<usize> {
        [&self.enemy, &self.home].iter().position(|target| target.chart().is_cleared())
    }
}

impl Sitting for DuelSitting<'_> {
    fn is_over(&self) -> bool {
        self.battle.winner().is_some()
    }

    fn prompt(&self) -> String {
        "Fire> ".to_owned()
    }

    fn help(&self) -> String {
        let goal = "You fire in turn, and the first to sink the other fleet wins.";
        let rules = fleet_rules(self.battle.home.chart().variant());
        [&rules, goal, &self.how_to_fire(), view::LEGEND].join("\n")
    }

    fn go_on(&mut self, console: &mut Console) -> Result<()> {
        if self.battle.bot_to_fire && !self.is_over() {
            let budget = opponent::budget(self.settings);
            let cell = self.bot.aim(self.battle.home.chart(), budget, self.random);
            self.battle.home.fire(cell);
            self.battle.bot_to_fire = false;
        }
        let (enemy, notation) = (&self.battle.enemy, self.settings.notation);
        let enemy = match self.is_over() {
            true => view::own_board(enemy, notation),
            false => view::enemy_board(enemy.chart(), notation),
        };
        console.say(format_args!("{}\n{}", self.picture(&enemy), self.news()))
    }

    fn play(&mut self, line: &str) -> Result<()> {
        let chart = self.battle.enemy.chart();
        let cell = placing::parse_shot(line, chart.board())?;
        ensure!(chart.is_open(cell), "you have fired at {cell} already");
        self.history.push(self.battle.clone());
        self.undone.clear();
        self.battle.enemy.fire(cell);
        self.battle.bot_to_fire = true;
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let earlier = self.history.pop().context("you have no shot to take back")?;
        self.undone.push(mem::replace(&mut self.battle, earlier));
        Ok(())
    }

    fn redo(&mut self) -> Result<()> {
        let later = self.undone.pop().context("there is nothing to redo")?;
        self.history.push(mem::replace(&mut self.battle, later));
        Ok(())
    }

    fn turns(&self) -> Vec<String> {
        let shots = |name: &str, target: &Target| {
            let shots = target.chart().shots().iter();
            let line =
                |&shot| format!("{name} {}", view::describe_shot(shot, self.settings.notation));
            shots.map(line).collect::<Vec<_>>()
        };
        let mut sides = [shots(PERSON, &self.battle.enemy), shots("Bot", &self.battle.home)];
        // The bot has begun if it had fired before the person's first shot.
        let Battle { home, .. } = self.history.first().unwrap_or(&self.battle);
        sides.rotate_left(home.chart().shots().len());
        let round = |round| sides.iter().filter_map(move |shots| shots.get(round).cloned());
        (0..sides[0].len()).flat_map(round).collect()
    }

    /// From the person's own chart, so it gives nothing away.
    fn hint(&mut self, console: &mut Console) -> Result<()> {
        let (chart, notation) = (self.battle.enemy.chart(), self.settings.notation);
        let shots = aim::rate_shots(chart, opponent::budget(self.settings), self.random)?;
        let best = shots.first().context("no cell is left")?.cell.name(notation);
        let picture = self.picture(&view::heat_map(chart, &shots, notation));
        console.say(format_args!(
            "{picture}\nHint: {best}. Each number is the chance of a hit, in per cent."
        ))
    }
}

impl DuelSitting<'_> {
    fn picture(&self, enemy_board: &str) -> String {
        let Battle { home, enemy, .. } = &self.battle;
        let captioned =
            |caption, target, sea: &str| format!("{caption}\n{sea}\nAfloat: {}", afloat(target));
        let seas = view::side_by_side(
            &captioned("The enemy's sea", enemy, enemy_board),
            &captioned("Your sea", home, &view::own_board(home, self.settings.notation)),
        );
        let opponent = opponent::name(self.settings);
        format!("\n{} against {opponent}\n{seas}", paint(STRONG, "Battleship"))
    }

    fn news(&self) -> String {
        let Battle { home, enemy, bot_to_fire } = &self.battle;
        let opponent = opponent::name(self.settings);
        let ours = self.last_shot(PERSON, enemy);
        let theirs = self.last_shot(&opponent, home).filter(|_| !bot_to_fire);
        let last = match self.battle.winner() {
            Some(seat) => {
                let result =
                    if seat == 0 { "You win!".to_owned() } else { format!("{opponent} wins!") };
                let score = self.score.after(Some(seat)).describe([PERSON, &opponent]);
                Some(format!("{} {score}", paint(STRONG, result)))
            }
            None => ours.is_none().then(|| format!("{} {OTHER_COMMANDS}", self.how_to_fire())),
        };
        [ours, theirs, last].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    fn how_to_fire(&self) -> String {
        format!("Fire at a column and row, such as {}.", self.settings.notation.at(2, 0))
    }

    fn last_shot(&self, name: &str, target: &Target) -> Option<String> {
        let &(cell, answer) = target.chart().shots().last()?;
        let cell = cell.name(self.settings.notation);
        Some(match answer {
            Answer::Sunk(Some(length)) => {
                format!("{name} fired at {cell}, and sank a ship of {length}.")
            }
            _ => format!("{name} fired at {cell}: {answer}."),
        })
    }
}

/// The lengths of the ships that have not sunk.
fn afloat(target: &Target) -> String {
    let lengths: Vec<_> = target.afloat().map(|length| length.to_string()).collect();
    if lengths.is_empty() { "none".to_owned() } else { lengths.join(" ") }
}
