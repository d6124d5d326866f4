//! The scene in Bevy: an entity a sprite, after its `physics_in_fixed_timestep` and `bevymark` examples.

use std::time::Duration;

use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::{PresentMode, WindowResolution};
use bevy::winit::WinitSettings;
use scene::{CELLS, GROUND, HEIGHT, SIDE, TICK, WIDTH};

/// 1/144 s, rounded up so that no tick falls a frame late.
const FRAME_TIME: Duration = Duration::from_nanos(6_944_445);
/// Empty frames between the sheet's arrival and the run, in which Bevy's own shaders load.
const SETTLING_FRAMES: u32 = 10;

#[derive(Resource)]
struct Run(scene::Run);

#[derive(Resource)]
struct Sheet(Handle<Image>);

#[derive(Resource)]
struct Spawned;

#[derive(Component)]
struct Body(scene::Body);

fn main() -> AppExit {
    let run = Run(scene::Run::from_args());
    let window = Window {
        present_mode: PresentMode::AutoNoVsync,
        resolution: WindowResolution::new(WIDTH, HEIGHT).with_scale_factor_override(1.0),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../assets").into(), ..default() })
        .set(ImagePlugin::default_nearest())
        // Otherwise frames with nothing drawn in them could be measured.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    App::new()
        .add_plugins(plugins)
        .insert_resource(run)
        .insert_resource(WinitSettings::continuous())
        .insert_resource(StaticTransformOptimizations::Disabled)
        .insert_resource(ClearColor(Color::srgb_u8(GROUND[0], GROUND[1], GROUND[2])))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .add_systems(Startup, setup)
        .add_systems(First, pace.before(TimeSystems).run_if(resource_exists::<Spawned>))
        .add_systems(FixedUpdate, tick)
        .add_systems(RunFixedMainLoop, show.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        .add_systems(Update, spawn.run_if(not(resource_exists::<Spawned>)))
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Msaa::Off));
    commands.insert_resource(Sheet(assets.load("sheet.png")));
}

fn spawn(
    mut commands: Commands,
    run: Res<Run>,
    sheet: Res<Sheet>,
    assets: Res<AssetServer>,
    mut layouts: ResMut<Assets<TextureAtlasLayout>>,
    mut settled: Local<u32>,
) {
    assert!(!assets.load_state(&sheet.0).is_failed(), "the sheet did not load");
    *settled += u32::from(assets.is_loaded(&sheet.0));
    if *settled < SETTLING_FRAMES {
        return;
    }
    let layout = layouts.add(TextureAtlasLayout::from_grid(UVec2::splat(SIDE as u32), CELLS, 1, None, None));
    let sprite = Sprite::from_atlas_image(sheet.0.clone(), layout.into());
    let count = run.0.sprites;
    // Bevy promises a drawing order only by z.
    commands.spawn_batch(scene::bodies(count).enumerate().map(move |(index, body)| {
        (sprite.clone(), Transform::from_xyz(0.0, 0.0, index as f32 / count as f32), Body(body))
    }));
    commands.insert_resource(Spawned);
}

fn pace(mut run: ResMut<Run>, mut strategy: ResMut<TimeUpdateStrategy>) {
    let passed = if run.0.next_frame().advances { FRAME_TIME } else { Duration::ZERO };
    *strategy = TimeUpdateStrategy::ManualDuration(passed);
}

fn tick(mut bodies: Query<&mut Body>) {
    bodies.iter_mut().for_each(|mut body| body.0.tick());
}

fn show(time: Res<Time<Fixed>>, mut sprites: Query<(&Body, &mut Transform, &mut Sprite)>) {
    let into_tick = (time.overstep_fraction() * TICK as f32).round() as u32;
    sprites.iter_mut().for_each(|(Body(body), mut transform, mut sprite)| {
        let [x, y] = body.position_at(into_tick);
        transform.translation.x = x + (SIDE - WIDTH as f32) / 2.0;
        transform.translation.y = (HEIGHT as f32 - SIDE) / 2.0 - y;
        // Writing only a new cell keeps change detection from working out the sprite's bounds again.
        let cell = body.cell_at(into_tick) as usize;
        if sprite.texture_atlas.as_ref().is_some_and(|atlas| atlas.index != cell)
            && let Some(atlas) = &mut sprite.texture_atlas
        {
            atlas.index = cell;
        }
    });
}
