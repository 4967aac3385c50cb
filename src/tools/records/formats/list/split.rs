//! Where one game of a list ends and the next begins. [`GameLines::role_of`] has the rules.

use super::line::{Gap, ListLine, Stone, TOO_MANY, Tail};
use crate::inarow::rules::{Color, Variant};
use crate::tools::records::header::states_result;
use crate::tools::records::scanner::{Scanner, keyword};

/// The lines of one game.
#[derive(Default)]
pub struct GameLines<'a> {
    pub lines: Vec<ListLine<'a>>,
    /// Whether nothing but a line end or a blank line shows that it begins here.
    is_unmarked: bool,
    /// A line that may begin a game or go on with the one above. Both games are then refused.
    pub doubt: Option<Scanner<'a>>,
}

/// What a line of stones is to the game above it.
#[derive(PartialEq, Eq)]
enum Role {
    GoesOn,
    NewGame,
    /// Probably a new game, but only a line end or a blank line says so.
    Unmarked,
}

pub fn split<'a>(
    text: Scanner<'a>,
    variant: Variant,
    are_openings: bool,
) -> impl Iterator<Item = GameLines<'a>> {
    let has_pairs = variant.stones_per_turn() == 2;
    let lines = text.content().map(move |text| ListLine::new(text, Some(variant)));
    let (mut lines, mut next) = (lines.filter(|line| !line.is_empty()), GameLines::default());
    let games = std::iter::from_fn(move || {
        // Headings are held back, until the line of stones below them shows whose they are.
        let (mut game, mut held) = (std::mem::take(&mut next), Vec::new());
        while game.lines.len() + held.len() < TOO_MANY
            && let Some(line) = lines.next()
        {
            // But `Result: 1-0` right below a game belongs to that game.
            let is_result =
                matches!(&line.tail, Tail::Tags(it) if states_result(&keyword(it[0].0)));
            if line.is_heading() && (!is_result || !held.is_empty() || game.is_set_off(&line)) {
                held.push(line);
                continue;
            }
            let role = game.role_of(&line, !held.is_empty(), are_openings, has_pairs);
            held.push(line);
            if role != Role::GoesOn {
                let is_unmarked = role == Role::Unmarked && has_pairs && !are_openings;
                next = GameLines { lines: held, is_unmarked, doubt: None };
                return Some(game);
            }
            game.lines.append(&mut held);
        }
        game.lines.append(&mut held);
        (!game.lines.is_empty()).then_some(game)
    });
    let mut games = games.peekable();
    std::iter::from_fn(move || {
        let mut game = games.next()?;
        if let Some(next) = games.peek_mut().filter(|next| next.may_be_rest_of(&game)) {
            next.doubt = Some(next.lines[0].text);
            game.doubt = next.doubt;
        }
        Some(game)
    })
}

impl<'a> GameLines<'a> {
    /// The first rule that fits decides. `docs/records.md` has them as a table.
    fn role_of(
        &self,
        line: &ListLine,
        has_title: bool,
        are_openings: bool,
        has_pairs: bool,
    ) -> Role {
        let Some(top) = self.body().next() else { return Role::GoesOn };
        let last = &self.lines[self.lines.len() - 1];
        let (count, is_set_off) = (line.stones.len(), has_title || self.is_set_off(line));
        let is_numbered = self.stones().filter(|it| it.number.is_some()).count() > 1;
        let is_game_a_line = top.stones.len() > 2 && !is_numbered || top.stones.is_empty();
        let Some(first) = line.stones.first() else {
            let is_damaged_game = is_game_a_line && matches!(line.tail, Tail::Unreadable(_));
            return if is_damaged_game { Role::NewGame } else { Role::GoesOn };
        };
        // `2. j10 i11 k11` numbers a game, but `2. j9j11 a1a2` a round of two turns.
        let numbers_game = !is_numbered
            && (count == 3 || count > 4)
            && line.stones[1..].iter().all(|it| it.number.is_none());
        let first_number = self.stones().next().and_then(|it| it.number).map_or(1, |it| it.min(1));
        let begins_with_pair = has_pairs && begins_with_pair(&line.stones);
        let repeats_first_stone =
            self.stones().next().is_some_and(|it| it.point() == first.point());
        match first.number {
            Some(number) if number <= first_number => Role::NewGame,
            Some(_) if numbers_game && !begins_with_pair => Role::NewGame,
            Some(_) => Role::GoesOn,
            None if last.open_number.is_some() || is_numbered && !is_set_off => Role::GoesOn,
            None if begins_with_pair || first.color == Some(Color::White) => Role::GoesOn,
            None if matches!(last.tail, Tail::Result(_)) => Role::NewGame,
            // A game whose first stone is merely written twice has only two stones so far.
            None if repeats_first_stone && self.stones().count() + count > 2 => Role::NewGame,
            None if are_openings && (!has_pairs || count != 2 || is_game_a_line) => Role::NewGame,
            None if has_pairs && count == 2 && (!is_game_a_line || self.is_whole()) => Role::GoesOn,
            None if has_title || is_game_a_line && line.label.is_some() => Role::NewGame,
            None if is_game_a_line || is_set_off => Role::Unmarked,
            None => Role::GoesOn,
        }
    }

    /// Whether more blank lines stand above `line` than between this game's first two lines.
    fn is_set_off(&self, line: &ListLine) -> bool {
        let mut numbers = self.body().map(|it| it.text.line());
        let gap = self.lines.last().map_or(0, |last| line.text.line() - last.text.line());
        match (numbers.next(), numbers.next()) {
            (Some(first), Some(second)) => gap > second - first,
            _ => gap > 1 && self.stones().count().max(line.stones.len()) > 2,
        }
    }

    /// Two lists that share no cell, one of which stops in mid-turn, may be one wrapped game.
    fn may_be_rest_of(&self, earlier: &Self) -> bool {
        let is_new = |stone: &Stone| earlier.stones().all(|it| it.point() != stone.point());
        let is_read = |it: &Self| it.body().all(|line| !matches!(line.tail, Tail::Unreadable(_)));
        self.is_unmarked
            && is_read(earlier)
            && is_read(self)
            && !(earlier.is_whole() && self.is_whole())
            && self.stones().all(is_new)
    }

    /// Whether its last turn has both stones.
    fn is_whole(&self) -> bool {
        self.stones().count() % 2 == 1
    }

    fn body(&self) -> impl Iterator<Item = &ListLine<'a>> {
        self.lines.iter().filter(|line| !line.is_heading())
    }

    fn stones(&self) -> impl Iterator<Item = &Stone<'a>> {
        self.lines.iter().flat_map(|line| &line.stones)
    }
}

/// Whether a line begins with a turn of two stones, such as `i11k11`, `I11+K11` or `B j9 j11`. No
/// game begins so. `j10j10` is no such turn, but the first stone written twice.
fn begins_with_pair(stones: &[Stone]) -> bool {
    let [first, second, rest @ ..] = stones else { return false };
    let is_joined =
        second.gap == Gap::Joined && rest.first().is_none_or(|it| it.gap != Gap::Joined);
    let is_one_color = first.color.is_some() && rest.iter().any(|it| it.color != first.color);
    first.point() != second.point() && (is_joined || is_one_color && first.color == second.color)
}
