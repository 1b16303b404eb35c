//! Counts the occurrences of a cron expression without visiting each.
//!
//! Each local day on which it occurs at all has as many occurrences as any other, unless the clocks
//! change near it. The same goes for hours and minutes. Times are Unix seconds.

const UNITS: [i64; 4] = [86_400, 3600, 60, 1];

/// A change of the clocks moves no occurrence further than this.
const NEAR: i64 = 3 * 3600;

pub struct Counter<'a, E> {
    next: &'a dyn Fn(i64) -> Result<Option<i64>, E>,
    offset_at: &'a dyn Fn(i64) -> Result<i64, E>,
    in_unit: [Option<i64>; UNITS.len()],
}

impl<'a, E> Counter<'a, E> {
    pub fn new(next: &'a dyn Fn(i64) -> Result<Option<i64>, E>, offset_at: &'a dyn Fn(i64) -> Result<i64, E>) -> Self {
        Self { next, offset_at, in_unit: [None; UNITS.len()] }
    }

    /// Up to and with `until`.
    pub fn count(mut self, after: i64, until: i64) -> Result<i64, E> {
        self.count_by(0, after, until)
    }

    fn count_by(&mut self, level: usize, mut after: i64, until: i64) -> Result<i64, E> {
        let (unit, mut total) = (UNITS[level], 0);
        while let Some(time) = (self.next)(after)?.filter(|&time| time <= until) {
            if unit == 1 {
                (after, total) = (time, total + 1);
                continue;
            }
            let offset = (self.offset_at)(time)?;
            let before = time - (time + offset).rem_euclid(unit) - 1;
            let last = before + unit;
            let is_plain = after <= before && last <= until && self.is_steady(unit, before, offset)?;
            let count = match self.in_unit[level].filter(|_| is_plain) {
                Some(count) => count,
                None => self.count_by(level + 1, time - 1, last.min(until))?,
            };
            self.in_unit[level] = self.in_unit[level].or(is_plain.then_some(count));
            (after, total) = (last, total + count);
        }
        Ok(total)
    }

    fn is_steady(&self, unit: i64, start: i64, offset: i64) -> Result<bool, E> {
        // Only the minute in which the clocks change has an occurrence that was moved there.
        let margin = if unit > 60 { NEAR } else { 0 };
        Ok((self.offset_at)(start - margin)? == offset && (self.offset_at)(start + unit + margin)? == offset)
    }
}
