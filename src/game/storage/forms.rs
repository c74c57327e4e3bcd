//! Remembers the Duel and Party forms, exactly as typed.

use bevy::prelude::*;

use super::autosave::{self, Autosave};
use crate::files::format::Format;
use crate::files::forms::{
    self, FormsFile, SavedPlayer, TypedAttack, TypedCharacter, TypedDamageSettings, TypedDuel, TypedFighter,
    TypedParty, TypedRow, TypedTeam,
};
use crate::files::store::Document;
use crate::game::battle::party::Player;
use crate::game::forms::duel::DuelForm;
use crate::game::forms::fighter::{FighterForm, Row};
use crate::game::forms::party::{AttackForm, CharacterForm, DamageForm, PartyForm, TeamForm};
use crate::game::order::GameSystems;
use crate::rules::melee::Encounter;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, save_forms.in_set(GameSystems::Storage));
}

pub(super) fn load(world: &mut World) {
    let Forms { duel, party } = autosave::start(world);
    world.insert_resource(duel);
    world.insert_resource(party);
}

fn save_forms(duel: Res<DuelForm>, party: Res<PartyForm>, mut autosave: Autosave<Forms>) {
    autosave.save(Forms { duel: duel.clone(), party: party.clone() });
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Forms {
    duel: DuelForm,
    party: PartyForm,
}

impl Document for Forms {
    const NAME: &'static str = "forms";
    const FORMAT: Format = forms::FORMAT;
    type File = FormsFile;

    fn to_file(&self) -> FormsFile {
        let duel = self.duel.clone().into();
        let PartyForm { teams, players, open, has_exhaustion, exhaustion, damage, seed } = self.party.clone();
        let (teams, players) = (teams.map(Into::into), players.map(Into::into));
        let DamageForm { advantage, disadvantage, crit_multiplier, least_damage } = damage;
        let damage = TypedDamageSettings { advantage, disadvantage, crit_multiplier, least_damage };
        FormsFile { duel, party: TypedParty { teams, players, open, has_exhaustion, exhaustion, damage, seed } }
    }

    fn from_file(file: FormsFile) -> Result<Self, String> {
        let duel = file.duel.try_into()?;
        let TypedParty { teams, players, open, has_exhaustion, exhaustion, damage, seed } = file.party;
        let (teams, players) = (teams.map(Into::into), players.map(Into::into));
        let TypedDamageSettings { advantage, disadvantage, crit_multiplier, least_damage } = damage;
        let damage = DamageForm { advantage, disadvantage, crit_multiplier, least_damage };
        Ok(Self { duel, party: PartyForm { teams, players, open, has_exhaustion, exhaustion, damage, seed } })
    }
}

impl From<DuelForm> for TypedDuel {
    fn from(DuelForm { name, groups, rules, seed, use_table_dice, table_dice, next_dice, .. }: DuelForm) -> Self {
        let row = |Row { copies, fighter }| TypedRow { copies, fighter: fighter.into() };
        let groups = groups.into_iter().map(|rows| rows.into_iter().map(row).collect()).collect();
        Self { name, groups, rules, seed, use_table_dice, table_dice, next_dice }
    }
}

impl TryFrom<TypedDuel> for DuelForm {
    type Error = String;

    fn try_from(typed: TypedDuel) -> Result<Self, String> {
        let TypedDuel { name, groups, rules, seed, use_table_dice, table_dice, next_dice } = typed;
        if !(2..=1 + Encounter::MOST_FIGHTS).contains(&groups.len()) {
            return Err(format!("the duel has {} groups, and must have a party and 1 to 10 more", groups.len()));
        }
        let row = |TypedRow { copies, fighter }| Row { copies, fighter: fighter.into() };
        let groups = groups.into_iter().map(|rows| rows.into_iter().map(row).collect()).collect();
        Ok(Self { name, groups, rules, seed, use_table_dice, table_dice, next_dice, ..default() })
    }
}

impl From<FighterForm> for TypedFighter {
    fn from(FighterForm { name, cr, armor, dice, figure }: FighterForm) -> Self {
        Self { name, cr, armor, dice, figure }
    }
}

impl From<TypedFighter> for FighterForm {
    fn from(TypedFighter { name, cr, armor, dice, figure }: TypedFighter) -> Self {
        Self { name, cr, armor, dice, figure }
    }
}

impl From<TeamForm> for TypedTeam {
    fn from(team: TeamForm) -> Self {
        Self { name: team.name, characters: team.characters.into_iter().map(Into::into).collect() }
    }
}

impl From<CharacterForm> for TypedCharacter {
    fn from(form: CharacterForm) -> Self {
        let attack = |AttackForm { name, element, damage }| TypedAttack { name, element, damage };
        let CharacterForm {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        } = form;
        let attacks = attacks.into_iter().map(attack).collect();
        Self {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        }
    }
}

impl From<TypedTeam> for TeamForm {
    fn from(team: TypedTeam) -> Self {
        Self { name: team.name, characters: team.characters.into_iter().map(Into::into).collect(), open: 0 }
    }
}

impl From<TypedCharacter> for CharacterForm {
    fn from(typed: TypedCharacter) -> Self {
        let attack = |TypedAttack { name, element, damage }| AttackForm { name, element, damage };
        let TypedCharacter {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        } = typed;
        let attacks = attacks.into_iter().map(attack).collect();
        Self {
            name,
            element,
            max_health,
            dodge,
            crit,
            mitigation,
            healing,
            speed,
            attacks,
            armor,
            start_health,
            figure,
        }
    }
}

impl From<Player> for SavedPlayer {
    fn from(player: Player) -> Self {
        match player {
            Player::Human => Self::Human,
            Player::Computer(level) => Self::Computer(level),
        }
    }
}

impl From<SavedPlayer> for Player {
    fn from(player: SavedPlayer) -> Self {
        match player {
            SavedPlayer::Human => Self::Human,
            SavedPlayer::Computer(level) => Self::Computer(level),
        }
    }
}
