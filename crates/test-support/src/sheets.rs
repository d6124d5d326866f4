//! Writes small files of each format, field by field.

use std::io::Cursor;

use miniz_oxide::deflate::compress_to_vec_zlib;

pub fn png(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    encode(width, pixels, image::ImageFormat::Png)
}

pub fn encode(width: u32, pixels: &[[u8; 4]], format: image::ImageFormat) -> Vec<u8> {
    let picture = image::RgbaImage::from_raw(width, pixels.len() as u32 / width, pixels.concat()).unwrap();
    let mut file = Cursor::new(Vec::new());
    image::DynamicImage::from(picture).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A PNG from its header's fields, its rows with their filter bytes, and the chunks that go between the two.
pub fn raw_png(size: [u32; 2], [depth, color, interlace]: [u8; 3], rows: &[u8], more: &[(&str, &[u8])]) -> Vec<u8> {
    let header = [&size.map(u32::to_be_bytes).concat(), &[depth, color, 0, 0, interlace][..]].concat();
    let data = compress_to_vec_zlib(rows, 1);
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in [&[("IHDR", &header[..])], more, &[("IDAT", &data), ("IEND", &[])]].concat() {
        let body = [kind.as_bytes(), data].concat();
        file.extend([&(data.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat());
    }
    file
}

/// One row of `width` pixels. Each frame has its left edge, its colours (clear, red, green, blue), what becomes of it
/// and its delay.
pub fn gif(width: u16, repeat: Option<gif::Repeat>, frames: &[(u16, &[u8], gif::DisposalMethod, u16)]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, 1, &[9, 9, 9, 255, 0, 0, 0, 255, 0, 0, 0, 255]).unwrap();
    if let Some(repeat) = repeat {
        encoder.set_repeat(repeat).unwrap();
    }
    for &(left, colors, dispose, delay) in frames {
        let frame = gif::Frame::from_indexed_pixels(colors.len() as u16, 1, colors, Some(0));
        encoder.write_frame(&gif::Frame { left, dispose, delay, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// Two pixels, played three times at 24 fps: red and green; a half clear blue over the green, undone; a half clear
/// blue in place of the red, wiped; white on the right.
pub fn apng(has_stand_in: bool) -> Vec<u8> {
    use png::{BlendOp, DisposeOp};
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(4, 3).unwrap();
    encoder.set_sep_def_img(has_stand_in).unwrap();
    encoder.set_frame_delay(1, 24).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if has_stand_in {
        writer.write_image_data(&[7; 8]).unwrap();
    }
    writer.write_image_data(&[255, 0, 0, 255, 0, 255, 0, 255]).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    for (x, pixel, blend, dispose) in [
        (1, [0, 0, 255, 128], BlendOp::Over, DisposeOp::Previous),
        (0, [0, 0, 255, 128], BlendOp::Source, DisposeOp::Background),
        (1, [255; 4], BlendOp::Over, DisposeOp::None),
    ] {
        writer.set_frame_position(x, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&pixel).unwrap();
    }
    writer.finish().unwrap();
    file
}

/// One pixel, with each of `colors` blended over it for 40 ms.
pub fn animated_webp(colors: &[[u8; 4]]) -> Vec<u8> {
    let chunk = |kind: &str, data: &[u8]| [kind.as_bytes(), &longs(&[data.len() as i32]), data].concat();
    let mut body = [&b"WEBP"[..], &chunk("VP8X", &[0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]), &chunk("ANIM", &[0; 6])].concat();
    for &color in colors {
        let still = encode(1, &[color], image::ImageFormat::WebP);
        body.extend(chunk("ANMF", &[&[0; 12][..], &[40, 0, 0, 0], &still[12..]].concat()));
    }
    chunk("RIFF", &body)
}

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

pub fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as i32]), text.as_bytes()].concat()
}

/// An Aseprite file. Each method but `frame` adds a chunk to the latest frame.
#[derive(Clone)]
pub struct Ase {
    pub header: Vec<u8>,
    pub frames: Vec<(i32, Vec<Vec<u8>>)>,
}

impl Ase {
    /// Its first frame lasts 100 ms, and index 1 is the transparent one.
    pub fn new(width: i32, height: i32, depth: i32, flags: i32) -> Self {
        let mut header = words(&[0, 0, 0xa5e0, 0, width, height, depth, flags, 0, 70, 0, 0, 0, 0, 1]);
        header.resize(128, 0);
        Self { header, frames: vec![(100, Vec::new())] }
    }

    pub fn frame(mut self, millis: i32) -> Self {
        self.frames.push((millis, Vec::new()));
        self
    }

    pub fn chunk(mut self, kind: i32, fields: &[&[u8]]) -> Self {
        let data = fields.concat();
        self.frames.last_mut().unwrap().1.push([longs(&[data.len() as i32 + 6]), words(&[kind]), data].concat());
        self
    }

    pub fn layer(self, [flags, kind, depth, mode, opacity]: [i32; 5]) -> Self {
        self.chunk(0x2004, &[&words(&[flags, kind, depth, 0, 0, mode, opacity, 0]), &text("layer"), &[0; 4]])
    }

    pub fn plain_layer(self) -> Self {
        self.layer([1, 0, 0, 0, 255])
    }

    pub fn any_cel(self, [layer, x, opacity, z_index]: [i32; 4], kind: i32, data: &[&[u8]]) -> Self {
        self.chunk(
            0x2005,
            &[&words(&[layer, x, 0]), &[opacity as u8], &words(&[kind, z_index]), &[0; 5], &data.concat()],
        )
    }

    /// One row of `width` pixels. `fields` are the layer, x, the opacity and the z-index.
    pub fn cel(self, fields: [i32; 4], width: i32, bytes: &[u8]) -> Self {
        self.any_cel(fields, 2, &[&words(&[width, 1]), &compress_to_vec_zlib(bytes, 1)])
    }

    pub fn dot(self, layer: i32, pixel: [u8; 4]) -> Self {
        self.cel([layer, 0, 255, 0], 1, &pixel)
    }

    pub fn palette(self, first: i32, colors: &[[u8; 4]]) -> Self {
        let entries: Vec<u8> = colors.iter().flat_map(|color| [&[1, 0], &color[..], &text("name")].concat()).collect();
        self.chunk(0x2019, &[&longs(&[256, first, first + colors.len() as i32 - 1, 0, 0]), &entries])
    }

    pub fn tag(self, name: &str, [first, last, direction, repeat]: [i32; 4]) -> Self {
        let fields = [words(&[1, 0, 0, 0, 0, first, last]), vec![direction as u8], words(&[repeat, 0, 0, 0, 0, 0])];
        self.chunk(0x2018, &[&fields.concat(), &text(name)])
    }

    /// Each key has its frame, its bounds, its centre and its pivot.
    pub fn slice(self, name: &str, keys: &[[i32; 11]]) -> Self {
        self.chunk(0x2022, &[&longs(&[keys.len() as i32, 3, 0]), &text(name), &longs(&keys.concat())])
    }

    /// Tile 0 is empty, and tile 1 has 2×2 `pixels`.
    pub fn tileset(self, pixels: [[u8; 4]; 4]) -> Self {
        let data = compress_to_vec_zlib(&[[[0; 4]; 4], pixels].concat().concat(), 1);
        let fields = [longs(&[0, 6, 2]), words(&[2, 2]), vec![0; 16], text("tiles"), longs(&[data.len() as i32])];
        self.chunk(0x2023, &[&fields.concat(), &data])
    }

    /// One row of tiles. Bits 8, 9 and 10 flip one across, down and diagonally.
    pub fn tiles(self, layer: i32, tiles: &[i32]) -> Self {
        let fields = [words(&[tiles.len() as i32, 1, 32]), longs(&[255, 256, 512, 1024]), vec![0; 10]];
        self.any_cel([layer, 0, 255, 0], 3, &[&fields.concat(), &compress_to_vec_zlib(&longs(tiles), 1)])
    }

    pub fn bytes(self) -> Vec<u8> {
        let mut file = self.header;
        file[6..8].copy_from_slice(&words(&[self.frames.len() as i32]));
        for (millis, chunks) in self.frames {
            let (count, data) = (chunks.len() as i32, chunks.concat());
            file.extend(
                [longs(&[data.len() as i32 + 16]), words(&[0xf1fa, count, millis, 0]), longs(&[count]), data].concat(),
            );
        }
        let length = longs(&[file.len() as i32]);
        file[..4].copy_from_slice(&length);
        file
    }
}
