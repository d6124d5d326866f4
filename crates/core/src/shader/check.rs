//! Checks a game's WGSL as a part of the engine's program, and finds the place of a mistake.

use std::error::Error as _;
use std::fmt::Write;

use naga::front::wgsl::{ParseError, parse_str};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, Span};

use super::mistake::{ShaderError, place_after, start_in};
use super::params::Params;
use super::program::{self, Geometry, Tier};
use crate::limits;

const SIGNATURE: &str = "fn shade(at: Pixel) -> vec4f";

pub(super) fn check(source: &str) -> Result<Params, ShaderError> {
    check_size(source)?;
    let module = parse_with_engine(source)?;
    check_declarations(source, &module)?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    let params = Params::of(source, &module)?;
    validator.validate(&module).map_err(|error| {
        // The spans lead from the whole function in to the expression.
        let mut spans: Vec<Span> = error.spans().map(|(span, _)| *span).collect();
        spans.reverse();
        let mut cause = error.as_inner().to_string();
        let mut deeper = error.as_inner().source();
        while let Some(reason) = deeper {
            let _ = write!(cause, ": {reason}");
            deeper = reason.source();
        }
        ShaderError::at(source, spans, cause)
    })?;
    Ok(params)
}

fn check_size(source: &str) -> Result<(), ShaderError> {
    limits::SHADER_BYTES.check(source.len() as u64).map_err(|cause| ShaderError::at(source, [], cause))?;
    let (mut names, mut branches, mut operators) = (0, 0, 0);
    for (index, line) in source.lines().enumerate() {
        let here = |cause| ShaderError { place: format!("line {}", index + 1), cause };
        let code = line.split("//").next().unwrap_or_default();
        for word in code.split(|letter: char| !letter.is_alphanumeric() && letter != '_') {
            match word {
                "fn" | "const" | "struct" | "alias" => limits::SHADER_NAMES.add(&mut names, 1).map_err(here)?,
                "else" => limits::SHADER_BRANCHES.add(&mut branches, 1).map_err(here)?,
                _ => {}
            }
            if word == "fn" {
                branches = 0;
            }
        }
        let mut last = ' ';
        for sign in code.chars() {
            match sign {
                ';' | ',' | '{' => operators = 0,
                // A row of stars is a comment's frame.
                '*' if last == '*' => {}
                _ if "+-*/%&|^!~[".contains(sign) || (last == '.' && sign.is_alphabetic()) => {
                    limits::SHADER_OPERATORS.add(&mut operators, 1).map_err(here)?;
                }
                _ => {}
            }
            last = sign;
        }
    }
    Ok(())
}

fn parse_with_engine(source: &str) -> Result<Module, ShaderError> {
    let geometry = if program::places_instances(source) { Geometry::Instances } else { Geometry::Quads };
    let with_engine = |has_params| program::around(source, has_params, geometry, Tier::Everything);
    let text = with_engine(true);
    let points_at_params = |error: &ParseError| {
        let place = error.labels().next().and_then(|(span, _)| span.to_range());
        place.is_some_and(|place| place.start > source.len() && text.get(place) == Some("Params"))
    };
    // Whether it declares `Params` shows in whether the engine's use of that name resolves.
    let parsed = match parse_str(&text) {
        Err(error) if points_at_params(&error) => parse_str(&with_engine(false)),
        parsed => parsed,
    };
    parsed.map_err(|error| parse_mistake(source, &error))
}

fn parse_mistake(source: &str, error: &ParseError) -> ShaderError {
    let is_own = |error: &ParseError| error.labels().any(|(span, _)| start_in(source, span).is_some());
    if is_own(error) {
        let cause = error.notes().fold(error.message().to_owned(), |cause, note| format!("{cause}; {note}"));
        return ShaderError::at(source, error.labels().map(|(span, _)| span), cause);
    }
    // The parser stumbled in the engine's text: over a bracket that was left open, or over the call of `shade`.
    match parse_str(source) {
        Err(alone) if !is_own(&alone) => {
            ShaderError { place: place_after(source.trim_end()), cause: alone.message().into() }
        }
        _ => wrong_signature(source),
    }
}

fn wrong_signature(source: &str) -> ShaderError {
    ShaderError::at(source, function_named(source, "shade"), format!("it needs a function `{SIGNATURE}`"))
}

fn function_named(source: &str, name: &str) -> Option<Span> {
    source.find(&format!("fn {name}(")).map(|start| Span::from(start..start + 1))
}

/// A shader is functions, types and constants. The bindings and the entry points are the engine's.
fn check_declarations(source: &str, module: &Module) -> Result<(), ShaderError> {
    for (handle, variable) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle);
        if variable.space != naga::AddressSpace::Private && start_in(source, span).is_some() {
            let cause = "a shader has no bindings of its own: declare `struct Params`, or read `extra(index, uv)`";
            return Err(ShaderError::at(source, [span], cause));
        }
    }
    if let Some((handle, _)) = module.overrides.iter().next() {
        let cause = "a shader has no `override`: use `const`, or a field of `struct Params`";
        return Err(ShaderError::at(source, [module.overrides.get_span(handle)], cause));
    }
    if let Some(entry) = module.entry_points.iter().find(|entry| !entry.name.starts_with("truetick_")) {
        let cause = format!("a shader has no entry point of its own, only `{SIGNATURE}`");
        return Err(ShaderError::at(source, function_named(source, &entry.name), cause));
    }
    let color = naga::TypeInner::Vector { size: naga::VectorSize::Quad, scalar: naga::Scalar::F32 };
    let is_shade = |function: &naga::Function| {
        function.name.as_deref() == Some("shade")
            && matches!(&function.arguments[..], [at] if module.types[at.ty].name.as_deref() == Some("Pixel"))
            && function.result.as_ref().is_some_and(|result| module.types[result.ty].inner == color)
    };
    if module.functions.iter().any(|(_, function)| is_shade(function)) { Ok(()) } else { Err(wrong_signature(source)) }
}
