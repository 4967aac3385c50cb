//! Games of Battleship between the bot and a host's opponents.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::{Action, Ending, Reply};
use crate::base::budget::Budget;
use crate::base::random;
use crate::os::stderr;
use crate::battleship::rules::{Answer, Cell, Chart, Fleet, Variant};
use crate::battleship::{Outcome, Series, Store, default_folder};
use crate::bot::settings::Settings;
use crate::inarow::drawing::draw_grid;
use crate::inarow::notation::{Notation, Point};

/// How many series are kept in memory. A named one that is dropped comes back from its file.
const MOST_SERIES: usize = 32;
/// How long the end of the session waits for a lock on stored experience.
const CLOSING_TIME: Duration = Duration::from_millis(500);

/// It outlives other games, so that what it has learned lasts as long as the process.
#[derive(Default)]
pub struct BattleshipTable {
    /// Each with its opponent's name. The one in progress is last.
    series: Vec<(Option<String>, Series)>,
    /// How many series there have been, so that each gets its own random numbers.
    opened: u64,
}

impl BattleshipTable {
    pub fn start(
        &mut self,
        variant: &Variant,
        name: Option<String>,
        settings: &Settings,
    ) -> Result<()> {
        let is_wanted = |(met, series): &(_, Series)| *met == name && series.variant() == variant;
        let series = match self.series.iter().position(is_wanted) {
            Some(index) => {
                let (_, mut series) = self.series.remove(index);
                series.next_game();
                series
            }
            None => {
                let stored_name = name.as_deref().filter(|_| !settings.is_replay);
                let store = stored_name.and_then(|name| store(name, variant, settings));
                let random = random::seeded(settings.player.seed, self.opened);
                let series =
                    Series::new(variant, settings.player.battleship_name(), store, random)?;
                self.opened += 1;
                series
            }
        };
        self.series.push((name, series));
        if self.series.len() > MOST_SERIES {
            // Only a file could bring one back, so the named ones go first.
            let oldest_named =
                self.series[..MOST_SERIES].iter().position(|(name, _)| name.is_some());
            self.series.remove(oldest_named.unwrap_or(0));
        }
        Ok(())
    }

    pub fn act(&mut self, action: Action, budget: Budget, notation: Notation) -> Result<Reply> {
        let (_, series) = self.series.last_mut().context("no game has begun")?;
        if let Some(outcome) = series.outcome()
            && matches!(action, Action::Begin | Action::Analyze(_))
        {
            return Ok(Reply::Over(match outcome {
                Outcome::Won => Ending::Win,
                Outcome::Lost => Ending::Loss,
            }));
        }
        Ok(match action {
            Action::Board => Reply::Drawing(draw(series, notation)),
            Action::Place => Reply::Fleet(series.place().clone()),
            Action::Begin => Reply::Shot(series.aim(budget)?),
            Action::Turn(points) => {
                let [Point::At { x, y }] = points[..] else {
                    bail!("a shot is one cell: write x,y")
                };
                Reply::Answer(series.take_shot(series.variant().board().cell(x, y)?, budget)?)
            }
            Action::Result(chosen, answer) => {
                series.take_result(chosen, answer, budget).map(|()| Reply::Ok)?
            }
            Action::Analyze(query) => {
                let asked = Instant::now();
                let mut shots = series.analyze(budget)?;
                shots.truncate(query.top);
                Reply::Shots(shots, asked.elapsed())
            }
            Action::Undo => series.undo().map(|()| Reply::Ok)?,
            Action::Reveal(ships) => series.reveal(&ships, budget).map(|()| Reply::Ok)?,
            _ => bail!("that is not a command of Battleship"),
        })
    }
}

impl Drop for BattleshipTable {
    fn drop(&mut self) {
        let budget = Budget::UNLIMITED.within(CLOSING_TIME);
        self.series.iter_mut().for_each(|(_, series)| series.close(budget));
    }
}

fn store(name: &str, variant: &Variant, settings: &Settings) -> Option<Store> {
    let folder = settings.data_dir.clone().or_else(default_folder);
    if folder.is_none() {
        stderr::write("there is no data folder, so nothing is stored: name one with --data-dir");
    }
    Some(Store::new(&folder?, name, variant))
}

/// Both seas: `o` is a miss, `x` a hit, `X` a hit that sank a ship, and `#` a ship of ours.
fn draw(series: &Series, notation: Notation) -> String {
    let board = series.variant().board();
    let sea = |chart: &Chart, fleet: Option<&Fleet>| {
        draw_grid(board.width(), board.height(), notation, |x, y| {
            let cell = Cell { x: x as u8, y: y as u8 };
            match chart.answer(cell) {
                Some(Answer::Miss) => 'o',
                Some(Answer::Hit) => 'x',
                Some(Answer::Sunk(_)) => 'X',
                None if fleet.is_some_and(|fleet| fleet.ship_at(cell).is_some()) => '#',
                None => '.',
            }
        })
    };
    let ours = series.defence().map(|ours| sea(ours.chart(), Some(ours.fleet())));
    let ours = ours.unwrap_or_else(|| "(not placed yet)".to_owned());
    format!("The opponent's sea\n{}\nThe bot's sea\n{ours}", sea(series.attack(), None))
}
