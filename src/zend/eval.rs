//! Runs PHP source.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::{Result, Throw, Value, ffi};

/// The value of an expression, which sees the variables of the PHP code that has called us.
pub fn evaluate(expression: &[u8]) -> Result<Value> {
    let mut result = Value::NULL;
    // SAFETY: the engine copies the source, and the result has nothing to release.
    unsafe {
        ffi::zend_eval_stringl(expression.as_ptr().cast(), expression.len(), result.as_mut_ptr(), c"mexti".as_ptr())
    };
    Throw::check().map(|()| result.plain())
}

/// What the file returns.
pub fn require(path: &Path) -> Result<Value> {
    let escaped: String = path.as_os_str().as_bytes().iter().map(|byte| format!("\\x{byte:02x}")).collect();
    evaluate(format!("require \"{escaped}\"").as_bytes())
}
