//! A typed, indexed view of `rules/`. `docs/facts.md` describes the rows.

mod condition;
mod durations;
mod forms;
mod generated;
mod path;
mod providers;
mod row;
mod shape;
mod table;
mod types;

use std::sync::{Arc, OnceLock};

pub use condition::{Conditions, Test};
pub use durations::Duration;
pub use forms::Forms;
pub use generated::{Attribute, TypeFacts, canonical_type, name_field, same_as};
pub use path::{Field, Hop, Link, Path, Relation, Segment};
pub use providers::{Maker, ProviderFacts, provider_of, refused_since};
pub use row::{Bites, Compare, Must, Other, Row, Scope, Setting};
pub use table::{Record, Table};
pub use types::{Several, Types, Versions};

use crate::memo::Memo;
use crate::model::SourceFile;

/// A built-in row as `build.rs` leaves it.
struct Compiled {
    id: &'static str,
    types: &'static [&'static str],
    json: &'static str,
}

const COMPILED: &[Compiled] = include!(concat!(env!("OUT_DIR"), "/rows.rs"));
static DECODED: [OnceLock<Option<Arc<Row>>>; COMPILED.len()] = [const { OnceLock::new() }; COMPILED.len()];

/// The built-in rows of facts, and a team's own.
#[derive(Default)]
pub struct Facts {
    added: Vec<Arc<Row>>,
    replaced: Vec<String>,
    by_type: Memo<String, Arc<TypeFacts>>,
}

impl Facts {
    /// Adds the rows of a YAML file. A row replaces an earlier or built-in one with the same id.
    pub fn add_file(&mut self, file: &SourceFile) -> Result<(), String> {
        for row in shape::read_rows(&file.text)? {
            self.remove(&row.id);
            self.added.push(Arc::new(row));
        }
        Ok(())
    }

    fn remove(&mut self, id: &str) {
        self.added.retain(|row| row.id != id);
        self.replaced.push(id.to_owned());
        self.by_type = Memo::default();
    }

    /// Everything that is known about one type.
    pub fn of(&self, kind: &str) -> Arc<TypeFacts> {
        self.by_type.get(kind, || {
            let rows = self.built_in(kind).chain(self.added.iter().cloned()).filter(|row| row.is_about(kind));
            Arc::new(TypeFacts::new(kind, rows.collect()))
        })
    }

    fn built_in(&self, kind: &str) -> impl Iterator<Item = Arc<Row>> {
        let wanted = move |compiled: &Compiled| {
            compiled.types.iter().any(|pattern| types::stem(pattern, kind).is_some())
                && !self.replaced.iter().any(|id| id == compiled.id)
        };
        COMPILED.iter().zip(&DECODED).filter(move |(compiled, _)| wanted(compiled)).filter_map(
            |(compiled, slot)| {
                // A test decodes every row, so none is lost here.
                slot.get_or_init(|| serde_json::from_str(compiled.json).ok().map(Arc::new)).clone()
            },
        )
    }
}

#[cfg(test)]
mod tests;
