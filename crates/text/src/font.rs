//! A font is a chain of faces, each scalable or made of pictures.

mod face;
mod saved;

use std::sync::LazyLock;

use truetick_core::{AssetPath, Error, Handle, Image};

use self::face::ScalableFace;

pub(crate) use self::face::{BitmapFace, BitmapGlyph};
pub(super) use self::face::{Face, FaceKind, Run, ShapedGlyph, fingerprint};

/// What a save has in place of the built-in font's path.
const BUILT_IN: &str = "built-in:Hack";

/// A TrueType, OpenType or bitmap font. The default is the built-in one, Hack, which has Latin, Greek and Cyrillic.
///
/// ```
/// # use {truetick_core::*, truetick_text::*};
/// fn title_font(ctx: &Context) -> Result<Font, Error> {
///     let latin: Font = ctx.load("title.ttf")?;
///     Ok(latin.with_weight(700.0).with_fallback(&ctx.load("japanese.otf")?))
/// }
/// ```
#[derive(Clone)]
pub struct Font(pub(crate) Handle<Chain>);

pub(crate) struct Chain {
    /// Its own, and then its fallbacks.
    faces: Vec<Face>,
    /// For each face, the font that was read from its file. Such a font has none.
    origins: Vec<Font>,
    /// The same for fonts with the same faces, so that one that is made again in each frame finds what is cached.
    id: u64,
}

impl Font {
    /// From the bytes of a `.ttf`, `.otf` or `.ttc` file. It fails if they are no font.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_scalable(bytes, AssetPath::default())
    }

    /// A bitmap font whose `characters` fill the equal cells of `image`, row by row. Line ends among them are skipped.
    ///
    /// Text that has the height of a cell as its size shows the cells at their own size. It fails if the cells do not fill
    /// the image, or are fewer than the characters.
    pub fn grid(image: &Image, columns: u32, rows: u32, characters: &str) -> Result<Self, Error> {
        BitmapFace::grid(image, columns, rows, characters).map(|face| Self::from_bitmap(face, AssetPath::default()))
    }

    /// The same font, which takes the characters that it lacks from `fallback`. Lines keep this font's height.
    #[must_use]
    pub fn with_fallback(&self, fallback: &Font) -> Self {
        let is_new = |(face, _): &(Face, Font)| self.0.faces.iter().all(|known| known.id != face.id);
        Self::derived(self.links().chain(fallback.links().filter(is_new)))
    }

    /// A variable font at another weight, as in CSS: 400 is regular and 700 bold. It is [`with_axis`](Self::with_axis)
    /// for `"wght"`.
    #[must_use]
    pub fn with_weight(&self, weight: f32) -> Self {
        self.with_axis("wght", weight)
    }

    /// A variable font at another point of one axis, such as `"wdth"`, and its fallbacks too. The value is kept within
    /// the axis's range, and a font that lacks the axis stays as it is.
    #[must_use]
    pub fn with_axis(&self, tag: &str, value: f32) -> Self {
        Self::derived(self.links().map(|(face, origin)| match &face.kind {
            FaceKind::Scalable(scalable) => (scalable.with_axis(tag, value).unwrap_or(face), origin),
            FaceKind::Bitmap(_) => (face, origin),
        }))
    }

    /// The names of the faces in its file. Only a collection (`.ttc`) has more than one.
    pub fn face_names(&self) -> Vec<String> {
        match &self.face(0).kind {
            FaceKind::Scalable(scalable) => scalable.names_in_file(),
            FaceKind::Bitmap(bitmap) => vec![bitmap.name.clone()],
        }
    }

    /// Another face of its file, by its index in [`face_names`](Self::face_names). A file is loaded as face 0. It fails if
    /// there is no such face.
    pub fn with_face(&self, index: usize) -> Result<Self, Error> {
        let chosen = match &self.face(0).kind {
            FaceKind::Scalable(scalable) => u32::try_from(index).ok().and_then(|index| scalable.sibling(index)),
            FaceKind::Bitmap(_) => (index == 0).then(|| self.face(0).clone()),
        };
        let chosen = chosen.ok_or_else(|| {
            let names = self.face_names().into_iter().enumerate().map(|(index, name)| format!("{index} ({name})"));
            Error::invalid(format!("the font has no face {index}; it has {}", names.collect::<Vec<_>>().join(", ")))
        })?;
        let mut links: Vec<_> = self.links().collect();
        links[0].0 = chosen;
        Ok(Self::derived(links))
    }

    pub(crate) fn from_scalable(bytes: &[u8], path: AssetPath) -> Result<Self, Error> {
        let face = ScalableFace::read(bytes.to_vec().into()).map_err(Error::invalid)?;
        Ok(Self::new(vec![face], Vec::new(), path))
    }

    pub(crate) fn from_bitmap(face: BitmapFace, path: AssetPath) -> Self {
        Self::new(vec![face.into_face()], Vec::new(), path)
    }

    fn derived(links: impl IntoIterator<Item = (Face, Font)>) -> Self {
        let (faces, origins) = links.into_iter().unzip();
        Self::new(faces, origins, AssetPath::default())
    }

    fn new(faces: Vec<Face>, origins: Vec<Font>, path: AssetPath) -> Self {
        let id = fingerprint(faces.iter().map(|face| face.id).collect::<Vec<_>>());
        Self(Handle::loaded(Chain { faces, origins, id }, path))
    }

    /// Each face with its origin.
    fn links(&self) -> impl Iterator<Item = (Face, Font)> {
        self.0.faces.iter().cloned().zip(self.0.origins.iter().chain([self]).cloned())
    }

    pub(super) fn built_in() -> &'static Self {
        static HACK: LazyLock<Font> = LazyLock::new(|| {
            let face = ScalableFace::read(epaint_default_fonts::HACK_REGULAR.into());
            Font::new(vec![face.expect("the built-in font is valid")], Vec::new(), AssetPath::new(BUILT_IN))
        });
        &HACK
    }

    pub(super) fn id(&self) -> u64 {
        self.0.id
    }

    /// The built-in face comes after its own.
    pub(super) fn face(&self, index: usize) -> &Face {
        self.0.faces.get(index).unwrap_or_else(|| &Self::built_in().0.faces[0])
    }

    /// The index of the first face that passes `test`.
    pub(super) fn find_face(&self, test: impl Fn(&Face) -> bool) -> Option<usize> {
        (0..=self.0.faces.len()).find(|&index| test(self.face(index)))
    }

    /// Its newest version, unless it is that.
    #[inline]
    pub(super) fn newest(&self) -> Option<Self> {
        self.0.newer_or_remade(|chain| Some(Self(chain.clone()).remake()?.0)).map(Self)
    }

    /// It, made again from the newest versions of its origins, if any has changed.
    fn remake(&self) -> Option<Self> {
        let is_outdated = self.0.origins.iter().any(|origin| origin.newest().is_some());
        let renew = |(face, origin): (Face, Font)| match origin.newest() {
            Some(newest) => (newest.face(0).set_like(&face), newest),
            None => (face, origin),
        };
        is_outdated.then(|| Self::derived(self.links().map(renew)))
    }
}

impl Default for Font {
    fn default() -> Self {
        Self::built_in().clone()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} glyphs)", self.0.faces.iter().map(Face::glyph_count).sum::<usize>())
    }
}
