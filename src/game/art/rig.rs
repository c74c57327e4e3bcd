//! Figures as jointed parts, read from `assets/figures/`. `docs/architecture.md` has the format.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use bevy::math::{Rect, Vec2, vec2};
use resvg::usvg::roxmltree::{Document, Node};

use super::svg;
use crate::game::palette::{self, css};
use crate::rules::melee::{Adds, Fighter};
use crate::rules::party::Element;
use crate::rules::rulebook::{Matchup, Member, PackedSlot, Rulebook};
use crate::rules::{Figure, Side};

/// What a part is, which decides how it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    Torso,
    Head,
    /// The arm that strikes.
    Arm,
    /// Held by [`Joint::Arm`].
    Weapon,
    OffArm,
    Cape,
    LegFront,
    LegBack,
}

impl Joint {
    /// The joint that carries this one as it turns; `None` for those that the body itself carries.
    pub fn holder(self) -> Option<Self> {
        match self {
            Self::Torso | Self::LegFront | Self::LegBack => None,
            Self::Head | Self::Arm | Self::OffArm | Self::Cape => Some(Self::Torso),
            Self::Weapon => Some(Self::Arm),
        }
    }
}

/// One rigid piece of a figure.
pub struct Part {
    pub joint: Joint,
    pub pivot: Vec2,
    elements: &'static str,
}

/// A figure standing on the origin and facing right.
pub struct Rig {
    /// From back to front.
    pub parts: Vec<Part>,
    /// The arm's angle in degrees when wound up, when the blow lands, and when the figure has fallen.
    pub swing: [f32; 3],
    /// How far in front of the feet a blow lands.
    pub reach: f32,
    pub height: f32,
    /// For a beast on four legs, how far it sinks when it falls. Anyone else topples over.
    pub collapse: Option<f32>,
    /// The square that a portrait shows.
    pub face: Rect,
    /// Whether it spreads into a puddle when it falls.
    pub melts: bool,
    span: OnceLock<[f32; 2]>,
}

fn source(figure: Figure) -> &'static str {
    match figure {
        Figure::Barbarian => include_str!("../../../assets/figures/barbarian.svg"),
        Figure::Knight => include_str!("../../../assets/figures/knight.svg"),
        Figure::Golem => include_str!("../../../assets/figures/golem.svg"),
        Figure::Mage => include_str!("../../../assets/figures/mage.svg"),
        Figure::Rogue => include_str!("../../../assets/figures/rogue.svg"),
        Figure::Rat => include_str!("../../../assets/figures/rat.svg"),
        Figure::Wolf => include_str!("../../../assets/figures/wolf.svg"),
        Figure::Goblin => include_str!("../../../assets/figures/goblin.svg"),
        Figure::Skeleton => include_str!("../../../assets/figures/skeleton.svg"),
        Figure::Orc => include_str!("../../../assets/figures/orc.svg"),
        Figure::Dragon => include_str!("../../../assets/figures/dragon.svg"),
        Figure::Archer => include_str!("../../../assets/figures/archer.svg"),
        Figure::Priest => include_str!("../../../assets/figures/priest.svg"),
        Figure::Witch => include_str!("../../../assets/figures/witch.svg"),
        Figure::Troll => include_str!("../../../assets/figures/troll.svg"),
        Figure::Ghost => include_str!("../../../assets/figures/ghost.svg"),
        Figure::Lich => include_str!("../../../assets/figures/lich.svg"),
        Figure::Mushroom => include_str!("../../../assets/figures/mushroom.svg"),
        Figure::Slime => include_str!("../../../assets/figures/slime.svg"),
        Figure::Spider => include_str!("../../../assets/figures/spider.svg"),
        Figure::Bat => include_str!("../../../assets/figures/bat.svg"),
        Figure::Beetle => include_str!("../../../assets/figures/beetle.svg"),
        Figure::Wasp => include_str!("../../../assets/figures/wasp.svg"),
        Figure::Toad => include_str!("../../../assets/figures/toad.svg"),
        Figure::Owl => include_str!("../../../assets/figures/owl.svg"),
        Figure::Tome => include_str!("../../../assets/figures/tome.svg"),
        Figure::Wisp => include_str!("../../../assets/figures/wisp.svg"),
        Figure::Mimic => include_str!("../../../assets/figures/mimic.svg"),
        Figure::Ghoul => include_str!("../../../assets/figures/ghoul.svg"),
        Figure::Imp => include_str!("../../../assets/figures/imp.svg"),
        Figure::Treant => include_str!("../../../assets/figures/treant.svg"),
        Figure::Boar => include_str!("../../../assets/figures/boar.svg"),
        Figure::Censor => include_str!("../../../assets/figures/censor.svg"),
        Figure::Kraken => include_str!("../../../assets/figures/kraken.svg"),
        Figure::Revenant => include_str!("../../../assets/figures/revenant.svg"),
        Figure::Hydra => include_str!("../../../assets/figures/hydra.svg"),
        Figure::Crab => include_str!("../../../assets/figures/crab.svg"),
    }
}

/// The rig of a figure.
pub fn of(figure: Figure) -> &'static Rig {
    static RIGS: LazyLock<HashMap<Figure, Rig>> = LazyLock::new(|| {
        let read = |&figure| (figure, Rig::parse(source(figure)).expect("the built-in figures are well formed"));
        Figure::ALL.iter().map(read).collect()
    });
    &RIGS[&figure]
}

fn numbers<const N: usize>(node: Node, attribute: &str) -> Option<[f32; N]> {
    let numbers: Result<Vec<f32>, _> = node.attribute(attribute)?.split(' ').map(str::parse).collect();
    numbers.ok()?.try_into().ok()
}

/// The art is drawn in the first side's colours.
fn recolour(svg: &str, side: Side) -> String {
    svg.replace(&css(palette::side(Side::First)), &css(palette::side(side)))
        .replace(&css(palette::side_shade(Side::First)), &css(palette::side_shade(side)))
}

impl Rig {
    fn parse(source: &'static str) -> Option<Self> {
        let document = Document::parse(source).ok()?;
        let root = document.root_element();
        let part = |group: Node| {
            let joint = match group.attribute("class")? {
                "torso" => Joint::Torso,
                "head" => Joint::Head,
                "arm" => Joint::Arm,
                "weapon" => Joint::Weapon,
                "off-arm" => Joint::OffArm,
                "cape" => Joint::Cape,
                "leg-front" => Joint::LegFront,
                "leg-back" => Joint::LegBack,
                _ => return None,
            };
            Some(Part { joint, pivot: numbers(group, "data-pivot")?.into(), elements: &source[group.range()] })
        };
        let [x, y, radius] = numbers(root, "data-face")?;
        Some(Self {
            parts: root.children().filter(Node::is_element).map(part).collect::<Option<_>>()?,
            swing: numbers(root, "data-swing")?,
            reach: numbers::<1>(root, "data-reach")?[0],
            height: numbers::<1>(root, "data-height")?[0],
            collapse: numbers(root, "data-collapse").map(|[depth]| depth),
            face: Rect::from_center_half_size(vec2(x, y), Vec2::splat(radius)),
            melts: root.has_attribute("data-melts"),
            span: OnceLock::new(),
        })
    }

    /// How far it reaches to the left and to the right when at rest.
    pub fn span(&self) -> [f32; 2] {
        *self.span.get_or_init(|| svg::span(&self.svg(Side::First)))
    }

    /// The whole figure at rest.
    pub(super) fn svg(&self, side: Side) -> String {
        recolour(&self.parts.iter().map(|part| part.elements).collect::<String>(), side)
    }
}

impl Part {
    pub(super) fn svg(&self, side: Side) -> String {
        format!(
            r#"<g transform="translate({} {})">{}</g>"#,
            -self.pivot.x,
            -self.pivot.y,
            recolour(self.elements, side)
        )
    }
}

/// The figure of a duellist who has not chosen one.
pub fn usual_figure(side: Side) -> Figure {
    [Figure::Barbarian, Figure::Knight][side]
}

/// A dice fighter's figure: the one chosen for it, or else one that its name mentions, or else its kind's.
pub fn figure_of_fighter(fighter: &Fighter, side: Side) -> Figure {
    let usual = if fighter.stats.adds == Adds::Monster { Figure::Orc } else { usual_figure(side) };
    fighter.figure.or_else(|| Figure::mentioned_in(fighter.name.as_str())).unwrap_or(usual)
}

/// A character's figure: the one chosen for it, or else one that its name mentions, or else its type's.
pub fn figure_of(chosen: Option<Figure>, name: &str, element: Element) -> Figure {
    chosen.or_else(|| Figure::mentioned_in(name)).unwrap_or(match element {
        Element::Rock => Figure::Golem,
        Element::Paper => Figure::Mage,
        Element::Scissors => Figure::Rogue,
        Element::None => Figure::Barbarian,
    })
}

/// The same under any rules.
pub fn figure_of_member(matchup: &Matchup, slot: PackedSlot) -> Figure {
    figure_in(&matchup.book, matchup.member(slot))
}

/// The same outside a battle.
pub fn figure_in(book: &Rulebook, member: &Member) -> Figure {
    let chosen = book.lineage(member.character).find_map(|it| it.figure);
    let element = member.types.iter().find_map(|&it| book.names.types[it].parse().ok());
    figure_of(chosen, member.name.as_str(), element.unwrap_or(Element::None))
}
