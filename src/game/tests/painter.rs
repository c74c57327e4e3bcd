//! Draws a frame without a GPU, so that a snapshot is the same on every machine.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::{App, Assets, ColorToPacked, Entity, Image, Sprite, With};
use bevy::sprite::Anchor;
use bevy_egui::egui::epaint::{ImageData, Mesh, Primitive, Vertex};
use bevy_egui::egui::{self, Color32, ColorImage, Pos2, Rect, TextureId, TexturesDelta, pos2};
use egui_kittest::TestRenderer;
use image::RgbaImage;

use super::Drawn;

/// Draws egui's meshes on a clear background.
#[derive(Default)]
pub struct Painter {
    textures: HashMap<TextureId, ColorImage>,
}

impl TestRenderer for Painter {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in std::mem::take(&mut delta.set) {
            for change in changes {
                let ImageData::Color(image) = change.image;
                match (change.pos, self.textures.get_mut(&id)) {
                    (Some([left, top]), Some(texture)) => {
                        for (place, &pixel) in image.pixels.iter().enumerate() {
                            texture[(left + place % image.width(), top + place / image.width())] = pixel;
                        }
                    }
                    _ => _ = self.textures.insert(id, Arc::unwrap_or_clone(image)),
                }
            }
        }
        delta.clear();
    }

    fn render(&mut self, context: &egui::Context, output: &egui::FullOutput) -> Result<RgbaImage, String> {
        let size = context.viewport_rect().size();
        let mut canvas = RgbaImage::new(size.x as u32, size.y as u32);
        // The first shape is the harness's own background, which would hide the stage.
        for part in context.tessellate(output.shapes[1..].to_vec(), 1.0) {
            if let Primitive::Mesh(mesh) = &part.primitive {
                paint(&mut canvas, part.clip_rect, mesh, &self.textures[&mesh.texture_id]);
            }
        }
        Ok(canvas)
    }
}

/// The panels over the sprites that Bevy would draw.
pub fn over_stage(panels: &RgbaImage, game: &App) -> RgbaImage {
    let (world, height) = (game.world(), panels.height() as f32);
    let mut canvas =
        RgbaImage::from_pixel(panels.width(), panels.height(), crate::game::palette::PANEL.to_array().into());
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
    canvas.pixels_mut().zip(panels.pixels()).for_each(|(under, over)| blend(&mut under.0, over.0.map(f32::from)));
    canvas
}

fn paint(canvas: &mut RgbaImage, clip: Rect, mesh: &Mesh, texture: &ColorImage) {
    /// Just off a pixel's centre, so that no pixel lies on the edge that two triangles share.
    const SAMPLE: egui::Vec2 = egui::vec2(0.5013, 0.5007);
    let clip = clip.intersect(Rect::from_min_max(Pos2::ZERO, pos2(canvas.width() as f32, canvas.height() as f32)));
    for triangle in mesh.triangles() {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.pos);
        let area = |from: Pos2, to: Pos2, at: Pos2| (to - from).rot90().dot(at - from);
        let bounds = Rect::from_points(&[a, b, c]).expand(0.5).intersect(clip);
        for y in bounds.top().round() as u32..bounds.bottom().round() as u32 {
            for x in bounds.left().round() as u32..bounds.right().round() as u32 {
                let at = pos2(x as f32, y as f32) + SAMPLE;
                let weights = [area(b, c, at), area(c, a, at), area(a, b, at)].map(|part| part / area(a, b, c));
                if !weights.iter().all(|weight| (0.0..=1.0).contains(weight)) {
                    continue;
                }
                let mixed = |value: &dyn Fn(&Vertex) -> f32| {
                    corners.iter().zip(weights).map(|(it, weight)| value(it) * weight).sum::<f32>()
                };
                let texel = |share: f32, size: usize| ((share * size as f32) as usize).min(size - 1);
                let texel = texture
                    [(texel(mixed(&|it| it.uv.x), texture.width()), texel(mixed(&|it| it.uv.y), texture.height()))];
                let color = [0, 1, 2, 3]
                    .map(|channel| mixed(&|it| it.color[channel].into()) * f32::from(texel[channel]) / 255.0);
                blend(&mut canvas.get_pixel_mut(x, y).0, color);
            }
        }
    }
}

/// Both colours are premultiplied.
fn blend(under: &mut [u8; 4], over: [f32; 4]) {
    *under =
        [0, 1, 2, 3].map(|channel| (over[channel] + f32::from(under[channel]) * (1.0 - over[3] / 255.0)).round() as u8);
}
