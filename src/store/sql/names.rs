//! Listing a namespace's tasks, of which a server may have only the entries.

use std::collections::BTreeMap;

use super::connection::{Answer, Dialect};
use super::entry_row::EXISTS;
use super::notice::key_of;
use super::session::Session;
use super::statement::arguments;
use crate::store::Name;

impl Session<'_> {
    pub fn task_names(&self) -> Answer<Vec<Name>> {
        // A task that has been forgotten keeps its row until its leases have ended.
        let query = format!(
            "SELECT name, CASE WHEN defined = 0 AND paused = 0
                                AND (SELECT 1 FROM mexti_leases l WHERE l.task = t.task LIMIT 1) = 1
                               THEN (SELECT 1 FROM mexti_entries e WHERE e.task = t.task AND {EXISTS} LIMIT 1) ELSE 1 END
             FROM mexti_tasks t WHERE namespace = ?"
        );
        let rows = self.query(&query, arguments![self.namespace.bytes()])?;
        let mut is_known: BTreeMap<_, _> = rows.into_iter().map(|mut row| (row.bytes(), row.flag())).collect();
        let prefix = key_of(self.namespace, b"");
        let end = [&prefix[..prefix.len() - 1], b";"].concat();
        let keys = match self.dialect {
            Dialect::Sqlite => Vec::new(),
            Dialect::Postgres => self.keys_by_leaps(&prefix, &end)?,
            Dialect::Mysql => {
                let rows = is_known.keys().map(|name| key_of(self.namespace, name));
                self.keys_between(Vec::from_iter([prefix.clone()].into_iter().chain(rows).chain([end])))?
            }
        };
        for name in keys.iter().filter_map(|key| key.strip_prefix(&prefix[..])) {
            is_known.entry(name.into()).or_insert(true);
        }
        Ok(is_known.into_iter().filter(|task| task.1).filter_map(|task| Name::new(task.0)).collect())
    }

    /// Goes through the index from each task that has entries to the next.
    fn keys_by_leaps(&self, start: &[u8], end: &[u8]) -> Answer<Vec<Vec<u8>>> {
        let query = "
            WITH RECURSIVE k (task) AS (
                SELECT ?1 UNION ALL
                SELECT (SELECT e.task FROM mexti_entries e WHERE e.task > k.task AND e.task < ?2 ORDER BY e.task LIMIT 1)
                FROM k WHERE k.task IS NOT NULL)
            SELECT task FROM k";
        Ok(self.query(query, arguments![start, end])?.iter_mut().map(|row| row.bytes()).collect())
    }

    /// MySQL leaps only between constants, so this looks into each gap between the keys that are known.
    fn keys_between(&self, known: Vec<Vec<u8>>) -> Answer<Vec<Vec<u8>>> {
        let first =
            "(SELECT task FROM mexti_entries FORCE INDEX (PRIMARY) WHERE task > ? AND task < ? ORDER BY task LIMIT 1)";
        let mut gaps: Vec<_> = known.windows(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect();
        let mut found = Vec::new();
        while !gaps.is_empty() {
            let some = gaps.split_off(gaps.len().saturating_sub(256));
            let bounds = some.iter().flat_map(|(after, before)| arguments![after, before]).collect();
            let mut row = self.row(&format!("SELECT {}", vec![first; some.len()].join(", ")), bounds)?;
            for (key, before) in some.into_iter().map(|gap| (row.bytes(), gap.1)).filter(|gap| !gap.0.is_empty()) {
                found.push(key.clone());
                gaps.push((key, before));
            }
        }
        Ok(found)
    }
}
