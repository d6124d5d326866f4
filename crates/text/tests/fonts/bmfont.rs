//! One BMFont in each of its three forms, and a folder that holds its page.

use test_support::solid;
use truetick::prelude::*;

pub const TEXT: &str = r#"info face="Two Letters" size=-8 bold=0 charset="" padding=0,0,0,0
common lineHeight=10 base=7 scaleW=16 scaleH=8 pages=1 packed=0
page id=0 file="my page.png"
chars count=3
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=1 xadvance=6 page=0 chnl=15
char id=252 x=8 y=0 width=5 height=8 xoffset=-1 yoffset=0 xadvance=5 page=0 chnl=15
kernings count=1
kerning first=65 second=252 amount=-2
"#;

pub const XML: &str = r#"<?xml version="1.0"?>
<font><info face="Two Letters" size="8"/><common lineHeight="10" base="7"/>
<pages><page id="0" file="my page.png"/></pages><chars>
<char id="32" x="0" y="0" width="0" height="0" xadvance="3"/>
<char id="65" x="0" y="0" width="4" height="6" xoffset="1" yoffset="1" xadvance="6" page="0"/>
<char id="252" x="8" y="0" width="5" height="8" xoffset="-1" yoffset="0" xadvance="5" page="0"/>
</chars><kernings><kerning first="65" second="252" amount="-2"/></kernings></font>"#;

pub fn binary() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        [words(&[-8, 0, 100, 1, 0, 0, 0]), b"Two Letters\0".into()].concat(),
        [words(&[10, 7, 16, 8, 1]), vec![0; 5]].concat(),
        b"my page.png\0".into(),
        words(
            &[[32, 0, 0, 0, 0, 0, 0, 0, 3, 0], [65, 0, 0, 0, 4, 6, 1, 1, 6, 0], [252, 0, 8, 0, 5, 8, -1, 0, 5, 0]]
                .concat(),
        ),
        words(&[65, 0, 252, 0, -2]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (block, kind) in blocks.iter().zip(1..) {
        file.extend([&[kind][..], &(block.len() as u32).to_le_bytes(), block].concat());
    }
    file
}

/// It holds the page.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self::with_page(&solid(16, 8, [255, 0, 0, 255]))
    }

    pub fn with_page(page: &Image) -> Self {
        let folder = tempfile::tempdir().unwrap();
        page.save(folder.path().join("my page.png")).unwrap();
        Self(folder)
    }

    pub fn load(&self, file: impl AsRef<[u8]>) -> Result<Font, Error> {
        std::fs::write(self.0.path().join("a.fnt"), file).unwrap();
        Assets::new(self.0.path()).load("a.fnt")
    }
}
