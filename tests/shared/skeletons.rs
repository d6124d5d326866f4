//! The poses of real DragonBones exports, against those that its own runtime gives.

use std::process::Command;

use truetick::Json;

use crate::shared;

/// The farthest that a number of `found` is from its own in `expected`, in units of its tolerance.
fn excess(found: &Json, expected: &Json, tolerance: impl Fn(usize) -> f64) -> f64 {
    let [found, expected] = [found, expected].map(|list| list.as_array().cloned().unwrap_or_default());
    if found.len() != expected.len() {
        return f64::INFINITY;
    }
    let gap =
        |index: usize| (found[index].as_f64().unwrap() - expected[index].as_f64().unwrap()).abs() / tolerance(index);
    (0..found.len()).map(gap).fold(0.0, f64::max)
}

/// Each part of a pose, with its excess.
fn compare(found: &Json, expected: &Json) -> Vec<(String, f64)> {
    let names = |pose: &Json| {
        Vec::from_iter(
            pose["slots"].as_array().unwrap().iter().map(|slot| format!("{} {}", slot["name"], slot["attachment"])),
        )
    };
    if names(found) != names(expected) {
        return vec![(format!("the slots are {:?}, not {:?}", names(found), names(expected)), f64::INFINITY)];
    }
    let mut parts = Vec::new();
    for (name, matrix) in expected["bones"].as_object().unwrap() {
        parts.push((
            format!("bone {name}"),
            excess(&found["bones"][name], matrix, |index| if index < 4 { 0.005 } else { 0.5 }),
        ));
    }
    for (index, name) in names(expected).into_iter().enumerate() {
        let (found, expected) = (&found["slots"][index], &expected["slots"][index]);
        parts.push((format!("colour of {name}"), excess(&found["color"], &expected["color"], |_| 0.01)));
        parts.push((format!("vertices of {name}"), excess(&found["vertices"], &expected["vertices"], |_| 0.5)));
    }
    parts
}

#[test]
#[ignore = "needs the shared sample files"]
fn every_expected_pose_is_met() {
    let folder = shared().join("skeletons");
    let expected: Json = std::fs::read_to_string(folder.join("expected.json")).unwrap().parse().unwrap();
    let (mut poses, mut worst, mut misses) = (0, 0.0_f64, Vec::new());
    for skeleton in expected["skeletons"].as_array().unwrap() {
        for pose in skeleton["poses"].as_array().unwrap() {
            let [file, armature, clip] =
                [&skeleton["file"], &pose["armature"], &pose["clip"]].map(|name| name.as_str().unwrap());
            let flags = ["--armature", armature, "--clip", clip, "--time", &pose["time"].to_string(), "--json"];
            let output = Command::new(test_support::command())
                .arg("sample")
                .arg(folder.join(file))
                .args(flags)
                .output()
                .unwrap();
            assert!(output.status.success(), "{file}: {}", String::from_utf8_lossy(&output.stderr));
            let parts = compare(&String::from_utf8(output.stdout).unwrap().parse().unwrap(), pose);
            let (part, excess) = parts.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).unwrap();
            misses.extend((excess > 1.0).then(|| format!("{file} {flags:?}: {part}: {excess}")));
            (poses, worst) = (poses + 1, worst.max(excess));
        }
    }
    println!("{poses} poses of skeletons; the worst number uses {worst:.2} of its tolerance");
    assert!(poses > 0 && misses.is_empty(), "{misses:#?}");
}
