//! The store's statements and values, as PostgreSQL takes and gives them.

use std::error::Error;
use std::fmt::Write;

use tokio_postgres::types::{FromSql, ToSql, Type};

use crate::store::sql::connection::{Parameter, Value};

/// With `$1`, `$2` and so on for the question marks.
pub fn numbered(sql: &str) -> String {
    let mut pieces = sql.split('?');
    let mut text = String::from(pieces.next().unwrap_or_default());
    pieces.zip(1..).for_each(|(piece, number)| _ = write!(text, "${number}{piece}"));
    text
}

pub fn typed<'a>(parameter: &'a Parameter) -> (&'a (dyn ToSql + Sync), Type) {
    match parameter {
        Parameter::Int(int) => (int, Type::INT8),
        Parameter::Bytes(bytes) => (bytes, Type::BYTEA),
    }
}

impl FromSql<'_> for Value {
    fn from_sql(kind: &Type, raw: &[u8]) -> Result<Self, Box<dyn Error + Sync + Send>> {
        Ok(match *kind {
            Type::BOOL => Self::Int(bool::from_sql(kind, raw)?.into()),
            Type::INT2 => Self::Int(i16::from_sql(kind, raw)?.into()),
            Type::INT4 => Self::Int(i32::from_sql(kind, raw)?.into()),
            Type::INT8 => Self::Int(i64::from_sql(kind, raw)?),
            Type::VOID => Self::Null,
            _ => Self::Bytes(raw.into()),
        })
    }

    fn from_sql_null(_: &Type) -> Result<Self, Box<dyn Error + Sync + Send>> {
        Ok(Self::Null)
    }

    fn accepts(kind: &Type) -> bool {
        matches!(*kind, Type::BOOL | Type::INT2 | Type::INT4 | Type::INT8 | Type::VOID | Type::BYTEA)
            || <&str as FromSql>::accepts(kind)
    }
}
