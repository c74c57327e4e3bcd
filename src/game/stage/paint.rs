//! Gives the stage's entities their images and their places in the window.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;

use super::{Canvas, Drawn, Layer, match_entities};
use crate::game::Step;
use crate::game::art::{Art, raster};

pub fn plugin(app: &mut App) {
    app.init_resource::<Spill>().add_systems(Update, paint.in_set(Step::Sprites).after(match_entities));
}

/// The bounds of everything on stage, in physical pixels. They can reach under the panels.
#[derive(Resource, Default)]
pub struct Spill(pub Rect);

struct Picture {
    image: Handle<Image>,
    size: Vec2,
    corner: Vec2,
}

struct Cached {
    picture: Option<Picture>,
    last_used: u64,
}

/// Art already rasterised for the stage's present size.
#[derive(Default)]
struct Gallery {
    pictures: HashMap<(Art, u32), Cached>,
    stage_size: Vec2,
    frame: u64,
}

impl Gallery {
    /// Past this many pictures, the half unused for longest is dropped.
    const CAPACITY: usize = 600;

    fn begin_frame(&mut self, stage_size: Vec2) {
        self.frame += 1;
        if self.stage_size != stage_size {
            self.stage_size = stage_size;
            self.pictures.clear();
        }
        if self.pictures.len() > Self::CAPACITY {
            let mut ages: Vec<_> = self.pictures.values().map(|cached| cached.last_used).collect();
            let (_, &mut median, _) = ages.select_nth_unstable(Self::CAPACITY / 2);
            self.pictures.retain(|_, cached| cached.last_used >= median);
        }
    }

    fn picture(&mut self, art: &Art, scale: f32, images: &mut Assets<Image>) -> Option<&Picture> {
        let cached = self.pictures.entry((art.clone(), scale.to_bits())).or_insert_with(|| {
            let picture = raster::art(art, scale).map(|bitmap| Picture {
                size: bitmap.size.as_vec2(),
                corner: bitmap.corner.as_vec2(),
                image: images.add(Image {
                    sampler: sampler(art),
                    ..Image::new(
                        Extent3d { width: bitmap.size.x, height: bitmap.size.y, depth_or_array_layers: 1 },
                        TextureDimension::D2,
                        bitmap.rgba,
                        TextureFormat::Rgba8UnormSrgb,
                        RenderAssetUsages::RENDER_WORLD,
                    )
                }),
            });
            Cached { picture, last_used: 0 }
        });
        cached.last_used = self.frame;
        cached.picture.as_ref()
    }
}

/// Art that is never turned or stretched lies on whole pixels, and filtering it would only cost time.
fn sampler(art: &Art) -> ImageSampler {
    let is_rigid = matches!(art, Art::Arena(_) | Art::Crowd { .. } | Art::Plate { .. });
    if is_rigid { ImageSampler::nearest() } else { ImageSampler::linear() }
}

fn paint(
    canvas: Res<Canvas>,
    window: Single<&Window>,
    mut gallery: Local<Gallery>,
    mut spill: ResMut<Spill>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Query<(&Layer, &Drawn, &mut Sprite, &mut Anchor, &mut Transform, &mut Visibility)>,
) {
    gallery.begin_frame(canvas.area().size());
    let window_centre = window.physical_size().as_vec2() / 2.0;
    let per_pixel = 1.0 / window.scale_factor();
    spill.0 = canvas.area();
    for (layer, drawn, mut sprite, mut anchor, mut transform, mut visibility) in &mut sprites {
        let mut pixel = canvas.pixel(drawn.at);
        if !matches!(drawn.art, Art::Part { .. }) {
            // Text and edges are sharp only on whole pixels; figures look better gliding between them.
            pixel = pixel.round();
        }
        let scale = canvas.pixels_per_unit() * drawn.size;
        let picture = (drawn.tint.alpha > 0.0).then(|| gallery.picture(&drawn.art, scale, &mut images)).flatten();
        let seen = picture.and_then(|picture| Some((picture, visible_part(drawn, picture, pixel, canvas.area())?)));
        visibility.set_if_neq(if seen.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some((picture, (shown, bounds))) = seen else { continue };
        spill.0 = spill.0.union(bounds);

        let origin = (-picture.corner - shown.min) / shown.size();
        anchor.set_if_neq(Anchor(vec2(origin.x - 0.5, 0.5 - origin.y)));
        let color = Color::from(drawn.tint);
        if sprite.image != picture.image || sprite.color != color || sprite.rect != Some(shown) {
            *sprite = Sprite {
                image: picture.image.clone(),
                color,
                rect: Some(shown),
                custom_size: Some(shown.size()),
                ..default()
            };
        }
        let world = (pixel - window_centre) * per_pixel;
        transform.set_if_neq(Transform {
            translation: vec3(world.x, -world.y, layer.0 as f32 * 0.1),
            rotation: Quat::from_rotation_z(-drawn.angle),
            scale: (drawn.stretch * per_pixel).extend(1.0),
        });
    }
}

/// The part of its picture that a sprite shows, and the window's pixels that it may touch. `None` if it is off stage.
fn visible_part(drawn: &Drawn, picture: &Picture, pixel: Vec2, stage: Rect) -> Option<(Rect, Rect)> {
    let [left, right] = drawn.crop.map(|share| share * picture.size.x);
    let mut shown = Rect { min: vec2(left, 0.0), max: vec2(right, picture.size.y) };
    if drawn.angle == 0.0 && drawn.stretch == Vec2::ONE {
        let top_left = pixel + picture.corner;
        shown = shown.intersect(Rect { min: stage.min - top_left, max: stage.max - top_left });
    }
    let corners = [shown.min, shown.max, vec2(shown.min.x, shown.max.y), vec2(shown.max.x, shown.min.y)];
    let placed =
        corners.map(|corner| pixel + Vec2::from_angle(drawn.angle).rotate((corner + picture.corner) * drawn.stretch));
    let bounds = placed.into_iter().fold(Rect::EMPTY, |bounds, corner| bounds.union_point(corner));
    let bounds = Rect { min: bounds.min.floor(), max: bounds.max.ceil() };
    (!shown.is_empty() && !bounds.intersect(stage).is_empty()).then_some((shown, bounds))
}
