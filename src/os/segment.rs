//! The parts of programs and libraries that are loaded into this process.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::slice;

use nix::libc;

struct Search {
    address: usize,
    found: Option<Range<usize>>,
}

/// The addresses of the loaded segment that holds this one.
pub fn around(address: usize) -> Option<Range<usize>> {
    let mut search = Search { address, found: None };
    // SAFETY: the callback gets this pointer back, and only during the call.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    search.found
}

unsafe extern "C" fn visit(object: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
    // SAFETY: libc describes a loaded object with that many headers, and `around` gave the search.
    let (object, headers, search) = unsafe {
        (
            &*object,
            slice::from_raw_parts((*object).dlpi_phdr, (*object).dlpi_phnum.into()),
            &mut *search.cast::<Search>(),
        )
    };
    let mut segments = headers.iter().filter(|header| header.p_type == libc::PT_LOAD).map(|header| {
        let start = (object.dlpi_addr + header.p_vaddr) as usize;
        start..start + header.p_memsz as usize
    });
    search.found = segments.find(|segment| segment.contains(&search.address));
    search.found.is_some().into()
}
