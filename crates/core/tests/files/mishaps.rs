//! Any sequence of mishaps leaves recoverable the last value that each run wrote, and all that one did not understand.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::keeping::holds;
use crate::*;

/// An older build knows only `coins`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Older {
    coins: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Newer {
    coins: u32,
    gems: Option<u32>,
}

/// Its input tells it what to do, so that it can be rewound. The cursor's `x` is a value to save.
#[derive(Clone)]
struct Saver {
    is_newer: bool,
    /// The value that `init` read and understood in full.
    understood: Option<u32>,
    /// The value that `init` read only a part of.
    misread: Option<u32>,
    saved: Option<u32>,
    is_broken: bool,
    broken_value: u32,
}

impl Saver {
    fn save(&self, ctx: &Context, coins: u32) -> Result<(), Error> {
        if self.is_newer {
            ctx.save("slot", &Newer { coins, gems: Some(1) })
        } else {
            ctx.save("slot", &Older { coins })
        }
    }
}

impl App for Saver {
    fn init(_: &mut Context) -> AppResult<Self> {
        Err("it is built by `begin`".into())
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        if let Some(cursor) = ctx.input().cursor().filter(|_| ctx.input().pressed(Key::S)) {
            self.saved = Some(cursor.x as u32);
            self.save(ctx, cursor.x as u32)?;
        }
        self.is_broken = ctx.input().pressed(Key::F);
        if self.is_broken { Err("told to fail".into()) } else { Ok(()) }
    }

    fn render(&self, _: &mut Frame, _: Alpha) {}

    fn cleanup(&mut self, ctx: &mut Context) {
        if self.is_broken {
            self.save(ctx, self.broken_value).unwrap();
        }
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn begin(folder: &Folder, dice: &mut Rng, broken_value: u32) -> Headless<Saver> {
    let (is_newer, reads) = (dice.chance(0.5), dice.chance(0.8));
    let has_gems = fs::read_to_string(folder.path("saves/slot.json")).is_ok_and(|json| json.contains("gems"));
    let init = |ctx: &mut Context| {
        let coins = match (reads, is_newer) {
            (false, _) => None,
            (true, true) => ctx.saved::<Newer>("slot")?.map(|save| save.coins),
            (true, false) => ctx.saved::<Older>("slot")?.map(|save| save.coins),
        };
        let (understood, misread) = if has_gems && !is_newer { (None, coins) } else { (coins, None) };
        Ok(Saver { is_newer, understood, misread, saved: None, is_broken: false, broken_value })
    };
    Headless::with(folder.config(), init).unwrap()
}

fn save(game: &mut Headless<Saver>, value: u32) {
    game.move_cursor(vec2(value as f32, 0.0));
    game.tap(Key::S);
    game.step(2).unwrap();
}

fn play(seed: u64) {
    let (folder, mut dice) = (Folder::new(), Rng::new(seed));
    fs::create_dir(folder.path("saves")).unwrap();
    let mut games: [Option<Headless<Saver>>; 2] = [None, None];
    // A value may go once a later run has understood it, unless a rewind or a failure has pinned it.
    let (mut owed, mut understood, mut pinned) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    // Every value has the same number of digits, so none is a part of another.
    for value in 100_000..100_016 {
        let is_alone = games.iter().all(Option::is_none);
        let place = &mut games[dice.range(0..2_usize)];
        let game = place.get_or_insert_with(|| begin(&folder, &mut dice, value + 800_000));
        let Saver { understood: at_start, misread, saved, .. } = *game.app();
        understood.extend(at_start);
        // While the other instance runs, it may yet replace a value of its own.
        owed.extend(misread.filter(|_| is_alone && game.ticks() == 0));
        match dice.range(0..10) {
            0..4 => save(game, value),
            4 => {
                fs::rename(folder.path("saves"), folder.path("away")).unwrap();
                folder.write("saves", "in the way");
                save(game, value);
                fs::remove_file(folder.path("saves")).unwrap();
                fs::rename(folder.path("away"), folder.path("saves")).unwrap();
                game.step(60).unwrap();
            }
            5 => {
                game.seek(dice.range(0..=game.ticks())).unwrap();
                game.step(1).unwrap();
                if game.app().saved != saved {
                    pinned.extend(saved);
                    owed.extend(at_start);
                }
            }
            6 => {
                game.tap(Key::F);
                game.step(1).unwrap_err();
                pinned.extend(saved.or(at_start));
                *place = None;
            }
            ending => {
                owed.extend(saved);
                // A crash runs no `cleanup`.
                if ending == 7 { std::mem::forget(place.take()) } else { *place = None }
            }
        }
    }
    owed.extend(games.into_iter().flatten().filter_map(|game| game.app().saved));
    for value in owed.difference(&understood).chain(&pinned) {
        assert!(holds(&folder, &value.to_string()), "seed {seed}: {value} is not in {:?}", folder.list("saves"));
    }
}

#[test]
fn no_sequence_of_runs_crashes_failed_writes_second_instances_other_builds_and_rewinds_loses_a_value() {
    (0..60).for_each(play);
}
