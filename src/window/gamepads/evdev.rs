//! Linux's gamepads, straight from the kernel. It needs no library of the system's.

mod layout;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::DirEntryExt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, SystemTime};

use evdev::{Device, FFEffect, FFEffectData, FFEffectKind, FFReplay, FFTrigger};
use truetick_core::Rumble;
use truetick_core::host::platform;

use self::layout::Layout;
use super::models;
use super::slots::PadEvent;

const LOOK_EVERY: Duration = Duration::from_millis(500);

pub(super) struct Pads {
    /// From a thread, since opening and closing a device can take a frame.
    found: Receiver<(Device, Layout)>,
    open: Vec<(usize, Device, Layout)>,
    /// By device. An effect ends when it is dropped.
    effects: HashMap<usize, FFEffect>,
    /// What tells each device from the others. Its number is its place here, so it keeps that when it comes back.
    known: Vec<String>,
    /// The thread ends when this is dropped.
    _life: Arc<()>,
}

impl Pads {
    pub(super) fn open() -> Self {
        let ((sender, found), life, mut seen) = (channel(), Arc::new(()), HashSet::new());
        let is_wanted = Arc::downgrade(&life);
        let look =
            move || find_new(&mut seen).into_iter().all(|pad| sender.send(pad).is_ok()) && is_wanted.strong_count() > 0;
        if let Err(cause) = platform::repeat("gamepads", LOOK_EVERY, look) {
            log::warn!("the game runs without gamepads: {cause}");
        }
        Self { found, open: Vec::new(), effects: HashMap::new(), known: Vec::new(), _life: life }
    }

    pub(super) fn poll(&mut self, mut report: impl FnMut(usize, PadEvent, Option<SystemTime>)) {
        while let Ok((device, layout)) = self.found.try_recv() {
            let number = self.number_for(&device);
            report(number, PadEvent::Connected(models::kind(device.input_id().vendor())), None);
            self.open.push((number, device, layout));
        }
        self.open.retain_mut(|(number, device, layout)| match device.fetch_events() {
            Ok(events) => {
                for event in events {
                    for change in layout.translate(event) {
                        report(*number, change, Some(event.timestamp()));
                    }
                }
                true
            }
            Err(cause) if matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => true,
            Err(_) => {
                report(*number, PadEvent::Disconnected, None);
                false
            }
        });
    }

    /// A pad with no motors does nothing.
    pub(super) fn rumble(&mut self, wanted: usize, Rumble { strong, weak, length, .. }: Rumble) {
        self.effects.remove(&wanted);
        let Some((_, device, _)) = self.open.iter_mut().find(|(number, ..)| *number == wanted) else { return };
        let [strong_magnitude, weak_magnitude] = [strong, weak].map(models::magnitude);
        // To the kernel, a length of zero has no end.
        let replay = FFReplay { length: ((length.as_secs_f64() * 1e3) as u16).max(1), delay: 0 };
        let kind = FFEffectKind::Rumble { strong_magnitude, weak_magnitude };
        if let Ok(mut effect) =
            device.upload_ff_effect(FFEffectData { direction: 0, trigger: FFTrigger::default(), replay, kind })
            && effect.play(1).is_ok()
        {
            self.effects.insert(wanted, effect);
        }
    }

    fn number_for(&mut self, device: &Device) -> usize {
        let identity = format!("{:?} {:?}", device.name(), device.unique_name());
        let is_free = |number: usize| self.open.iter().all(|(open, ..)| *open != number);
        let earlier = (0..self.known.len()).find(|&number| self.known[number] == identity && is_free(number));
        earlier.unwrap_or_else(|| {
            self.known.push(identity);
            self.known.len() - 1
        })
    }
}

/// Opens the pads whose nodes are not among those `seen`. One that may not be opened yet is tried again next time.
fn find_new(seen: &mut HashSet<u64>) -> Vec<(Device, Layout)> {
    let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
    let entries = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"));
    let nodes: HashMap<u64, _> = entries.map(|entry| (entry.ino(), entry.path())).collect();
    seen.retain(|node| nodes.contains_key(node));
    let mut new: Vec<_> = nodes.into_iter().filter(|(node, _)| !seen.contains(node)).collect();
    new.sort();
    let open = |(node, path)| {
        let device = Device::open(path).ok()?;
        seen.insert(node);
        let id = device.input_id();
        let layout = Layout::of(&device).filter(|_| !models::is_ignored(id.vendor(), id.product()))?;
        device.set_nonblocking(true).ok().map(|()| (device, layout))
    };
    new.into_iter().filter_map(open).collect()
}
