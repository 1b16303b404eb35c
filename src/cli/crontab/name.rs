//! The name of a line that has none of its own. Stores keep it, so the same line must always get the same.

use super::command::{Parts, words};
use crate::cli::text;

const WORDS_KEPT: usize = 3;
const LONGEST_HINT: usize = 22;

const EXTENSIONS: [&str; 7] = [".php", ".phar", ".sh", ".py", ".pl", ".rb", ".js"];
const KEYWORDS: [&str; 8] = ["then", "else", "fi", "do", "done", "esac", "exec", "true"];

/// A hint for people, and a digest that tells lines apart: `php-invoices-5c1e0a`. It does not
/// depend on `--system`, so that a health check which forgets that still finds its tasks.
pub fn name_for(Parts { schedule, rest, .. }: &Parts) -> String {
    let schedule = schedule.to_lowercase();
    let line: Vec<&[u8]> = [schedule.as_bytes()].into_iter().chain(words(rest)).collect();
    format!("{}-{}", hint(&String::from_utf8_lossy(rest)), text::digest(&line.join(&b' '), 3))
}

/// The first words of the last program before any redirection.
fn hint(command: &str) -> String {
    let programs = command.replace("&&", ";").replace("||", ";").to_ascii_lowercase();
    let programs = programs.split(['>', '<', '|', '%', '#']).next().unwrap_or_default();
    let of_program = |program: &str| {
        let words = program.split_ascii_whitespace().filter_map(stem).take(WORDS_KEPT);
        words.reduce(|first, second| format!("{first}-{second}"))
    };
    let mut hint = programs.rsplit(';').find_map(of_program).unwrap_or("line".into());
    while hint.len() > LONGEST_HINT {
        hint.truncate(hint.rfind('-').unwrap_or(LONGEST_HINT));
    }
    hint
}

/// Without its folder and its extension. `None` for an option, a number and the shell's own words.
fn stem(word: &str) -> Option<String> {
    let file = word.rsplit('/').find(|part| !part.is_empty())?;
    let file = EXTENSIONS.iter().find_map(|extension| file.strip_suffix(extension)).unwrap_or(file);
    let pieces = file.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|piece| !piece.is_empty());
    let stem = pieces.collect::<Vec<_>>().join("-");
    let is_telling = !word.starts_with('-') && !word.contains('=') && !KEYWORDS.contains(&word);
    (is_telling && stem.contains(char::is_alphabetic)).then_some(stem)
}
