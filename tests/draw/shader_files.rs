//! Checking a shader, which needs no GPU, and what drawing warns of.

use std::sync::{Mutex, Once};

use crate::fuzzing::fuzz;
use crate::*;

const GOOD: &str = "fn shade(at: Pixel) -> vec4f { return at.tint; }\n";

fn load(bytes: &[u8]) -> Result<Shader, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("glow.wgsl"), bytes).unwrap();
    Assets::new(folder.path()).load("glow.wgsl")
}

#[test]
fn a_mistake_is_named_with_its_file_its_line_and_its_cause() {
    let cases = [
        ("fn shade(at: Pixel) -> vec4f {\n    return picture(at.uv)\n}", "line 3", "expected `;`"),
        ("// é\n\nfn shade(at: Pixel) -> vec4f {\n    return pictur(at.uv);\n}", "line 4, column 12", "pictur"),
        ("fn shade(at: Pixel) -> vec4f {\n    let a = 1.0;\n    return at.tint + at.uv;\n}", "line 3", "Add"),
        ("fn shade(at: Pixel) -> vec4f {\n    return vec4(params.glow);\n}", "line 2", "params"),
        ("\nfn shade(at: Pixel) -> vec4f {\n    return at.tint;\n", "line 3", "expected"),
        ("fn shade(at: Pixel) -> vec4f { return at.tint; }\n/* and", "line 2", "comment"),
        ("\nfn shade(at: Pixel) -> vec3f { return at.tint.rgb; }", "line 2", "fn shade(at: Pixel) -> vec4f"),
        ("\nfn shade(uv: vec2f) -> vec4f { return vec4(1.0); }", "line 2", "fn shade(at: Pixel) -> vec4f"),
        ("fn main() {}", "the whole file", "it needs a function `fn shade"),
        ("", "the whole file", "it needs a function `fn shade"),
        (&format!("{GOOD}fn picture() {{}}"), "line 2", "redefinition of `picture`"),
        (&format!("{GOOD}@group(0) @binding(9) var<uniform> time: f32;"), "line 2", "no bindings"),
        (&format!("{GOOD}override speed: f32;"), "line 2", "no `override`"),
        (&format!("{GOOD}@fragment\nfn main() {{}}"), "line 3", "no entry point"),
        (&format!("{GOOD}struct Params {{ is_on: bool }}"), "line 2", "`params.is_on` cannot be a bool"),
        (&format!("{GOOD}struct Params {{ list: array<f32, 4> }}"), "line 2", "16 bytes"),
        (&format!("{GOOD}struct Params {{ list: array<vec4f, 1025> }}"), "line 2", "the limit is 16384"),
        (&" ".repeat((1 << 18) + 1), "the whole file", "the limit is 262144"),
    ];
    for (source, place, cause) in cases {
        let message = load(source.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(&format!("glow.wgsl: {place}")) && message.contains(cause), "{source}\n{message}");
        assert!(!message.contains("truetick_"), "{message}");
        let message = Shader::from_wgsl(source).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
}

#[test]
fn the_manuals_shader_is_valid() {
    let page = include_str!("../../docs/shaders.md");
    Shader::from_wgsl(page.split("```wgsl").nth(1).unwrap().split("```").next().unwrap()).unwrap();
}

#[test]
fn a_byte_order_mark_crlf_and_utf_16_do_no_harm() {
    let source = format!("\u{feff}// Größe\r\n{GOOD}");
    let utf16: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(load(source.as_bytes()).is_ok() && load(&utf16).is_ok() && Shader::from_wgsl(&source).is_ok());
    let broken: Vec<u8> = format!("{source}oops").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(load(&broken).unwrap_err().to_string().contains("line 3"));
}

#[test]
fn deep_nesting_and_long_chains_are_refused_before_they_overflow_the_stack() {
    let returning = |value: String| format!("fn shade(at: Pixel) -> vec4f {{ return vec4({value}); }}");
    let sum = |count| returning("at.uv.x".to_owned() + &" + 1.0".repeat(count));
    let calls = |count: usize| {
        let chain: String =
            (0..count).map(|index| format!("fn g{index}() -> f32 {{ return g{}(); }}\n", index + 1)).collect();
        returning("g0()".into()) + &chain + &format!("fn g{count}() -> f32 {{ return 1.0; }}")
    };
    let cases = |count| {
        format!("fn shade(at: Pixel) -> vec4f {{ {} {{}} return at.tint; }}", "if at.uv.x > 2.0 {} else ".repeat(count))
    };
    let refused = [
        (returning("(".repeat(50_000) + "1.0" + &")".repeat(50_000)), "line 1"),
        (returning("at.uv".to_owned() + &".xy".repeat(20_000) + ".x"), "line 1"),
        (sum(255), "the limit is 256"),
        (calls(1023), "the limit is 1024"),
        (cases(129), "the limit is 128"),
    ];
    for (source, cause) in refused {
        let message = Shader::from_wgsl(&source).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for source in [sum(254), calls(1022), cases(128)] {
        let material = Material::new(&Shader::from_wgsl(&source).unwrap());
        still(null(4, 4), move |frame| frame.shade(&material, |frame| frame.draw(dot(RED)))).draw(1.0).unwrap();
    }
}

#[test]
fn a_damaged_shader_is_refused_or_else_draws() {
    let originals = [
        include_str!("../../crates/core/shaders/effects/palette_swap.wgsl"),
        include_str!("../../crates/core/shaders/effects/crt.wgsl"),
    ];
    let odd: Vec<_> =
        "{ } ( ) [ ] < > ; , . * & - @ /* // é 0 1e39 4294967296 var let const fn struct loop return discard \
        array bool f16 mat2x2f Params params Pixel shade at @id(0) @size(99999) enable alias"
            .split(' ')
            .collect();
    fuzz(150, 512, |seed| {
        let mut rng = Rng::new(seed);
        let mut words: Vec<&str> = rng.choose(&originals).unwrap().split_inclusive([' ', '(', '.', ';']).collect();
        for _ in 0..rng.range(1..4) {
            let (at, other) = (rng.range(0..words.len()), *rng.choose(&words).unwrap());
            match rng.range(0..4) {
                0 => _ = words.remove(at),
                1 => words.insert(at, other),
                2 => words[at] = other,
                _ => _ = words.splice(at..at, [*rng.choose(&odd).unwrap(), " "]),
            }
        }
        let material = Material::new(&Shader::from_wgsl(&words.concat()).map_err(|error| error.to_string())?);
        if seed % 8 == 0 {
            let material = material.set("row", 1).set("vignette", 0.5);
            still(null(4, 4), move |frame| frame.shade(&material, |frame| frame.draw(dot(RED)))).draw(1.0).unwrap();
        }
        Ok(())
    });
}

/// The warnings so far that hold `text`. Each test looks for words of its own.
fn warnings_with(text: &str) -> usize {
    static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    struct Keeper;
    impl log::Log for Keeper {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            WARNINGS.lock().unwrap().push(record.args().to_string());
        }
        fn flush(&self) {}
    }
    static START: Once = Once::new();
    START.call_once(|| {
        log::set_logger(&Keeper).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
    });
    WARNINGS.lock().unwrap().iter().filter(|warning| warning.contains(text)).count()
}

#[test]
fn a_wrong_parameter_and_a_target_in_itself_are_one_warning_each() {
    let expected = [
        "no parameter is named \"strenght\"; did you mean \"strength\"?",
        "`params.drift` takes 2 numbers, not 1",
        "extra pictures 0 to 3, not 7",
        "a target of 13×7 is drawn into itself",
    ];
    assert_eq!(expected.map(warnings_with), [0; 4]);
    let shader = Shader::from_wgsl(&format!("struct Params {{ strength: f32, drift: vec2f }} {GOOD}")).unwrap();
    let target = Target::new(13, 7).unwrap();
    let mut game = still(null(8, 8), move |frame| {
        let material = Material::new(&shader).set("strenght", 1.0).set("drift", 1.0).extra(7, &target);
        frame.shade(&material, |frame| frame.draw(dot(RED)));
        frame.draw_to(&target, |frame| frame.draw(Sprite::new(&target)));
    });
    (0..3).for_each(|_| _ = game.draw(1.0).unwrap());
    assert_eq!(expected.map(warnings_with), [1; 4]);
}
