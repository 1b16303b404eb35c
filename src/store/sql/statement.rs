//! A statement with its arguments, in the form that a [`Connection`](super::connection::Connection) takes.

use super::connection::{Dialect, Parameter};
use crate::store::{Id, Micros};

/// What a `?` stands for. `?2` is the second, and a bare one the next.
#[derive(Clone, Debug)]
pub enum Argument<'a> {
    Null,
    Int(i64),
    Bytes(&'a [u8]),
    /// SQLite tells it from bytes, and earlier releases read it as such.
    Text(&'a str),
    /// In brackets, with commas.
    List(Vec<Argument<'a>>),
    /// With commas alone.
    Rows(Vec<Argument<'a>>),
}

macro_rules! arguments {
    ($($argument:expr),* $(,)?) => {
        vec![$($crate::store::sql::statement::Argument::from($argument)),*]
    };
}
pub(super) use arguments;

/// For `IN`, which takes no empty list. The last item is repeated up to a power of two, so that a few
/// prepared statements serve all lengths.
pub fn one_of<'a>(items: impl IntoIterator<Item = impl Into<Argument<'a>>>) -> Argument<'a> {
    Argument::List(vec![bare_list(items)])
}

/// As [`one_of`], without its brackets.
pub fn bare_list<'a>(items: impl IntoIterator<Item = impl Into<Argument<'a>>>) -> Argument<'a> {
    let mut items: Vec<_> = items.into_iter().map(Into::into).collect();
    let last = items.last().cloned().unwrap_or(Argument::Null);
    items.resize(items.len().next_power_of_two(), last);
    Argument::Rows(items)
}

/// For `VALUES`.
pub fn rows<'a>(rows: impl IntoIterator<Item = Vec<Argument<'a>>>) -> Argument<'a> {
    Argument::Rows(rows.into_iter().map(Argument::List).collect())
}

pub struct Statement<'a> {
    dialect: Dialect,
    pub sql: String,
    pub parameters: Vec<Parameter<'a>>,
}

impl<'a> Statement<'a> {
    /// `?u` stands for `uptime`.
    pub fn new(dialect: Dialect, template: &str, arguments: &[Argument<'a>], uptime: Micros) -> Self {
        let mut statement = Self { dialect, sql: String::with_capacity(template.len()), parameters: Vec::new() };
        let (mut pieces, mut next) = (template.split('?'), 0);
        statement.push_text(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (argument, rest) = match piece.bytes().next() {
                Some(b'u') => (&uptime.into(), &piece[1..]),
                Some(digit @ b'1'..=b'9') => (&arguments[usize::from(digit - b'1')], &piece[1..]),
                _ => {
                    next += 1;
                    (&arguments[next - 1], piece)
                }
            };
            statement.push(argument);
            statement.push_text(rest);
        }
        statement
    }

    /// An SQLite file has no prefix for its tables, and keeps all of a task in one.
    fn push_text(&mut self, text: &str) {
        if self.dialect != Dialect::Sqlite {
            return self.sql.push_str(text);
        }
        for piece in text.split("mexti_") {
            match piece.strip_prefix("progress") {
                Some(rest) => self.sql.extend(["tasks", rest]),
                None => self.sql.push_str(piece),
            }
        }
    }

    fn push(&mut self, argument: &Argument<'a>) {
        let (parameter, placeholder) = match (argument, self.dialect) {
            (Argument::Null, _) => return self.sql.push_str("NULL"),
            (Argument::Rows(items), _) => return self.push_all("", items, ""),
            (Argument::List(items), _) => return self.push_all("(", items, ")"),
            (&Argument::Int(int), Dialect::Postgres) => (Parameter::Int(int), "CAST(? AS bigint)"),
            (&Argument::Int(int), _) => (Parameter::Int(int), "?"),
            (&Argument::Text(text), Dialect::Sqlite) => (Parameter::Bytes(text.as_bytes()), "CAST(? AS TEXT)"),
            (&Argument::Text(text), _) => return self.push(&Argument::Bytes(text.as_bytes())),
            (&Argument::Bytes(bytes), Dialect::Postgres) => (Parameter::Bytes(bytes), "CAST(? AS bytea)"),
            (&Argument::Bytes(bytes), _) => (Parameter::Bytes(bytes), "?"),
        };
        self.parameters.push(parameter);
        self.sql.push_str(placeholder);
    }

    fn push_all(&mut self, opening: &str, items: &[Argument<'a>], closing: &str) {
        self.sql.push_str(opening);
        for (place, item) in items.iter().enumerate() {
            self.sql.push_str(if place > 0 { "," } else { "" });
            self.push(item);
        }
        self.sql.push_str(closing);
    }
}

macro_rules! argument_from {
    ($($value:ident: $type:ty => $argument:expr;)*) => {
        $(impl<'a> From<$type> for Argument<'a> {
            fn from($value: $type) -> Self {
                $argument
            }
        })*
    };
}

argument_from! {
    int: i64 => Self::Int(int);
    int: u32 => Self::Int(int.into());
    flag: bool => Self::Int(flag.into());
    time: Micros => Self::Int(time.0);
    text: &'a str => Self::Text(text);
    bytes: &'a [u8] => Self::Bytes(bytes);
    bytes: &'a Vec<u8> => Self::Bytes(bytes);
    id: &'a Id => Self::Bytes(&id.0);
    key: &'a Key => match key {
        Key::Number(number) => Self::Int(*number),
        Key::Bytes(bytes) => Self::Bytes(bytes),
    };
}

impl<'a, T: Into<Argument<'a>>> From<Option<T>> for Argument<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// Picks out a task, or an entry of one: SQLite numbers both, and the servers go by their names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    Number(i64),
    Bytes(Vec<u8>),
}
