//! Everything that can be drawn, as SVG, and its conversion to pixels at any size.

mod arena;
pub mod canvas;
mod dice;
pub mod fonts;
mod label;
pub mod looks;
pub mod raster;
pub mod rig;
mod svg;

use std::collections::HashMap;
use std::sync::LazyLock;

use resvg::usvg::roxmltree::Document;

pub use arena::ArenaShape;
pub use dice::DIE_SIZE;
pub use label::{Align, Label, shortened};

use crate::rules::party::Element;
use crate::rules::{Die, Figure, Side};

/// A picture, in stage units around its own origin, with y pointing down.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    /// Sky, wall and sand, with the origin at the top left.
    Arena(ArenaShape),
    /// One row of spectators, standing on the origin's level.
    Crowd {
        width: u32,
        row: u32,
    },
    Prop(Prop),
    /// One jointed part of a figure, around its pivot.
    Part {
        figure: Figure,
        index: usize,
        side: Side,
    },
    /// A die; blank before it is rolled.
    Die {
        face: Option<Die>,
        side: Side,
    },
    /// A white rounded rectangle, with the origin at the top left.
    Plate {
        width: u32,
        height: u32,
        radius: u32,
    },
    /// Dark stripes over a rectangle, with the origin at the top left.
    Hatch {
        width: u32,
        height: u32,
    },
    Label(Label),
}

/// A group in `assets/props.svg`, by its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
pub enum Prop {
    Shadow,
    Glow,
    Flame,
    Burst,
    Spark,
    Ring,
    Slash,
    Dust,
    Confetti,
    Badge,
    Crack,
    Rock,
    Paper,
    Scissors,
    NoType,
    Plus,
    Arrow,
    Pointer,
    ActorRing,
    TargetRing,
    Cut,
    Thrust,
    ClawMarks,
    Fangs,
    Shaft,
    Fireball,
    Shard,
    Lightning,
    Drop,
    Gust,
    Spike,
    Bubble,
    Beam,
    Orb,
    Chevron,
    Campfire,
    Stall,
    Chest,
    Shrine,
    Signpost,
}

impl From<Element> for Prop {
    fn from(element: Element) -> Self {
        match element {
            Element::Rock => Self::Rock,
            Element::Paper => Self::Paper,
            Element::Scissors => Self::Scissors,
            Element::None => Self::NoType,
        }
    }
}

impl Prop {
    fn svg(self) -> String {
        const SOURCE: &str = include_str!("../../../assets/props.svg");
        static GROUPS: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
            let document = Document::parse(SOURCE).expect("the built-in props are valid XML");
            let groups = document.root_element().children();
            groups.filter_map(|group| Some((group.attribute("id")?.to_owned(), &SOURCE[group.range()]))).collect()
        });
        GROUPS.get(&format!("{self:?}")).copied().unwrap_or_default().to_owned()
    }
}

impl Art {
    /// The SVG elements that draw this.
    fn svg(&self) -> String {
        match *self {
            Self::Arena(shape) => arena::backdrop(shape),
            Self::Crowd { width, row } => arena::crowd(width, row),
            Self::Prop(prop) => prop.svg(),
            Self::Part { figure, index, side } => rig::of(figure).parts[index].svg(side),
            Self::Die { face, side } => dice::die(face, side),
            Self::Plate { width, height, radius } => {
                format!(r##"<rect width="{width}" height="{height}" rx="{radius}" fill="#fff"/>"##)
            }
            Self::Hatch { width, height } => format!(
                r##"<pattern id="h" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(35)">
                <rect width="3.4" height="6" fill="#14121f"/></pattern><rect width="{width}" height="{height}" fill="url(#h)"/>"##
            ),
            Self::Label(ref label) => label.svg(),
        }
    }
}

impl From<Prop> for Art {
    fn from(prop: Prop) -> Self {
        Self::Prop(prop)
    }
}

impl From<Label> for Art {
    fn from(label: Label) -> Self {
        Self::Label(label)
    }
}

/// A repeatable number from 0 to 1 for scattering things. It never touches a battle's dice.
pub fn scatter(seed: usize, index: usize) -> f32 {
    use std::hash::{DefaultHasher, Hash, Hasher};
    let mut hasher = DefaultHasher::new();
    (seed, index).hash(&mut hasher);
    f32::from(hasher.finish() as u16) / 65_536.0
}
