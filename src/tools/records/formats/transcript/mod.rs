//! Protocol transcripts in every dialect, and the bot's logs.

mod lines;
mod playback;
mod steps;

use std::iter;

use crate::bot::log_format::Entry;
use crate::tools::records::record::{FoundGame, Options};
use crate::tools::records::scanner::Scanner;
use playback::Playback;
use steps::{Start, Step, Steps};

/// How strongly a single line suggests a transcript.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    None,
    /// A host may begin with it. So may a list's title, such as `New game`.
    Start,
    /// It is a command that puts stones on the board.
    Stones,
}

pub fn evidence(line: Scanner) -> Evidence {
    Steps::new(line, Default::default()).fold(Evidence::None, |so_far, (_, step)| match step {
        Step::Damage(_) => Evidence::None,
        Step::Act(action) if action.adds_stones() => Evidence::Stones,
        Step::Start(_) => Evidence::Start,
        _ => so_far,
    })
}

pub fn is_log(first_line: Scanner) -> bool {
    !matches!(Entry::parse(first_line.head(200).rest()), Ok(None))
}

pub fn games<'a>(text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = FoundGame<'a>> {
    let mut playbacks = playbacks(text, options).filter(|it| it.has_stones).peekable();
    iter::from_fn(move || {
        let mut game = playbacks.next()?;
        while let Some(later) = playbacks.next_if(|later| game.is_continued_by(later)) {
            game = game.continued(later);
        }
        Some(FoundGame::new(game.line, move || game.into_record()))
    })
}

/// Cuts the transcript wherever the board is cleared, and replays each piece.
fn playbacks<'a>(text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = Playback> {
    let mut steps = Steps::new(text, options.game.clone());
    let mut next = Some(Playback::new(1, Start::default()));
    iter::from_fn(move || {
        let mut playback = next.take()?;
        while let Some((at, step)) = steps.next() {
            if let Step::Start(start) = step {
                next = Some(Playback::new(at.line(), start));
                break;
            }
            playback.follow(at, step, options, |text| steps.respell(text, at.rest()));
        }
        Some(playback)
    })
}
