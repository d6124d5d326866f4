//! The traits that a game counts on. These tests fail by not compiling.

use std::fmt::Debug;
use std::hash::Hash;

use truetick::prelude::*;
use truetick::{Clock, GifWriter, Step};

macro_rules! assert_all {
    ([$($bound:tt)*]: $($kind:ty),* $(,)?) => {{
        fn has<T: $($bound)*>() {}
        $(has::<$kind>();)*
    }};
}

#[test]
fn a_games_state_can_derive_clone_and_debug_and_cross_threads() {
    assert_all!([Clone + Debug + Send + Sync + 'static]:
        Smooth<Vec2>, Smooth<Camera>, Playback<Clip>, Playback<Track<Color>>, Playback<Timeline>, Mixer<Timeline>,
        Mixer<Track<f32>>, Keyframe<f32>, Pose, Event, Image, Region, Sheet, Font, Sound, Play, Sprite, NineSlice,
        Text<'static>, SpriteBatch, SpriteBatch<Vec2>, Rng, Clock, Config, Assets, Target, Shader, Material, Group,
        Actions<u8>, Binding, Bytes, Checksum, Data<std::sync::Mutex<u8>>, Loading<Image>,
    );
    assert_all!([Debug]: Context, Frame, Recording, GifWriter);
    assert_all!([std::error::Error + Send + Sync + 'static]: Error);
}

#[test]
fn small_values_are_copied_and_compared() {
    assert_all!([Copy + Debug + PartialEq + Send + Sync]:
        Tick, Alpha, Step, Angle, Color, Rect, Camera, Slice, Input, Easing, Looping, PlayStyle, Scaling, FrameStats,
    );
    assert_all!([Copy + Debug + Ord + Hash]: Time, Key, MouseButton, PadButton, PadAxis, Button, SpriteId, SoundId);
}

#[test]
fn the_sealed_and_the_open_traits_keep_their_types() {
    assert_all!([Asset]: Image, Sheet, Timeline, Font, Sound, Shader, Bytes, Data<u8>);
    assert_all!([Draw]:
        Sprite, &Sprite, &SpriteBatch, &SpriteBatch<Vec2>, Text, &Text, Shape, Mesh, NineSlice, Pose, &Pose, PlacedPose,
    );
    assert_all!([RandomRange<f32>]: std::ops::Range<f32>, std::ops::RangeInclusive<f32>);
    assert_all!([RandomRange<usize>]: std::ops::Range<usize>, std::ops::RangeInclusive<usize>);
    assert_all!([RandomRange<i32>]: std::ops::Range<i32>, std::ops::RangeInclusive<i32>);
    assert_all!([RandomRange<Vec2>]: std::ops::Range<Vec2>, std::ops::RangeInclusive<Vec2>);
    assert_all!([Lerp]: f32, f64, Vec2, Color, Angle, Camera, Rect, Pose);
    assert_all!([Into<Button>]: Key, MouseButton, PadButton);
    assert_all!([Into<Region>]: Region, &Region, &Image, &Target);
}

/// A name that both preludes had would be ambiguous here.
#[test]
#[allow(unused_imports)]
fn the_prelude_shadows_nothing_of_the_standard_one() {
    mod both {
        pub use std::prelude::rust_2024::*;

        pub use truetick::prelude::*;
    }
    #[rustfmt::skip]
    use both::{
        AsMut, AsRef, AsyncFn, AsyncFnMut, AsyncFnOnce, Box, Clone, Copy, Debug, Default, DoubleEndedIterator, Drop, Eq,
        Err, ExactSizeIterator, Extend, Fn, FnMut, FnOnce, From, FromIterator, Future, Hash, Into, IntoFuture,
        IntoIterator, Iterator, None, Ok, Option, Ord, PartialEq, PartialOrd, Result, Send, Sized, Some, String, Sync,
        ToOwned, ToString, TryFrom, TryInto, Unpin, Vec, align_of, align_of_val, drop, size_of, size_of_val,
    };
}
