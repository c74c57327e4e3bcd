//! Gives the stage's entities their images and their places in the window.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::sprite::Anchor;

use super::{Canvas, Drawn, Layer, match_entities};
use crate::game::Step;
use crate::game::art::{Art, raster};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, paint.in_set(Step::Sprites).after(match_entities));
}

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
                image: images.add(Image::new(
                    Extent3d { width: bitmap.size.x, height: bitmap.size.y, depth_or_array_layers: 1 },
                    TextureDimension::D2,
                    bitmap.rgba,
                    TextureFormat::Rgba8UnormSrgb,
                    RenderAssetUsages::RENDER_WORLD,
                )),
            });
            Cached { picture, last_used: 0 }
        });
        cached.last_used = self.frame;
        cached.picture.as_ref()
    }
}

fn paint(
    canvas: Res<Canvas>,
    window: Single<&Window>,
    mut gallery: Local<Gallery>,
    mut images: ResMut<Assets<Image>>,
    mut sprites: Query<(&Layer, &Drawn, &mut Sprite, &mut Anchor, &mut Transform, &mut Visibility)>,
) {
    gallery.begin_frame(canvas.area().size());
    let window_centre = window.physical_size().as_vec2() / 2.0;
    let per_pixel = 1.0 / window.scale_factor();
    for (layer, drawn, mut sprite, mut anchor, mut transform, mut visibility) in &mut sprites {
        let is_visible = drawn.tint.alpha > 0.0 && drawn.crop[0] < drawn.crop[1];
        let scale = canvas.pixels_per_unit() * drawn.size;
        let picture = is_visible.then(|| gallery.picture(&drawn.art, scale, &mut images)).flatten();
        visibility.set_if_neq(if picture.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some(picture) = picture else { continue };

        let [left, right] = drawn.crop.map(|share| share * picture.size.x);
        let shown = Rect::new(left, 0.0, right, picture.size.y);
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

        let mut pixel = canvas.pixel(drawn.at);
        if !matches!(drawn.art, Art::Part { .. }) {
            // Text and edges are sharp only on whole pixels; figures look better gliding between them.
            pixel = pixel.round();
        }
        let world = (pixel - window_centre) * per_pixel;
        transform.set_if_neq(Transform {
            translation: vec3(world.x, -world.y, layer.0 as f32 * 0.1),
            rotation: Quat::from_rotation_z(-drawn.angle),
            scale: (drawn.stretch * per_pixel).extend(1.0),
        });
    }
}
