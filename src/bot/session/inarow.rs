//! A game of Connect6 or tic-tac-toe between the bot and a host.

use anyhow::{Result, ensure};

use super::clock::Ahead;
use super::command::{Action, Query};
use super::guard::Guarded;
use super::reply::{Reply, Report};
use super::scoresheet::Scoresheet;
use crate::base::budget::Budget;
use crate::base::time::Instant;
use crate::bot::players;
use crate::inarow::player::{Analysis, Decision, Player, keep_analyzing};
use crate::inarow::rules::{Color, Game, Kind, Setup, Turn, Variant, Verdict};

pub struct InARowSession {
    sheet: Scoresheet,
    player: Guarded,
    /// The rest of a turn that is being given stone by stone, and the position that it is for.
    planned: Option<(Game, Turn)>,
}

impl InARowSession {
    pub fn new(variant: Variant, options: &players::Options) -> Result<Self> {
        let player = Guarded::new(variant, options)?;
        Ok(Self { sheet: Scoresheet::new(Game::new(variant)), player, planned: None })
    }

    /// The player plays every game of this kind.
    pub fn kind(&self) -> Kind {
        self.sheet.game().variant().kind()
    }

    pub fn restart(&mut self, variant: Variant) {
        self.sheet = Scoresheet::new(Game::new(variant));
    }

    /// Whether the side to move has yet to play its first turn.
    pub fn is_opening(&self) -> bool {
        let game = self.sheet.game();
        game.turns().len() < 2 && *game.setup() == Setup::EMPTY
    }

    pub fn mover(&self) -> Color {
        self.sheet.game().mover()
    }

    pub fn ahead(&self) -> Ahead {
        let game = self.sheet.game();
        let turns = game.board().empty().len() / (2 * game.variant().stones_per_turn()) + 1;
        Ahead { turns, stones: game.stones_left() }
    }

    pub fn ponder(&mut self, budget: Budget) {
        if self.sheet.is_opponents_turn() {
            self.player.ponder(self.sheet.game(), budget);
        }
    }

    pub fn act(
        &mut self,
        action: Action,
        budget: Budget,
        report: &mut dyn FnMut(&Reply),
    ) -> Result<Reply> {
        self.sheet.apply(&action)?.into_iter().for_each(|note| report(&Reply::Note(note)));
        let is_search = action.asks_for_move() || matches!(action, Action::Analyze(_));
        if let Some(ending) = self.sheet.ending().filter(|_| is_search) {
            return Ok(Reply::Over(ending));
        }
        match action {
            Action::Board => Ok(Reply::Game(self.sheet.game().clone().into())),
            Action::State => Ok(Reply::State(self.sheet.game().clone().into())),
            Action::Analyze(query) => self.analyze(query, budget, report),
            Action::BeginStone(_) => self.play_stone(budget).map(Reply::Turn),
            _ if self.sheet.is_due() => self.play_turn(budget).map(Reply::Turn),
            _ => Ok(Reply::Ok),
        }
    }

    /// Avoids the cells that the host has refused, if enough others are empty.
    fn play_turn(&mut self, budget: Budget) -> Result<Decision> {
        let (mut seen, refused) = (self.sheet.game().clone(), self.sheet.refused());
        if seen.board().empty().len() >= refused.len() + seen.stones_left() {
            seen.block(refused)?;
        }
        let decision = self.player.choose(&seen, budget);
        self.sheet.answer(&decision.turn)?;
        Ok(decision)
    }

    /// A turn is searched once, at its first stone. A stone that wins by itself is played first.
    fn play_stone(&mut self, budget: Budget) -> Result<Decision> {
        let game = self.sheet.game();
        let mut decision = match self.planned.take().filter(|(planned, _)| planned == game) {
            Some((_, turn)) => Decision { turn, analysis: None },
            None => self.player.choose(game, budget),
        };
        decision.turn.sort_by_key(|&cell| game.judge(&[cell]) != Some(Verdict::Win));
        let rest: Turn = decision.turn.drain(1..).collect();
        self.sheet.answer(&decision.turn)?;
        self.planned = (!rest.is_empty()).then(|| (self.sheet.game().clone(), rest));
        Ok(decision)
    }

    fn analyze(
        &mut self,
        query: Query,
        budget: Budget,
        report: &mut dyn FnMut(&Reply),
    ) -> Result<Reply> {
        let (game, asked) = (self.sheet.game(), Instant::now());
        let timed = |analysis| Report { analysis, mover: game.mover(), taken: asked.elapsed() };
        let so_far = |analysis: &Analysis| report(&Reply::Progress(timed(analysis.clone())));
        let analysis =
            keep_analyzing(&mut self.player, game, budget, query.top, query.every, so_far);
        ensure!(!analysis.candidates.is_empty(), "this player gives no analysis");
        Ok(Reply::Analysis(timed(analysis)))
    }
}
