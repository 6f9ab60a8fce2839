//! How long each type takes to create: `rules/durations.yaml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Types;

/// Longer delays occur, but too seldom to warn of a race that only they can lose.
const LIKELY_DELAY: u32 = 120;

/// What never takes longer is made by one request. The rest of its time goes on tags and on reading it back.
const ONE_REQUEST: u32 = 4;

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Duration {
    /// Most creations take at least this long.
    pub usual: u32,
    /// Nearly every creation is done by then.
    pub most: u32,
    /// It can be named by then, although the provider goes on to poll it.
    exists: Option<u32>,
    /// It builds its code for at least this long before anything runs.
    #[serde(default)]
    pub builds: u32,
    /// The provider makes one at a time.
    #[serde(default)]
    pub serial: bool,
}

#[derive(Deserialize)]
struct Timed {
    #[serde(rename = "type")]
    types: Types,
    #[serde(flatten)]
    duration: Duration,
}

impl Duration {
    /// Of a type that no row covers, such as a build or a script.
    const UNKNOWN: Self = Self::between(10, 3600);

    /// Of a module that is not in sight. Most make several resources, one after another.
    const UNSEEN: Self = Self::between(30, 3600);

    const fn between(usual: u32, most: u32) -> Self {
        Self { usual, most, exists: None, builds: 0, serial: false }
    }

    /// What a creation takes when nothing holds it up: `usual` is only a lower bound, and may not be known.
    pub fn unhurried(self) -> u32 {
        if self.usual == 0 { self.most } else { self.most.min(self.usual.saturating_mul(3) / 2) }
    }

    /// What a creation takes when it is held up, short of an outage.
    pub fn delayed(self) -> u32 {
        self.most.min(self.unhurried().saturating_add(LIKELY_DELAY))
    }

    /// Whether it is known to be made in moments, as a rule.
    pub fn is_quick(self) -> bool {
        (1..=ONE_REQUEST).contains(&self.usual)
    }

    /// When the thing exists, if one request makes it.
    pub fn first_answer(self) -> Option<u32> {
        self.exists.or((self.most <= ONE_REQUEST).then_some(self.most.div_ceil(2)))
    }

    /// Of a pause that is written as `90s` or `5m`.
    pub fn of_pause(text: &str) -> Option<Self> {
        let mut units = [("s", 1), ("m", 60), ("h", 3600)].into_iter();
        let seconds =
            units.find_map(|(unit, size)| text.strip_suffix(unit)?.parse::<u32>().ok()?.checked_mul(size))?;
        Some(Self::between(seconds, seconds))
    }

    pub(super) fn of(kind: &str) -> Self {
        Self::listed(kind).unwrap_or(Self::UNKNOWN)
    }

    pub fn of_unseen_module(source: &str) -> Self {
        Self::listed(source).filter(|_| source.contains('/')).unwrap_or(Self::UNSEEN)
    }

    /// The first row that covers it decides.
    fn listed(kind: &str) -> Option<Self> {
        static ROWS: LazyLock<Vec<Timed>> = LazyLock::new(|| {
            serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/durations.json")))
                .unwrap_or_default()
        });
        ROWS.iter().find(|row| row.types.has(kind)).map(|row| row.duration)
    }
}
