//! Counting entries. A server reads each entry that it counts, so a glance stops after so many.

use super::connection::{Answer, Dialect};
use super::dialect::WAITS;
use super::session::Session;
use crate::store::{Glance, Name, Summary};

/// However many tasks share a glance.
const FEWEST_COUNTED: i64 = 50;

impl<'a> Session<'a> {
    /// The tasks that have more than their share then divide the whole among themselves.
    pub fn glances(&'a self, names: &[Name]) -> Answer<Vec<Option<Glance>>> {
        let mut glances = self.share_a_glance(names)?;
        let is_cut =
            |it: &Option<Glance>| it.as_ref().is_some_and(|it| it.summary.waiting.max(it.summary.failed) > it.most);
        let (large, places): (Vec<Name>, Vec<_>) =
            names.iter().cloned().zip(&mut glances).filter(|(_, it)| is_cut(it)).unzip();
        if !large.is_empty() && large.len() <= names.len() / 2 {
            places.into_iter().zip(self.share_a_glance(&large)?).for_each(|(place, glance)| *place = glance);
        }
        Ok(glances)
    }

    fn share_a_glance(&'a self, names: &[Name]) -> Answer<Vec<Option<Glance>>> {
        // Each takes some tens of milliseconds.
        let all = match self.dialect {
            Dialect::Sqlite => None,
            Dialect::Postgres => Some(250_000),
            Dialect::Mysql => Some(50_000),
        };
        let most = all.map(|all: i64| FEWEST_COUNTED.max(all / names.len().next_power_of_two() as i64));
        let glance = |mut summary: Summary| {
            let most = most.unwrap_or(i64::MAX);
            if summary.waiting > most && summary.next.is_some_and(|next| next <= summary.now) {
                summary.overdue = summary.overdue.max(1);
            }
            Glance { summary, most }
        };
        let mut glances: Vec<_> = self.summaries(names, most)?.into_iter().map(|summary| summary.map(glance)).collect();
        if self.dialect == Dialect::Mysql {
            self.count_failed_of_large(names, &mut glances)?;
        }
        Ok(glances)
    }

    /// MariaDB goes straight to a task's failed entries only if the statement names the task.
    fn count_failed_of_large(&self, names: &[Name], glances: &mut [Option<Glance>]) -> Answer<()> {
        let known =
            names.iter().zip(glances).filter_map(|(name, glance)| Some((self.key_without_row(name), glance.as_mut()?)));
        let (keys, mut large): (Vec<_>, Vec<_>) = known.filter(|(_, it)| it.summary.waiting > it.most).unzip();
        let Some(limit) = large.first().map(|glance| glance.most + 1) else { return Ok(()) };
        let (entries, has_failed) = (self.dialect.by_state(), self.dialect.has_failed());
        let count = |place| {
            format!(
                "SELECT {place}, count(*) FROM (SELECT 1 FROM {entries} WHERE e.task = ? AND {has_failed} LIMIT {limit}) c"
            )
        };
        let query = (0..keys.len()).map(count).collect::<Vec<_>>().join(" UNION ALL ");
        for mut row in self.query(&query, keys.iter().map(Into::into).collect())? {
            let (place, failed) = (row.count() as usize, row.int());
            large.get_mut(place).into_iter().for_each(|glance| glance.summary.failed = failed);
        }
        Ok(())
    }

    /// Subqueries for the entries of `k.task` that wait, that are due by `?`, and that have failed.
    pub fn entry_counts(&self, most: Option<i64>) -> [String; 3] {
        let (is_due, has_failed) = (format!("{WAITS} AND time <= ?"), self.dialect.has_failed());
        let from = |condition: &str| format!("FROM {} WHERE e.task = k.task AND {condition}", self.dialect.by_state());
        let count = |condition: &str| format!("(SELECT count(*) {})", from(condition));
        match (self.dialect, most) {
            // The order keeps it on the index. It would read the whole table for each task, if one had most entries.
            (Dialect::Postgres, _) => {
                [(WAITS, "time"), (&is_due, "time"), (has_failed, "failed_at")].map(|(condition, order)| {
                    let limit = most.map_or("ALL".into(), |most| (most + 1).to_string());
                    format!("(SELECT count(*) FROM (SELECT 1 {} ORDER BY {order} LIMIT {limit}) c)", from(condition))
                })
            }
            // MariaDB has no `k` in a derived table, and would read all that wait to find the due or the failed.
            (_, Some(most)) => {
                let unless_many = |condition: &str, many: i64, few: String| {
                    format!(
                        "CASE WHEN (SELECT 1 {} LIMIT 1 OFFSET {most}) IS NULL THEN {few} ELSE {many} END",
                        from(condition)
                    )
                };
                let failed = unless_many(has_failed, most + 1, count(has_failed));
                [(most + 1, count(WAITS)), (0, count(&is_due)), (0, failed)]
                    .map(|(many, few)| unless_many(WAITS, many, few))
            }
            (_, None) => [WAITS, &is_due, has_failed].map(count),
        }
    }
}
