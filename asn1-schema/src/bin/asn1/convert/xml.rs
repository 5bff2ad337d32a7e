//! Lays XML out for a person, or for a tool that reads lines.

use std::fmt::Write;

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::terminal::is_unsafe;

/// For each start tag, whether another is inside its element. One that has none is a value, in
/// which white space may count.
fn blocks(events: &[Event<'_>]) -> Vec<bool> {
    let (mut blocks, mut open) = (Vec::new(), Vec::<usize>::new());
    for event in events {
        match event {
            Event::Start(_) => {
                open.last().into_iter().for_each(|outer| blocks[*outer] = true);
                open.push(blocks.len());
                blocks.push(false);
            }
            Event::End(_) => _ = open.pop(),
            _ => {}
        }
    }
    blocks
}

/// `xml`, which is valid: on one line, or `indented` with a member or an element on each.
pub fn laid_out(xml: &[u8], indented: bool) -> String {
    let mut reader = Reader::from_reader(xml);
    let next = || reader.read_event().ok().filter(|event| *event != Event::Eof);
    let events: Vec<_> = std::iter::from_fn(next).collect();
    let (mut blocks, mut open, mut out) = (blocks(&events).into_iter(), Vec::new(), String::new());
    for event in &events {
        let is_in_block = open.last() == Some(&true);
        if let Event::End(_) = event {
            open.pop();
        }
        if indented
            && is_in_block
            && matches!(event, Event::Start(_) | Event::Empty(_) | Event::End(_))
        {
            // Kept XML can nest without limit.
            out.push('\n');
            out.extend(std::iter::repeat_n("  ", open.len().min(128)));
        }
        match event {
            Event::Start(tag) => {
                open.extend(blocks.next());
                push_tag(&mut out, "<", tag.name().0, ">");
            }
            Event::Empty(tag) => push_tag(&mut out, "<", tag.name().0, "/>"),
            Event::End(tag) => push_tag(&mut out, "</", tag, ">"),
            Event::GeneralRef(name) => out.extend(["&", name, ";"]),
            Event::Text(text) if is_in_block && text.trim_ascii().is_empty() => {}
            Event::Text(text) => push_text(&mut out, &text.xml10_content(), indented),
            Event::CData(text) => push_text(&mut out, &text.xml10_content(), indented),
            _ => {}
        }
    }
    out + "\n"
}

fn push_tag(out: &mut String, opening: &str, name: &str, closing: &str) {
    out.push_str(opening);
    out.extend(name.chars().map(|c| if is_unsafe(c) { '_' } else { c }));
    out.push_str(closing);
}

/// XML itself lets DEL and the C1 controls through.
fn push_text(out: &mut String, text: &str, keeps_lines: bool) {
    for c in text.chars() {
        match c {
            '\n' | '\t' if keeps_lines => out.push(c),
            _ if is_unsafe(c) || matches!(c, '<' | '>' | '&') => {
                _ = write!(out, "&#x{:X};", u32::from(c))
            }
            _ => out.push(c),
        }
    }
}
