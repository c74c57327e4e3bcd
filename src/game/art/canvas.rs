//! Draws egui's meshes without a GPU: for a picture of any size, and for snapshots that are the same on every machine.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_egui::egui::epaint::{ClippedPrimitive, ImageData, Mesh, Primitive, Vertex};
use bevy_egui::egui::{self, Color32, ColorImage, Pos2, Rect, TextureId, TexturesDelta, pos2};

/// The images that egui has asked for so far.
#[derive(Default)]
pub struct Textures(HashMap<TextureId, ColorImage>);

impl Textures {
    pub fn take(&mut self, delta: &mut TexturesDelta) {
        for (id, changes) in std::mem::take(&mut delta.set) {
            for change in changes {
                let ImageData::Color(image) = change.image;
                match (change.pos, self.0.get_mut(&id)) {
                    (Some([left, top]), Some(texture)) => {
                        for (place, &pixel) in image.pixels.iter().enumerate() {
                            texture[(left + place % image.width(), top + place / image.width())] = pixel;
                        }
                    }
                    _ => _ = self.0.insert(id, Arc::unwrap_or_clone(image)),
                }
            }
        }
        delta.clear();
    }

    /// Draws what egui has tessellated, at `scale` pixels to the point.
    pub fn draw(&self, canvas: &mut ColorImage, parts: Vec<ClippedPrimitive>, scale: f32) {
        for part in parts {
            if let Primitive::Mesh(mut mesh) = part.primitive
                && let Some(texture) = self.0.get(&mesh.texture_id)
            {
                mesh.transform(egui::emath::TSTransform::from_scaling(scale));
                paint(canvas, part.clip_rect * scale, &mesh, texture);
            }
        }
    }
}

pub fn paint(canvas: &mut ColorImage, clip: Rect, mesh: &Mesh, texture: &ColorImage) {
    /// Just off a pixel's centre, so that no pixel lies on the edge that two triangles share.
    const SAMPLE: egui::Vec2 = egui::vec2(0.5013, 0.5007);
    let clip = clip.intersect(Rect::from_min_max(Pos2::ZERO, pos2(canvas.width() as f32, canvas.height() as f32)));
    for triangle in mesh.triangles() {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| corner.pos);
        let area = |from: Pos2, to: Pos2, at: Pos2| (to - from).rot90().dot(at - from);
        let bounds = Rect::from_points(&[a, b, c]).expand(0.5).intersect(clip);
        for y in bounds.top().round() as usize..bounds.bottom().round() as usize {
            for x in bounds.left().round() as usize..bounds.right().round() as usize {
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
                blend(&mut canvas[(x, y)], color);
            }
        }
    }
}

/// Both colours are premultiplied.
pub fn blend(under: &mut Color32, over: [f32; 4]) {
    let [red, green, blue, alpha] =
        [0, 1, 2, 3].map(|channel| (over[channel] + f32::from(under[channel]) * (1.0 - over[3] / 255.0)).round() as u8);
    *under = Color32::from_rgba_premultiplied(red, green, blue, alpha);
}
