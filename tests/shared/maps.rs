//! Real maps by other authors, through the command, against the editors' pictures and the counts in `expected.json`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use truetick::prelude::*;

/// Its background is scaled by 17/20, so the centres of every 17th column and row lie exactly between two texels. The
/// expected picture takes now one and now the other, as its sums were rounded. Those pixels are not compared.
const HAS_TIES: &str = "LDtkLoader/all_features_external.Background_image.ref.png";

#[test]
#[ignore = "needs ../shared and a GPU"]
fn every_level_matches_its_picture_and_its_counts() {
    let folder = crate::shared().join("maps");
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let levels = expected["maps"].as_array().unwrap();
    let compared = levels.iter().map(|right| {
        let result = compare_counts(&folder, right).and_then(|()| compare_picture(&folder, right));
        result.map_err(|why| format!("{}: {why}", right["picture"]))
    });
    let failures: Vec<String> = compared.filter_map(Result::err).collect();
    println!(
        "{} of {} levels match; in {HAS_TIES}, pixels between two texels were left out",
        levels.len() - failures.len(),
        levels.len()
    );
    assert!(!levels.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

fn truetick(subcommand: &str, folder: &Path, right: &Value) -> Command {
    let mut command = Command::new(test_support::command());
    command.arg(subcommand).arg(folder.join(right["file"].as_str().unwrap()));
    command
}

fn output(command: &mut Command) -> AppResult<Vec<u8>> {
    let output = command.output()?;
    if output.status.success() { Ok(output.stdout) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

fn compare_counts(folder: &Path, right: &Value) -> AppResult {
    let found: Value = serde_json::from_slice(&output(truetick("inspect", folder, right).arg("--json"))?)?;
    let mut levels = found["levels"].as_array().unwrap().iter();
    let level = levels.find(|level| right["level"].is_null() || level["name"] == right["level"]).ok_or("no level")?;
    let mut objects = BTreeMap::<&str, u64>::new();
    for object in level["objects"].as_array().unwrap() {
        *objects.entry(object["class"].as_str().unwrap()).or_default() += 1;
    }
    if json!(objects) != right["objects"] {
        return Err(format!("the objects are {objects:?}, not {}", right["objects"]).into());
    }
    let grids = level["layers"].as_array().unwrap().iter().filter(|layer| layer["kind"] == "intgrid");
    let values: Value = grids.map(|layer| (layer["name"].as_str().unwrap(), layer["values"].clone())).collect();
    if values != *right.get("int_grid").unwrap_or(&json!({})) {
        return Err(format!("the values are {values}, not {}", right["int_grid"]).into());
    }
    Ok(())
}

/// With no `--area`, so the picture's bounds are checked too.
fn compare_picture(folder: &Path, right: &Value) -> AppResult {
    let name = right["picture"].as_str().unwrap();
    let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.replace('/', "-"));
    let level = right["level"].as_str().map(|level| format!("--level={level}"));
    output(truetick("render", folder, right).args(level).arg("--out").arg(&out))?;
    let (found, wanted): (Image, Image) = (Assets::new("").load(&out)?, Assets::new("").load(folder.join(name))?);
    if found.size() != wanted.size() {
        return Err(format!("the size is {}, not {}", found.size(), wanted.size()).into());
    }
    let is_compared =
        |index: u32| name != HAS_TIES || (index % found.width() % 17 != 8 && index / found.width() % 17 != 2);
    let pairs = || {
        let all = premultiplied(&found).zip(premultiplied(&wanted));
        all.zip(0..).filter(|&(_, index)| is_compared(index)).map(|(pair, _)| pair)
    };
    let differs = |(one, other): &([f32; 4], [f32; 4])| one.iter().zip(other).any(|(a, b)| (a - b).abs() > 3.0);
    let (wrong, drawn) = (pairs().filter(differs).count(), pairs().filter(|(_, wanted)| wanted[3] > 0.0).count());
    let allowed = if right["loose"] == true { drawn / 200 } else { 0 };
    if wrong > allowed {
        return Err(format!("{wrong} pixels differ, and {allowed} may; see {}", out.display()).into());
    }
    Ok(())
}

fn premultiplied(image: &Image) -> impl Iterator<Item = [f32; 4]> {
    image.rgba().as_chunks::<4>().0.iter().map(|pixel| {
        let [red, green, blue, alpha] = pixel.map(f32::from);
        [red * alpha / 255.0, green * alpha / 255.0, blue * alpha / 255.0, alpha].map(f32::round)
    })
}
