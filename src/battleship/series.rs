//! The bot's games against one opponent, of which the latest is in progress.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::aim::RatedShot;
use super::inference::{Found, find_layout};
use super::learning::FinishedGame;
use super::placer::Placer;
use super::player::{self, Guarded};
use super::rules::{Answer, Cell, Chart, Fleet, Ship, Target, Variant};
use crate::base::budget::Budget;
use crate::base::random::{self, Random};

/// The longest search for a layout that explains a result. After it the result is accepted.
const CHECKING_TIME: Duration = Duration::from_secs(1);

/// Whose fleet sank first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

/// A call that fails changes nothing.
pub struct Series {
    placer: Placer,
    player: Guarded,
    random: Random,
    game: Game,
    /// The game that was last finished or amended, until it is taken to be stored.
    unsaved: Option<FinishedGame>,
}

struct Game {
    /// Our shots.
    attack: Chart,
    /// The shot that awaits its result.
    pending: Option<Cell>,
    /// A layout that fitted our shots when last asked. While it goes on fitting, it saves a search.
    fitting: Option<Fleet>,
    revealed: Option<Fleet>,
    /// Our fleet, once it is hidden.
    defence: Option<Target>,
    outcome: Option<Outcome>,
    /// What the game teaches, once it is finished. The player gets it when the next one begins, as
    /// until then it can be amended.
    finished: Option<FinishedGame>,
    /// What `undo` can take back, the latest last.
    steps: Vec<Step>,
}

enum Step {
    /// The result of a shot of ours, with the shot that was pending before it.
    Attack { pending: Option<Cell> },
    /// The opponent's shot, which leaves no mark unless its cell is new.
    Defence { is_new: bool },
}

impl Game {
    fn new(variant: &Variant) -> Self {
        Self {
            attack: Chart::new(variant),
            pending: None,
            fitting: None,
            revealed: None,
            defence: None,
            outcome: None,
            finished: None,
            steps: Vec::new(),
        }
    }
}

impl Series {
    pub fn new(variant: &Variant, player: &str, random: Random) -> Result<Self> {
        let placer = Placer::new(variant)?;
        let player = Guarded(player::create(player, &placer)?);
        Ok(Self { placer, player, random, game: Game::new(variant), unsaved: None })
    }

    /// Begins a game. If the last one was abandoned, it teaches nothing.
    pub fn next_game(&mut self) {
        // A judge need not pass on the hit that ends a game.
        let Game { attack, defence, finished, .. } = &self.game;
        let is_nearly_lost = defence.as_ref().is_some_and(|it| it.chart().lacks_one_hit());
        if finished.is_none() && (attack.lacks_one_hit() || is_nearly_lost) {
            self.conclude();
        }
        let last = std::mem::replace(&mut self.game, Game::new(self.placer.variant()));
        last.finished.iter().for_each(|game| self.learn(game));
    }

    pub fn learn(&mut self, game: &FinishedGame) {
        self.player.ask(|it| it.learn(game));
    }

    /// The game that was finished or amended since the last call.
    pub fn take_unsaved(&mut self) -> Option<FinishedGame> {
        self.unsaved.take()
    }

    pub const fn variant(&self) -> &Variant {
        self.placer.variant()
    }

    pub const fn outcome(&self) -> Option<Outcome> {
        self.game.outcome
    }

    /// Our shots, with their results.
    pub const fn attack(&self) -> &Chart {
        &self.game.attack
    }

    /// Our fleet under fire, if it has been hidden.
    pub const fn defence(&self) -> Option<&Target> {
        self.game.defence.as_ref()
    }

    /// Hides our fleet, unless that is done.
    pub fn place(&mut self) -> &Fleet {
        self.placed().fleet()
    }

    fn placed(&mut self) -> &mut Target {
        self.game.defence.get_or_insert_with(|| {
            let fleet = self.player.ask(|it| it.hide(&self.placer, &mut self.random));
            Target::new(self.placer.variant(), fleet)
        })
    }

    /// Answers the opponent's shot.
    pub fn take_shot(&mut self, cell: Cell) -> Result<Answer> {
        let cell = self.variant().board().checked(cell)?;
        let defence = self.placed();
        let (was_afloat, is_new) = (!defence.chart().is_cleared(), defence.chart().is_open(cell));
        let answer = defence.fire(cell);
        if was_afloat && defence.chart().is_cleared() {
            self.game.outcome.get_or_insert(Outcome::Lost);
            self.conclude();
        }
        self.game.steps.push(Step::Defence { is_new });
        Ok(answer)
    }

    /// Our next shot, which stays the same until it has its result.
    pub fn aim(&mut self, budget: Budget) -> Result<Cell> {
        let Game { attack, pending, .. } = &mut self.game;
        ensure!(attack.open_cells().next().is_some(), "no cell is left: a result was wrong");
        let aim = || self.player.ask(|it| it.aim(attack, budget, &mut self.random));
        Ok(*pending.get_or_insert_with(aim))
    }

    /// Every open cell, best first. Unless a shot is pending, the first is the one to be fired next.
    pub fn analyze(&self, budget: Budget) -> Result<Vec<RatedShot>> {
        self.player.0.rate_shots(&self.game.attack, budget, &mut self.random.clone())
    }

    /// Takes the result of a shot that the user has `chosen`, or else of the pending one, unless it
    /// is shown within `budget` to fit no layout.
    pub fn take_result(
        &mut self,
        chosen: Option<Cell>,
        answer: Answer,
        budget: Budget,
    ) -> Result<()> {
        let cell = chosen.or(self.game.pending).context("no shot is waiting for a result")?;
        let cell = self.variant().board().checked(cell)?;
        ensure!(!self.game.attack.is_cleared(), "the whole fleet has sunk already");
        if let Some(earlier) = self.game.attack.answer(cell) {
            bail!("{cell} has its result already: {earlier}");
        }
        if let Answer::Sunk(Some(length)) = answer {
            ensure!(
                self.variant().lengths().contains(&length),
                "the fleet has no ship of {length}"
            );
        }
        let mut attack = self.game.attack.clone();
        attack.record(cell, answer);
        if let Some(revealed) = &self.game.revealed {
            attack.check(revealed).context("the result contradicts the revealed fleet")?;
        } else if !self.game.fitting.as_ref().is_some_and(|fitting| attack.fits(fitting)) {
            let budget = budget.within(CHECKING_TIME);
            self.game.fitting = match find_layout(&attack, budget, &mut random::seeded(0, 0)) {
                Found::Layout(fleet) => Some(fleet),
                Found::OutOfTime => None,
                Found::Impossible => bail!("no layout explains {answer} at {cell}"),
            };
        }
        self.game.steps.push(Step::Attack { pending: self.game.pending });
        if attack.is_cleared() {
            self.game.outcome.get_or_insert(Outcome::Won);
        }
        (self.game.attack, self.game.pending) = (attack, None);
        if self.game.outcome.is_some() {
            self.conclude();
        }
        Ok(())
    }

    /// Takes back the last result, or the opponent's last shot.
    pub fn undo(&mut self) -> Result<()> {
        let game = &mut self.game;
        ensure!(game.finished.is_none(), "the game is finished, so nothing can be taken back");
        match game.steps.pop().context("there is no shot to take back")? {
            Step::Attack { pending } => {
                game.attack.undo();
                game.pending = pending;
            }
            Step::Defence { is_new: true } => game.defence.iter_mut().for_each(Target::undo),
            Step::Defence { is_new: false } => {}
        }
        Ok(())
    }

    /// Takes the opponent's whole fleet.
    pub fn reveal(&mut self, ships: &[Ship]) -> Result<()> {
        let fleet = Fleet::new(self.variant(), ships)?;
        self.game.attack.check(&fleet).context("the fleet contradicts the game")?;
        self.game.revealed = Some(fleet);
        self.conclude();
        Ok(())
    }

    fn conclude(&mut self) {
        let Game { attack, revealed, defence, .. } = &self.game;
        let was_played = |chart: &Chart| !chart.shots().is_empty();
        let guess = || self.player.ask(|it| it.guess(attack, &mut self.random));
        let game = FinishedGame {
            layout: revealed.clone().or_else(|| was_played(attack).then(guess)?),
            defence: defence.clone().filter(|defence| was_played(defence.chart())),
        };
        self.unsaved = Some(game.clone());
        self.game.finished = Some(game);
    }
}
