//! How far a series has got. The store keeps this for the rules, and never looks inside.

use serde::{Deserialize, Serialize};

use crate::store::packed::{Item, Reader, pack};
use crate::store::time::Micros;

/// Places in [`Progress::pending`].
pub const OCCURRENCE: usize = 0;
/// For a trigger, or an occurrence that has been moved.
pub const EXTRA: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Each occurrence up to here has been taken up, skipped or missed.
    pub cursor: Micros,
    /// The occurrence after that.
    pub next: Option<Micros>,
    /// What has been taken up, and has neither ended well nor used up its attempts.
    pub pending: [Option<Pending>; 2],
    /// The place of the one that has begun.
    #[serde(skip)]
    pub running: Option<usize>,
    /// When a run ended during which occurrences came that have not been skipped yet.
    pub busy_until: Option<Micros>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub due: Micros,
    pub time: Micros,
    pub failures: u32,
}

impl Pending {
    pub fn first(due: Micros) -> Self {
        Self { due, time: due, failures: 0 }
    }
}

/// The form in which a cron task keeps it.
impl Progress {
    pub fn pack(&self) -> Vec<u8> {
        let mut numbers =
            vec![Some(self.cursor.0), self.next.map(|next| next.0), self.running.map(|place| place as i64)];
        for pending in self.pending {
            match pending {
                Some(Pending { due, time, failures }) => numbers.extend([due.0, time.0, failures.into()].map(Some)),
                None => numbers.push(None),
            }
        }
        numbers.extend(self.busy_until.map(|time| Some(time.0)));
        pack(numbers.into_iter().map(|number| number.map_or(Item::Null, Item::Int)))
    }

    pub fn unpack(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader(bytes);
        let mut progress =
            Self { cursor: Micros(reader.int()?), next: reader.int_or_null()?.map(Micros), ..Self::default() };
        let running = reader.int_or_null()?;
        for place in [OCCURRENCE, EXTRA] {
            if let Some(due) = reader.int_or_null()?.map(Micros) {
                let (time, failures) = (Micros(reader.int()?), reader.int()?.try_into().ok()?);
                progress.pending[place] = Some(Pending { due, time, failures });
                progress.running = progress.running.or((running == Some(place as i64)).then_some(place));
            }
        }
        progress.busy_until = reader.int().map(Micros);
        Some(progress)
    }
}
