use image::ImageFormat;

use crate::build::raw_png;
use crate::*;

fn decoded(bytes: Vec<u8>) -> Image {
    let folder = Folder::new();
    folder.write("misnamed.png", bytes);
    folder.load("misnamed.png").unwrap()
}

#[test]
fn a_lossless_image_is_known_by_its_content() {
    for format in
        [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Tga, ImageFormat::Qoi]
    {
        let file = build::encode(2, &[RED, GREEN, BLUE, CLEAR], format);
        assert_eq!(all_pixels(&load(&file)), [[RED, GREEN, BLUE, CLEAR]], "{format:?}");
        assert_eq!(decoded(file), image(2, &[RED, GREEN, BLUE, CLEAR]), "{format:?}");
    }
}

#[test]
fn a_png_of_any_depth_palette_or_interlacing_becomes_rgba() {
    let deep = raw_png([2, 1], [16, 0, 0], &[0, 0x80, 0x80, 0xff, 0xff], &[("tRNS", &[0x80, 0x80])]);
    assert_eq!(decoded(deep), image(2, &[[128, 128, 128, 0], WHITE]));
    let indexed = raw_png([2, 1], [1, 3, 0], &[0, 0b0100_0000], &[("PLTE", &[0, 0, 255, 255, 0, 0]), ("tRNS", &[9])]);
    assert_eq!(decoded(indexed), image(2, &[[0, 0, 255, 9], RED]));
    let interlaced = raw_png([2, 2], [8, 0, 1], &[0, 1, 0, 2, 0, 3, 4], &[]);
    assert_eq!(decoded(interlaced), image(2, &[1, 2, 3, 4].map(|grey| [grey, grey, grey, 255])));
}

#[test]
fn a_tga_may_start_at_the_bottom_and_have_a_palette_or_runs() {
    let tga = |palette: [u8; 7], depth: u8, rest: &[u8]| {
        decoded([&[0], &palette[..], &[0, 0, 0, 0, 1, 0, 2, 0, depth, 0], rest].concat())
    };
    assert_eq!(tga([0, 2, 0, 0, 0, 0, 0], 24, &[255, 0, 0, 0, 0, 255]), image(1, &[RED, BLUE]));
    assert_eq!(tga([0, 10, 0, 0, 0, 0, 0], 24, &[0x81, 0, 255, 0]), image(1, &[GREEN, GREEN]));
    assert_eq!(tga([1, 1, 0, 0, 2, 0, 24], 8, &[255, 0, 0, 0, 0, 255, 1, 0]), image(1, &[BLUE, RED]));
}

#[test]
fn text_is_not_taken_for_a_tga() {
    let json = "\u{feff}{\n        \"frames\": [{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 1, \"h\": 1}}]}";
    assert_eq!(all_pixels(&load(json.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>())), [[RED]]);
}

#[test]
fn a_jpeg_is_turned_as_its_camera_says() {
    let jpeg = build::encode(16, &[[WHITE; 8], [[0, 0, 0, 255]; 8]].concat().repeat(8), ImageFormat::Jpeg);
    let turn_clockwise = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let turned = decoded([&jpeg[..2], turn_clockwise, &jpeg[2..]].concat());
    assert_eq!(turned.size(), vec2(8.0, 16.0));
    assert!(turned.pixel(4, 2)[0] > 250 && turned.pixel(4, 13)[0] < 5);
}

#[test]
fn an_empty_or_foreign_file_is_called_what_it_is() {
    assert_refused("", "byte 0: the file is empty");
    assert_refused("version https://git-lfs.github.com/spec/v1", "Git LFS pointer");
    assert_refused("hello", "it starts with \"hello\"");
}
