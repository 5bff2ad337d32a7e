//! Takes out of a file's tokens what changes no encoding here: XER's encoding instructions, which
//! only extended XER obeys (X.680 31.3, 54), and the comma after the last item of a list.

use super::{Fault, Lexeme, Token};

/// The words with which an instruction of X.693 starts.
const XER_INSTRUCTIONS: &str = "ANY-ATTRIBUTES ANY-ELEMENT ATTRIBUTE BASE64 DECIMAL \
    DEFAULT-FOR-EMPTY ELEMENT EMBED-VALUES LIST NAME NAMESPACE NOT PI-OR-COMMENT TEXT UNTAGGED \
    USE-NIL USE-NUMBER USE-ORDER USE-QNAME USE-TYPE USE-UNION WHITESPACE";

fn starts(tokens: &[Token], words: &[&str]) -> bool {
    let is = |(token, word): (&Token, &&str)| {
        matches!(token.kind, Lexeme::Word | Lexeme::Symbol) && *token.text == **word
    };
    tokens.len() >= words.len() && tokens.iter().zip(words).all(is)
}

/// The length of the prefix, such as `[XER: BASE64]`, with which `tokens` start. In a module with
/// `XER INSTRUCTIONS` that `is_default`, and need not be named.
fn xer_prefix(tokens: &[Token], is_default: bool) -> Option<usize> {
    let is_instruction = || XER_INSTRUCTIONS.split(' ').any(|word| starts(tokens, &["[", word]));
    if !(starts(tokens, &["[", "XER", ":"]) || (is_default && is_instruction())) {
        return None;
    }
    // An optional group of a class's syntax looks the same, but has a field.
    let is_end = |at: &usize| {
        tokens[*at].kind == Lexeme::Field
            || ["]", "[", "::="].iter().any(|end| starts(&tokens[*at..], &[end]))
    };
    let end = (1..tokens.len()).find(is_end)?;
    starts(&tokens[end..], &["]"]).then_some(end + 1)
}

/// Removes them from the tokens after `start`, and gives a warning for each comma.
pub fn drop_ignored(tokens: &mut Vec<Token>, start: usize) -> Vec<Fault> {
    let mut left = tokens.split_off(start).into_iter();
    let (mut is_xer, mut warnings) = (false, Vec::new());
    while let rest @ [first, later @ ..] = left.as_slice() {
        let before = &tokens[tokens.len().saturating_sub(1)..];
        is_xer &= !starts(rest, &["DEFINITIONS"]);
        let ignored = if starts(rest, &["XER", "INSTRUCTIONS"]) {
            is_xer = true;
            2
        } else if starts(rest, &["TAG", "INSTRUCTIONS"])
            || (starts(before, &["["]) && starts(rest, &["TAG", ":"]))
        {
            2
        } else if starts(rest, &["ENCODING-CONTROL", "XER"]) {
            let is_end = |at: &usize| {
                ["END", "ENCODING-CONTROL"].iter().any(|end| starts(&rest[*at..], &[end]))
            };
            (1..rest.len()).find(is_end).unwrap_or(0)
        } else if (starts(rest, &[",", "}"]) || starts(rest, &[",", "]", "]"]))
            && !["{", ","].iter().any(|symbol| starts(before, &[symbol]))
        {
            let text = format!("the comma before `{}` is not ASN.1, and is ignored", later[0].text);
            warnings.push(Fault::new(first.span, text));
            if let Some(last) = tokens.last_mut() {
                last.beside.extend_from_slice(&first.beside);
            }
            1
        } else {
            xer_prefix(rest, is_xer).unwrap_or(0)
        };
        match ignored.checked_sub(1) {
            Some(last) => _ = left.nth(last),
            None => tokens.extend(left.next()),
        }
    }
    warnings
}
