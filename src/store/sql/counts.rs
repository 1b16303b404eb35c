//! The counts behind the charts, and the ends of tasks' last runs.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::connection::{Answer, Dialect};
use super::session::Session;
use super::statement::{arguments, one_of, rows};
use crate::store::record::HEAD;
use crate::store::{Counted, Micros, Name, Record, Slot, Status};

/// In one statement. Shorter ones have a power of two as well, so that a few prepared statements serve all.
const MOST_ROWS: usize = 256;

impl<'a> Session<'a> {
    pub fn add_counts(&'a self, counts: &[(Counted, Vec<Slot>)]) -> Answer<Vec<()>> {
        let tasks = self.find_all(&counts.iter().filter_map(|(task, _)| task.clone()).collect::<Vec<_>>())?;
        let known: HashSet<&Name> = tasks.iter().filter(|task| task.has_row).map(|task| &task.name).collect();
        let kept = counts.iter().filter(|(task, _)| task.as_ref().is_none_or(|name| known.contains(name)));
        let mut values: Vec<_> =
            kept.flat_map(|(task, slots)| slots.iter().map(|slot| (name_of(task), slot))).collect();
        // All workers lock the rows in one order.
        values.sort_by_key(|&(name, slot)| (name, slot.number));
        let (mut rest, statement) = (&values[..], upsert(self.dialect));
        while let Some(share) = rest.len().checked_ilog2().and_then(|power| rest.split_off(..MOST_ROWS.min(1 << power)))
        {
            let row = |&(name, &Slot { number, period, sums: [first, second, third, fourth] })| {
                arguments![self.namespace.bytes(), name as &[u8], number, period, first, second, third, fourth]
            };
            self.run(&statement, vec![rows(share.iter().map(row))])?;
        }
        Ok(vec![(); counts.len()])
    }

    pub fn counts(&'a self, tasks: &[Counted], slots: &Range<u32>) -> Answer<Vec<Vec<Slot>>> {
        // To find any task checks the format.
        self.find(self.namespace)?;
        let query = "SELECT name, slot, period, n0, n1, n2, n3 FROM mexti_counts
                     WHERE namespace = ? AND name IN ? AND slot >= ? AND slot < ?";
        let arguments = arguments![self.namespace.bytes(), one_of(tasks.iter().map(name_of)), slots.start, slots.end];
        let mut found: HashMap<Vec<u8>, Vec<Slot>> = HashMap::new();
        for mut row in self.query(query, arguments)? {
            let slots = found.entry(row.bytes()).or_default();
            slots.push(Slot { number: row.count(), period: row.int(), sums: std::array::from_fn(|_| row.int()) });
        }
        Ok(tasks.iter().map(|task| found.remove(name_of(task)).unwrap_or_default()).collect())
    }

    pub fn last_endings(&'a self, names: &[Name]) -> Answer<Vec<Option<(Status, Micros)>>> {
        let head = format!(
            ", (SELECT substr(record, 1, {HEAD}) FROM mexti_history h WHERE h.task = t.task ORDER BY h.task DESC, number DESC LIMIT 1)"
        );
        Ok(self.find_with(names, &head, "")?.iter_mut().map(|task| Record::end_in(&task.more.bytes())).collect())
    }
}

fn name_of(task: &Counted) -> &[u8] {
    task.as_ref().map_or(b"", Name::bytes)
}

/// MySQL assigns from left to right, so the period comes last.
fn upsert(dialect: Dialect) -> String {
    let new =
        |column| if dialect == Dialect::Mysql { format!("VALUES({column})") } else { format!("excluded.{column}") };
    let period = new("period");
    let sum =
        |n| format!("{n} = {} + CASE WHEN mexti_counts.period = {period} THEN mexti_counts.{n} ELSE 0 END", new(n));
    let conflict = match dialect {
        Dialect::Mysql => "ON DUPLICATE KEY UPDATE",
        _ => "ON CONFLICT (namespace, name, slot) DO UPDATE SET",
    };
    let sums = ["n0", "n1", "n2", "n3"].map(sum).join(", ");
    format!(
        "INSERT INTO mexti_counts (namespace, name, slot, period, n0, n1, n2, n3) VALUES ? {conflict} {sums}, period = {period}"
    )
}
