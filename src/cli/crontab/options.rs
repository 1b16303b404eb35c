//! The comment `# mexti: name=invoices timeout=600 retry=60,600 catch-up=latest jitter=5m`.

use crate::cli::text::quoted;
use crate::schedule::CatchUp;
use crate::store::Micros;
use crate::store::time::micros;
use crate::timer::{Nanos, nanos_from_seconds};

const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub struct Options {
    pub name: Option<String>,
    pub timeout: Option<Nanos>,
    pub retry_delays: Option<Vec<Micros>>,
    pub catch_up: Option<CatchUp>,
    pub jitter: Option<Micros>,
}

/// What follows `mexti:`, if the comment starts with that. It comes without its `#`.
pub fn find_in(comment: &[u8]) -> Option<String> {
    let comment = String::from_utf8_lossy(comment);
    let (mark, options) = comment.split_once(':')?;
    mark.trim().eq_ignore_ascii_case("mexti").then(|| options.into())
}

impl Options {
    /// Gives the mistakes.
    pub fn add(&mut self, text: &str) -> Vec<String> {
        let tidy = |text: String, mark: &str| text.split(mark).map(str::trim).collect::<Vec<_>>().join(mark);
        tidy(tidy(text.into(), "="), ",").split_whitespace().filter_map(|option| self.add_one(option).err()).collect()
    }

    fn add_one(&mut self, option: &str) -> Result<(), String> {
        let (key, value) = option.split_once('=').unwrap_or((option, ""));
        let (key, value) = (key.to_lowercase(), value.trim_matches(['"', '\'']));
        let bad = |must: &str| format!("the option {key} must be {must}, not {}", quoted(value));
        let was_set = match key.replace(['-', '_'], "").as_str() {
            "name" => {
                let must = format!("up to {LONGEST_NAME} letters, digits and marks (-_.:), with no mark in front");
                self.name.replace(name(value).ok_or_else(|| bad(&must))?).is_some()
            }
            "timeout" => {
                let timeout = length(value).filter(|&timeout| timeout > Nanos::ZERO);
                self.timeout
                    .replace(timeout.ok_or_else(|| bad("a time above 0, such as 90 (seconds) or 10m"))?)
                    .is_some()
            }
            "retry" => {
                let delays = value.split(',').map(|delay| length(delay).map(micros)).collect::<Option<_>>();
                self.retry_delays.replace(delays.ok_or_else(|| bad("the delays in seconds, such as 60,600"))?).is_some()
            }
            "catchup" => self.catch_up.replace(catch_up(value).ok_or_else(|| bad("none, latest or all"))?).is_some(),
            "jitter" => {
                let jitter = length(value).ok_or_else(|| bad("a time, such as 90 (seconds) or 5m"))?;
                self.jitter.replace(micros(jitter)).is_some()
            }
            _ => {
                return Err(format!(
                    "there is no option {}; there are name, timeout, retry, catch-up and jitter",
                    quoted(key)
                ));
            }
        };
        if was_set { Err(format!("the option {key} is given twice")) } else { Ok(()) }
    }
}

/// Such a name is safe in a shell and in a mail header.
fn name(text: &str) -> Option<String> {
    let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "-_.:".contains(letter));
    (is_plain && text.starts_with(char::is_alphanumeric) && text.len() <= LONGEST_NAME).then(|| text.into())
}

/// Seconds, unless it ends in m, h or d.
fn length(text: &str) -> Option<Nanos> {
    let text = text.to_lowercase();
    let in_unit = |(suffix, seconds): (&str, f64)| Some(text.strip_suffix(suffix)?.parse::<f64>().ok()? * seconds);
    nanos_from_seconds(
        [("", 1.0), ("s", 1.0), ("m", 60.0), ("h", 3600.0), ("d", 86_400.0)].into_iter().find_map(in_unit)?,
    )
}

fn catch_up(text: &str) -> Option<CatchUp> {
    let cases = [("none", CatchUp::None), ("latest", CatchUp::Latest), ("all", CatchUp::All)];
    cases.into_iter().find(|(name, _)| text.eq_ignore_ascii_case(name)).map(|(_, case)| case)
}
