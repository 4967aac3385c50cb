//! Advice for a game on paper: the person tells what each shot did.

use anyhow::{Context, Result};

use super::view;
use crate::base::random;
use crate::battleship::Series;
use crate::battleship::aim::RatedShot;
use crate::battleship::rules::{Answer, Cell, parse_result};
use crate::bot::players::BEST;
use crate::bot::settings::Settings;
use crate::tools::play::command::with_commas;
use crate::tools::play::console::Console;
use crate::tools::play::opponent;
use crate::tools::play::sitting::{Sitting, converse};
use crate::tools::terminal::diagram::{STRONG, paint};
use crate::tools::wording::{counted, fleet_rules};

const SHOTS_SHOWN: usize = 3;

struct PaperSitting<'a> {
    settings: &'a Settings,
    series: Series,
    /// The best shot on the screen, which a result without a cell is about.
    suggested: Option<Cell>,
    /// The shots that `redo` can still put back.
    undone: Vec<(Cell, Answer)>,
}

/// Advises until the person leaves.
pub fn play(console: &mut Console, settings: &Settings) -> Result<()> {
    let random = random::seeded(settings.player.seed, 0);
    let series = Series::new(&settings.game.battleship()?, BEST, random)?;
    let mut sitting = PaperSitting { settings, series, suggested: None, undone: Vec::new() };
    loop {
        converse(&mut sitting, console)?;
        sitting.series.next_game();
    }
}

impl Sitting for PaperSitting<'_> {
    fn is_over(&self) -> bool {
        self.series.outcome().is_some()
    }

    fn prompt(&self) -> String {
        let best = self.suggested.map(|cell| cell.name(self.settings.notation));
        format!("{}> ", best.unwrap_or_default())
    }

    fn help(&self) -> String {
        let numbers = "Each number is the chance of a hit, in per cent. The best shot may have\n\
            a lower one, since what a shot reveals counts too.";
        [&fleet_rules(self.series.variant()), &self.how_to_tell(), numbers, view::LEGEND].join("\n")
    }

    fn go_on(&mut self, console: &mut Console) -> Result<()> {
        let (chart, notation) = (self.series.attack(), self.settings.notation);
        let (title, fleet) = (paint(STRONG, "Battleship on paper"), chart.variant().fleet_text());
        console.say(format_args!("\n{title}, with ships of {fleet}"))?;
        if self.is_over() {
            let (board, shots) = (view::enemy_board(chart, notation), chart.shots().len());
            return console
                .say(format_args!("{board}\nThe fleet sank in {}.", counted(shots, "shot")));
        }
        self.suggested = None;
        let shots = self.series.analyze(opponent::budget(self.settings))?;
        self.suggested = shots.first().map(|shot| shot.cell);
        let rated = |&RatedShot { cell, chance }: &RatedShot| {
            format!("{} ({:.0}%)", cell.name(notation), 100.0 * chance)
        };
        let best: Vec<_> = shots.iter().take(SHOTS_SHOWN).map(rated).collect();
        console.say(view::heat_map(chart, &shots, notation))?;
        console.say(format_args!("Best shots: {}.", best.join(", ")))?;
        if chart.shots().is_empty() { console.say(self.how_to_tell()) } else { Ok(()) }
    }

    fn play(&mut self, line: &str) -> Result<()> {
        let (cell, answer) = parse_result(&with_commas(line))?;
        let budget = opponent::budget(self.settings);
        self.series.take_result(cell.or(self.suggested), answer, budget)?;
        self.undone.clear();
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let last = self.series.attack().shots().last().copied();
        self.series.undo()?;
        self.undone.extend(last);
        Ok(())
    }

    fn redo(&mut self) -> Result<()> {
        let (cell, answer) = self.undone.pop().context("there is nothing to redo")?;
        self.series.take_result(Some(cell), answer, opponent::budget(self.settings))
    }

    fn turns(&self) -> Vec<String> {
        let shots = self.series.attack().shots().iter();
        shots.map(|&shot| view::describe_shot(shot, self.settings.notation)).collect()
    }

    fn hint(&mut self, console: &mut Console) -> Result<()> {
        self.go_on(console)
    }
}

impl PaperSitting<'_> {
    fn how_to_tell(&self) -> String {
        format!(
            "Fire at the cell in the prompt, then type miss, hit, sunk, or sunk and a length.\n\
             For a shot of your own, put its cell first: {} hit. Or: undo, help, quit.",
            self.settings.notation.at(2, 0)
        )
    }
}
