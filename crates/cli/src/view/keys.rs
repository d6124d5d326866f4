//! The keys: one table says what each does, both to the viewer and on the screen.

use truetick::prelude::*;

use super::{Viewer, clip_list, contact_sheet};

pub struct Binding {
    /// Of two, the first goes back and the second forward.
    keys: &'static [Key],
    pub caps: &'static str,
    pub help: &'static str,
    /// The flag tells whether it goes forward. Shift turns a single key round.
    act: fn(&mut Viewer, bool),
    /// The setting that it changes, as it is now.
    pub value: Option<fn(&Viewer) -> String>,
    /// Whether it means nothing for a timeline.
    pub applies: fn(&Viewer) -> bool,
}

const fn bind(keys: &'static [Key], caps: &'static str, help: &'static str, act: fn(&mut Viewer, bool)) -> Binding {
    Binding { keys, caps, help, act, value: None, applies: |_| true }
}

impl Binding {
    const fn only_if(self, applies: fn(&Viewer) -> bool) -> Self {
        Self { applies, ..self }
    }

    const fn showing(self, value: fn(&Viewer) -> String) -> Self {
        Self { value: Some(value), ..self }
    }
}

const RATES: [f64; 9] = [0.0625, 0.125, 0.25, 0.5, 1.0, 1.5, 2.0, 4.0, 8.0];
const LOOPINGS: [Looping; 4] = [Looping::Loop, Looping::Once, Looping::PingPong, Looping::PingPongLoop];
const PASSES: [Option<u32>; 5] = [None, Some(1), Some(2), Some(3), Some(4)];

pub const BINDINGS: [Binding; 24] = [
    bind(&[Key::Tab], "Tab", "contact sheet", |it, _| it.shows_all ^= true)
        .showing(|it| yes_or_no(it.shows_all))
        .only_if(|it| it.sheet.is_some()),
    bind(&[Key::O], "O", "bones", |it, _| it.shows_bones ^= true).only_if(Viewer::is_skeleton),
    bind(&[Key::M], "M", "meshes", |it, _| it.shows_meshes ^= true).only_if(Viewer::is_skeleton),
    bind(&[Key::Space], "Space", "play or pause", toggle),
    bind(&[Key::B, Key::F], "B F", "backward, forward", |it, on| play(&mut it.playback, on)),
    bind(&[Key::S], "S", "stop", |it, _| it.playback.stop()),
    bind(&[Key::R], "R", "restart", |it, _| it.playback.restart()),
    bind(&[Key::Home, Key::End], "Home End", "start, end", |it, on| {
        if on { it.playback.skip_to_end() } else { it.playback.skip_to_start() }
    }),
    bind(&[Key::Left, Key::Right], "← →", "key by key", |it, on| {
        if on { it.playback.skip_to_next_key() } else { it.playback.skip_to_prev_key() }
    }),
    bind(&[Key::Comma, Key::Period], ", .", "frame by frame", step_frame),
    bind(&[Key::K], "K", "skip the rest", |it, _| it.playback.skip_remaining()),
    bind(&[Key::Up, Key::Down], "↑ ↓", "clip", |it, on| {
        it.choose(it.chosen + if on { 1 } else { it.choices.len() - 1 })
    })
    .only_if(Viewer::has_clips),
    bind(&[Key::PageUp, Key::PageDown], "PgUp PgDn", "page by page", turn_page).only_if(Viewer::has_clips),
    bind(&[Key::Minus, Key::Equal], "- =", "rate", change_rate).showing(|it| format!("×{}", it.playback.rate())),
    bind(&[Key::BracketLeft, Key::BracketRight], "[ ]", "weight", |it, on| {
        it.playback.set_weight((it.playback.weight() + if on { 0.25 } else { -0.25 }).clamp(0.0, 1.0));
    })
    .showing(|it| it.playback.weight().to_string()),
    bind(&[Key::L], "L", "looping", |it, on| it.playback.set_looping(cycle(&LOOPINGS, it.playback.looping(), on)))
        .showing(|it| format!("{:?}", it.playback.looping())),
    bind(&[Key::P], "P", "passes", |it, on| it.playback.set_passes(cycle(&PASSES, it.playback.passes(), on)))
        .showing(|it| it.playback.passes().map_or("no limit".into(), |passes| passes.to_string())),
    bind(&[Key::E], "E", "easing", |it, on| it.playback.set_easing(cycle(Easing::NAMED, it.playback.easing(), on)))
        .showing(|it| it.playback.easing().to_string()),
    bind(&[Key::X], "X", "enabled", |it, _| it.playback.set_enabled(!it.playback.enabled()))
        .showing(|it| yes_or_no(it.playback.enabled())),
    bind(&[Key::W], "W", "wait at event", toggle_wait).showing(|it| yes_or_no(it.will_wait)),
    bind(&[Key::G], "G", "light ground", |it, _| it.is_light ^= true).showing(|it| yes_or_no(it.is_light)),
    bind(&[], "Wheel", "zoom", |_, _| {}).showing(|it| format!("{:.0}%", super::stage::scale(it) * 100.0)),
    bind(&[], "Drag", "pan", |_, _| {}),
    bind(&[], "Esc", "quit", |_, _| {}),
];

pub fn obey(viewer: &mut Viewer, input: Input) {
    let is_shifted = input.held(Key::ShiftLeft) || input.held(Key::ShiftRight);
    for Binding { keys, act, applies, .. } in BINDINGS {
        if !applies(viewer) {
            continue;
        }
        for (index, _) in keys.iter().enumerate().filter(|&(_, &key)| input.pressed(key)) {
            act(viewer, if keys.len() == 1 { !is_shifted } else { index == 1 });
        }
    }
}

fn turn_page(viewer: &mut Viewer, is_forward: bool) {
    if viewer.shows_all {
        return contact_sheet::turn_page(viewer, is_forward);
    }
    let (page, last) = (clip_list::page(viewer), viewer.choices.len() - 1);
    viewer.choose(if is_forward { (viewer.chosen + page).min(last) } else { viewer.chosen.saturating_sub(page) });
}

fn toggle(Viewer { playback, .. }: &mut Viewer, _: bool) {
    if playback.is_playing_forward() || playback.is_playing_backward() {
        playback.pause();
    } else if playback.is_finished() {
        playback.restart();
    } else {
        play(playback, !playback.animation().style().is_some_and(|style| style.is_backward()));
    }
}

fn play(playback: &mut Playback<impl Animation>, is_forward: bool) {
    if is_forward { playback.play_forward() } else { playback.play_backward() }
}

fn step_frame(Viewer { playback, .. }: &mut Viewer, is_forward: bool) {
    let subject = playback.animation();
    let (index, count) = (subject.frame_index(playback.time()), subject.frame_count().max(1));
    let time = subject.frame_start((index + if is_forward { 1 } else { count - 1 }) % count);
    playback.pause();
    playback.seek(time);
}

fn change_rate(Viewer { playback, .. }: &mut Viewer, is_faster: bool) {
    let (now, mut rates) = (playback.rate(), RATES.into_iter());
    playback.set_rate(if is_faster { rates.find(|&it| it > now) } else { rates.rfind(|&it| it < now) }.unwrap_or(now));
}

fn toggle_wait(Viewer { playback, will_wait, .. }: &mut Viewer, _: bool) {
    let (events, now) = (playback.animation().events(), playback.time());
    let next = if playback.is_playing_backward() {
        events.iter().rfind(|event| event.time() < now).or(events.last())
    } else {
        events.iter().find(|event| event.time() > now).or(events.first())
    };
    let name = next.filter(|_| !*will_wait).map(|event| event.name().to_owned());
    *will_wait = name.is_some();
    match name {
        Some(name) => playback.wait_at(&name),
        None => playback.release(),
    }
}

fn cycle<T: Copy + PartialEq>(all: &[T], now: T, is_forward: bool) -> T {
    let index = all.iter().position(|&it| it == now).unwrap_or(0);
    all[(index + if is_forward { 1 } else { all.len() - 1 }) % all.len()]
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}
