//! Finds the second resource of a row: those of its type that are linked to the first.

use std::cell::OnceCell;

use super::identity::ThingIndex;
use super::text::is_within;
use super::{Item, Proof, Query, Subject, Thing};
use crate::facts::{Link, Other, Path, Relation, Row, Scope};
use crate::model::{Guard, Kind, ResourceId, Truth, decode_json};

/// The resources that could be a row's `other`, indexed by its first link.
pub struct Others<'r> {
    row: &'r Row,
    candidates: Vec<Candidate>,
    /// A candidate's position, and the item of it that the first link reads.
    index: ThingIndex<(usize, Item)>,
}

struct Candidate {
    id: ResourceId,
    /// Where it exists and meets the row's conditions, and what passed them. Policies are costly to
    /// test, so this waits until something is linked to it.
    verdict: OnceCell<(Proof, Vec<Item>)>,
}

#[derive(Clone)]
pub struct Match {
    pub other: ResourceId,
    /// Where the other exists, meets its conditions and is linked.
    pub proof: Proof,
    /// The other's end of the first link.
    pub there: Item,
    pub evidence: Vec<Item>,
}

/// One thing that the subject's end of the first link names. The others that name it too are worked
/// out as they are asked for, since any unknown one might.
pub struct Linked<'l> {
    pub here: Item,
    pub target: Option<ResourceId>,
    /// `None` for a row with no link.
    thing: Option<Thing>,
    query: &'l Query<'l>,
    subject: &'l Subject,
    others: &'l Others<'l>,
}

impl Linked<'_> {
    /// The wanted others that are proven to match where `guard` holds.
    pub fn proven(&self, guard: &Guard, wanted: impl Fn(ResourceId) -> bool) -> impl Iterator<Item = Match> {
        let guard = guard.and(&self.here.guard);
        self.named(move |candidate| wanted(candidate.id) && !self.verdict(candidate).0.surely.is_false())
            .filter(move |found| guard.and(&found.proof.surely).can_hold())
    }

    /// The wanted others that may match, for all that is known.
    pub fn possible(&self, wanted: impl Fn(ResourceId) -> bool + Copy) -> impl Iterator<Item = Match> {
        let is_wanted = move |candidate: &Candidate| wanted(candidate.id);
        let unsure = self.thing.iter().flat_map(move |thing| {
            self.others
                .index
                .possibly_same_as(self.query, thing, move |(at, _)| is_wanted(&self.others.candidates[*at]))
        });
        let unsure = unsure
            .filter_map(|(at, there)| self.matched(&self.others.candidates[*at], there, Proof::UNKNOWN));
        self.named(is_wanted).chain(unsure)
    }

    /// Those that surely name the thing. With no link, all that share its account and region.
    fn named(&self, wanted: impl Fn(&Candidate) -> bool) -> impl Iterator<Item = Match> {
        let Self { query, others, subject, .. } = *self;
        let unlinked = if self.thing.is_none() { others.candidates.as_slice() } else { &[] };
        let by_link = self.thing.iter().flat_map(move |thing| {
            others.index.with_things(query, thing).map(|(named, (at, there))| {
                let by_reference = thing.resource.is_some() && thing.resource == named.resource;
                (&others.candidates[*at], Some(there), by_reference)
            })
        });
        let all = unlinked.iter().map(|candidate| (candidate, None, false)).chain(by_link);
        all.filter(move |(candidate, ..)| wanted(candidate)).filter_map(
            move |(candidate, there, by_reference)| {
                let meets = by_reference || query.share_place(subject.id, candidate.id, Scope::Region);
                let proof = if meets { Proof::YES } else { Proof::UNKNOWN };
                self.matched(candidate, there.unwrap_or(&query.root(candidate.id)), proof)
            },
        )
    }

    fn verdict<'c>(&self, candidate: &'c Candidate) -> &'c (Proof, Vec<Item>) {
        candidate.verdict.get_or_init(|| {
            let (query, mut evidence) = (self.query, Vec::new());
            let other = self.others.row.other.as_ref();
            let proof = other.map_or(Proof::YES, |other| {
                query.prove(&other.when, &query.root(candidate.id), &mut evidence)
            });
            (proof.under(&query.stack[candidate.id].guard), evidence)
        })
    }

    fn matched(&self, candidate: &Candidate, there: &Item, first_link: Proof) -> Option<Match> {
        let (proof, evidence) = Some(self.verdict(candidate)).filter(|(proof, _)| !proof.maybe.is_false())?;
        let links = self.others.row.links().1.iter();
        let links = links.map(|link| self.query.holds(link, &self.subject.base, candidate.id));
        let proof = proof.and(&links.fold(first_link.under(&there.guard), |all, link| all.and(&link)));
        (candidate.id != self.subject.id && !proof.maybe.is_false()).then(|| Match {
            other: candidate.id,
            proof,
            there: there.clone(),
            evidence: evidence.clone(),
        })
    }
}

impl Query<'_> {
    pub fn others<'r>(&self, row: &'r Row) -> Others<'r> {
        let mut others = Others { row, candidates: Vec::new(), index: ThingIndex::default() };
        let Some(Other { types, .. }) = &row.other else {
            return others;
        };
        for id in self.resources_where(|kind| types.has(kind)) {
            for (item, thing) in
                row.links().0.map(|link| self.far_ends(&self.root(id), link)).unwrap_or_default()
            {
                others.index.insert(thing, (others.candidates.len(), item));
            }
            others.candidates.push(Candidate { id, verdict: OnceCell::new() });
        }
        others
    }

    pub fn linked<'l>(&'l self, subject: &'l Subject, others: &'l Others<'_>) -> Vec<Linked<'l>> {
        let linked = |here, thing: Option<Thing>| {
            let target = thing.as_ref().and_then(|thing| thing.resource);
            Linked { here, target, thing, query: self, subject, others }
        };
        let Some(first) = others.row.links().0 else { return vec![linked(self.root(subject.id), None)] };
        let ends = self.ends(&subject.base, &first.here).into_iter();
        ends.map(|(here, thing)| linked(self.start_of(&subject.base, &first.here, here), Some(thing)))
            .collect()
    }

    /// The place in the base's own resource from which a path led to an item.
    pub fn start_of(&self, base: &Item, path: &Path, reached: Item) -> Item {
        if reached.resource == base.resource {
            return reached;
        }
        let starts = path.first_field().map(|field| self.field(base, field)).unwrap_or_default();
        let start = starts.into_iter().find(|start| !start.value.is_null());
        Item { guard: reached.guard, ..start.unwrap_or_else(|| base.clone()) }
    }

    /// Whether the row's `unless` is proven wherever `guard` holds, or nothing at all is known of its far end.
    pub fn is_excepted(&self, row: &Row, base: &Item, other: ResourceId, guard: &Guard) -> bool {
        let is_set = |link: &&Link| !self.ends(base, &link.here).is_empty();
        let is_unreadable = |link: &Link| {
            let far = self.ends(&self.root(other), &link.there);
            !far.is_empty()
                && far.iter().all(|(item, thing)| thing.is_unknown() && item.value.as_map().is_none())
        };
        let agree = |link: &Link| {
            (guard.implies(&self.holds(link, base, other).surely) && !self.lists_differ(link, base, other))
                || self.share_a_document(link, base, other)
                || is_unreadable(link)
        };
        row.unless.iter().filter(is_set).any(agree)
    }

    /// Whether both sides hold one JSON document, however each lays it out.
    fn share_a_document(&self, link: &Link, base: &Item, other: ResourceId) -> bool {
        let documents = |base: &Item, path: &Path| {
            let items = self.read(base, path).into_iter();
            items.filter_map(|item| decode_json(&item.value)?.identity()).collect::<Vec<_>>()
        };
        let ours = documents(base, &link.here);
        !ours.is_empty() && documents(&self.root(other), &link.there).iter().any(|it| ours.contains(it))
    }

    /// Whether a link compares one field on both sides, and one side has an item that the other lacks.
    fn lists_differ(&self, link: &Link, base: &Item, other: ResourceId) -> bool {
        let [here, there] = [&link.here, &link.there].map(|path| path.first_field().map(|field| &field.text));
        if here != there {
            return false;
        }
        let (near, far) = (self.ends(base, &link.here), self.ends(&self.root(other), &link.there));
        let has_more = |these: &[(Item, Thing)], those: &[(Item, Thing)]| {
            let mut sure = these.iter().filter(|(item, _)| item.guard.is_true());
            sure.any(|(_, this)| those.iter().all(|(_, that)| self.same(this, that) == Truth::No))
        };
        has_more(&near, &far) || has_more(&far, &near)
    }

    fn holds(&self, link: &Link, base: &Item, other: ResourceId) -> Proof {
        let (near, far) = (self.ends(base, &link.here), self.far_ends(&self.root(other), link));
        if link.relation == Relation::Fits && (near.is_empty() || far.is_empty()) {
            return Proof::YES;
        }
        if near.is_empty() && far.is_empty() {
            // Left out on both sides, so both mean the default.
            return (link.relation == Relation::Same).into();
        }
        let relates = |a: &Thing, b: &Thing| match link.relation {
            Relation::Within => {
                a.literal().zip(b.literal()).map_or(Truth::Unknown, |(a, b)| is_within(&a, &b))
            }
            Relation::Fits => self.fit(a, b).into(),
            _ => self.same(a, b),
        };
        let related = Proof::any(near.iter().flat_map(|(here, a)| {
            far.iter().map(move |(there, b)| Proof::from(relates(a, b)).under(&here.guard.and(&there.guard)))
        }));
        match link.relation {
            Relation::Lacks => related.negated(),
            // A range is in itself, known or not.
            Relation::Within
                if near.iter().any(|(_, a)| {
                    !self.varies(a) && far.iter().any(|(_, b)| self.same(a, b) == Truth::Yes)
                }) =>
            {
                Proof::YES
            }
            _ => related,
        }
    }

    /// What the items of a path identify.
    pub fn ends(&self, base: &Item, path: &Path) -> Vec<(Item, Thing)> {
        self.read(base, path).iter().flat_map(|item| self.identified(item)).collect()
    }

    fn identified(&self, item: &Item) -> Vec<(Item, Thing)> {
        let things = if item.value.is_null() { Vec::new() } else { self.things(&item.value) };
        things.into_iter().map(|(guard, thing)| (item.clone().under(&guard), thing)).collect()
    }

    fn far_ends(&self, root: &Item, link: &Link) -> Vec<(Item, Thing)> {
        match link.relation {
            Relation::MentionedIn => {
                self.read(root, &link.there).iter().flat_map(|item| self.mentions(item)).collect()
            }
            _ => self.ends(root, &link.there),
        }
    }

    /// Everything that a value refers to, each at the place of the whole value.
    fn mentions(&self, whole: &Item) -> Vec<(Item, Thing)> {
        let mut leaves = self.leaves(whole, |_| true);
        if whole.value.as_attr().is_some() {
            let known = self.statement_items(whole).filter(|statement| !statement.value.is_unknown());
            leaves.extend(known.flat_map(|statement| self.leaves(&statement, |_| true)));
        }
        let mut found = Vec::new();
        for leaf in leaves {
            let at_whole = Item { guard: leaf.guard, ..whole.with(leaf.value) };
            found.extend(self.identified(&at_whole));
            if let Kind::Template(parts) = at_whole.value.kind() {
                let references = parts.iter().filter(|part| !part.is_constant());
                found.extend(references.flat_map(|part| self.identified(&at_whole.with(part.clone()))));
            }
        }
        found
    }
}

impl Match {
    /// Whether it could hold together with `guard`, for all that is known.
    pub fn is_possible_with(&self, guard: &Guard) -> bool {
        guard.and(&self.proof.maybe).possible() != Truth::No
    }
}
