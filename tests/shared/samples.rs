//! Real sheets by other authors, against the results in `expected.json` beside them.

use std::path::Path;

use serde_json::{Value, json};
use truetick::prelude::*;

#[test]
#[ignore = "needs ../shared"]
fn every_sample_gives_its_expected_frames_and_clips() {
    let folder = crate::shared().join("samples");
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let expected = expected.as_object().unwrap();
    let compared =
        expected.iter().map(|(name, right)| compare(&folder.join(name), right).map_err(|why| format!("{name}: {why}")));
    let failures: Vec<String> = compared.filter_map(Result::err).collect();
    println!("{} of {} samples match", expected.len() - failures.len(), expected.len());
    assert!(!expected.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}

fn compare(path: &Path, right: &Value) -> AppResult {
    let sheet: Sheet = Assets::new("").load(path)?;
    same("the frame count", &json!(sheet.frames().len()), &right["frame_count"])?;
    for (name, frames) in right["clips"].as_object().unwrap() {
        same(&format!("clip {name}"), &json!(sheet.clip_frames(name)?), frames)?;
    }
    for (index, right) in right["frames"].as_array().unwrap().iter().enumerate() {
        let image = sheet.frames()[index].to_image()?;
        let pixels = image.rgba().chunks(4).flat_map(|pixel| if pixel[3] == 0 { &[0; 4] } else { pixel });
        let found = json!({
            "name": sheet.frame_name(index),
            "width": image.width(),
            "height": image.height(),
            "duration_ms": sheet.frame_duration(index).map(|time| time.as_units() / Time::from_millis(1).as_units()),
            "crc32": format!("{:08x}", crc32fast::hash(&pixels.copied().collect::<Vec<u8>>())),
        });
        for (key, right) in right.as_object().unwrap() {
            same(&format!("{key} of frame {index}"), &found[key], right)?;
        }
    }
    Ok(())
}

fn same(what: &str, found: &Value, right: &Value) -> AppResult {
    if found == right { Ok(()) } else { Err(format!("{what} is {found}, not {right}").into()) }
}
