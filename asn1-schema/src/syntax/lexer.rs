//! Lexical items (X.680 12), each with the comments around it.

use std::rc::Rc;

use asn1_core::BitString;

use super::Fault;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    /// Starts with a capital: a keyword, or the name of a type, class, set or module.
    Word,
    /// Starts with a small letter.
    Identifier,
    /// `&name`, with the ampersand.
    Field,
    Number,
    Real,
    Text,
    Binary,
    Hex,
    Symbol,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Lexeme,
    /// For the three kinds of string, the contents.
    pub text: Rc<str>,
    pub span: Span,
    pub starts_line: bool,
    /// Comment lines directly above.
    pub above: Vec<String>,
    /// Comments that follow on the same line, and their continuation lines.
    pub beside: Vec<String>,
}

impl Token {
    /// For `'..'B` and `'..'H`, the octets, padded with zeros (X.680 23.6, 23.8), and the number of bits.
    pub fn bits(&self) -> Option<(Vec<u8>, usize)> {
        let (digits, len) = (&*self.text, self.text.len());
        match self.kind {
            Lexeme::Binary => {
                let bits: BitString = digits.bytes().map(|digit| digit == b'1').collect();
                Some((bits.as_bytes().to_vec(), len))
            }
            Lexeme::Hex => {
                let pairs = [digits, &"0"[..len % 2]].concat();
                Some((base16ct::mixed::decode_vec(pairs).ok()?, 4 * len))
            }
            _ => None,
        }
    }
}

const SYMBOLS: [&str; 20] = [
    "::=", "...", "..", ".", "{", "}", "(", ")", "[", "]", ",", ";", ":", "|", "^", "<", "@", "!",
    "-", "*",
];

/// X.680 12.1.6. Unicode's other line breaks, such as U+0085, are only white space.
const NEWLINES: [char; 4] = ['\n', '\u{b}', '\u{c}', '\r'];

/// What a word processor's character stands for; `None` for an invisible one.
fn plain(c: char) -> Option<char> {
    match c {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}' => None,
        '\u{2010}' | '\u{2011}' | '\u{2212}' => Some('-'),
        _ if NEWLINES.contains(&c) => Some('\n'),
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

struct Comment {
    text: String,
    column: usize,
    /// It is on the line after a comment beside a token, or after another such line.
    may_continue: bool,
}

struct Lexer<'a> {
    source: &'a str,
    file: u32,
    /// Offset and plain form of each visible character.
    chars: Vec<(u32, char)>,
    at: usize,
    line_start: usize,
    line_has_token: bool,
    line_has_comment: bool,
    in_side_comment: bool,
    pending: Vec<Comment>,
    tokens: &'a mut Vec<Token>,
    faults: &'a mut Vec<Fault>,
}

/// Appends the tokens of one file, and then an `End`.
pub fn lex(source: &str, file: u32, tokens: &mut Vec<Token>, faults: &mut Vec<Fault>) {
    lex_up_to(source, file, tokens, faults, None);
}

/// The tokens of a message in value notation, in which a name can be `_encoded`. The error is the
/// first fault, or `None` if there are more tokens than `most`.
#[cfg(feature = "_notation")]
pub fn lex_values(source: &str, most: usize) -> Result<Vec<Token>, Option<Fault>> {
    let (mut tokens, mut faults) = (Vec::new(), Vec::new());
    u32::try_from(source.len()).ok().filter(|_| most > 0).ok_or(None)?;
    lex_up_to(source, 0, &mut tokens, &mut faults, Some(most));
    if faults.is_empty() && tokens.len() <= most { Ok(tokens) } else { Err(faults.pop()) }
}

/// Only a message has a `most`.
fn lex_up_to(
    source: &str,
    file: u32,
    tokens: &mut Vec<Token>,
    faults: &mut Vec<Fault>,
    most: Option<usize>,
) {
    let chars = source.char_indices().filter_map(|(at, c)| Some((at as u32, plain(c)?))).collect();
    let mut lexer = Lexer {
        source,
        file,
        chars,
        at: 0,
        line_start: 0,
        line_has_token: false,
        line_has_comment: false,
        in_side_comment: false,
        pending: Vec::new(),
        tokens,
        faults,
    };
    while lexer.at < lexer.chars.len() {
        match most {
            Some(most) if lexer.tokens.len() > most || !lexer.faults.is_empty() => break,
            Some(_) if lexer.sees("_") => lexer.name(Lexeme::Identifier),
            _ => lexer.step(),
        }
    }
    let end = source.trim_end().len() as u32;
    lexer.push_at(Lexeme::End, "", lexer.at, Span { file, start: end, end });
}

impl Lexer<'_> {
    fn peek(&self, ahead: usize) -> Option<char> {
        self.chars.get(self.at + ahead).map(|&(_, c)| c)
    }

    fn sees(&self, text: &str) -> bool {
        text.chars().enumerate().all(|(ahead, c)| self.peek(ahead) == Some(c))
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.peek(0).is_some_and(&wanted) {
            self.at += 1;
        }
    }

    fn span(&self, start: usize) -> Span {
        let offset = |index: usize| self.chars.get(index).map_or(self.source.len() as u32, |c| c.0);
        Span { file: self.file, start: offset(start), end: offset(self.at) }
    }

    fn since(&self, start: usize) -> String {
        self.chars[start..self.at].iter().map(|&(_, c)| c).collect()
    }

    fn fault(&mut self, start: usize, message: impl Into<String>) {
        self.faults.push(Fault::new(self.span(start), message));
    }

    fn push(&mut self, kind: Lexeme, text: &str, start: usize) {
        self.push_at(kind, text, start, self.span(start));
    }

    fn push_at(&mut self, kind: Lexeme, text: &str, start: usize, span: Span) {
        let column = start.saturating_sub(self.line_start);
        self.continue_side_comment(column);
        let above = self.pending.drain(..).map(|comment| comment.text).collect();
        let starts_line = !self.line_has_token;
        self.tokens.push(Token {
            kind,
            text: text.into(),
            span,
            starts_line,
            above,
            beside: Vec::new(),
        });
        self.line_has_token = true;
        self.in_side_comment = false;
    }

    /// Comment lines indented past `column` carry on the comment beside the token before them.
    fn continue_side_comment(&mut self, column: usize) {
        let count = self.pending.iter().take_while(|c| c.may_continue && c.column > column).count();
        if let Some(last) = self.tokens.last_mut() {
            last.beside.extend(self.pending.drain(..count).map(|comment| comment.text));
        }
    }

    fn step(&mut self) {
        let start = self.at;
        match self.chars[start].1 {
            '\n' => self.new_line(),
            ' ' => self.at += 1,
            '-' if self.sees("--") => self.line_comment(),
            '/' if self.sees("/*") => self.block_comment(),
            '"' => self.text('"'),
            '“' => self.text('”'),
            '\'' | '‘' | '’' => self.bits(),
            '…' => {
                self.at += 1;
                self.push(Lexeme::Symbol, "...", start);
            }
            '0'..='9' => self.number(),
            'A'..='Z' => self.name(Lexeme::Word),
            'a'..='z' => self.name(Lexeme::Identifier),
            '&' if self.peek(1).is_some_and(|c| c.is_ascii_alphabetic()) => {
                self.name(Lexeme::Field)
            }
            other => match SYMBOLS.iter().find(|symbol| self.sees(symbol)) {
                Some(symbol) => {
                    self.at += symbol.len();
                    self.push(Lexeme::Symbol, symbol, start);
                }
                None => {
                    self.at += 1;
                    let hint = match other {
                        '–' | '—' => "; write `--` for a comment or `-` for a hyphen",
                        '\0' => "; a file in UTF-16 needs a byte-order mark",
                        _ => "",
                    };
                    self.fault(start, format!("unexpected character {other:?}{hint}"));
                    // Every other line of UTF-16 would give the same error.
                    self.skip_while(|c| c != '\n' || other == '\0');
                }
            },
        }
    }

    fn new_line(&mut self) {
        if !self.line_has_token && !self.line_has_comment {
            // A comment with a blank line below it is a heading, not a description.
            self.continue_side_comment(0);
            self.pending.clear();
            self.in_side_comment = false;
        }
        self.at += 1;
        self.line_start = self.at;
        self.line_has_token = false;
        self.line_has_comment = false;
    }

    fn comment(&mut self, text: &str, start: usize) {
        self.line_has_comment = true;
        let words: Vec<_> = text.trim_matches([' ', '*', '-']).split_whitespace().collect();
        if !text.chars().any(char::is_alphanumeric) {
            return;
        }
        let text = words.join(" ");
        match self.tokens.last_mut() {
            Some(last) if self.line_has_token => {
                last.beside.push(text);
                self.in_side_comment = true;
            }
            _ => {
                let column = start.saturating_sub(self.line_start);
                self.pending.push(Comment { text, column, may_continue: self.in_side_comment });
            }
        }
    }

    fn line_comment(&mut self) {
        let start = self.at;
        self.at += 2;
        while self.peek(0).is_some_and(|c| c != '\n') && !self.sees("--") {
            self.at += 1;
        }
        self.comment(&self.since(start + 2), start);
        if self.sees("--") {
            self.at += 2;
            // A ruler with an odd number of hyphens leaves one over.
            if self.sees("-") && matches!(self.peek(1), None | Some('\n' | ' ')) {
                self.at += 1;
            }
        }
    }

    fn block_comment(&mut self) {
        let start = self.at;
        let mut depth = 0_usize;
        loop {
            if self.sees("/*") {
                depth += 1;
                self.at += 2;
            } else if self.sees("*/") {
                depth -= 1;
                self.at += 2;
                if depth == 0 {
                    break;
                }
            } else if self.peek(0).is_some() {
                self.at += 1;
            } else {
                return self.fault(start, "this comment has no closing `*/`");
            }
        }
        let whole = self.since(start);
        for line in whole[2..whole.len() - 2].lines() {
            self.comment(line, start);
        }
    }

    fn name(&mut self, kind: Lexeme) {
        let start = self.at;
        self.at += 1;
        // X.680 has no underscore, but schemas written for one compiler often do.
        let letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
        self.skip_while(letter);
        while self.sees("-") && self.peek(1).is_some_and(letter) {
            self.at += 1;
            self.skip_while(letter);
        }
        self.push(kind, &self.since(start), start);
    }

    fn number(&mut self) {
        let start = self.at;
        let digit = |c: char| c.is_ascii_digit();
        self.skip_while(digit);
        let whole = self.at;
        // X.680 12.9: the fraction may be empty.
        if self.sees(".") && !self.sees("..") {
            self.at += 1;
            self.skip_while(digit);
        }
        let sign = usize::from(matches!(self.peek(1), Some('-' | '+')));
        if matches!(self.peek(0), Some('e' | 'E')) && self.peek(1 + sign).is_some_and(digit) {
            self.at += 1 + sign;
            self.skip_while(digit);
        }
        let kind = if self.at == whole { Lexeme::Number } else { Lexeme::Real };
        self.push(kind, &self.since(start), start);
    }

    fn text(&mut self, close: char) {
        let start = self.at;
        self.at += 1;
        loop {
            self.skip_while(|c| c != close);
            if self.peek(0).is_none() {
                return self.fault(start, "this string has no closing quote");
            }
            self.at += 1;
            if close != '"' || !self.sees("\"") {
                break;
            }
            self.at += 1;
        }
        // The characters of a string are data, so they come from the source as they are.
        let (open, last) = (self.chars[start], self.chars[self.at - 1]);
        let written = &self.source[open.0 as usize + open.1.len_utf8()..last.0 as usize];
        // X.680 12.14.1: a line break and the spaces around it are not part of the string.
        let mut text = String::new();
        for (index, line) in written.split(NEWLINES).enumerate() {
            if index > 0 {
                text.truncate(text.trim_end().len());
            }
            text.push_str(if index > 0 { line.trim_start() } else { line });
        }
        self.push(Lexeme::Text, &text.replace("\"\"", "\""), start);
    }

    fn bits(&mut self) {
        let start = self.at;
        self.at += 1;
        self.skip_while(|c| c.is_ascii_hexdigit() || c == ' ' || c == '\n');
        let digits = self.since(start + 1).replace([' ', '\n'], "");
        let kind = match (self.peek(0), self.peek(1)) {
            (Some('\'' | '’'), Some('H' | 'h')) => Lexeme::Hex,
            (Some('\'' | '’'), Some('B' | 'b')) if digits.bytes().all(|d| d <= b'1') => {
                Lexeme::Binary
            }
            _ => {
                self.skip_while(|c| c != '\n');
                return self
                    .fault(start, "expected bits such as '0101'B or hex digits such as '1F'H");
            }
        };
        self.at += 2;
        self.push(kind, &digits, start);
    }
}
