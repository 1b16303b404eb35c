//! Times go to a script, and come from it, as text.

use redis::{FromRedisValue, ParsingError, RedisWrite, ToRedisArgs, Value};

use crate::store::time::Micros;

impl ToRedisArgs for Micros {
    fn write_redis_args<W: ?Sized + RedisWrite>(&self, out: &mut W) {
        self.0.write_redis_args(out);
    }
}

/// A score is a double, which the server may write with an exponent.
impl FromRedisValue for Micros {
    fn from_redis_value(value: Value) -> Result<Self, ParsingError> {
        f64::from_redis_value(value).map(|time| Self(time as i64))
    }
}

/// As `digits()` in Lua writes it, or empty.
pub fn digits(time: Option<Micros>) -> Vec<u8> {
    time.map(|time| format!("{:.0}", time.0 as f64).into()).unwrap_or_default()
}

pub fn from_digits(digits: &[u8]) -> Option<Micros> {
    Some(Micros(str::from_utf8(digits).ok()?.parse::<f64>().ok()? as i64))
}
