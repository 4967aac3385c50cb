//! The solver's learned weights: which attack to try first, and how soon to give up on a line.
//!
//! `yukmok-train solver` fits them, by the nodes that the solver needs for its own wins.

use std::array;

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
    /// For a stone on a line of the attack before, in 0, 1, 2 or more of that line's twos.
    pub following: [i32; 4],
    /// For two stones that turn a two into an open four.
    pub open_four: i32,
    /// For a stone that makes a four and helps the other stone to make a second.
    pub crossing: i32,
    /// For a stone that is a double threat alone, and leaves the other to spare.
    pub spare_stone: i32,
    /// For a spare stone that makes a three with the other.
    pub partner: i32,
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
    /// The allowance of the first, shallowest search.
    pub first_allowance: i32,
    /// The allowance for each cell that is tried for a spare stone.
    pub spare_allowance: i32,
}

pub const SHIPPED: Weights = Weights {
    building: [
        [74, 165, 343, 389, 446, 282],
        [223, 182, 269, 109, 166, 96],
        [-21, 169, 133, 13, 55, 112],
    ],
    following: [55, 176, 255, 229],
    open_four: 142,
    crossing: -3,
    spare_stone: -51,
    partner: 165,
    credit: 190,
    sound_promise: 2347,
    weakness_cost: 170,
    attack_cost: 37,
    lateness_cost: 88,
    first_allowance: 502,
    spare_allowance: 130,
};

/// A stone's weights by the bits of the six windows around it, which spares counting them.
pub struct StoneTable {
    /// By whether the attack before lies on the line, and then by its twos above its ones.
    ones_and_twos: [[i16; 1 << 12]; 2],
    threes: [i16; 1 << 6],
}

impl StoneTable {
    pub fn new(weights: &Weights) -> Self {
        let count = |starts: usize| (starts % 64).count_ones() as usize;
        let building = |stones: usize, starts: usize| match count(starts) {
            0 => 0,
            count => weights.building[stones - 1][count - 1],
        };
        let ones_and_twos = [0, 1].map(|follows| {
            array::from_fn(|starts| {
                let following = weights.following[count(starts >> 6).min(3)];
                let following = if starts == 0 { 0 } else { follows * following };
                (building(1, starts) + building(2, starts >> 6) + following) as i16
            })
        });
        Self { ones_and_twos, threes: array::from_fn(|starts| building(3, starts) as i16) }
    }

    /// What a stone of the attacker's on the empty `cell` adds to an attack's promise.
    #[inline(always)]
    pub fn promise(
        &self,
        position: &Position,
        attacker: Color,
        cell: Cell,
        previous: Option<[Cell; 2]>,
    ) -> i32 {
        let followed = previous.map_or(0, |cells| {
            line::common_lines(cell, cells[0]) | line::common_lines(cell, cells[1])
        });
        let mut sum = 0;
        for (direction, &Crossing { line, offset }) in line::crossings(cell).iter().enumerate() {
            let [ones, twos, threes] = position.windows(attacker, line).started_around(offset);
            let follows = (followed >> (8 * direction + 7)) as usize % 2;
            sum += i32::from(self.ones_and_twos[follows][twos << 6 | ones])
                + i32::from(self.threes[threes]);
        }
        sum
    }
}
