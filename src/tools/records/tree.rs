//! A game with its variations and comments.

use anyhow::Result;

use crate::inarow::rules::{Game, Turn};

/// One turn of a game tree. The root has no turn: it is the position before the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Node {
    /// A pass has no stones.
    pub turn: Turn,
    /// Whether the line stops before this turn is finished. An open node with no stones marks the
    /// end of a main line that has variations beyond it.
    pub is_open: bool,
    pub comment: String,
    /// SGF's other properties, such as dates and marks: each name with one value, still escaped.
    pub properties: Vec<(String, String)>,
    /// The first is the main line.
    pub children: Vec<Node>,
}

impl Node {
    /// The node that `turns` lead to from here. Those that are new become a last variation.
    pub fn add_line(&mut self, turns: &[Turn]) -> &mut Self {
        turns.iter().fold(self, |node, turn| {
            let place = node.place_of(turn, false);
            &mut node.children[place]
        })
    }

    /// Makes this root's main line exactly `game`, and keeps every other line as a variation.
    pub fn make_main_line(&mut self, game: &Game) {
        let mut node = self;
        for turn in game.turns() {
            node = node.promote(turn, false);
        }
        if !game.pending().is_empty() || !node.children.is_empty() {
            node.promote(&game.pending().iter().copied().collect(), true);
        }
    }

    /// Plays this node's turn.
    pub fn play(&self, game: &mut Game) -> Result<()> {
        if self.is_open {
            self.turn.iter().try_for_each(|&cell| game.play_stone(cell))
        } else if self.turn.is_empty() {
            game.pass(game.mover());
            Ok(())
        } else {
            game.play_turn(&self.turn)
        }
    }

    /// How many lines end below this node, the main line included.
    pub fn variations(&self) -> usize {
        self.children.iter().map(Self::variations).sum::<usize>().max(1)
    }

    /// Plays the variation at `index`, counted from 0 in the order of the file.
    pub(super) fn play_variation(&self, mut index: usize, game: &mut Game) -> Result<()> {
        for child in &self.children {
            match index.checked_sub(child.variations()) {
                Some(later) => index = later,
                None => return child.play(game).and_then(|()| child.play_variation(index, game)),
            }
        }
        Ok(())
    }

    /// The place among the children of the one with this turn, which is added if it is new.
    pub(super) fn place_of(&mut self, turn: &Turn, is_open: bool) -> usize {
        let known = self.children.iter().rposition(|it| it.turn == *turn && it.is_open == is_open);
        known.unwrap_or_else(|| {
            self.children.push(Self { turn: turn.clone(), is_open, ..Self::default() });
            self.children.len() - 1
        })
    }

    fn promote(&mut self, turn: &Turn, is_open: bool) -> &mut Self {
        let place = self.place_of(turn, is_open);
        self.children[..=place].rotate_right(1);
        &mut self.children[0]
    }
}

/// The game as it stood after its first `count` turns.
pub fn after_turns(game: &Game, count: usize) -> Game {
    let mut game = game.clone();
    while (game.turns().len() > count || !game.pending().is_empty()) && game.undo().is_ok() {}
    // Taking back a turn takes back a pass before it too.
    if game.turns().len() < count {
        game.pass(game.mover());
    }
    game
}
