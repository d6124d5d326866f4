//! Graphics drivers that misbehave, as `faulty_driver.c` acts them out.

use std::process::Command;

use crate::desktop::{Desktop, Game};
use crate::{probe, wait_for_picture, wait_for_ticks};

fn with_fault<'a>(desktop: &'a Desktop, fault: &str, flags: &[&str]) -> Game<'a> {
    let [library, manifest] = ["faulty.so", "faulty.json"].map(|name| desktop.data_home.path().join(name));
    let compiled =
        Command::new("cc").args(["-shared", "-fPIC", "tests/window/faulty_driver.c", "-o"]).arg(&library).status();
    assert!(compiled.unwrap().success());
    let json =
        serde_json::json!({"file_format_version": "1.0.0", "ICD": {"library_path": library, "api_version": "1.1.0"}});
    std::fs::write(&manifest, json.to_string()).unwrap();
    let manifest = manifest.to_str().unwrap();
    probe(desktop, flags, &[("VK_ICD_FILENAMES", manifest), ("DRIVER_FAULT", fault), ("RUST_LOG", "truetick=info")])
}

#[test]
#[ignore = "needs a display"]
fn after_an_adapter_that_cannot_present_the_next_is_tried() {
    let desktop = Desktop::start();
    let game = with_fault(&desktop, "no swapchain", &[]);
    wait_for_picture(&game, 320, 200);
    assert!(game.line("drawing with", 0).contains("Vulkan") && game.line("drawing with", 1).contains("Gl"));
}

#[test]
#[ignore = "needs a display"]
fn frames_that_are_always_suboptimal_do_not_each_get_a_swapchain() {
    let desktop = Desktop::start();
    let game = with_fault(&desktop, "suboptimal", &[]);
    wait_for_picture(&game, 320, 200);
    wait_for_ticks(&game);
    let made = game.count("makes a swapchain");
    wait_for_ticks(&game);
    assert!(made >= 2 && game.count("makes a swapchain") == made);
}

#[test]
#[ignore = "needs a display"]
fn logic_goes_on_while_the_driver_holds_its_images_back() {
    for flags in [&[][..], &["--no-vsync"]] {
        let desktop = Desktop::start();
        let game = with_fault(&desktop, "no images", flags);
        game.line("times out", 5);
        let lines = game.lines();
        // A line comes with every 30th tick. Were logic held up, each second of waiting would give 50 ticks at most.
        let first = lines.iter().enumerate().filter(|(_, line)| line.contains("times out")).nth(1).unwrap().0;
        let reports = lines[first..].iter().filter(|line| line.starts_with("tick ")).count();
        assert!(reports >= 7 && !lines[first..].iter().any(|line| line.contains("fell behind")), "{reports}");
    }
}
