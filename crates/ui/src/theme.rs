//! Colours, a font, pictures and sounds, from a data file.

use std::sync::LazyLock;

use serde::Deserialize;
use truetick_core::{
    AppResult, AssetFile, AssetPath, Color, Data, Error, Handle, Image, Load, Sound, Vec2, WeakAsset, serde_as_saved,
};
use truetick_text::{Font, Text};

const BUILT_IN: &str = "built-in:theme";
/// With no size of its own, this many lines of text are as high as the canvas.
const LINES: f32 = 27.0;
const LEAST_SIZE: f32 = 8.0;

/// How a [`Ui`](crate::Ui) looks and sounds: `ctx.load::<Theme>("theme.toml")`. It follows its file when that is saved.
///
/// The manual's page on menus lists the fields. Each one that a file leaves out is as in the default theme.
///
/// ```
/// # use {truetick_core::*, truetick_ui::*};
/// fn menu(ctx: &Context) -> Result<Ui, Error> {
///     let theme: Theme = ctx.load("theme.toml")?;
///     Ok(Ui::new().with_theme(theme))
/// }
/// ```
#[derive(Clone)]
pub struct Theme(pub(crate) Handle<Style>);

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub(crate) font: Font,
    size: Option<f32>,
    /// In ems.
    pub(crate) rounding: f32,
    pub(crate) colors: Colors,
    pub(crate) panel: Option<Skin>,
    pub(crate) widget: Option<Skin>,
    pub(crate) focus: Option<Skin>,
    pub(crate) move_sound: Option<Sound>,
    pub(crate) press_sound: Option<Sound>,
}

/// A nine-slice.
#[derive(Clone, Debug)]
pub(crate) struct Skin {
    pub(crate) image: Image,
    pub(crate) border: u32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Colors {
    pub(crate) text: Color,
    pub(crate) panel: Color,
    pub(crate) widget: Color,
    pub(crate) well: Color,
    pub(crate) accent: Color,
    pub(crate) scrim: Color,
    /// The focus of players 1 to 3. That of player 0 has the accent.
    pub(crate) players: [Color; 3],
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    font: Option<String>,
    size: Option<f32>,
    rounding: Option<f32>,
    colors: Colors,
    panel: Option<SkinFile>,
    widget: Option<SkinFile>,
    focus: Option<SkinFile>,
    move_sound: Option<String>,
    press_sound: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkinFile {
    image: String,
    border: u32,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            text: Color::hex(0xfff3dc),
            panel: Color::hex(0x1f1a38),
            widget: Color::hex(0x342d5c),
            well: Color::hex(0x130f26),
            accent: Color::hex(0xffc94d),
            scrim: Color::rgba(8, 6, 18, 170),
            players: [0x74cbf5, 0xff7a90, 0x86e398].map(Color::hex),
        }
    }
}

impl Load for Theme {
    const READS_ITSELF: bool = true;

    fn load(file: &AssetFile) -> AppResult<Self> {
        let fields: Data<File> = file.reader().load(file.path())?;
        for (name, value, range) in [("size", fields.size, 1.0..=1000.0), ("rounding", fields.rounding, 0.0..=10.0)] {
            if value.is_some_and(|value| !range.contains(&value)) {
                let cause = format!("it must be from {} to {}", range.start(), range.end());
                return Err(Error::bad_file(file.path(), name, cause).into());
            }
        }
        let skin = |skin: &Option<SkinFile>| {
            skin.as_ref()
                .map(|SkinFile { image, border }| file.load(image).map(|image| Skin { image, border: *border }))
                .transpose()
        };
        let sound = |path: &Option<String>| path.as_ref().map(|path| file.load(path)).transpose();
        let style = Style {
            font: fields.font.as_ref().map(|path| file.load(path)).transpose()?.unwrap_or_default(),
            panel: skin(&fields.panel)?,
            widget: skin(&fields.widget)?,
            focus: skin(&fields.focus)?,
            move_sound: sound(&fields.move_sound)?,
            press_sound: sound(&fields.press_sound)?,
            ..Style::plain(&fields)
        };
        Ok(Self(Handle::loaded(style, file.asset_path())))
    }

    fn downgrade(&self) -> Option<WeakAsset<Self>> {
        Some(WeakAsset::of_handle(self, |theme| &theme.0, Self))
    }
}

impl Default for Theme {
    fn default() -> Self {
        static THEME: LazyLock<Theme> =
            LazyLock::new(|| Theme(Handle::loaded(Style::plain(&File::default()), AssetPath::new(BUILT_IN))));
        THEME.clone()
    }
}

impl Theme {
    fn to_saved(&self) -> &AssetPath {
        Handle::path_of(&self.0)
    }

    fn from_saved(path: AssetPath) -> Result<Self, Error> {
        if path.as_str() == Some(BUILT_IN) { Ok(Self::default()) } else { path.load() }
    }
}

serde_as_saved!(Theme);

impl Style {
    /// All of `fields` that needs no other file.
    fn plain(fields: &File) -> Self {
        Self {
            font: Font::default(),
            size: fields.size,
            rounding: fields.rounding.unwrap_or(0.45),
            colors: fields.colors,
            panel: None,
            widget: None,
            focus: None,
            move_sound: None,
            press_sound: None,
        }
    }

    pub(crate) fn with_font(&self, font: Option<&Font>) -> Self {
        Self { font: font.unwrap_or(&self.font).clone(), ..self.clone() }
    }

    /// The size of ordinary text on that `canvas`, which all other lengths follow.
    pub(crate) fn em(&self, canvas: Vec2) -> f32 {
        self.size.unwrap_or((canvas.min_element() / LINES).round().max(LEAST_SIZE))
    }

    pub(crate) fn text<'a>(&'a self, words: &'a str, size: f32) -> Text<'a> {
        Text::new(words).font(&self.font).size(size)
    }
}

impl std::fmt::Debug for Theme {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Theme({})", self.to_saved().as_str().unwrap_or_default())
    }
}
