//! Integer and float keys in one exact order.

/// Lower comes out first. Ties are broken in the low half, so the ranks in a heap all differ.
/// It is two words because a `u128` would be aligned to 16 bytes, and pad the entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub high: u64,
    pub low: u64,
}

impl Rank {
    /// Compares without a branch, unlike the derived order.
    #[inline]
    pub(super) fn whole(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }
}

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
    /// How many low bits of a rank hold the sequence number: 28 years' worth at 20 million a second.
    pub const SEQUENCE_BITS: u32 = 54;

    /// Orders by key, and equal keys by a sequence number, which counts up as keys are given.
    ///
    /// The high half is the greatest float not above the key. The next ten bits are what an
    /// integer has beyond that float: below 2^63, floats are at most 1024 apart.
    #[inline]
    pub fn rank(self, sequence: u64) -> Rank {
        let (floor, rest) = match self {
            Self::Int(int) if int.unsigned_abs() <= 1 << 53 => (int as f64, 0),
            Self::Int(int) => split(int),
            // Adding zero turns -0.0 into 0.0.
            Self::Float(float) => (float + 0.0, 0),
        };
        Rank { high: ordinal(floor), low: rest << Self::SEQUENCE_BITS | sequence }
    }

    pub fn sequence_of(rank: Rank) -> u64 {
        rank.low & ((1 << Self::SEQUENCE_BITS) - 1)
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
