//! Integer and float keys in one exact order.

use super::Rank;

/// Never NAN.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Int(i64),
    Float(f64),
}

impl Default for Key {
    fn default() -> Self {
        Self::Int(0)
    }
}

impl Key {
    /// How many low bits of a rank hold the turn: 28 years' worth at 20 million a second.
    pub const TURN_BITS: u32 = 54;

    /// Orders by key, and equal keys by `turn`.
    ///
    /// The high half is the greatest float not above the key. The next ten bits are what an
    /// integer has beyond that float: below 2^63, floats are at most 1024 apart.
    #[inline]
    pub fn rank(self, turn: u64) -> Rank {
        let (floor, rest) = match self {
            Self::Int(int) if int.unsigned_abs() <= 1 << 53 => (int as f64, 0),
            Self::Int(int) => split(int),
            // Adding zero turns -0.0 into 0.0.
            Self::Float(float) => (float + 0.0, 0),
        };
        Rank { high: ordinal(floor), low: rest << Self::TURN_BITS | turn }
    }

    pub fn turn_of(rank: Rank) -> u64 {
        rank.low & ((1 << Self::TURN_BITS) - 1)
    }
}

fn split(int: i64) -> (f64, u64) {
    let nearest = int as f64;
    let rounded_up = nearest as i128 > i128::from(int);
    let floor = if rounded_up { nearest.next_down() } else { nearest };
    (floor, int.abs_diff(floor as i64))
}

/// An integer that sorts as the float does.
#[inline]
fn ordinal(float: f64) -> u64 {
    let bits = float.to_bits();
    if float.is_sign_negative() { !bits } else { bits | 1 << 63 }
}
