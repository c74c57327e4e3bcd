//! Which of a project's plugins may change its battles. They are read as text, and never run.

use rayon::prelude::*;
use serde::Deserialize;

use super::folder::Folder;
use crate::report::some_of;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Plugin {
    pub name: String,
    status: bool,
    description: String,
    /// The first of the engine's rules that its code replaces. `None` if it is judged by its name.
    #[serde(skip)]
    pub replaces: Option<String>,
}

/// Each class, with how the names of its methods that are rules of battle begin.
const RULES: [(&str, &str); 4] = [
    ("Game_Troop.prototype. Game_Enemy.prototype.", "setup transform"),
    (
        "Game_Action.prototype.",
        "apply calc decide eval execute gain is item luk make num repeat speed target test elements confusion \
         prepare setSkill setAttack setEnemyAction opponentsUnit friendsUnit",
    ),
    (
        "BattleManager.",
        "startBattle startInput startTurn startAction updateTurn updateAction processTurn endTurn endAction invoke \
         makeActionOrders getNextSubject applySubstitute checkSubstitute checkBattleEnd",
    ),
    (
        "Game_BattlerBase.prototype. Game_Battler.prototype. Game_Actor.prototype. Game_Enemy.prototype. \
         Game_Party.prototype. Game_Troop.prototype. Game_Unit.prototype.",
        "param xparam sparam elementRate stateRate debuffRate allTraits traitObjects states attackElements attackStates \
         attackSkill attackTimes guardSkill skillMpCost skillTpCost canPaySkill paySkill meets isActionValid select \
         makeAction makeSpeed addState addNewState removeState resetStateCounts updateStateTurns addBuff addDebuff \
         increaseBuff decreaseBuff isMaxBuff regenerate initTp maxTp chargeTp gainHp onDamage onTurnEnd onAllActionsEnd \
         maxSlipDamage equipSlots maxBattleMembers randomTarget smoothTarget substitute opponentsUnit friendsUnit \
         onBattleStart useItem canUse isSkillSealed isSkillTypeSealed",
    ),
];
/// In the name or the description of a plugin whose code cannot be read.
const TELLING_WORDS: &str = "battle combat damage skill state buff element enem atb ctb stb tpb param critical counter \
    taunt passive equip weapon armor accuracy 戦闘 スキル ステート ダメージ batalla batalha";

/// Those that are on and may change a battle, or why that is not known.
pub fn read(folder: &Folder, problems: &mut Vec<String>) -> Result<Vec<Plugin>, String> {
    if !folder.has("js/plugins.js") {
        problems.push("js/plugins.js is missing, so no plugin is taken to be on".to_owned());
        return Ok(Vec::new());
    }
    let mut plugins = list(folder).map_err(|reason| format!("js/plugins.js {reason}"));
    problems.extend(plugins.as_ref().err().cloned());
    if let Ok(plugins) = &mut plugins {
        plugins.retain(|plugin| plugin.status && plugin.name.chars().any(char::is_alphanumeric));
        let verdicts: Vec<_> = plugins.par_iter_mut().map(|plugin| plugin.judge(folder)).collect();
        let unread = plugins.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_none());
        let unread = some_of(unread.map(|(plugin, _)| super::table::plain(&plugin.name)));
        problems.extend((!unread.is_empty()).then(|| {
            format!("js/plugins has no code that can be read for these plugins, so they were judged by their names: {unread}")
        }));
        let mut verdicts = verdicts.into_iter();
        plugins.retain(|plugin| verdicts.next().flatten().unwrap_or_else(|| plugin.sounds_like_battle()));
    }
    plugins
}

fn list(folder: &Folder) -> Result<Vec<Plugin>, String> {
    let text = folder.script("plugins.js")?;
    let list = text.split_once("$plugins").and_then(|(_, rest)| Some(&rest[rest.find('[')?..]));
    let mut values = serde_json::Deserializer::from_str(list.ok_or("has no list of plugins")?).into_iter();
    values.next().unwrap_or(Ok(Vec::new())).map_err(|error| format!("is damaged: {error}"))
}

impl Plugin {
    /// Whether its code replaces a rule of battle. `None` if that cannot be told.
    fn judge(&mut self, folder: &Folder) -> Option<bool> {
        let code = folder.script(&format!("plugins/{}.js", self.name)).ok()?;
        self.replaces = replaced_rule(&code);
        // Obfuscated code has names such as `_0x4f2a`, and hides those of the methods.
        let is_legible = !code.contains("_0x") && code.contains("function");
        (self.replaces.is_some() || is_legible).then_some(self.replaces.is_some())
    }

    fn sounds_like_battle(&self) -> bool {
        let words = format!("{} {}", self.name, self.description).to_lowercase();
        TELLING_WORDS.split_whitespace().any(|word| words.contains(word))
    }
}

fn replaced_rule(code: &str) -> Option<String> {
    let in_class = |class: &str, rules: &str| {
        code.match_indices(class).find_map(|(at, _)| {
            let rest = &code[at + class.len()..];
            let (method, after) = rest.split_at(rest.find(|it: char| !it.is_ascii_alphanumeric())?);
            let is_assigned = after.trim_start().strip_prefix('=').is_some_and(|it| !it.starts_with('='));
            let is_rule = rules.split_whitespace().any(|rule| method.starts_with(rule));
            (is_assigned && is_rule).then(|| format!("{}{method:.40}", class.replace("prototype.", "")))
        })
    };
    // Code that passes the prototype around replaces its methods under another name.
    let is_passed = |end| code.contains(&format!("Game_Action.prototype{end}"));
    let named = RULES.iter().find_map(|(classes, rules)| classes.split_whitespace().find_map(|it| in_class(it, rules)));
    named.or_else(|| [')', ';', ','].into_iter().any(is_passed).then(|| "Game_Action".to_owned()))
}
