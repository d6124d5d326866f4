/// A group of sounds that share a volume, a pause, a low-pass filter and reverb. It is only a name, and needs no
/// setting up.
///
/// ```
/// # use truetick_core as truetick;
/// # use truetick::prelude::*;
///
/// const MENU: Bus = Bus::new("menu");
///
/// # fn open_menu(ctx: &Context, click: &Sound) {
/// ctx.pause_bus(Bus::SOUNDS, Time::ZERO);
/// ctx.set_bus_low_pass(Bus::MUSIC, 600.0, Time::from_millis(300));
/// ctx.play(Play::new(click).bus(MENU));
/// # }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bus(&'static str);

impl Bus {
    /// `"sounds"`: where a [`Sound`](crate::Sound) plays unless it is given another.
    pub const SOUNDS: Self = Self("sounds");
    /// `"music"`: where [`Music`](crate::Music) plays unless it is given another.
    pub const MUSIC: Self = Self("music");

    /// The bus of that name.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// Its name.
    pub const fn name(self) -> &'static str {
        self.0
    }
}
