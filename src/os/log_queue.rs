//! Hands log lines to a thread that writes them, so that no one else waits for a slow reader.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::mem;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use super::{fork, thread};

/// So many bytes may wait. What comes beyond that is dropped.
const CAPACITY: usize = 4 << 20;

/// How long a flush waits for the reader.
const PATIENCE: Duration = Duration::from_secs(2);

thread_local! {
    static OPEN: RefCell<Vec<Weak<Shared>>> = const { RefCell::new(Vec::new()) };
}

/// It is flushed when it is dropped. A forked child starts with an empty one.
pub struct LogQueue {
    write: Writer,
    /// Is called by whoever pushes, since a fork may catch the thread in the C library's locks.
    notice: Box<dyn Fn(usize) -> Vec<u8>>,
    shared: RefCell<Option<Arc<Shared>>>,
}

type Writer = Arc<dyn Fn(&[u8]) + Send + Sync>;

/// Only its own fork generation touches the lock.
struct Shared {
    generation: u32,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    pieces: VecDeque<Vec<u8>>,
    /// Of the pieces, and of the one that is being written.
    bytes: usize,
    /// Unless it is 0, the last piece is the notice that so many lines were dropped.
    dropped: usize,
    has_thread: bool,
    is_closed: bool,
}

impl LogQueue {
    /// `write` may block for ever. `notice` makes the line which says that so many were dropped.
    pub fn new(write: impl Fn(&[u8]) + Send + Sync + 'static, notice: impl Fn(usize) -> Vec<u8> + 'static) -> Self {
        Self { write: Arc::new(write), notice: Box::new(notice), shared: RefCell::default() }
    }

    /// Whole lines, which are written together or not at all.
    pub fn push(&self, lines: Vec<u8>) {
        self.push_within(CAPACITY, lines);
    }

    /// For lines that are dropped first, while there is still room for others. False if they are.
    pub fn push_minor(&self, lines: Vec<u8>) -> bool {
        self.push_within(CAPACITY / 4, lines)
    }

    fn push_within(&self, capacity: usize, lines: Vec<u8>) -> bool {
        let shared = self.shared();
        let mut state = shared.lock();
        // A gap lasts until there is real room again, so that a slow reader gets few notices.
        let room = if state.dropped > 0 { capacity / 2 } else { capacity };
        let fits = state.bytes < room;
        if fits {
            state.dropped = 0;
            state.add(lines);
        } else {
            if state.dropped > 0 {
                state.bytes -= state.pieces.pop_back().map_or(0, |notice| notice.len());
            }
            state.dropped += lines.iter().filter(|&&byte| byte == b'\n').count().max(1);
            let notice = (self.notice)(state.dropped);
            state.add(notice);
        }
        // If there is no thread to be had now, the lines wait for the next try.
        if !state.has_thread {
            let (shared, write) = (shared.clone(), self.write.clone());
            state.has_thread = thread::spawn("mexti-log", move || shared.drain(&*write)).is_ok();
        }
        shared.changed.notify_all();
        fits
    }

    fn shared(&self) -> Arc<Shared> {
        let mut shared = self.shared.borrow_mut();
        mem::forget(shared.take_if(|shared| !shared.is_ours()));
        let open = || {
            let new = Shared { generation: fork::generation(), state: Mutex::default(), changed: Condvar::new() };
            let new = Arc::new(new);
            OPEN.with_borrow_mut(|open| open.push(Arc::downgrade(&new)));
            new
        };
        shared.get_or_insert_with(open).clone()
    }
}

impl Drop for LogQueue {
    fn drop(&mut self) {
        match self.shared.take() {
            Some(shared) if shared.is_ours() => {
                shared.flush();
                shared.lock().is_closed = true;
                shared.changed.notify_all();
            }
            inherited => mem::forget(inherited),
        }
    }
}

/// For the end of a request, since a fatal error drops nothing.
pub fn flush_all() {
    OPEN.with_borrow_mut(|open| {
        open.retain(|shared| shared.upgrade().filter(|shared| shared.is_ours()).inspect(|it| it.flush()).is_some());
    });
}

impl Shared {
    fn is_ours(&self) -> bool {
        self.generation == fork::generation()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn flush(&self) {
        let is_busy = |state: &mut State| state.bytes > 0 && state.has_thread && !state.is_closed;
        drop(self.changed.wait_timeout_while(self.lock(), PATIENCE, is_busy));
    }

    fn drain(&self, write: &dyn Fn(&[u8])) {
        while let Some(piece) = self.next_piece() {
            write(&piece);
            self.lock().bytes -= piece.len();
            self.changed.notify_all();
        }
    }

    fn next_piece(&self) -> Option<Vec<u8>> {
        let is_idle = |state: &mut State| state.pieces.is_empty() && !state.is_closed;
        let mut state = self.changed.wait_while(self.lock(), is_idle).unwrap_or_else(PoisonError::into_inner);
        let piece = state.pieces.pop_front();
        if state.pieces.is_empty() {
            state.dropped = 0;
        }
        piece
    }
}

impl State {
    fn add(&mut self, piece: Vec<u8>) {
        self.bytes += piece.len();
        self.pieces.push_back(piece);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::sync_channel;

    use super::*;

    #[test]
    fn what_a_stalled_reader_has_no_room_for_is_counted() {
        let (sender, reader) = sync_channel(0);
        let queue = LogQueue::new(move |piece| sender.send(piece.to_vec()).unwrap(), |count| count.to_string().into());
        let quarter = vec![b'x'; CAPACITY / 4];
        (0..4).for_each(|_| queue.push(quarter.clone()));
        (0..1000).for_each(|_| queue.push(b"one\ntwo\n".into()));
        assert!(reader.iter().take(4).all(|piece| piece == quarter));
        assert_eq!(reader.recv().unwrap(), b"2000");
        queue.push(b"back\n".into());
        assert_eq!(reader.recv().unwrap(), b"back\n");
    }

    #[test]
    fn minor_lines_leave_room_for_others() {
        let (sender, reader) = sync_channel(0);
        let queue = LogQueue::new(move |piece| sender.send(piece.to_vec()).unwrap(), |count| count.to_string().into());
        (0..9).for_each(|_| _ = queue.push_minor(vec![b'x'; CAPACITY / 4]));
        queue.push(b"failed\n".into());
        assert_eq!(Vec::from_iter(reader.iter().skip(1).take(2)), [&b"8"[..], b"failed\n"]);
    }
}
