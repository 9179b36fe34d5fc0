//! Text to tokens. Keywords stay words, since an old-style call may use any word as text.

use std::ops::Range;

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[ \t\r\f\u{A0}\u{FEFF}\x1A]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub enum Kind {
    #[token("\n")]
    LineEnd,
    /// A name, a number or unquoted text.
    #[regex(r"[A-Za-z0-9_.\u{C0}-\u{1FFF}\u{2070}-\u{FEFE}\u{FF00}-\u{10FFFF}]+")]
    Word,
    #[regex(r#""[^"\n]*""#)]
    Quoted,
    #[regex(r"[;,{}()+\-=!<>]|<=|>=")]
    Mark,
    /// Nothing in BSL, though it may be part of unquoted text.
    #[regex(r"==|!=|&&|\|\||\+=|-=|\+\+")]
    Stray,
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Range<usize>,
}

/// The last token is always [`Kind::End`].
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let spanned =
        Kind::lexer(text).spanned().map(|(kind, span)| (kind.unwrap_or(Kind::Stray), span));
    let all = spanned.chain([(Kind::End, text.len()..text.len())]);
    all.map(|(kind, span)| Token { kind, text: text.get(span.clone()).unwrap_or_default(), span })
        .collect()
}

/// Text as one token. BSL has no escapes, so what would end the token early is refused: the rest
/// of a stranger's name would otherwise run as commands.
pub fn quoted(text: &str) -> Result<String, String> {
    if text.contains(['"', '\n', '\r']) {
        let shown = text.escape_debug();
        return Err(format!(
            "BSL cannot hold `{shown}`, as it has a quote or a line end; rename it"
        ));
    }
    Ok(format!("\"{text}\""))
}
