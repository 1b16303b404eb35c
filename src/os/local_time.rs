//! The time zone that the C library, and so `date` and cron, go by.

use std::mem;

use nix::libc;

/// Seconds ahead of UTC at a Unix time.
pub fn offset_at(timestamp: i64) -> i64 {
    // SAFETY: a zeroed `tm` is valid, and stays so if the time is out of range.
    unsafe {
        let mut time: libc::tm = mem::zeroed();
        libc::localtime_r(&timestamp, &mut time);
        time.tm_gmtoff
    }
}
