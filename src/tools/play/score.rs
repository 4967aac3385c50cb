//! The running score of a sitting.

/// What the screen and saved games call the one person at the keyboard.
pub const PERSON: &str = "You";

/// Games won by each of two seats, and tied.
#[derive(Clone, Copy, Default)]
pub struct Score {
    wins: [u32; 2],
    ties: u32,
}

impl Score {
    /// With one more game, won by that seat or else tied.
    pub fn after(mut self, winner: Option<usize>) -> Self {
        *winner.map_or(&mut self.ties, |seat| &mut self.wins[seat]) += 1;
        self
    }

    pub fn describe(self, names: [&str; 2]) -> String {
        let ([first, second], [won, lost]) = (names, self.wins);
        format!("Score: {first} {won}, {second} {lost}, ties {}.", self.ties)
    }
}
