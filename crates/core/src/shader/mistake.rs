use naga::Span;

use crate::error::line_and_column;

const WHOLE_FILE: &str = "the whole file";

/// Why a shader was refused.
#[derive(Debug)]
pub(crate) struct ShaderError {
    pub(crate) place: String,
    pub(crate) cause: String,
}

impl ShaderError {
    /// At the first of `spans` that is in `source`, and not in the engine's text after it.
    pub(super) fn at(source: &str, spans: impl IntoIterator<Item = Span>, cause: impl Into<String>) -> Self {
        let start = spans.into_iter().find_map(|span| start_in(source, span));
        let place = start.map_or_else(|| WHOLE_FILE.into(), |start| place_after(&source[..start]));
        Self { place, cause: cause.into() }
    }
}

pub(super) fn start_in(source: &str, span: Span) -> Option<usize> {
    span.to_range().map(|range| range.start).filter(|&start| start < source.len() && source.is_char_boundary(start))
}

pub(super) fn place_after(before: &str) -> String {
    let line = before.matches('\n').count() + 1;
    let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
    line_and_column(line, column)
}
