//! How payloads, history and a cron task's progress are stored: a row of items, each a letter and
//! its content. No item stands for an object. docs/reference/scheduler.md has the table.

/// What a string of 1 MiB takes.
pub const LARGEST_PAYLOAD: usize = (1 << 20) + 4;

/// How many arrays may lie inside one another.
pub const DEEPEST_PAYLOAD: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item<'a> {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Bytes(&'a [u8]),
    /// So many values follow.
    List(usize),
    /// So many keys follow, each with its value.
    Map(usize),
}

impl Item<'_> {
    pub fn write(self, to: &mut Vec<u8>) {
        match self {
            Self::Null => to.push(b'n'),
            Self::Bool(bool) => to.push(if bool { b't' } else { b'f' }),
            Self::Int(int) => write_number(to, b'i', ((int << 1) ^ (int >> 63)) as u64),
            Self::Float(float) => to.extend([b'd'].into_iter().chain(float.to_be_bytes())),
            Self::Bytes(bytes) => {
                write_number(to, b's', bytes.len() as u64);
                to.extend_from_slice(bytes);
            }
            Self::List(count) => write_number(to, b'l', count as u64),
            Self::Map(count) => write_number(to, b'm', count as u64),
        }
    }
}

pub fn pack<'a>(items: impl IntoIterator<Item = Item<'a>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    items.into_iter().for_each(|item| item.write(&mut bytes));
    bytes
}

/// Seven bits a byte, the lowest first. The high bit says that more follow.
fn write_number(to: &mut Vec<u8>, letter: u8, mut number: u64) {
    to.push(letter);
    while number >= 0x80 {
        to.push(number as u8 | 0x80);
        number >>= 7;
    }
    to.push(number as u8);
}

/// Each method gives `None` if the bytes hold no such thing next.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn item(&mut self) -> Option<Item<'a>> {
        Some(match self.0.split_off_first()? {
            b'n' => Item::Null,
            b't' => Item::Bool(true),
            b'f' => Item::Bool(false),
            b'i' => self.number().map(|number| Item::Int((number >> 1) as i64 ^ -((number & 1) as i64)))?,
            b'd' => Item::Float(f64::from_be_bytes(self.0.split_off(..8)?.try_into().ok()?)),
            b's' => self.count().and_then(|count| self.0.split_off(..count)).map(Item::Bytes)?,
            b'l' => Item::List(self.count()?),
            b'm' => Item::Map(self.count()?),
            _ => return None,
        })
    }

    pub fn int(&mut self) -> Option<i64> {
        self.int_or_null()?
    }

    pub fn int_or_null(&mut self) -> Option<Option<i64>> {
        match self.item()? {
            Item::Int(int) => Some(Some(int)),
            Item::Null => Some(None),
            _ => None,
        }
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        self.bytes_or_null()?
    }

    pub fn bytes_or_null(&mut self) -> Option<Option<&'a [u8]>> {
        match self.item()? {
            Item::Bytes(bytes) => Some(Some(bytes)),
            Item::Null => Some(None),
            _ => None,
        }
    }

    pub fn text(&mut self) -> Option<String> {
        Some(String::from_utf8_lossy(self.bytes()?).into_owned())
    }

    /// Whatever is counted takes a byte at least, so damage can't ask for much memory.
    fn count(&mut self) -> Option<usize> {
        usize::try_from(self.number()?).ok().filter(|&count| count <= self.0.len())
    }

    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.0.split_off_first()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                return Some(number);
            }
        }
        None
    }
}
