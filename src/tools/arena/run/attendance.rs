//! Finds the programs that cannot play at all. Their forfeits would say nothing of their opponents.

use std::collections::BTreeMap;

use crate::tools::arena::games::referee::CannotPlay;
use crate::tools::arena::results::standings::Absence;
use crate::tools::matches::log_format::{FaultKind, MatchSettings, PlayedGame, Side};

/// The games that a program may forfeit before its first turn, and still be given another.
const CHANCES: usize = 4;
const FLUSH_HINT: &str = " (does it flush stdout after each reply?)";

/// Programs are known by their labels. The two of a single match may share one, so there the side
/// is part of the key.
#[derive(Default)]
pub struct Attendance(BTreeMap<(Option<usize>, String), Program>);

#[derive(Default)]
struct Program {
    has_played: bool,
    /// The games that it forfeited before its first turn, each with the index of its match. They
    /// are held back, and count only once it plays.
    held: Vec<(usize, PlayedGame)>,
    last_forfeit: Option<String>,
    cannot_play: Option<String>,
}

impl Attendance {
    /// Takes note of a game, and returns the games that now count, each with its match's index.
    pub fn admit(
        &mut self,
        settings: &MatchSettings,
        game: Result<PlayedGame, CannotPlay>,
    ) -> Vec<(usize, PlayedGame)> {
        let game = match game {
            Ok(game) => game,
            Err(CannotPlay { side, cause }) => {
                self.program(settings, side).cannot_play.get_or_insert(cause);
                return Vec::new();
            }
        };
        let no_show = self.note(settings, &game);
        let mut counted = Vec::new();
        for side in Side::ALL {
            let program = self.program(settings, side);
            if program.has_played {
                counted.append(&mut program.held);
            }
        }
        match no_show {
            Some(side) => self.program(settings, side).held.push((settings.index(), game)),
            None => counted.push((settings.index(), game)),
        }
        counted
    }

    /// Takes note of a game, and tells who forfeited it without ever having played a turn.
    pub fn note(&mut self, settings: &MatchSettings, game: &PlayedGame) -> Option<Side> {
        let mut no_show = None;
        for side in Side::ALL {
            let program = self.program(settings, side);
            // A single match is a test of A, so all of A's forfeits count.
            let is_on_trial = settings.pairing.is_none() && side == Side::A;
            program.has_played |= is_on_trial || !game.turn_micros[side.index()].is_empty();
            if let Some(fault) = game.fault_of(side).filter(|_| !program.has_played) {
                let hint = if fault.kind == FaultKind::Hang { FLUSH_HINT } else { "" };
                program.last_forfeit = Some(format!("it never played a turn{hint}; {fault}"));
                no_show = Some(side);
            }
        }
        no_show
    }

    /// Whether both programs of a match are still worth launching.
    pub fn are_present(&mut self, settings: &MatchSettings) -> bool {
        Side::ALL.into_iter().all(|side| {
            let program = self.program(settings, side);
            program.cannot_play.is_none() && program.held.len() < CHANCES
        })
    }

    pub fn into_absences(self) -> Vec<Absence> {
        let absence = |((_, name), program): ((_, String), Program)| {
            let never_played = program.last_forfeit.filter(|_| !program.has_played);
            Some(Absence { name, cause: program.cannot_play.or(never_played)? })
        };
        self.0.into_iter().filter_map(absence).collect()
    }

    fn program(&mut self, settings: &MatchSettings, side: Side) -> &mut Program {
        let side_in_match = settings.pairing.is_none().then_some(side.index());
        self.0.entry((side_in_match, settings.entrant(side).label().to_owned())).or_default()
    }
}
