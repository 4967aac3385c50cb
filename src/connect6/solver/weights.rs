//! The solver's learned weights: which attack to try first, and how soon to give up on a line.
//!
//! `yukmok-train solver` fits them, by the nodes that the solver needs for its own wins.

use bytemuck::{Pod, Zeroable};

use crate::connect6::position::Position;
use crate::inarow::rules::line::{self, Crossing};
use crate::inarow::rules::{Cell, Color};

/// The first fields add up to an attack's promise. The others are in units of the allowance.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// For a stone in 1 to 6 windows of one line that hold at least one, two and three stones.
    pub building: [[i32; 6]; 3],
    /// For a stone in 1, 2 or more of the defender's threes on one line.
    pub blocking: [i32; 3],
    /// For two stones that turn a two into an open four.
    pub open_four: i32,
    /// For a stone that makes a four and helps the other stone to make a second.
    pub crossing: i32,
    /// For a stone that is a double threat alone, and leaves the other to spare.
    pub spare_stone: i32,
    /// For one stone, and for two, that build on the attack before.
    pub follow_ups: [i32; 2],
    /// For each point of credit in the history.
    pub credit: i32,
    /// An attack with less promise than this is weak.
    pub sound_promise: i32,
    /// What a weak attack costs for each 256 of promise that it lacks.
    pub weakness_cost: i32,
    /// What any attack costs.
    pub attack_cost: i32,
    /// What it costs each time its place in the order doubles.
    pub lateness_cost: i32,
    /// What it costs not to build on the attack before.
    pub stray_cost: i32,
    /// What an attack with credit costs instead of all those.
    pub credited_cost: i32,
    /// What the other answers get on top once the toughest is beaten.
    pub beaten_answer_bonus: i32,
    pub first_allowance: i32,
    /// The allowance for each cell that is tried for a spare stone.
    pub spare_allowance: i32,
}

pub const SHIPPED: Weights = Weights {
    building: [
        [74, 122, 272, 305, 282, 216],
        [152, 171, 232, 154, 96, 94],
        [-24, 149, 78, 35, 77, 108],
    ],
    blocking: [35, 8, -16],
    open_four: 90,
    crossing: -45,
    spare_stone: -22,
    follow_ups: [23, 164],
    credit: 260,
    sound_promise: 1634,
    weakness_cost: 107,
    attack_cost: 4,
    lateness_cost: 59,
    stray_cost: 122,
    credited_cost: 20,
    beaten_answer_bonus: 2,
    first_allowance: 319,
    spare_allowance: 93,
};

/// A stone's weights by the bits of the six windows around it, which spares counting them.
pub struct StoneTable([[i16; 64]; 4]);

impl StoneTable {
    pub fn new(weights: &Weights) -> Self {
        let [ones, twos, threes] = &weights.building;
        Self([&ones[..], twos, threes, &weights.blocking].map(|by_count| {
            std::array::from_fn(|starts| match starts.count_ones() as usize {
                0 => 0,
                count => by_count[count.min(by_count.len()) - 1] as i16,
            })
        }))
    }

    /// What a stone of the attacker's on the empty `cell` adds to an attack's promise.
    #[inline]
    pub fn promise(&self, position: &Position, attacker: Color, cell: Cell) -> i32 {
        let mut sum = 0;
        for &Crossing { line, offset } in line::crossings(cell) {
            let [ones, twos, threes] = position.windows(attacker, line).started_around(offset);
            let blocked = position.windows(!attacker, line).at_least(3) << 5 >> offset;
            for (table, starts) in self.0.iter().zip([ones, twos, threes, blocked as usize % 64]) {
                sum += i32::from(table[starts]);
            }
        }
        sum
    }
}
