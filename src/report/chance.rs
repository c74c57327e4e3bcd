//! The one way to write a chance. Only a certainty is ever called 0% or 100%.

use crate::analysis::Chance;

/// "47.8%", "<0.1%", "100%".
pub fn percent(chance: Chance) -> String {
    number(chance, 1) + "%"
}

/// For where there is little room: "48", "<1", "100".
pub fn bare_percent(chance: Chance) -> String {
    number(chance, 0)
}

fn number(chance: Chance, decimals: usize) -> String {
    let step = 0.1_f64.powi(decimals as i32);
    // A chance that would round to nothing is given as the most that it can be, rounded up to a step.
    let at_most = |rare: Chance| {
        let most = rare.tries().map_or(0.0, |tries| upper_bound(rare.share(), tries));
        (100.0 * most / step).ceil().max(1.0) * step
    };
    match (chance, 100.0 * chance.share()) {
        (Chance::Impossible, _) => "0".to_owned(),
        (Chance::Certain, _) => "100".to_owned(),
        (_, points) if points <= step / 2.0 => format!("<{:.decimals$}", at_most(chance)),
        (_, points) if points >= 100.0 - step / 2.0 => format!(">{:.decimals$}", 100.0 - at_most(chance.opposite())),
        (_, points) => format!("{points:.decimals$}"),
    }
}

/// The most that a chance can be, at 95% confidence, if it came up in a small share of some tries.
fn upper_bound(share: f64, tries: u64) -> f64 {
    const Z: f64 = 1.645;
    let (tries, count) = (tries as f64, share * tries as f64);
    let if_never_seen = 1.0 - 0.05_f64.powf(1.0 / tries);
    let by_wilson = (count + Z * Z / 2.0 + Z * (count + Z * Z / 4.0).sqrt()) / (tries + Z * Z);
    if_never_seen.max(by_wilson)
}

/// A margin in percentage points, rounded up: "±0.3".
pub fn margin(margin: f64) -> String {
    format!("±{:.1}", (margin * 1_000.0).ceil() / 10.0)
}

/// A rise or fall of a chance, in percentage points: "+3.2", "-0.4", "0.0".
pub fn points(rise: f64) -> String {
    if rise.abs() < 0.000_5 { "0.0".to_owned() } else { format!("{:+.1}", 100.0 * rise) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_is_0_or_100() {
        let written =
            [0.0, 0.000_5, 0.000_51, 0.378_866_52, 0.999_49, 0.999_6, 1.0].map(Chance::Uncertain).map(percent);
        assert_eq!(written, ["<0.1%", "<0.1%", "0.1%", "37.9%", "99.9%", ">99.9%", ">99.9%"]);
        assert_eq!([0.005, 0.006, 0.994, 0.995].map(Chance::Uncertain).map(bare_percent), ["<1", "1", "99", ">99"]);
        assert_eq!([Chance::Impossible, Chance::Certain].map(percent), ["0%", "100%"]);
    }

    #[test]
    fn what_never_came_up_is_only_as_rare_as_the_tries_can_show() {
        let written = [(0, 2), (200, 200), (0, 10_000), (9_996, 10_000), (1, 2_000)]
            .map(|(count, tries)| percent(Chance::counted(count, tries)));
        assert_eq!(written, ["<77.7%", ">98.5%", "<0.1%", ">99.9%", "<0.3%"]);
    }

    #[test]
    fn a_mean_rests_on_the_tries_of_all_its_parts() {
        let never = Chance::counted(0, 100);
        let means = [vec![never], vec![never, never, Chance::Impossible], vec![Chance::Certain; 2]].map(Chance::mean);
        assert_eq!(means.map(percent), ["<3.0%", "<1.0%", "100%"]);
    }
}
