//! Why an expression is refused.

pub const MAX_LENGTH: usize = 1024;

/// Each message goes on from "the expression".
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("must not be longer than {MAX_LENGTH} bytes")]
    TooLong,
    #[error("must have 5 fields, or 6 with seconds first, but has {0}")]
    TooFewFields(usize),
    #[error("must have no command, and 5 fields, 6 with seconds first or 7 with a year last, but has {0}")]
    TooManyFields(usize),
    #[error("ends in a year, which needs 7 fields with the seconds first; write \"0 {0}\"")]
    YearWithoutSeconds(String),
    #[error("has a comma next to a space or another comma, in \"{0}\"")]
    LooseComma(String),
    #[error("must be one of @yearly, @annually, @monthly, @weekly, @daily, @midnight or @hourly, not \"{0}\"")]
    Nickname(String),
    #[error(
        "has @every, which is an interval and not a time; write a step such as \"*/5 * * * *\", or use Timer::tick()"
    )]
    Every,
    #[error("has @reboot, which is an event and not a time; call the task when the program starts")]
    Reboot,
    #[error(
        "has \"{0}\", which leaves the time to a hash or to chance; write a number in its place, or * before a step"
    )]
    Random(String),
    #[error(
        "has 7 fields and the day of the week \"{0}\", which is ambiguous: 2 is Monday to Quartz and Tuesday to cron; \
         write a name, such as MON"
    )]
    NumberedWeekday(String),
    #[error("has an invalid {field} field \"{text}\": {cause} (it takes {takes})")]
    Field { field: &'static str, takes: &'static str, text: String, cause: String },
    #[error("must begin with a known time zone, not \"{0:.64}\"")]
    UnknownZone(String),
    #[error("begins with the time zone {0}, but another one is given too; leave one out")]
    TwoZones(String),
    #[error("never occurs: no date matches its day-of-month, month and day-of-week fields")]
    NoSuchDate,
    #[error("never occurs in this time zone: daylight saving time skips all of its hour field")]
    AlwaysSkipped,
    #[error("never occurs again: its year field has no occurrence left")]
    Over,
}
