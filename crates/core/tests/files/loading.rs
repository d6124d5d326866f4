//! `load_later`, with no window.

use std::thread::{self, ThreadId};

use truetick::{Bytes, Loading};

use crate::*;

/// Where it was loaded. It panics on an empty file.
#[derive(Clone)]
struct Witness(ThreadId);

impl Load for Witness {
    fn load(file: &AssetFile) -> AppResult<Self> {
        assert!(!file.bytes().is_empty(), "the witness was told to panic");
        thread::sleep(std::time::Duration::from_millis(20));
        Ok(Self(thread::current().id()))
    }
}

#[test]
fn a_load_runs_on_another_thread_and_finishes_in_the_next_tick_even_if_it_is_cached() {
    let folder = Folder::new();
    let mut game = start(folder.write("file", "x").config());
    for _ in 0..2 {
        let loading = tick(&mut game, |ctx| {
            let loading = ctx.load_later::<Witness>("file");
            ctx.load_later::<Bytes>("file");
            thread::sleep(std::time::Duration::from_millis(60));
            assert!(loading.get(ctx).is_none() && ctx.load_progress() == 0.0);
            loading
        });
        for loading in [loading.clone(), loading] {
            let (witness, progress) = tick(&mut game, move |ctx| (loading.get(ctx), ctx.load_progress()));
            assert!(witness.unwrap().unwrap().0 != thread::current().id() && progress == 1.0);
        }
    }
}

#[test]
fn a_load_from_init_is_there_in_tick_0() {
    let (folder, mut loading) = (Folder::new(), None);
    let init = |ctx: &mut Context| {
        loading = Some(ctx.load_later::<Witness>("file"));
        Ok(Puppet::default())
    };
    let mut game = Headless::with(folder.write("file", "x").config(), init).unwrap();
    assert!(tick(&mut game, |ctx| loading.unwrap().get(ctx).is_some()));
}

#[test]
fn a_load_that_fails_or_panics_gives_its_error_each_time_that_it_is_asked() {
    let folder = Folder::new();
    let mut game = start(folder.write("empty", "").config());
    let loads: [Loading<Witness>; 2] = tick(&mut game, |ctx| ["gone", "empty"].map(|name| ctx.load_later(name)));
    for [gone, empty] in [loads.clone(), loads] {
        let (gone, empty) = tick(&mut game, move |ctx| (gone.get(ctx).unwrap(), empty.get(ctx).unwrap()));
        assert!(matches!(gone, Err(Error::NotFound { .. })));
        assert_refused(empty, "empty: its content: the code that loads it panicked");
    }
}

#[test]
fn a_thousand_loads_at_once_each_give_their_own_file() {
    let folder = Folder::new();
    (0..1000).for_each(|index| _ = folder.write(&format!("{index}.json"), index.to_string()));
    let mut game = start(folder.config());
    let begin = |ctx: &mut Context| (0..1000).map(|index| ctx.load_later(format!("{index}.json"))).collect();
    let loads: Vec<Loading<Data<u32>>> = tick(&mut game, begin);
    let numbers: Vec<u32> = tick(&mut game, move |ctx| loads.iter().map(|it| *it.get(ctx).unwrap().unwrap()).collect());
    assert_eq!(numbers, Vec::from_iter(0..1000));
}
