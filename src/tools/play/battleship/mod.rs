//! A sitting of Battleship. The two sides fire in turn, one shot each.

mod placing;
mod typed;
mod view;

use anyhow::{Context, Result, bail, ensure};

use super::args::{Args, Side};
use super::console::Console;
use super::opponent;
use super::score::{PERSON, Score};
use super::table::{OTHER_COMMANDS, Table, converse};
use crate::base::random::{self, Random};
use crate::battleship::player::{self, Player};
use crate::battleship::rules::{Answer, Target};
use crate::battleship::{self, FinishedGame, Placer};
use crate::bot::settings::Settings;
use crate::inarow::notation::Point;
use crate::inarow::rules::Color;
use crate::tools::diagram::{STRONG, paint};

const HOW_TO_FIRE: &str = "Fire at column,row, such as 3,4.";

struct BattleshipTable<'a> {
    args: &'a Args,
    settings: &'a Settings,
    placer: Placer,
    bot: Box<dyn Player>,
    battle: Battle,
    /// The battle before each of the person's shots.
    history: Vec<Battle>,
    /// Without the game on the board, which `undo` can still reopen.
    score: Score,
    random: Random,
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
pub fn play(console: &mut Console, args: &Args, settings: &Settings) -> Result<()> {
    ensure!(!args.two_players, "two people cannot hide their fleets on one screen");
    ensure!(
        args.blocks.is_none() && args.resume.is_none(),
        "battleship takes no --blocks or --resume"
    );
    let placer = Placer::new(&settings.game.battleship()?)?;
    let mut bot = player::create(settings.player.battleship_name(), &placer)?;
    let mut random = random::seeded(settings.player.seed, 0);
    let battle = Battle::prepare(&placer, bot.as_mut(), args.side, &mut random, console)?;
    let (history, score) = (Vec::new(), Score::default());
    converse(
        &mut BattleshipTable { args, settings, placer, bot, battle, history, score, random },
        console,
    )
}

impl Battle {
    fn prepare(
        placer: &Placer,
        bot: &mut dyn Player,
        side: Option<Side>,
        random: &mut Random,
        console: &mut Console,
    ) -> Result<Self> {
        Ok(Self {
            enemy: Target::new(placer.variant(), bot.hide(placer, random)),
            bot_to_fire: side.is_some_and(|side| side.color(random) == Color::White),
            home: Target::new(placer.variant(), placing::choose_fleet(placer, random, console)?),
        })
    }

    /// The winner's seat in the score.
    fn winner(&self) -> Option<usize> {
        [&self.enemy, &self.home].iter().position(|target| target.chart().is_cleared())
    }
}

impl Table for BattleshipTable<'_> {
    fn is_over(&self) -> bool {
        self.battle.winner().is_some()
    }

    fn prompt(&self) -> String {
        "Fire> ".to_owned()
    }

    fn rules(&self) -> String {
        let variant = self.placer.variant();
        let touch = if variant.gap() == 0 { "may" } else { "never" };
        let fleet = format!(
            "Each side hides straight ships of {}, which {touch} touch.",
            variant.fleet_text()
        );
        let goal = "You fire in turn, and the first to sink the other fleet wins.";
        [&fleet, goal, HOW_TO_FIRE, view::LEGEND].join("\n")
    }

    fn go_on(&mut self, console: &mut Console) -> Result<()> {
        if self.battle.bot_to_fire && !self.is_over() {
            let budget = opponent::budget(self.settings);
            let cell = self.bot.aim(self.battle.home.chart(), budget, &mut self.random);
            self.battle.home.fire(cell);
            self.battle.bot_to_fire = false;
        }
        let Battle { enemy, .. } = &self.battle;
        let enemy =
            if self.is_over() { view::own_board(enemy) } else { view::enemy_board(enemy.chart()) };
        console.say(format_args!("{}\n{}", self.picture(&enemy), self.news()))
    }

    fn play(&mut self, points: &[Point]) -> Result<()> {
        let &[point] = points else { bail!("fire at one cell at a time") };
        let chart = self.battle.enemy.chart();
        let cell = typed::cell(point, chart.board())?;
        ensure!(chart.is_open(cell), "you have fired at {cell} already");
        self.history.push(self.battle.clone());
        self.battle.enemy.fire(cell);
        self.battle.bot_to_fire = true;
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        self.battle = self.history.pop().context("you have no shot to take back")?;
        Ok(())
    }

    /// From the person's own chart, so it gives nothing away.
    fn hint(&mut self, console: &mut Console) -> Result<()> {
        let chart = self.battle.enemy.chart();
        let chances = battleship::hit_chances(chart, &mut self.random);
        let best = chart.open_cells().max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
        let best = best.context("no cell is left")?;
        let picture = self.picture(&view::heat_map(chart, &chances));
        console.say(format_args!(
            "{picture}\nHint: {best}. Each number is the chance of a hit, in per cent."
        ))
    }

    fn play_again(&mut self, console: &mut Console) -> Result<()> {
        let Battle { home, enemy, .. } = self.battle.clone();
        self.score = self.score.after(self.battle.winner());
        self.bot.learn(&FinishedGame { layout: Some(home.fleet().clone()), defence: Some(enemy) });
        self.history.clear();
        let (bot, side) = (self.bot.as_mut(), self.args.side);
        self.battle = Battle::prepare(&self.placer, bot, side, &mut self.random, console)?;
        Ok(())
    }
}

impl BattleshipTable<'_> {
    fn picture(&self, enemy_board: &str) -> String {
        let Battle { home, enemy, .. } = &self.battle;
        let captioned =
            |caption, target, sea: &str| format!("{caption}\n{sea}\nAfloat: {}", afloat(target));
        let seas = view::side_by_side(
            &captioned("The enemy's sea", enemy, enemy_board),
            &captioned("Your sea", home, &view::own_board(home)),
        );
        let opponent = opponent::name(self.settings);
        format!("\n{} against {opponent}\n{seas}", paint(STRONG, "Battleship"))
    }

    fn news(&self) -> String {
        let Battle { home, enemy, bot_to_fire } = &self.battle;
        let opponent = opponent::name(self.settings);
        let ours = last_shot(PERSON, enemy);
        let theirs = last_shot(&opponent, home).filter(|_| !bot_to_fire);
        let last = match self.battle.winner() {
            Some(seat) => {
                let result =
                    if seat == 0 { "You win!".to_owned() } else { format!("{opponent} wins!") };
                let score = self.score.after(Some(seat)).describe([PERSON, &opponent]);
                Some(format!("{} {score}", paint(STRONG, result)))
            }
            None => ours.is_none().then(|| format!("{HOW_TO_FIRE} {OTHER_COMMANDS}")),
        };
        [ours, theirs, last].into_iter().flatten().collect::<Vec<_>>().join("\n")
    }
}

fn last_shot(name: &str, target: &Target) -> Option<String> {
    let (cell, answer) = target.chart().shots().last()?;
    Some(match answer {
        Answer::Sunk(Some(length)) => {
            format!("{name} fired at {cell}, and sank a ship of {length}.")
        }
        _ => format!("{name} fired at {cell}: {answer}."),
    })
}

/// The lengths of the ships that have not sunk.
fn afloat(target: &Target) -> String {
    let ships = target.fleet().ships().iter();
    let afloat = ships.filter(|ship| ship.cells().any(|part| target.chart().is_open(part)));
    let lengths: Vec<_> = afloat.map(|ship| ship.length().to_string()).collect();
    if lengths.is_empty() { "none".to_owned() } else { lengths.join(" ") }
}
