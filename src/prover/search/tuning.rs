//! The prover's constants. A cost is the logarithm of a number of evaluations, a surprise is minus
//! that of a prior, and a doubt is the log-odds against the attacker.

/// The cost of an attacker's node of even chances, and what each unit of doubt adds.
pub const ATTACK_COST: f32 = 10.0;
pub const ATTACK_COST_PER_DOUBT: f32 = 1.8;
pub const LEAST_ATTACK_COST: f32 = 2.0;
/// The same for a defender's hardest turn, before any is tried.
pub const DEFENCE_COST: f32 = 11.0;
pub const DEFENCE_COST_PER_DOUBT: f32 = 1.7;
/// Open defences multiply the work by their number to this power. Zones keep it far below 1.
pub const BREADTH: f32 = 0.4;
/// The same before any is tried.
pub const UNTRIED_BREADTH: f32 = 0.55;
/// A turn is taken to need at least this share of the work that it has had.
pub const WORK_TO_COME: f32 = 0.4;
/// What each unit of surprise adds to the price of an attack that has been tried, and of a new one.
pub const TRIED_SURPRISE: f32 = 0.1;
pub const NEW_SURPRISE: f32 = 0.85;
/// How far the price of a new attack follows the best one so far, instead of the node's own guess.
pub const NEW_FOLLOWS_BEST: f32 = 0.4;
/// What a new attack gains for being unknown.
pub const NEW_BONUS: f32 = 1.0;
/// What each thread that is searching an attack adds to its price.
pub const CROWDING: f32 = 0.5;
/// The threat solver's nodes before the network is asked.
pub const GLANCE_NODES: f32 = 4.0;
/// Its nodes after that, times the network's chance of a short win, if that is above `LEAST_TACTICS`.
pub const SOLVER_NODES: f32 = 100.0;
pub const LEAST_TACTICS: f32 = 0.1;
/// When the solver is asked again, it gets this share of the node's work so far, plus
/// `RETRY_SHARE_BY_TACTICS` times the square root of that chance.
pub const RETRY_SHARE: f32 = 0.005;
pub const RETRY_SHARE_BY_TACTICS: f32 = 0.1;
/// A defence of one stone and a pass is tried while its proof could answer this many open turns.
pub const TURNS_FOR_A_PASS: usize = 40;
