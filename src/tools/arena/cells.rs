//! Cells in an entrant's reply.

use crate::inarow::notation::{Point, parse_points};

/// A bot accepts many spellings of a cell, but may use only `x,y` itself.
pub fn parse_reply(reply: &str) -> Option<Vec<Point>> {
    let is_plain =
        reply.contains(',') && reply.chars().all(|sign| "0123456789+, \t".contains(sign));
    let are_pairs = |points: &Vec<Point>| points.iter().all(|it| matches!(it, Point::At { .. }));
    parse_points(reply).ok().filter(|points| is_plain && are_pairs(points))
}
