//! The name of a line that has none of its own. Stores keep it, so the same line must always get the same.

use super::command::{Parts, words};
use crate::cli::text;

const WORDS_KEPT: usize = 3;
const LONGEST_HINT: usize = 20;

/// A hint for people, and a digest that tells lines apart: `php-invoices-5c1e0a`. It does not
/// depend on `--system`, so that a health check which forgets that still finds its tasks.
pub fn name_for(Parts { schedule, rest }: &Parts) -> String {
    let schedule = schedule.to_lowercase();
    let line: Vec<&[u8]> = [schedule.as_bytes()].into_iter().chain(words(rest)).collect();
    format!("{}-{}", hint(&String::from_utf8_lossy(rest)), text::digest(&line.join(&b' '), 3))
}

/// The first words of the last program before any redirection, with no options, folders or extensions.
fn hint(command: &str) -> String {
    let programs = command.replace("&&", ";").replace("||", ";");
    let programs = programs.split(['>', '<', '|', '%', '#']).next().unwrap_or_default();
    let stem = |word: &str| {
        let file = word.rsplit('/').find(|part| !part.is_empty())?.split('.').find(|part| !part.is_empty())?;
        let mut pieces = file.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty());
        let first = pieces.next().filter(|piece| piece.contains(char::is_alphabetic))?;
        Some(pieces.fold(first.to_owned(), |stem, piece| stem + "-" + piece).to_lowercase())
    };
    let of_program = |program: &str| {
        let words = program.split_ascii_whitespace().filter(|word| !word.starts_with('-') && !word.contains('='));
        words.filter_map(stem).take(WORDS_KEPT).reduce(|first, second| format!("{first}-{second}"))
    };
    let hint = programs.rsplit(';').find_map(of_program).unwrap_or("line".into());
    hint[..hint.len().min(LONGEST_HINT)].trim_end_matches('-').into()
}
