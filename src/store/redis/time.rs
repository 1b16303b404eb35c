//! Times go to a script, and come from it, as integers.

use redis::{FromRedisValue, ParsingError, RedisWrite, ToRedisArgs, Value};

use crate::store::time::Micros;

impl ToRedisArgs for Micros {
    fn write_redis_args<W: ?Sized + RedisWrite>(&self, out: &mut W) {
        self.0.write_redis_args(out);
    }
}

impl FromRedisValue for Micros {
    fn from_redis_value(value: Value) -> Result<Self, ParsingError> {
        i64::from_redis_value(value).map(Self)
    }
}
