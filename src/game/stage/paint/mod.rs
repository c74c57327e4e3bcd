//! Gives the stage's entities their images and their places in the window.
//!
//! The camera never clears, and without a GPU every pixel costs. So only what has changed since the
//! last frame is painted, along with whatever lies under or over it.

mod damage;
mod gallery;

use bevy::prelude::*;
use bevy::sprite::Anchor;

use damage::Damage;
use gallery::{Gallery, Picture};

use super::{Canvas, Drawn, Layer, match_entities};
use crate::game::art::Art;
use crate::game::order::GameSystems;

pub fn plugin(app: &mut App) {
    app.init_resource::<Coverage>().add_systems(Update, paint.after(GameSystems::Follow).after(match_entities));
}

/// How the stage's pixels and the panels' meet.
#[derive(Resource, Default)]
pub struct Coverage {
    /// The bounds of this frame's sprites, in physical pixels. They can reach under the panels.
    pub spill: Rect,
    /// Set when the stage's pixels can no longer be trusted, as when a menu has covered them.
    pub is_spoiled: bool,
}

/// A further piece of a sprite that is painted in several.
#[derive(Component, Clone)]
#[require(Sprite)]
struct Patch;

const SPARE_PATCHES: usize = 16;

/// A sprite in the window, in physical pixels.
#[derive(Clone, PartialEq)]
struct Placed {
    image: Handle<Image>,
    /// The part of the image that is shown, and where the art's origin is in the image.
    source: Rect,
    origin: Vec2,
    at: Vec2,
    angle: f32,
    stretch: Vec2,
    tint: LinearRgba,
}

impl Placed {
    fn new(drawn: &Drawn, picture: &Picture, at: Vec2) -> Self {
        let [left, right] = drawn.crop.map(|share| share * picture.size.x);
        Self {
            image: picture.image.clone(),
            source: Rect { min: vec2(left, 0.0), max: vec2(right, picture.size.y) },
            origin: -picture.corner,
            // Text and edges are sharp only on whole pixels; figures look better gliding between them.
            at: if let Art::Part { .. } = drawn.art { at } else { at.round() },
            angle: drawn.angle,
            stretch: drawn.stretch,
            tint: drawn.tint,
        }
    }

    fn can_be_cut(&self) -> bool {
        self.angle == 0.0 && self.stretch == Vec2::ONE
    }

    fn bounds(&self) -> Rect {
        let Rect { min, max } = self.source;
        let corners = [min, max, vec2(min.x, max.y), vec2(max.x, min.y)];
        let place = |corner: Vec2| self.at + Vec2::from_angle(self.angle).rotate((corner - self.origin) * self.stretch);
        let bounds = corners.into_iter().map(place).fold(Rect::EMPTY, |bounds, corner| bounds.union_point(corner));
        Rect { min: bounds.min.floor(), max: bounds.max.ceil() }
    }

    /// The part that lies within `rect`, of a sprite that can be cut.
    fn cut_to(&self, rect: Rect) -> Option<Self> {
        let top_left = self.at - self.origin;
        let source = self.source.intersect(Rect { min: rect.min - top_left, max: rect.max - top_left });
        (!source.is_empty()).then(|| Self { source, ..self.clone() })
    }

    fn components(self, layer: usize, window: &Window) -> (Sprite, Anchor, Transform, Visibility) {
        let origin = (self.origin - self.source.min) / self.source.size();
        let per_pixel = 1.0 / window.scale_factor();
        let world = (self.at - window.physical_size().as_vec2() / 2.0) * per_pixel;
        (
            Sprite {
                image: self.image,
                color: self.tint.into(),
                rect: Some(self.source),
                custom_size: Some(self.source.size()),
                ..default()
            },
            Anchor(vec2(origin.x - 0.5, 0.5 - origin.y)),
            Transform {
                translation: vec3(world.x, -world.y, layer as f32 * 0.1),
                rotation: Quat::from_rotation_z(-self.angle),
                scale: (self.stretch * per_pixel).extend(1.0),
            },
            Visibility::Inherited,
        )
    }
}

/// Marks what appeared, went or changed. A sprite that changed places in the order counts as both.
fn mark_changes(damage: &mut Damage, before: &[Placed], now: &[&Placed]) {
    let mut next = 0;
    for &sprite in now {
        match before[next..].iter().position(|old| old == sprite) {
            Some(skipped) => {
                before[next..next + skipped].iter().for_each(|old| damage.add(old.bounds()));
                next += skipped + 1;
            }
            None => damage.add(sprite.bounds()),
        }
    }
    before[next..].iter().for_each(|old| damage.add(old.bounds()));
}

/// A turned or stretched sprite is painted whole or not at all, so damage to part of one spreads to the rest.
fn spread(damage: &mut Damage, sprites: &[&Placed]) {
    let mut intact: Vec<_> =
        sprites.iter().filter(|sprite| !sprite.can_be_cut()).map(|sprite| sprite.bounds()).collect();
    loop {
        let touched: Vec<_> = intact.extract_if(.., |bounds| damage.touches(*bounds)).collect();
        if touched.is_empty() {
            return;
        }
        touched.into_iter().for_each(|bounds| damage.add(bounds));
    }
}

type Look<'a> = (&'a mut Sprite, &'a mut Anchor, &'a mut Transform, &'a mut Visibility);

fn paint(
    mut commands: Commands,
    (canvas, window): (Res<Canvas>, Single<&Window>),
    (mut coverage, mut images): (ResMut<Coverage>, ResMut<Assets<Image>>),
    (mut gallery, mut last_frame): (Local<Gallery>, Local<(Rect, Vec<Placed>)>),
    mut sprites: Query<(Ref<Layer>, Look), Without<Patch>>,
    mut patches: Query<Look, With<Patch>>,
) {
    let stage = canvas.area();
    gallery.begin_frame(stage.size());
    let place = |drawn: &Drawn| {
        let is_seen = drawn.tint.alpha > 0.0 && drawn.crop[0] < drawn.crop[1];
        let picture =
            is_seen.then(|| gallery.picture(&drawn.art, canvas.pixels_per_unit() * drawn.size, &mut images))??;
        Some(Placed::new(drawn, picture, canvas.pixel(drawn.at)))
    };
    let mut placed: Vec<_> = canvas.drawn().iter().map(place).collect();
    let now: Vec<_> = placed.iter().flatten().collect();

    let mut damage = Damage::new(stage);
    if std::mem::take(&mut coverage.is_spoiled) || last_frame.0 != stage {
        damage.add(stage);
    }
    mark_changes(&mut damage, &last_frame.1, &now);
    spread(&mut damage, &now);
    let mut rects = damage.rects();

    // Bevy can leave a sprite undrawn in the frame in which it is spawned. So patches are made ahead
    // of need, and until there are enough the whole stage is painted, which takes none.
    let extra_pieces =
        |sprite: &&Placed| rects.iter().filter(|&&rect| sprite.cut_to(rect).is_some()).count().saturating_sub(1);
    let shortfall = now
        .iter()
        .filter(|sprite| sprite.can_be_cut())
        .map(extra_pieces)
        .sum::<usize>()
        .saturating_sub(patches.iter().len());
    if shortfall > 0 {
        commands.spawn_batch(vec![(Patch, Visibility::Hidden); shortfall + SPARE_PATCHES]);
        damage.add(stage);
        rects = vec![stage];
    }

    coverage.spill = stage;
    let (mut patches, mut unpainted) = (patches.iter_mut(), Vec::new());
    for (layer, mut look) in &mut sprites {
        let pieces: Vec<_> = match &placed[layer.0] {
            Some(sprite) if sprite.can_be_cut() => rects.iter().filter_map(|&rect| sprite.cut_to(rect)).collect(),
            Some(sprite) if damage.touches(sprite.bounds()) => vec![sprite.clone()],
            _ => Vec::new(),
        };
        if pieces.is_empty() {
            look.3.set_if_neq(Visibility::Hidden);
        }
        if layer.is_added() {
            // Remembered as clear, so that the next frame paints it again.
            unpainted.push(layer.0);
        }
        let mut own = Some(look);
        for piece in pieces {
            coverage.spill = coverage.spill.union(piece.bounds());
            if let Some((mut sprite, mut anchor, mut transform, mut visibility)) = own.take().or_else(|| patches.next())
            {
                (*sprite, *anchor, *transform, *visibility) = piece.components(layer.0, &window);
            }
        }
    }
    for (.., mut visibility) in patches {
        visibility.set_if_neq(Visibility::Hidden);
    }
    for layer in unpainted {
        placed[layer].iter_mut().for_each(|sprite| sprite.tint = LinearRgba::NONE);
    }
    *last_frame = (stage, placed.into_iter().flatten().collect());
}
