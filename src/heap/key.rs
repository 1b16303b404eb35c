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

    /// Makes higher keys come out first, and leaves equal ones in their order. It is its own inverse.
    #[inline]
    pub fn with_key_reversed(self) -> Self {
        Self { high: !self.high, low: self.low ^ !Key::LAST_SEQUENCE }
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
    pub const LAST_SEQUENCE: u64 = (1 << Self::SEQUENCE_BITS) - 1;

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
        rank.low & Self::LAST_SEQUENCE
    }

    /// A rank from which the key can be had back. Its sequence number has two bits fewer, which
    /// tell apart the keys that rank alike: `0`, `0.0` and `-0.0`.
    #[inline]
    pub fn exact_rank(self, sequence: u64) -> Rank {
        let form = match self {
            Self::Int(_) => INT,
            Self::Float(float) if float.is_sign_negative() => NEGATIVE_FLOAT,
            Self::Float(_) => FLOAT,
        };
        self.rank(sequence << FORM_BITS | form)
    }

    #[inline]
    pub fn of_exact_rank(rank: Rank) -> Self {
        let floor = from_ordinal(rank.high);
        match rank.low & ((1 << FORM_BITS) - 1) {
            INT => Self::Int(floor as i64 + (rank.low >> Self::SEQUENCE_BITS) as i64),
            NEGATIVE_FLOAT => Self::Float(-floor.abs()),
            _ => Self::Float(floor),
        }
    }

    pub fn exact_sequence_of(rank: Rank) -> u64 {
        Self::sequence_of(rank) >> FORM_BITS
    }
}

const FORM_BITS: u32 = 2;
const INT: u64 = 0;
const FLOAT: u64 = 1;
const NEGATIVE_FLOAT: u64 = 2;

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

#[inline]
fn from_ordinal(ordinal: u64) -> f64 {
    f64::from_bits(if ordinal >> 63 == 0 { !ordinal } else { ordinal & !(1 << 63) })
}
