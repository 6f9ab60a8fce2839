//! `value.name` and `value[key]`.

use super::elements::{self, Element};
use super::{Failures, count, first_of, is_scalar, position};
use crate::frontend::terraform::config::field_path;
use crate::model::{Attr, Case, Guard, Kind, Map, Span, Symbol, Value};

/// An unknown key picks among the entries of a collection no larger than this.
pub const MOST_CHOICES: usize = 32;
/// How many parts of a stand-in are rewritten to fit another key.
const MOST_REWRITTEN: usize = 2_000;

/// `span` is the expression, which starts the trail of an attribute that it names.
pub fn index(failures: &mut Failures, base: &Value, key: &Value, span: &Span) -> Value {
    failures.each_case(base, |failures, base| {
        failures.each_case(key, |failures, key| select(failures, base, key, span))
    })
}

fn select(failures: &mut Failures, base: &Value, key: &Value, span: &Span) -> Value {
    match base.kind() {
        _ if key.is_null() => failures.always(),
        Kind::Map(map) => match key.scalar_text() {
            Some(name) => match map.entries.get(&name) {
                Some(value) => value.clone(),
                None if map.open => failures.perhaps(Value::unknown()),
                None => failures.always(),
            },
            None => among(failures, base, key, map.entries.len()),
        },
        Kind::List(items) if is_scalar(key) => position(key)
            .and_then(|position| items.get(position))
            .cloned()
            .unwrap_or_else(|| failures.always()),
        Kind::List(items) => among(failures, base, key, items.len()),
        Kind::Bag(_) if elements::is_map(base) => in_keyed_bag(failures, base, key),
        Kind::Bag(cases) => in_bag(failures, base, cases, key),
        Kind::Attr(attr) => of_attribute(attr, key).map_or_else(
            || failures.perhaps(opaque_index(base, key)),
            |attr| Value::from(attr).via(span.clone()),
        ),
        Kind::Unknown | Kind::Symbol(_) => failures.perhaps(opaque_index(base, key)),
        _ => failures.always(),
    }
}

pub fn opaque_index(base: &Value, key: &Value) -> Value {
    let value = Value::derived("element", &[base.clone(), key.clone()]);
    match (value.kind(), base.kind(), key.as_text()) {
        (Kind::Symbol(symbol), Kind::Symbol(whole), Some(name)) if whole.label.len() < 200 => {
            Symbol { label: field_path(&whole.label, name).into(), ..**symbol }.into()
        }
        _ => value,
    }
}

fn of_attribute(attr: &Attr, key: &Value) -> Option<Attr> {
    let path = match key.kind() {
        Kind::Text(name) => field_path(&attr.path, name).into(),
        // Only a resource that is not declared is indexed as a whole.
        _ if attr.path.is_empty() => return Some(Attr { instance: Some(key.clone()), ..attr.clone() }),
        _ if position(key)? == 0 => attr.path.clone(),
        _ => return None,
    };
    Some(Attr { path, resource: attr.resource, instance: attr.instance.clone() })
}

/// A known collection indexed by an unknown key: each entry, where the key is its own.
fn among(failures: &mut Failures, base: &Value, key: &Value, length: usize) -> Value {
    if length > MOST_CHOICES || key.identity().is_none() {
        return failures.perhaps(opaque_index(base, key));
    }
    let entries: Vec<(Value, &Value)> = match base.kind() {
        Kind::Map(map) => {
            map.entries.iter().map(|(name, value)| (Value::text(name.clone()), value)).collect()
        }
        _ => base.as_list().into_iter().flatten().enumerate().map(|(at, item)| (count(at), item)).collect(),
    };
    let case = |(own, value): (Value, &Value)| Case { guard: key.equals(&own), value: value.clone() };
    let mut cases: Vec<Case> = entries.into_iter().map(case).collect();
    let none = cases.iter().fold(Guard::True, |none, case| none.and(&case.guard.negated()));
    if base.as_map().is_some_and(|map| map.open) {
        cases.push(Case { guard: none, value: failures.perhaps(Value::unknown()) });
    } else {
        failures.when(&none);
    }
    super::either(cases)
}

fn in_keyed_bag(failures: &mut Failures, base: &Value, key: &Value) -> Value {
    let all = elements::perhaps_keyed(base, key);
    let same = |element: &&Element| key.identity().is_some_and(|id| element.key.identity() == Some(id));
    let mut candidates: Vec<&Element> = all.iter().filter(same).collect();
    if candidates.is_empty() {
        candidates = all.iter().filter(|element| !key.equals(&element.key).is_false()).collect();
    }
    match candidates.as_slice() {
        [only] if only.key.varies() && !same(only) => {
            failures.perhaps(opaque_index(base, key));
            rekeyed(&only.value, &only.key, key)
        }
        several if several.len() > MOST_CHOICES || several.iter().any(|it| it.key.varies() && !same(it)) => {
            failures.perhaps(opaque_index(base, key))
        }
        several => {
            let case =
                |it: &&Element| Case { guard: it.guard.and(&key.equals(&it.key)), value: it.value.clone() };
            let (value, none) = first_of(several.iter().rev().map(case), None);
            failures.when(&none);
            value
        }
    }
}

fn in_bag(failures: &mut Failures, base: &Value, cases: &[Case], key: &Value) -> Value {
    if position(key) == Some(0) && cases.len() <= MOST_CHOICES {
        let first = |case: &Case| {
            // Which element comes first depends on the filter. A counted resource has none.
            let is_filtered =
                case.guard.varies() && case.value.as_attr().is_none_or(|it| !it.path.is_empty());
            let key = if is_filtered { opaque_index(base, key) } else { key.clone() };
            Case { value: rekeyed(&case.value, &Value::unknown(), &key), ..case.clone() }
        };
        let (value, none) = first_of(cases.iter().map(first), None);
        failures.when(&none);
        return value;
    }
    let opaque = failures.perhaps(opaque_index(base, key));
    // One path stands for a field of each of a resource's blocks, and the blocks differ.
    let is_of_blocks =
        |value: &Value| !value.varies() && value.as_attr().is_some_and(|it| it.path.contains('.'));
    match cases {
        [only] if !is_of_blocks(&only.value) => rekeyed(&only.value, &Value::unknown(), key),
        _ => opaque,
    }
}

/// The element that `wanted` picks, given the stand-in for the element that `own` picks.
fn rekeyed(stand_in: &Value, own: &Value, wanted: &Value) -> Value {
    Rekeying { own: own.identity(), wanted, budget: MOST_REWRITTEN }.apply(stand_in)
}

struct Rekeying<'a> {
    own: Option<u64>,
    wanted: &'a Value,
    budget: usize,
}

impl Rekeying<'_> {
    fn apply(&mut self, value: &Value) -> Value {
        if !value.varies() || value.identity().is_some_and(|id| self.wanted.identity() == Some(id)) {
            return value.clone();
        }
        if self.own.is_some() && value.identity() == self.own {
            return self.wanted.clone();
        }
        self.budget = self.budget.saturating_sub(1);
        let rewritten = match value.kind() {
            _ if self.budget == 0 => Value::unknown(),
            Kind::Attr(attr) => {
                Attr { instance: attr.instance.as_ref().map(|key| self.apply(key)), ..(**attr).clone() }
                    .into()
            }
            Kind::Map(map) => {
                let entries = map.entries.iter().map(|(name, entry)| (name.clone(), self.apply(entry)));
                Map { entries: entries.collect(), open: map.open }.into()
            }
            Kind::List(items) => Value::list(items.iter().map(|item| self.apply(item))),
            Kind::Template(parts) => Value::template(parts.iter().map(|part| self.apply(part))),
            Kind::Either(_) => value.map_cases(|case| self.apply(case)),
            _ => Value::derived("element", &[value.clone(), self.wanted.clone()]),
        };
        super::with_trail_of(value, rewritten)
    }
}
