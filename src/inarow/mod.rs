//! What the games of stones in a row, Connect6 and tic-tac-toe, share.

pub mod baselines;
pub mod drawing;
pub mod notation;
pub mod player;
pub mod rules;
pub mod search;
pub mod symmetry;
