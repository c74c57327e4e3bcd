//! What is typed into the Duel tab's form, and what the rules make of it.

use bevy::prelude::Resource;

use super::fighter::{FighterForm, Row};
use super::parse_seed;
use crate::analysis::melee::EncounterState;
use crate::game::art::rig::usual_figure;
use crate::game::battle::duel::{Dice, DuelSetup};
use crate::rules::melee::{Attack, Encounter, Fighter, Group, HouseRules, Melee, Troop};
use crate::rules::{Figure, InputError, Outcome, Side};

/// The whole form.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct DuelForm {
    /// What to save the encounter as.
    pub name: String,
    /// The party, then the enemies of each fight. There are always at least two, though they may be empty.
    pub groups: Vec<Vec<Row>>,
    pub rules: HouseRules,
    /// Empty for a random one.
    pub seed: String,
    pub use_table_dice: bool,
    pub table_dice: String,
    /// The round that is being typed at the table.
    pub next_dice: String,
    /// Keeps the rows from turning into a pair's cards while one of them is being typed in.
    pub is_typing_in_rows: bool,
    /// The fight that was last edited, which the line-up shows.
    pub open_fight: usize,
}

impl Default for DuelForm {
    fn default() -> Self {
        Self {
            name: String::new(),
            groups: Side::BOTH.map(|side| vec![Row::new(1, usual_fighter(side))]).into(),
            rules: HouseRules::default(),
            seed: String::new(),
            use_table_dice: false,
            table_dice: String::new(),
            next_dice: String::new(),
            is_typing_in_rows: false,
            open_fight: 0,
        }
    }
}

/// Who the form opens with.
pub fn usual_fighter(side: Side) -> FighterForm {
    FighterForm::new([["Conan", "Trogdar"][side], "10", "1", "5"], usual_figure(side))
}

/// The side of the group at this place in the form.
pub fn side_of(group: usize) -> Side {
    if group == 0 { Side::First } else { Side::Second }
}

impl DuelForm {
    /// Whether the form has a row for each kind of fighter, rather than the cards of a pair.
    pub fn shows_rows(&self) -> bool {
        let is_alone = |rows: &Vec<Row>| matches!(&rows[..], [only] if only.copies() == Ok(1));
        self.is_typing_in_rows || self.groups.len() > 2 || !self.groups.iter().all(is_alone)
    }

    /// The two fighters, unless the form shows rows.
    pub fn pair_mut(&mut self) -> Option<[&mut FighterForm; 2]> {
        let shows_rows = self.shows_rows();
        match &mut self.groups[..] {
            [first, second] if !shows_rows => Some([&mut first.first_mut()?.fighter, &mut second.first_mut()?.fighter]),
            _ => None,
        }
    }

    /// Adds a row to a group, with a fighter to type over.
    pub fn add_fighter(&mut self, group: usize) {
        const HEROES: [(&str, Figure); 3] =
            [("Rogue", Figure::Rogue), ("Mage", Figure::Mage), ("Knight", Figure::Knight)];
        const MONSTERS: [(&str, Figure); 4] =
            [("Goblin", Figure::Goblin), ("Orc", Figure::Orc), ("Wolf", Figure::Wolf), ("Skeleton", Figure::Skeleton)];
        let (kinds, [cr, armor, dice]) =
            if group == 0 { (&HEROES[..], ["10", "1", "2d6+6"]) } else { (&MONSTERS[..], ["10", "0", "mr"]) };
        let is_new = |(name, _): &&(&str, Figure)| self.groups.iter().flatten().all(|row| row.fighter.name != *name);
        let &(name, figure) = kinds.iter().find(is_new).unwrap_or(&kinds[0]);
        self.groups[group].push(Row::new(1, FighterForm::new([name, cr, armor, dice], figure)));
        self.open_fight = group.checked_sub(1).unwrap_or(self.open_fight);
    }

    pub fn add_fight(&mut self) {
        self.groups.push(Vec::new());
        self.add_fighter(self.groups.len() - 1);
    }

    /// A group's rows with one more of `fighter`.
    pub fn group_with(&self, group: usize, fighter: FighterForm) -> Vec<Row> {
        let mut rows = self.groups[group].clone();
        match rows.iter_mut().find(|row| row.fighter == fighter).and_then(|row| Some((row.copies().ok()?, row))) {
            Some((copies, row)) => row.copies = (copies + 1).to_string(),
            None => rows.push(Row::new(1, fighter)),
        }
        rows
    }

    /// This form with the fighters and the rules of `encounter`.
    pub fn with_encounter(&self, encounter: &Encounter) -> Self {
        let groups = encounter.groups().iter().enumerate().map(|(place, group)| Row::all_of(group, side_of(place)));
        Self { groups: groups.collect(), rules: encounter.rules, is_typing_in_rows: false, ..self.clone() }
    }

    /// This form with the fighters, the rules and any seed of `melee`.
    pub fn with_melee(&self, melee: &Melee) -> Self {
        Self {
            seed: melee.seed.map_or(self.seed.clone(), |seed| seed.to_string()),
            use_table_dice: self.use_table_dice && melee.seed.is_none(),
            ..self.with_encounter(&melee.encounter)
        }
    }

    /// This form with those who still stand at the end of `melee`, wounded, and with no dice.
    ///
    /// A side that was wiped out stays as it began. Fights already won are dropped, unless they all were.
    pub fn with_survivors(&self, melee: &Melee) -> Self {
        let end = melee.end();
        let survivors = |group: &Group, troop: &Troop| {
            let wounded =
                |at: usize| Fighter { stats: group[at].stats.starting_with(troop[at].cr), ..group[at].clone() };
            Group::new(troop.places_standing().map(wounded).collect()).unwrap_or_else(|_| group.clone())
        };
        let mut encounter = melee.encounter.clone();
        for side in Side::BOTH {
            let group = &mut encounter.groups_mut()[Encounter::group_of(side, end.fight)];
            *group = survivors(group, &end.sides[side]);
        }
        let mut form = Self {
            table_dice: String::new(),
            next_dice: String::new(),
            open_fight: 0,
            ..self.with_encounter(&encounter)
        };
        if melee.outcome != Outcome::First {
            form.groups.drain(1..1 + end.fight);
        }
        form
    }

    pub fn encounter(&self) -> Result<Encounter, InputError> {
        self.encounter_of(FighterForm::fighter)
    }

    fn encounter_of(
        &self,
        read: impl Fn(&FighterForm) -> Result<Fighter, InputError>,
    ) -> Result<Encounter, InputError> {
        let kind = |row: &Row| Ok((row.copies()?, read(&row.fighter)?));
        let group = |rows: &Vec<Row>| Group::of_kinds(rows.iter().map(kind).collect::<Result<Vec<_>, InputError>>()?);
        Encounter::of_groups(self.groups.iter().map(group).collect::<Result<_, _>>()?, self.rules)
    }

    /// What the odds are of, which needs no valid names.
    pub fn encounter_state(&self) -> Result<EncounterState, InputError> {
        let nameless = |form: &FighterForm| Ok(Fighter::new("?".parse()?, form.stats()?));
        self.encounter_of(nameless).map(|encounter| EncounterState::of(&encounter))
    }

    /// Whether anyone's dice are typed as a monster's.
    pub fn has_monsters(&self) -> bool {
        self.groups.iter().flatten().any(|row| row.fighter.dice.parse() == Ok(Attack::Monster))
    }

    pub fn dice(&self) -> Result<Dice, InputError> {
        Ok(if self.use_table_dice {
            Dice::Typed(self.table_dice.parse()?)
        } else {
            Dice::Seeded(parse_seed(&self.seed)?)
        })
    }

    /// The battle that Fight would start.
    pub fn setup(&self) -> Result<DuelSetup, InputError> {
        Ok(DuelSetup::new(self.encounter()?, self.dice()?))
    }
}
