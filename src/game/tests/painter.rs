//! Draws a frame without a GPU, so that a snapshot is the same on every machine.

use bevy::prelude::{App, Assets, ColorToPacked, Entity, Image, Sprite, With};
use bevy::sprite::Anchor;
use bevy_egui::egui::epaint::{Mesh, Vertex};
use bevy_egui::egui::{self, Color32, ColorImage, Rect, TexturesDelta, pos2};
use egui_kittest::TestRenderer;
use image::RgbaImage;

use super::Drawn;
use crate::game::art::canvas::{Textures, blend, paint};

/// Draws egui's meshes on a clear background.
#[derive(Default)]
pub struct Painter(Textures);

impl TestRenderer for Painter {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.0.take(delta);
    }

    fn render(&mut self, context: &egui::Context, output: &egui::FullOutput) -> Result<RgbaImage, String> {
        let size = context.viewport_rect().size();
        let mut canvas = ColorImage::filled([size.x as usize, size.y as usize], Color32::TRANSPARENT);
        // The first shape is the harness's own background, which would hide the stage.
        self.0.draw(&mut canvas, context.tessellate(output.shapes[1..].to_vec(), 1.0), 1.0);
        Ok(as_image(&canvas))
    }
}

fn as_image(canvas: &ColorImage) -> RgbaImage {
    RgbaImage::from_raw(canvas.width() as u32, canvas.height() as u32, canvas.as_raw().to_vec()).unwrap()
}

/// The panels over the sprites that Bevy would draw.
pub fn over_stage(panels: &RgbaImage, game: &App) -> RgbaImage {
    let (world, height) = (game.world(), panels.height() as f32);
    let mut canvas = ColorImage::filled([panels.width() as usize, height as usize], crate::game::palette::PANEL);
    let mut entities = world.try_query_filtered::<Entity, With<Sprite>>().unwrap();
    let mut sprites: Vec<_> =
        entities.iter(world).filter_map(|it| Some((world.entity(it), Drawn::of(game, it)?))).collect();
    sprites.sort_by(|(_, one), (_, other)| one.depth().partial_cmp(&other.depth()).unwrap());
    for (entity, drawn) in sprites {
        let (sprite, anchor) = entity.components::<(&Sprite, &Anchor)>();
        let image = world.resource::<Assets<Image>>().get(&sprite.image).unwrap();
        let texture =
            ColorImage::from_rgba_unmultiplied(image.size().as_usizevec2().into(), image.data.as_ref().unwrap());
        let (shown, [red, green, blue, alpha]) = (sprite.rect.unwrap(), sprite.color.to_srgba().to_u8_array());
        let corner = |(x, y): (f32, f32)| {
            let local = (bevy::math::vec2(x - 0.5, 0.5 - y) - anchor.0) * sprite.custom_size.unwrap();
            let at = drawn.transform.transform_point(local.extend(0.0));
            let uv = (shown.min + shown.size() * bevy::math::vec2(x, y)) / image.size_f32();
            let color = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
            Vertex { pos: pos2(at.x, height - at.y), uv: pos2(uv.x, uv.y), color }
        };
        let vertices = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].map(corner).into();
        paint(
            &mut canvas,
            Rect::EVERYTHING,
            &Mesh { vertices, indices: vec![0, 1, 2, 2, 1, 3], ..Mesh::default() },
            &texture,
        );
    }
    canvas.pixels.iter_mut().zip(panels.pixels()).for_each(|(under, over)| blend(under, over.0.map(f32::from)));
    as_image(&canvas)
}
