//! Finds where each of many XML documents ends, even one that is broken.
//!
//! Only the tags with the name of the outermost element are counted, so a slip in any other tag
//! spoils one document and not the rest.

use std::io;

use super::{Document, Documents};

impl Documents<'_> {
    /// Reads a document. Gives `false` if only comments were left.
    pub(super) fn xml(&mut self, xml: &mut Document) -> io::Result<bool> {
        let (mut root, mut depth, mut has_text) = (None::<Vec<u8>>, 0_usize, false);
        while let Some(byte) = self.peek()? {
            let (ahead, starts_line) = (self.ahead(), self.position.column == 1);
            if byte != b'<' {
                has_text |= !byte.is_ascii_whitespace();
                self.take(xml);
                // A line of other words is one error.
                if byte == b'\n' && has_text && root.is_none() {
                    break;
                }
                continue;
            }
            let name = name_of(&ahead[1..]);
            let is_root = root.as_deref() == Some(name);
            // A document that has lost its end tag ends where the next one seems to start.
            let is_next_line = self.is_one_a_line && self.position.line == xml.start.line + 1;
            if root.is_some() && (name == b"?xml" || (is_root && starts_line && is_next_line)) {
                break;
            }
            let end: &[u8] = match ahead {
                [_, b'!', b'-', b'-', ..] => b"-->",
                [_, b'!', b'[', ..] => b"]]>",
                _ => b">",
            };
            let is_end = ahead.starts_with(b"</") && root.as_deref() == Some(name_of(&ahead[2..]));
            let is_first = root.is_none() && !matches!(ahead, [_, b'!' | b'?', ..]);
            if is_first {
                root = Some(name.to_vec());
            }
            let is_empty = self.markup(xml, end)?;
            depth = depth + usize::from((is_root || is_first) && !is_empty)
                - usize::from(is_end && depth > 0);
            if root.is_some() && depth == 0 {
                break;
            }
        }
        Ok(root.is_some() || has_text || xml.text.trim_ascii_end().strip_suffix(b"-->").is_none())
    }

    /// Reads up to `end`, or to the next tag if this one has none. Says whether it ended in `/>`.
    fn markup(&mut self, xml: &mut Document, end: &[u8]) -> io::Result<bool> {
        let mut last = [0; 3];
        while let Some(byte) = self.peek()?
            && (end.len() > 1 || byte != b'<' || last == [0; 3])
        {
            last = [last[1], last[2], byte];
            self.take(xml);
            // The next byte may be long in coming.
            if last.ends_with(end) {
                break;
            }
        }
        Ok(last.ends_with(b"/>"))
    }
}

/// The name at the front of what follows a bracket.
fn name_of(tag: &[u8]) -> &[u8] {
    let ends_name = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>');
    tag.split(ends_name).next().unwrap_or_default()
}
