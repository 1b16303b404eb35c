//! Which tasks the store is failing, so that the log says so once for each server or task.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::store::{Error, Name};

/// So many tasks are named in a line.
const NAMED: usize = 3;

/// When it has failed. It may go on failing at one while it works at the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Occasion {
    Turn,
    CheckIn,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Server(String),
    Task(Name),
}

#[derive(Default)]
pub struct Troubles {
    failing: HashMap<(Name, Occasion), Subject>,
    /// How many of those each has.
    subjects: HashMap<Subject, usize>,
    unsaid: Vec<(Error, Vec<Name>)>,
}

impl Troubles {
    /// An outage is that of the task's server, and anything else the task's own.
    pub fn note(&mut self, task: &Name, server: String, occasion: Occasion, error: &Error) {
        let subject = match error {
            Error::Outage { .. } => Subject::Server(server),
            _ => Subject::Task(task.clone()),
        };
        if self.failing.get(&(task.clone(), occasion)) == Some(&subject) {
            return;
        }
        self.clear(task, occasion);
        self.failing.insert((task.clone(), occasion), subject.clone());
        let count = self.subjects.entry(subject).or_default();
        *count += 1;
        match self.unsaid.iter_mut().find(|(unsaid, _)| unsaid == error) {
            Some((_, tasks)) if tasks.contains(task) => {}
            Some((_, tasks)) => tasks.push(task.clone()),
            None if *count == 1 => self.unsaid.push((error.clone(), vec![task.clone()])),
            None => {}
        }
    }

    pub fn clear(&mut self, task: &Name, occasion: Occasion) {
        if !self.failing.is_empty()
            && let Some(subject) = self.failing.remove(&(task.clone(), occasion))
            && let Entry::Occupied(mut count) = self.subjects.entry(subject)
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }

    pub fn take_lines(&mut self) -> Vec<String> {
        let line = |(error, tasks): (Error, Vec<Name>)| {
            format!("mexti: {error}. That holds up {}. The worker goes on when the store is back", list(&tasks))
        };
        self.unsaid.drain(..).map(line).collect()
    }
}

fn list(tasks: &[Name]) -> String {
    let named = tasks.iter().take(NAMED).map(Name::to_string).collect::<Vec<_>>().join(", ");
    match tasks.len() {
        1 => format!("the task {named}"),
        count if count <= NAMED => format!("the tasks {named}"),
        count => format!("the tasks {named} and {} more", count - NAMED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn name(name: impl ToString) -> Name {
        Name::new(name.to_string()).unwrap()
    }

    fn outage(server: &str) -> Error {
        Error::Outage { store: server.into(), cause: "down".into() }
    }

    #[test]
    fn an_outage_is_one_line_until_all_its_tasks_are_back() {
        let mut troubles = Troubles::default();
        (0..1000).for_each(|task| troubles.note(&name(task), "one".into(), Occasion::CheckIn, &outage("one")));
        let line = "mexti: Cannot use the store one: down. That holds up the tasks 0, 1, 2 and 997 more. \
                    The worker goes on when the store is back";
        assert_eq!(troubles.take_lines(), [line]);

        troubles.note(&name(5), "one".into(), Occasion::Turn, &outage("one"));
        (0..1000).for_each(|task| troubles.clear(&name(task), Occasion::CheckIn));
        troubles.note(&name(6), "one".into(), Occasion::CheckIn, &outage("one"));
        assert_eq!(troubles.take_lines().len(), 0);

        troubles.clear(&name(5), Occasion::Turn);
        troubles.clear(&name(6), Occasion::CheckIn);
        troubles.note(&name(6), "one".into(), Occasion::Turn, &outage("one"));
        assert_eq!(troubles.take_lines().len(), 1);
    }

    #[test]
    fn each_server_and_each_refused_task_is_named() {
        let (mut troubles, refusal) = (Troubles::default(), Error::Refused { store: "one".into(), cause: "no".into() });
        for (task, error) in [("a", outage("one")), ("b", outage("two")), ("c", refusal.clone()), ("d", refusal)] {
            troubles.note(&name(task), task.into(), Occasion::Turn, &error);
            let lines = troubles.take_lines();
            assert!(
                lines.len() == 1 && lines[0].starts_with(&format!("mexti: {error}. That holds up the task {task}."))
            );
            troubles.note(&name(task), task.into(), Occasion::Turn, &error);
            troubles.note(&name(task), task.into(), Occasion::CheckIn, &error);
            assert_eq!(troubles.take_lines().len(), 0);
        }
    }
}
