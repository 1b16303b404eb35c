//! Bytes from a file, a store or a job, as text that is safe to show in a terminal or on a page.

/// Whether a terminal would act on it, or reorder the text around it.
pub fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// On one line, with an escape such as `\x1b` for each control character and each byte that is not UTF-8.
pub fn printable(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                _ if !is_control(letter) => text.push(letter),
                '\0'..='\x7f' => text.extend((letter as u8).escape_ascii().map(char::from)),
                _ => text.extend(letter.escape_unicode()),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

/// Each is printable, and has spaces for its tabs.
pub fn lines(bytes: &[u8]) -> Vec<String> {
    let show = |line: &[u8]| {
        let line = line.strip_suffix(b"\n").map_or(line, |line| line.strip_suffix(b"\r").unwrap_or(line));
        line.split(|&byte| byte == b'\t').map(printable).collect::<Vec<_>>().join("    ")
    };
    bytes.split_inclusive(|&byte| byte == b'\n').map(show).collect()
}
