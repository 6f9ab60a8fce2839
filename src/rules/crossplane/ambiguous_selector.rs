//! A selector that can pick the wrong resource.

use crate::model::crossplane::{Change, Lookup, Object, Reference, Shadow};
use crate::model::{Finding, Kind, ResourceId, Safety, Severity, Truth, Value};
use crate::rules::Context;

const MOST_MATCHES_SHOWN: usize = 4;

pub fn check(cx: &Context<'_>) {
    for reference in cx.references().filter(|reference| matches!(reference.shadow, Shadow::Nothing)) {
        let Lookup::Selector { labels, same_controller } = &reference.lookup else { continue };
        let sure = sure_matches(cx, reference);
        let is_composed = cx.stack.crossplane.composition.is_some();
        if let Some(sibling) =
            sure.first().filter(|_| is_composed && *same_controller == Truth::No && labels.is_constant())
        {
            if !is_only_match(cx, *sibling) {
                crosses_composites(cx, reference, *sibling);
            }
        } else if !reference.is_list
            && (sure.len() > 1 || sure.iter().any(|id| matches_every_turn(cx, labels, *id)))
        {
            matches_several(cx, reference, &sure);
        }
    }
}

/// With a fixed name or external name, every composite's object stands for the same remote thing. In a
/// namespace that differs by composite, the selector sees no other.
fn is_only_match(cx: &Context<'_>, id: ResourceId) -> bool {
    cx.stack.crossplane.object(id).is_some_and(|object| {
        let external_name = object.managed.iter().map(|managed| &managed.external_name);
        external_name.chain([&object.name]).any(|name| name.as_text().is_some()) || has_own_namespace(object)
    })
}

/// A namespaced composite's own namespace may hold other composites, but one built from its name does not.
fn has_own_namespace(object: &Object) -> bool {
    let is_own_name = |part: &Value| matches!(part.kind(), Kind::Symbol(it) if &*it.label == "metadata.name");
    object.namespace.cases().any(|case| case.value.parts().iter().any(is_own_name))
}

/// A condition on the loop's item may pick just one turn, and turns that share a name make one object.
fn matches_every_turn(cx: &Context<'_>, labels: &Value, id: ResourceId) -> bool {
    let is_one = |object: &Object| {
        [&object.entry, &object.name].iter().any(|name| !name.is_null() && name.steady_identity().is_some())
    };
    cx.stack[id].many
        && !cx.stack.crossplane.object(id).is_some_and(is_one)
        && !labels.varies()
        && !cx.stack[id].guard.varies()
}

/// The matches that exist whenever the selector does. Another file may be applied elsewhere.
fn sure_matches(cx: &Context<'_>, reference: &Reference) -> Vec<ResourceId> {
    let from = &cx.stack[reference.from];
    let guard = from.guard.and(&reference.guard);
    let is_beside =
        |id: ResourceId| cx.stack.crossplane.composition.is_some() || cx.stack[id].span.same_file(&from.span);
    let sure = reference.matches.iter().filter(|(_, truth)| *truth == Truth::Yes).map(|(id, _)| *id);
    sure.filter(|id| is_beside(*id) && guard.implies(&cx.stack[*id].guard)).collect()
}

fn finding(cx: &Context<'_>, reference: &Reference, fault: &str) -> Finding {
    let message = format!("`{}` of {} {fault}", reference.key, cx.address(reference.from));
    Finding::new(Severity::Warning, reference.span.clone(), message)
        .on(&cx.stack[reference.from], &reference.field)
}

fn matches_several(cx: &Context<'_>, reference: &Reference, matches: &[ResourceId]) {
    let count = if matches.len() > 1 { matches.len().to_string() } else { "every turn of a loop".into() };
    let finding = finding(cx, reference, &format!("takes one {} and matches {count}", reference.target_kind))
        .label("this takes the first match and keeps it")
        .consequence(
            "Which one it gets depends on their names and on which is ready first, and nothing \
             reports the choice.",
        )
        .advice(format!("add a label that only the intended {} has", reference.target_kind));
    let shown = matches.iter().take(MOST_MATCHES_SHOWN);
    cx.report(shown.fold(finding, |finding, id| {
        finding.related(cx.stack[*id].header.clone(), format!("{} matches", cx.address(*id)))
    }));
}

fn crosses_composites(cx: &Context<'_>, reference: &Reference, sibling: ResourceId) {
    let finding = finding(cx, reference, &format!("can pick another composite's {}", reference.target_kind))
        .against(&cx.stack[sibling])
        .label("this looks beyond its own composite")
        .related(cx.stack[sibling].header.clone(), "every composite has one of these, and each matches")
        .consequence(
            "Once there is a second composite, it may be wired to the first one's resource, and \
             nothing reports it.",
        )
        .advice("add `matchControllerRef: true`");
    let change =
        Change::Set { within: reference.span.clone(), path: vec!["matchControllerRef"], value: true.into() };
    cx.report(cx.offer(finding, Safety::Unsafe, vec![change]));
}
