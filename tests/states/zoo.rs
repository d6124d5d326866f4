//! A game that keeps every type of the engine's, and does something at random to them in each tick.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use truetick::glam::Affine2;
use truetick::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct Zoo {
    rng: Rng,
    clock: Time,
    /// A sum of all that logic has seen, so that a difference shows although no saved form may hold it.
    seen: u64,
    pub files: Files,
    hero: Playback<Clip>,
    glide: Playback<Track<Vec2>>,
    blend: Mixer<Track<f32>>,
    show: Mixer<Timeline>,
    crowd: SpriteBatch<u32>,
    ids: Vec<SpriteId>,
    fence: StaticBatch,
    post: PictureId,
    maps: [TileMap; 2],
    taken: Vec<MapObject>,
    solids: Solids,
    boxes: Vec<BoxId>,
    bodies: Vec<Body>,
    hit: Option<Hit>,
    pad: Actions<u8>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Files {
    pub images: Vec<Image>,
    pub regions: Vec<Region>,
    pub sheets: Vec<Sheet>,
    pub clips: Vec<Clip>,
    sprite: Sprite,
    panel: NineSlice,
    target: Target,
    pub fonts: Vec<Font>,
    materials: Vec<Material>,
    pub sounds: Vec<Sound>,
    pub music: Music,
    data: Data<Json>,
    pub bytes: Handle<Bytes>,
    later: Loading<Image>,
    #[serde(skip)]
    _made_in_code: Option<Image>,
}

const EASINGS: [Easing; 5] = [Easing::Linear, Easing::Linear, Easing::OutQuad, Easing::OutBack, Easing::Steps(3)];
const LOOPINGS: [Looping; 4] = [Looping::Once, Looping::Loop, Looping::PingPong, Looping::PingPongLoop];

impl Files {
    fn load(ctx: &Context) -> AppResult<Self> {
        let (hero, dust): (Sheet, Image) = (ctx.load("hero.aseprite")?, ctx.load("platformer/../dust.png")?);
        let grid =
            Sheet::grid(&dust.with_filter(Filter::Smooth), 6, 1)?.with_clip("puff", 1..5, Time::from_millis(50))?;
        let tiles = Sheet::tiles(&ctx.load("platformer/tiles.png")?, 8, 8, 1, 2)?;
        let feet = hero.clone().with_pivot(vec2(0.5, 1.0)).with_filter(Filter::Sharp).snapped(60);
        let run = hero.clip("run")?;
        let font: Font = ctx.load("lantern/pixel.ttf")?;
        let (jump, music): (Sound, Music) =
            (ctx.load("platformer/audio/jump.wav")?, ctx.load("lantern/audio/dash.wav")?);
        Ok(Self {
            regions: vec![
                (&dust).into(),
                Region::new(&dust, 2, 1, 9, 7)?.crop(3, 2, 20, 20),
                hero.frames()[2].crop(4, 4, 12, 12).with_pivot(Vec2::ZERO),
                feet.frames()[1].clone(),
                grid.frames()[3].clone(),
                tiles.frames()[5].with_filter(Filter::Smooth),
            ],
            clips: vec![
                run.clone().with_frame_event(1, "step").with_event(Time::ZERO, "start"),
                run.with_style(PlayStyle::new(Looping::PingPong).with_backward(true)).looped(),
                feet.clip("idle")?,
                hero.whole_clip(),
                grid.clip("puff")?.with_frame_event(2, "step").snapped(50),
            ],
            sprite: Sprite::new(&dust).at(vec2(90.0, 20.0)).flip_y(true).rotation(0.3).flash(0.5).z(2),
            panel: NineSlice::new(&ctx.load::<Image>("lantern/panel.png")?, [3; 4]).size(vec2(40.0, 30.0)),
            target: Target::new(4, 3)?.with_filter(Filter::Sharp),
            images: vec![dust.with_filter(Filter::Sharp), dust.clone()],
            sheets: vec![hero, feet, grid],
            fonts: vec![font.with_fallback(&Font::default()).with_weight(700.0), Font::default()],
            materials: vec![
                Material::new(&Shader::outline()).set("color", Color::hex(0xff8040)).set("width", 1.0),
                Material::new(&ctx.load("water.wgsl")?).set("deep", Color::BLACK.faded(0.3)).extra(1, &dust),
            ],
            sounds: vec![jump.clone(), jump.with_name("hop")],
            music: music.with_loop(Time::from_millis(10)..Time::from_millis(70))?,
            data: ctx.load("lantern/swoop.keys")?,
            bytes: ctx.load("beads/fox.beads")?,
            later: ctx.load_later("bunny.png"),
            _made_in_code: Some(Image::from_rgba(1, 1, vec![0; 4])?),
        })
    }
}

fn built_map(files: &Files) -> AppResult<TileMap> {
    let mut map = TileMap::new(12, 8, Vec2::splat(8.0))?;
    let slope = MapObject::polygon(&[vec2(0.0, 8.0), vec2(8.0, 0.0), vec2(8.0, 8.0)]).with_class("slope");
    let plain = TileInfo::new(&files.regions[5]).with_property("cost", 3).with_shape(slope);
    map.add_tileset("tiles", [plain, TileInfo::animated(&files.clips[4])])?;
    map.add_layer("Ground")?;
    Ok(map)
}

impl App for Zoo {
    fn init(ctx: &mut Context) -> AppResult<Self> {
        let files = Files::load(ctx)?;
        let (meadow, dusk): (TileMap, Timeline) = (ctx.load("platformer/meadow.tmx")?, ctx.load("lantern/dusk.keys")?);
        let second = Time::from_secs(1);
        let path = Track::smooth([(Time::ZERO, Vec2::ZERO), (second / 3, vec2(40.0, 9.0)), (second / 2, Vec2::ONE)])?;
        let tween = |to: f32| Playback::new(Track::tween(1.0, to, second, Easing::InQuad));
        let mut fence = StaticBatch::new().with_z(1);
        let mut solids = Solids::from_layer(&meadow, "Ground")?;
        solids.add_shape(&MapObject::polygon(&[
            vec2(0.0, 90.0),
            vec2(90.0, 130.0),
            vec2(20.0, 110.0),
            vec2(0.0, 130.0),
        ]));
        let start = Rect::new(vec2(40.0, 60.0), vec2(9.5, 14.0));
        Ok(Self {
            rng: ctx.rng().fork(),
            clock: Time::ZERO,
            seen: 0,
            hero: Playback::new(files.clips[0].clone()),
            glide: Playback::new(path.with_events([Event::new(second / 4, "step").with_payload(7)])),
            blend: Mixer::new().with("a", tween(5.0)).with("b", tween(-3.0).with_looping(Looping::Loop)),
            show: Mixer::additive(dusk.sample(second * 5))
                .with("a", Playback::new(dusk.clone()).with_rate(3.0))
                .with("b", Playback::new(dusk).with_weight(0.2)),
            crowd: SpriteBatch::new().with_z(3),
            ids: Vec::new(),
            post: fence.add_picture(&files.regions[4]),
            fence,
            maps: [meadow, built_map(&files)?],
            taken: Vec::new(),
            boxes: vec![solids.add_box(Rect::new(vec2(30.0, 80.0), vec2(40.0, 6.0)))],
            solids,
            bodies: vec![Body::new(start).with_step_height(3.0), Body::top_down(start)],
            hit: None,
            pad: Actions::new().with(0, PadButton::South).with_pad(1),
            files,
        })
    }

    fn update(&mut self, ctx: &mut Context) -> AppResult {
        let tick = ctx.tick();
        self.clock += tick.dt();
        self.animate(tick)?;
        self.herd(tick);
        self.dig()?;
        self.collide();
        Ok(())
    }

    fn render(&self, frame: &mut Frame, alpha: Alpha) {
        let files = &self.files;
        for map in &self.maps {
            frame.draw(PlacedMap::new(map).time(self.clock));
        }
        for (index, region) in files.regions.iter().chain([&self.hero.at(alpha)]).enumerate() {
            let sprite = Sprite::new(region).at(vec2(30.0 + 30.0 * index as f32, 40.0) + self.glide.at(alpha));
            frame.shade(&files.materials[index % 2], |frame| frame.draw(sprite.scale(Vec2::splat(1.3))));
        }
        frame.draw(files.sprite.clone().scale(Vec2::splat(self.blend.at(alpha).unwrap_or(1.0))));
        frame.draw(files.panel.clone());
        frame.draw(Text::new("Aж").font(&files.fonts[0]).at(vec2(200.0, 10.0)));
        if let Some(pose) = self.show.at(alpha) {
            frame.draw(PlacedPose::new(&pose).at(vec2(160.0, 100.0)).scale(Vec2::splat(0.2)));
        }
        frame.draw(&self.crowd);
        frame.draw(&self.fence);
    }

    fn state(&self) -> impl Serialize {
        self
    }
}

/// Now and then, one of all the controls.
fn fiddle<A: Animation>(playback: &mut Playback<A>, rng: &mut Rng) {
    match rng.range(0..90) {
        0 => playback.pause(),
        1 => playback.stop(),
        2..5 => playback.restart(),
        5..8 => playback.play_forward(),
        8..10 => playback.play_backward(),
        10 => playback.seek(Time::from_millis(rng.range(0..700))),
        11 => playback.skip_to_end(),
        12 => playback.skip_to_start(),
        13 => playback.skip_remaining(),
        14 => playback.skip_to_next_key(),
        15..18 => playback.set_rate(*rng.choose(&[1.0, 1.0, 0.377_123_1, -1.3, 7.7, 0.0]).unwrap()),
        18..20 => playback.set_looping(*rng.choose(&LOOPINGS).unwrap()),
        20 => playback.set_passes(Some(rng.range(0..4))),
        21 => playback.set_easing(*rng.choose(&EASINGS).unwrap()),
        22 => playback.wait_at("step"),
        23..26 => playback.release(),
        26 => playback.set_enabled(rng.chance(0.7)),
        _ => {}
    }
}

impl Zoo {
    fn see(&mut self, what: impl Serialize) {
        self.seen = Checksum::new().with(&(self.seen, what)).get();
    }

    fn animate(&mut self, tick: Tick) -> AppResult {
        let rng = &mut self.rng;
        if rng.chance(0.02) {
            self.hero.play(rng.choose(&self.files.clips).unwrap());
        }
        if rng.chance(0.05) {
            let (name, easing) = (*rng.choose(&["a", "b"]).unwrap(), *rng.choose(&EASINGS).unwrap());
            self.blend.cross_fade(tick, name, Time::from_millis(rng.range(0..500)), easing)?;
        }
        self.hero.advance(tick);
        self.glide.advance(tick.scaled(*rng.choose(&[1.0, 1.0, 0.31, -0.5]).unwrap()));
        self.blend.advance(tick);
        self.show.advance(tick);
        let events = Vec::from_iter(
            self.hero.events().chain(self.glide.events()).map(|it| (it.name().to_owned(), it.fraction())),
        );
        self.see((events, self.hero.time(), self.glide.get(), self.blend.get(), self.show.get()));
        self.see((self.hero.changed(tick), self.hero.just_finished(tick), self.glide.just_finished(tick)));
        // After the advance, so that a save finds each control just used.
        fiddle(&mut self.hero, &mut self.rng);
        fiddle(&mut self.glide, &mut self.rng);
        fiddle(self.blend.playback_mut(tick, "b")?, &mut self.rng);
        Ok(())
    }

    fn herd(&mut self, tick: Tick) {
        self.crowd.advance(tick);
        let rng = &mut self.rng;
        let (at, flip) = (rng.range(Vec2::ZERO..vec2(320.0, 180.0)), rng.chance(0.5));
        let (known, region) = (rng.choose(&self.ids).copied(), rng.choose(&self.files.regions).unwrap());
        match (rng.range(0..12), known) {
            (0 | 1, _) => self.ids.push(self.crowd.spawn_playing(&self.hero, |it| it.at(at).flip_x(flip), rng.u32())),
            (2, _) => {
                let sprite = Sprite::new(region).at(at).size(at / 9.0).pivot(Vec2::Y).flip_y(flip).additive(flip);
                self.ids.push(self.crowd.spawn_with(sprite, 1));
            }
            (3..7, Some(id)) => _ = self.crowd.remove(id),
            (7, Some(id)) => self.crowd.set_flash(id, rng.f32()),
            (8, Some(id)) => self.crowd.play(id, &self.hero),
            (9, _) => {
                let turn = *rng.choose(&[Vec2::X, Vec2::Y, vec2(0.6, 0.8)]).unwrap();
                let transform = Affine2::from_cols(if flip { -turn } else { turn }, turn.perp(), at);
                self.fence.put(rng.range(0..9), [(self.post, transform, Color::hex(rng.u32()))]);
            }
            (10, _) => self.fence.erase(2..4),
            _ => {}
        }
        self.crowd.for_each(tick, |it| (*it.position, *it.rotation) = (*it.position + 0.1, *it.rotation + 0.01));
        let all = self.crowd.iter().map(|it| (it.id(), (it.time(), it.is_finished(), it.region().clone(), *it.data)));
        self.see((Vec::from_iter(all), self.fence.len()));
    }

    fn dig(&mut self) -> AppResult {
        let rng = &mut self.rng;
        let (which, cell) = (rng.range(0..2_usize), ivec2(rng.range(-2..12), rng.range(0..14)));
        let map = &mut self.maps[which];
        let tile =
            map.tile(map.layer("Ground")?.tiles().next().map_or("tiles", |it| it.info().tileset()), rng.range(0..2))?;
        match rng.range(0..40) {
            0..4 => map.set_tile("Ground", cell, tile.flipped(rng.chance(0.5), false, rng.chance(0.5)))?,
            4..6 => map.set_tile("Ground", cell, None)?,
            6 => map.set_value("Ground", cell, rng.range(0..3))?,
            7 => self.taken.extend(map.take_objects(|_| rng.chance(0.05))),
            8 if which == 0 && !self.taken.is_empty() => map.add_object("Things", self.taken.remove(0))?,
            9 => self.solids.set_layer(map, "Ground")?,
            10 => self.solids.set_values(
                map,
                "Ground",
                &[(1, MapObject::rect(Rect::new(Vec2::ZERO, Vec2::splat(5.0))))],
            )?,
            _ => {}
        }
        let objects = Vec::from_iter(self.maps[which].objects().map(MapObject::bounds));
        let tiles = self.maps[which].layer("Ground")?.tiles().map(|it| (it.cell().to_array(), it.tile()));
        self.see((objects, BTreeMap::from_iter(tiles)));
        Ok(())
    }

    fn collide(&mut self) {
        let rng = &mut self.rng;
        match rng.range(0..60) {
            0 => self
                .boxes
                .push(self.solids.add_one_way_box(Rect::new(self.bodies[0].feet() + vec2(-9.0, 4.0), vec2(30.0, 3.0)))),
            1 if self.boxes.len() > 2 => self.solids.remove_box(self.boxes.remove(1)),
            2 => _ = self.bodies[0].drop_through(&self.solids),
            3 => self.bodies[0].set_rect(Rect::new(vec2(40.0, 50.0), vec2(9.5, 14.0))),
            _ => {}
        }
        for body in &mut self.bodies {
            body.move_by(vec2(rng.range(-3.0..3.0), rng.range(-1.0..4.0)), &self.solids);
        }
        for &id in &self.boxes {
            let to = self.solids.box_rect(id).map_or(Vec2::ZERO, |rect| rect.position) + rng.direction();
            self.solids.move_box(id, to, &mut self.bodies);
        }
        self.hit = self.solids.ray(vec2(50.0, 0.0), rng.direction() * 300.0);
        self.see(Vec::from_iter(self.bodies.iter().map(|it| (it.rect(), it.ground(), it.wall(), it.is_crushed()))));
    }
}
