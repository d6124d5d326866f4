//! The targets that lighting draws to, kept from frame to frame.

use truetick_core::{Filter, Frame, Target, Vec2};

#[derive(Default)]
struct Targets {
    frame: u64,
    all: Vec<Kept>,
}

struct Kept {
    target: Target,
    is_hdr: bool,
    /// A frame shows what a target holds at its end, so each is used once in it.
    is_used: bool,
}

/// One that this frame has not used.
pub(crate) fn take_target(frame: &mut Frame, size: Vec2, is_hdr: bool) -> Target {
    let number = frame.number();
    let Targets { frame: last, all } = frame.cache();
    if std::mem::replace(last, number) != number {
        all.retain_mut(|kept| std::mem::take(&mut kept.is_used));
    }
    if let Some(free) = all.iter_mut().find(|kept| !kept.is_used && (kept.target.size(), kept.is_hdr) == (size, is_hdr))
    {
        free.is_used = true;
        return free.target.clone();
    }
    let size = size.clamp(Vec2::ONE, Vec2::splat(16_384.0));
    let target = Target::new(size.x as u32, size.y as u32)
        .expect("its size is allowed")
        .with_hdr(is_hdr)
        .with_filter(Filter::Sharp);
    all.push(Kept { target: target.clone(), is_hdr, is_used: true });
    target
}
