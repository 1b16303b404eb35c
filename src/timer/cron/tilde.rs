//! cronie's ranges such as `0~30`, which stand for one of their values.

use super::error::Error;
use super::expression::Expression;
use super::field::Field;

/// The expression with a value in place of each `~` range. The same seed always gives the same.
/// It is valid for every seed if [`check_ranges`] has passed it.
pub fn draw_ranges(text: &str, seed: u64) -> String {
    if !text.contains('~') {
        return text.into();
    }
    let mut state = seed;
    let drawn = fill(text, |count| (split_mix(&mut state) % count as u64) as usize);
    // "29~31 2" may draw a day that February lacks.
    let drawn = drawn.ok().filter(|drawn| Expression::parse(drawn).is_ok());
    drawn.or_else(|| fill(text, |_| 0).ok()).unwrap_or(text.into())
}

/// As [`Expression::parse`], for one that may have such ranges.
pub fn check_ranges(text: &str) -> Result<(), Error> {
    Expression::parse(&fill(text, |_| 0)?).map(drop)
}

/// `choose` gets the number of values in a range, and gives the place of one.
fn fill(text: &str, mut choose: impl FnMut(usize) -> usize) -> Result<String, Error> {
    let mut words: Vec<String> = text.split_whitespace().map(Into::into).collect();
    let fields = Field::ALL.into_iter().skip(usize::from(words.len() <= 5));
    for (word, field) in words.iter_mut().zip(fields).filter(|(word, _)| word.contains('~')) {
        let fill_item = |item: &str| {
            let Some((from, to)) = item.split_once('~') else { return Ok(item.into()) };
            let cause = "a range with ~ has a lower value before it and a higher one behind it, or none, and no step";
            let (from, to) = ends(field, from, to).ok_or_else(|| field.error(word, cause))?;
            Ok(field.spell(from + choose(to - from + 1)))
        };
        *word = word.split(',').map(fill_item).collect::<Result<Vec<_>, _>>()?.join(",");
    }
    Ok(words.join(" "))
}

fn ends(field: Field, from: &str, to: &str) -> Option<(usize, usize)> {
    let (low, count) = field.values()?;
    let from = if from.is_empty() { low } else { field.value(from)? };
    // An open range of days keeps to those that every month has.
    let high = if field == Field::Day { 28 } else { low + count - 1 };
    let to = if to.is_empty() { high.max(from) } else { field.value(to)? };
    (from <= to).then_some((from, to))
}

/// SplitMix64. Workers of different releases must draw alike, so it never changes.
fn split_mix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn all_draws(text: &str) -> Vec<String> {
        check_ranges(text).unwrap();
        Vec::from_iter((0..500).map(|seed| draw_ranges(text, seed)).collect::<BTreeSet<_>>())
    }

    #[test]
    fn each_value_of_a_range_is_drawn_and_no_other() {
        assert_eq!(all_draws("1~3,30 4 * * *"), ["1,30 4 * * *", "2,30 4 * * *", "3,30 4 * * *"]);
        assert_eq!(all_draws("0 22~ * * *"), ["0 22 * * *", "0 23 * * *"]);
        assert_eq!(all_draws("0 0 * * Fri~sat"), ["0 0 * * FRI", "0 0 * * SAT"]);
        assert_eq!(all_draws("0 0 ~ * *").len(), 28);
        assert_eq!(all_draws("0 0 29~31 2 *"), ["0 0 29 2 *"]);
        assert_eq!(all_draws("@daily"), ["@daily"]);
    }

    #[test]
    fn a_seed_keeps_its_draw() {
        assert_eq!(draw_ranges("~ ~ * * *", 0), "55 12 * * *");
    }

    #[test]
    fn a_bad_range_is_refused() {
        for minute in ["30~5", "0~60", "0~30/5", "1~2~3", "a~"] {
            assert!(matches!(check_ranges(&format!("{minute} * * * *")), Err(Error::Field { field: "minute", .. })));
        }
    }
}
