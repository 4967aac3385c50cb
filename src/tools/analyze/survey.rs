//! The reviews of many games, summed up for each player.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::findings::{Defeat, Findings, Scope, SearchTerms};
use super::input::{Origin, Read};
use crate::base::text::quoted;
use crate::inarow::rules::{Color, Outcome};
use crate::tools::review::{Cause, ReviewedTurn};
use crate::tools::terminal::review::progress_bar;
use crate::tools::wording::counted;

pub struct Survey {
    /// After Ctrl-C the last ones are missing.
    pub games: Vec<Findings>,
    /// Each game or file that could not be read, and the cause.
    pub unread: Vec<(Origin, String)>,
    /// The games that were asked for, whether they were reviewed or not.
    pub wanted: usize,
    /// The one player who is of interest.
    player: Option<String>,
}

/// One player's games in a survey.
#[derive(Default)]
pub struct PlayerTotals<'a> {
    pub games: usize,
    pub won: usize,
    pub drawn: usize,
    pub defeats: Vec<(&'a Findings, Defeat<'a>)>,
    pub turns: Vec<&'a ReviewedTurn>,
}

impl Survey {
    /// Reviews the games of `player`, or else all.
    pub fn gather(all: Vec<Read>, player: Option<&str>, search: SearchTerms) -> Result<Self> {
        let (mut chosen, mut unread, mut names) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (origin, record) in all {
            match record {
                Ok(record) => {
                    let sides = Color::ALL.map(|color| record.name(color));
                    if sides.iter().any(|name| is_wanted(name, player)) {
                        chosen.push((origin, record));
                    }
                    names.extend(sides);
                }
                Err(error) => unread.push((origin, format!("{error:#}"))),
            }
        }
        ensure!(
            !chosen.is_empty() || names.is_empty(),
            "no game has the player {}; there are {}",
            quoted(player.unwrap_or_default()),
            Vec::from_iter(names.iter().map(|name| quoted(name))).join(", ")
        );
        let (wanted, bar) = (chosen.len() + unread.len(), progress_bar(chosen.len(), "games"));
        let mut games = Vec::new();
        for (origin, record) in bar.wrap_iter(chosen.into_iter()) {
            let scope = Scope::EveryTurn(ProgressBar::hidden());
            let findings = Findings::gather(record, origin, scope, search)?;
            if findings.is_interrupted {
                break;
            }
            games.push(findings);
        }
        Ok(Self { games, unread, wanted, player: player.map(str::to_owned) })
    }

    pub fn is_interrupted(&self) -> bool {
        self.games.len() + self.unread.len() < self.wanted
    }

    /// Such as `Reviewed 3 of 4 games`.
    pub fn extent(&self) -> String {
        format!("Reviewed {} of {}", self.games.len(), counted(self.wanted, "game"))
    }

    /// A sentence on each thing that the counts leave out.
    pub fn missing(&self) -> Vec<String> {
        let left = counted(self.wanted - self.games.len() - self.unread.len(), "game");
        let interrupted = self.is_interrupted().then(|| format!("Interrupted, with {left} to go."));
        let unread =
            self.unread.iter().map(|(origin, cause)| format!("Not read: {origin}: {cause}"));
        interrupted.into_iter().chain(unread).collect()
    }

    /// By name. Sides without one count as `Black` and `White`.
    pub fn players(&self) -> BTreeMap<String, PlayerTotals<'_>> {
        let mut players = BTreeMap::<_, PlayerTotals>::new();
        for (game, color) in self.games.iter().flat_map(|game| Color::ALL.map(|it| (game, it))) {
            let player = players.entry(game.record.name(color)).or_default();
            player.games += 1;
            player.won += usize::from(game.result() == Some(Outcome::Won(color)));
            player.drawn += usize::from(game.result() == Some(Outcome::Draw));
            let defeat = game.defeat().filter(|defeat| defeat.loser == color);
            player.defeats.extend(defeat.map(|defeat| (game, defeat)));
            player.turns.extend(game.turns().iter().filter(|turn| turn.side == color));
        }
        players.retain(|name, _| is_wanted(name, self.player.as_deref()));
        players
    }
}

impl<'a> PlayerTotals<'a> {
    pub fn lost_by(&self, cause: Cause) -> Vec<&(&'a Findings, Defeat<'a>)> {
        self.defeats.iter().filter(|(_, defeat)| defeat.cause == cause).collect()
    }
}

fn is_wanted(name: &str, player: Option<&str>) -> bool {
    player.is_none_or(|player| player.trim().to_lowercase() == name.to_lowercase())
}
