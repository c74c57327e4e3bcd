//! Saving what is on screen as a PNG file.

use std::time::Duration;

use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_egui::egui::{ColorImage, Context, RawInput};

use super::PanelSystems;
use super::file_dialog::ChooseFile;
use super::prelude::*;
use crate::game::activity::Activity;
use crate::game::art::canvas::Textures;
use crate::game::battle::{EmptyArena, InView};
use crate::game::notices::Notices;
use crate::game::platform::reorder_shape;
use crate::game::stage::StageArea;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PictureOffer>().add_systems(EguiPrimaryContextPass, offer_stage.in_set(PanelSystems::Screen));
}

/// What the open screen can be saved as. The screen offers it in every frame, and the Share menu asks for it.
#[derive(Resource, Default)]
pub struct PictureOffer {
    pub subject: Option<&'static str>,
    pub is_wanted: bool,
}

impl PictureOffer {
    /// Returns whether the picture is wanted now.
    pub fn offer(&mut self, subject: &'static str) -> bool {
        self.subject = Some(subject);
        std::mem::take(&mut self.is_wanted)
    }
}

/// Lays out `contents` afresh, so that all of it shows whatever the window's size. `size` is in points.
pub fn of_panel(window: &Ui, name: &str, size: Vec2, mut contents: impl FnMut(&mut Ui)) -> Option<ChooseFile> {
    const SCALE: f32 = 1.5;
    /// egui measures some things in one pass, and places them in the next.
    const PASSES: usize = 3;
    let (context, mut textures, mut shapes) = (Context::default(), Textures::default(), Vec::new());
    context.set_fonts(window.fonts(|fonts| fonts.definitions().clone()));
    context.all_styles_mut(|style| *style = (*window.global_style()).clone());
    let mut input = RawInput { screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), size)), ..default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(SCALE);
    // The canvas has the background already, which would take most of the time to draw.
    let margins = Frame::new().inner_margin(gap::WIDE);
    for _ in 0..PASSES {
        let mut output = context.run_ui(input.clone(), |ui| _ = margins.show(ui, &mut contents));
        textures.take(&mut output.textures_delta);
        shapes = std::mem::take(&mut output.shapes);
    }
    shapes.iter_mut().for_each(|it| reorder_shape(&mut it.shape));
    let pixels = [size.x, size.y].map(|length| (length * SCALE) as u32);
    let mut canvas = ColorImage::filled(pixels.map(|it| it as usize), palette::PANEL);
    textures.draw(&mut canvas, context.tessellate(shapes, SCALE), SCALE);
    to_save(name, pixels, &canvas.pixels.iter().flat_map(|it| [it.r(), it.g(), it.b()]).collect::<Vec<_>>())
}

fn to_save(name: &str, [width, height]: [u32; 2], rgb: &[u8]) -> Option<ChooseFile> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgb).and_then(|()| writer.finish())).ok()?;
    Some(ChooseFile::Save { name: format!("{name}.png"), bytes })
}

/// The stage is taken from the screen, once the menu that asked for it has gone.
fn offer_stage(
    mut commands: Commands,
    (mut offer, mut activity): (ResMut<PictureOffer>, ResMut<Activity>),
    on_stage: Query<(), (With<InView>, Without<EmptyArena>)>,
    time: Res<Time<Real>>,
    mut due: Local<Option<Duration>>,
) {
    const MENU_FADES: Duration = Duration::from_millis(250);
    if !on_stage.is_empty() && offer.offer("stage") {
        *due = Some(time.elapsed() + MENU_FADES);
    }
    if due.is_some() {
        activity.note();
    }
    if due.take_if(|due| time.elapsed() >= *due).is_some() {
        commands.spawn(Screenshot::primary_window()).observe(save_stage);
    }
}

fn save_stage(
    screen: On<ScreenshotCaptured>,
    area: Res<StageArea>,
    mut files: MessageWriter<ChooseFile>,
    (mut notices, mut activity): (ResMut<Notices>, ResMut<Activity>),
) {
    let picture = screen.image.clone().try_into_dynamic().ok().and_then(|screen| {
        let [min, max] = [area.rect.min, area.rect.max].map(|corner| (corner * area.scale_factor).round().as_uvec2());
        let stage = screen.crop_imm(min.x, screen.height().saturating_sub(max.y), max.x - min.x, max.y - min.y);
        to_save("stage", [stage.width(), stage.height()], &stage.to_rgb8())
    });
    activity.note();
    match picture {
        Some(picture) => _ = files.write(picture),
        None => notices.problem("this graphics driver cannot give a picture of the stage."),
    }
}
