//! What the game has to tell the person at the window.

use std::time::Duration;

use bevy::prelude::*;

use crate::report::party_lab::capitalised;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire_news);
}

/// News passes by itself. A problem stays until it is dismissed.
#[derive(Resource, Default)]
pub struct Notices {
    news: Option<News>,
    problems: Vec<String>,
}

/// The latest thing that went well.
pub struct News {
    pub text: String,
    pub offer: Option<Offer>,
    /// When it was first shown.
    since: Option<Duration>,
}

/// The button beside a piece of news.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Undo,
    Redo,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.news = Some(News { text: text.into(), offer: None, since: None });
    }

    pub fn tell_and_offer(&mut self, text: String, offer: Offer) {
        self.news = Some(News { text, offer: Some(offer), since: None });
    }

    pub fn withdraw_offer(&mut self) {
        self.news.take_if(|news| news.offer.is_some());
    }

    /// Adds a problem, unless it is showing already.
    pub fn problem(&mut self, problem: impl ToString) {
        let text = capitalised(&problem.to_string());
        if !self.problems.contains(&text) {
            self.problems.push(text);
        }
    }

    pub fn news(&self) -> Option<&News> {
        self.news.as_ref()
    }

    /// Oldest first.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    pub fn dismiss(&mut self, problem: &str) {
        self.problems.retain(|shown| *shown != capitalised(problem));
    }
}

fn expire_news(time: Res<Time<Real>>, mut notices: ResMut<Notices>) {
    const SHOWN_FOR: Duration = Duration::from_secs(8);
    let now = time.elapsed();
    notices.news.take_if(|news| now - *news.since.get_or_insert(now) > SHOWN_FOR);
}
