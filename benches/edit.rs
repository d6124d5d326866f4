//! From saving a source of Lantern to playing again under `truetick dev`, ten minutes in: `cargo bench --bench edit`.
//!
//! It runs the development build on an Xvfb of its own. An edit is a new time on a file, which cargo builds again.

#[cfg(target_os = "linux")]
mod night;

#[cfg(target_os = "linux")]
fn main() -> truetick::AppResult {
    use std::time::{Instant, SystemTime};

    const EDITS: usize = 5;
    let desktop = test_support::desktop::Desktop::start();
    let file = desktop.data_home.path().join("night.replay");
    night::record(&file, &mut truetick::Rng::new(1))?;
    let build = |flags: &[&str]| desktop.command(env!("CARGO")).args(["build", "--all-features"]).args(flags).status();
    assert!(build(&["--bins"])?.success() && build(&["--example", "lantern"])?.success());
    let mut dev = desktop.command("target/debug/truetick");
    dev.args(["dev", "--all-features", "--example", "lantern", "--", "--seek"]);
    dev.arg(night::TEN_MINUTES.to_string()).arg("--replay").arg(&file).env("RUST_LOG", "truetick=info");
    let mut game = desktop.spawn(dev);
    game.line("the player takes over", 0);

    println!("| s from saving to playing | cargo's own | the rest |");
    for edit in 0..EDITS {
        let saved = Instant::now();
        std::fs::File::options().append(true).open("examples/lantern/light.rs")?.set_modified(SystemTime::now())?;
        game.line("the player takes over", edit + 1);
        let whole = saved.elapsed().as_secs_f64();
        let cargo: f64 =
            game.line("Finished", edit + 1).rsplit(' ').next().unwrap_or("").trim_end_matches('s').parse()?;
        println!("| {whole:.2} | {cargo:.2} | {:.2} |", whole - cargo);
    }
    game.find_window_that(|window| desktop.tool("xdotool", &["getwindowname", window]).as_deref() == Some("Lantern"));
    game.close();
    assert!(game.wait().success());
    Ok(())
}

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("this benchmark needs X11");
}
