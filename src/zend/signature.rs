//! Turns a method's signature, written as in PHP, into the engine's description of it.
//!
//! Class names are given in full. A `~` before the return type makes it tentative. All that is
//! built here lasts as long as the process.

use std::ffi::{CString, c_char};
use std::{mem, ptr};

use super::ffi;

/// Says that a type's pointer is the C string of a class name.
#[cfg(php83)]
const CLASS_NAME: u32 = ffi::_ZEND_TYPE_LITERAL_NAME_BIT;
#[cfg(not(php83))]
const CLASS_NAME: u32 = ffi::_ZEND_TYPE_NAME_BIT;

pub(super) fn function_entry(signature: &str, handler: ffi::zif_handler) -> ffi::zend_function_entry {
    let (head, rest) = signature.split_once('(').expect("a parameter list");
    let (parameters, returns) = rest.rsplit_once(')').expect("a parameter list");
    let (modifiers, name) = head.rsplit_once(' ').unwrap_or(("", head));
    let parameters = split_parameters(parameters);
    let required = parameters.iter().take_while(|text| !text.contains('=') && !text.contains("...")).count();

    // The first entry describes the function: its name stands for the number of required arguments.
    let mut info = vec![ffi::zend_internal_arg_info {
        name: ptr::without_provenance(required),
        type_: declared_type(returns.trim_start_matches(": ")),
        default_value: ptr::null(),
    }];
    info.extend(parameters.iter().map(|text| parameter(text)));

    // SAFETY: the entry is made of integers and pointers that may be null.
    let mut entry: ffi::zend_function_entry = unsafe { mem::zeroed() };
    entry.fname = keep(name);
    entry.handler = handler;
    entry.num_args = parameters.len() as u32;
    entry.arg_info = keep_list(info);
    entry.flags = flags(modifiers);
    entry
}

/// At the commas, but for those inside an array that is a default.
fn split_parameters(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_boundary = |letter| {
        depth += i32::from(letter == '[') - i32::from(letter == ']');
        letter == ',' && depth == 0
    };
    text.split_terminator(is_boundary).map(str::trim).collect()
}

fn flags(modifiers: &str) -> u32 {
    let flag = |word, flag| if modifiers.contains(word) { flag } else { 0 };
    let visibility = if modifiers.contains("private") { ffi::ZEND_ACC_PRIVATE } else { ffi::ZEND_ACC_PUBLIC };
    visibility
        | flag("static", ffi::ZEND_ACC_STATIC)
        | flag("final", ffi::ZEND_ACC_FINAL)
        | flag("abstract", ffi::ZEND_ACC_ABSTRACT)
}

fn parameter(text: &str) -> ffi::zend_internal_arg_info {
    let (declaration, default) = text.split_once(" = ").map_or((text, None), |(left, right)| (left, Some(right)));
    let (declared, name) = declaration.split_once('$').expect("a parameter name");
    let mut type_ = declared_type(declared.trim_end_matches([' ', '.', '&']));
    if declared.ends_with("...") {
        type_.type_mask |= ffi::_ZEND_IS_VARIADIC_BIT;
    }
    if declared.ends_with('&') {
        type_.type_mask |= ffi::ZEND_SEND_BY_REF << ffi::_ZEND_SEND_MODE_SHIFT;
    }
    ffi::zend_internal_arg_info { name: keep(name), type_, default_value: default.map_or(ptr::null(), keep) }
}

fn declared_type(text: &str) -> ffi::zend_type {
    let (mut type_mask, class) = parse_type(text.trim_start_matches('~'));
    if text.starts_with('~') {
        type_mask |= ffi::ZEND_IS_TENTATIVE_BIT;
    }
    match class {
        Some(class) => ffi::zend_type { ptr: keep(&class).cast_mut().cast(), type_mask: type_mask | CLASS_NAME },
        None => ffi::zend_type { ptr: ptr::null_mut(), type_mask },
    }
}

/// The mask of a type's built-in members, and its classes. Only a parameter may have several.
pub(super) fn parse_type(text: &str) -> (u32, Option<String>) {
    let mut mask = if text.starts_with('?') { 1 << ffi::IS_NULL } else { 0 };
    let mut classes = Vec::new();
    for member in text.trim_start_matches('?').split_terminator('|') {
        mask |= match member {
            "null" => 1 << ffi::IS_NULL,
            "bool" => ffi::MAY_BE_BOOL,
            "int" => 1 << ffi::IS_LONG,
            "float" => 1 << ffi::IS_DOUBLE,
            "string" => 1 << ffi::IS_STRING,
            "array" => 1 << ffi::IS_ARRAY,
            "callable" => 1 << ffi::IS_CALLABLE,
            #[cfg(php82)]
            "iterable" => ffi::_ZEND_TYPE_ITERABLE_BIT,
            #[cfg(not(php82))]
            "iterable" => 1 << ffi::IS_ITERABLE,
            "void" => 1 << ffi::IS_VOID,
            "static" => 1 << ffi::IS_STATIC,
            "mixed" => ffi::MAY_BE_ANY,
            name => {
                classes.push(name);
                0
            }
        };
    }
    (mask, (!classes.is_empty()).then(|| classes.join("|")))
}

fn keep(text: &str) -> *const c_char {
    let text = CString::new(text).expect("no NUL in a signature");
    keep_list(text.into_bytes_with_nul()).cast()
}

/// Keeps a list for good, where a leak checker can still see it.
pub(super) fn keep_list<T>(list: Vec<T>) -> *const T {
    static KEPT: parking_lot::Mutex<Vec<usize>> = parking_lot::Mutex::new(Vec::new());
    let start = list.leak().as_ptr();
    KEPT.lock().push(start.addr());
    start
}
