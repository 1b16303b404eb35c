//! Runs one statement on a PDO, whatever its attributes.

use std::fmt::Write;

use crate::store::sql::connection::{self, Parameter};
use crate::store::sql::server::Vendor;
use crate::zend::{Array, Class, Function, MapBuilder, Object, Result, Throw, Value};

const ATTR_STATEMENT_CLASS: i64 = 13;
const ATTR_EMULATE_PREPARES: i64 = 20;
const PGSQL_ATTR_DISABLE_PREPARES: i64 = 1000;
const PARAM_INT: i64 = 1;
const PARAM_STR: i64 = 2;
const PARAM_LOB: i64 = 3;
const FETCH_NUM: i64 = 3;

/// Gives the `PDOStatement`, once it has been executed.
pub fn run(pdo: &Object, vendor: Vendor, sql: &str, parameters: &[Parameter]) -> Result<Object> {
    let sql = if vendor == Vendor::Mysql { &with_unhex(sql, parameters) } else { sql };
    let prepared = checked(pdo, "prepare", &[sql.into(), options(pdo, vendor).into()])?;
    let statement = prepared.object().ok_or_else(|| Throw::new(Class::error(), "prepare() gave no statement"))?;
    for (parameter, position) in parameters.iter().zip(1_i64..) {
        let (value, kind) = match (*parameter, vendor) {
            (Parameter::Int(int), _) => (int.into(), PARAM_INT),
            (Parameter::Bytes(bytes), Vendor::Postgres) => (bytes.into(), PARAM_LOB),
            (Parameter::Bytes(bytes), Vendor::Mysql) => (hex(bytes).as_str().into(), PARAM_STR),
        };
        checked(statement, "bindvalue", &[position.into(), value, kind.into()])?;
    }
    checked(statement, "execute", &[]).map(|_| statement.clone())
}

pub fn rows(statement: &Object) -> Result<Vec<Vec<connection::Value>>> {
    let rows = checked(statement, "fetchall", &[FETCH_NUM.into()])?;
    // Where rows are not buffered, an error may come among them.
    if !matches!(statement.call("errorcode", &[])?.bytes(), None | Some(b"00000")) {
        return Err(silent_error(statement)?);
    }
    let items = |list: &Value| list.array().map(|list| list.values().collect::<Vec<_>>()).unwrap_or_default();
    items(&rows).iter().map(|row| items(row).into_iter().map(read).collect()).collect()
}

/// Calls a method that may report an error by returning false.
pub fn checked(object: &Object, method: &str, arguments: &[Value]) -> Result<Value> {
    let result = object.call(method, arguments)?;
    if result.bool() == Some(false) { Err(silent_error(object)?) } else { Ok(result) }
}

/// Throws what PDO would have with ERRMODE_EXCEPTION.
fn silent_error(object: &Object) -> Result<Throw> {
    let info = object.call("errorinfo", &[])?;
    let part = |index| info.array().and_then(|info| info.values().nth(index)).unwrap_or_default();
    let text = |index| String::from_utf8_lossy(part(index).bytes().unwrap_or_default()).into_owned();
    let message = format!("SQLSTATE[{}]: {} {}", text(0), part(1).int().unwrap_or(0), text(2));
    // The class is there, since there is a PDO.
    let class = Class::builtin("PDOException");
    let exception = Object::new(class, &[message.as_str().into()])?;
    exception.assign(class, b"code", &part(0))?;
    exception.assign(class, b"errorInfo", &info)?;
    Ok(Throw::of(exception))
}

/// On PostgreSQL the statement and its parameters go in one round trip, and it gets no name, which a
/// pooler would lose.
fn options(pdo: &Object, vendor: Vendor) -> Array {
    let mut options = MapBuilder::with_room(3);
    // A subclass of PDO may rely on getting its own class of statements.
    if pdo.class() == Class::builtin("PDO") {
        options.add(&ATTR_STATEMENT_CLASS.into(), Array::list(["PDOStatement"]).into());
    }
    if vendor == Vendor::Postgres {
        options.add(&ATTR_EMULATE_PREPARES.into(), false.into());
        options.add(&PGSQL_ATTR_DISABLE_PREPARES.into(), true.into());
    }
    options.finish()
}

/// MySQL takes any string to be in the connection's character set, and PDO may quote it into the
/// statement. Hexadecimal digits come through both.
fn with_unhex(sql: &str, parameters: &[Parameter]) -> String {
    let mut pieces = sql.split('?');
    let mut text = String::from(pieces.next().unwrap_or_default());
    for (parameter, piece) in parameters.iter().zip(pieces) {
        text.extend([if matches!(parameter, Parameter::Bytes(_)) { "UNHEX(?)" } else { "?" }, piece]);
    }
    text
}

fn hex(bytes: &[u8]) -> String {
    let mut digits = String::with_capacity(2 * bytes.len());
    bytes.iter().for_each(|byte| _ = write!(digits, "{byte:02x}"));
    digits
}

/// PostgreSQL's bytes come as a stream.
fn read(value: Value) -> Result<connection::Value> {
    if let Some(int) = value.int().or(value.bool().map(i64::from)) {
        return Ok(connection::Value::Int(int));
    }
    let is_plain = value.is_null() || value.bytes().is_some();
    let value = if is_plain { value } else { Function::named("stream_get_contents")?.call(&[value])? };
    Ok(value.bytes().map_or(connection::Value::Null, |bytes| connection::Value::Bytes(bytes.into())))
}
