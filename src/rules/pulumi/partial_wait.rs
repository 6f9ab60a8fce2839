//! A `depends_on` entry that waits for less than it seems to. It is reported as `missing-dependency`.

use rustc_hash::FxHashSet;

use crate::model::pulumi::{Missed, PartialWait};
use crate::model::{Finding, ResourceId, Severity, Value};
use crate::rules::{Claim, Context, FindingExt};

/// The modules of Pulumi's Kubernetes package whose resources can be, or hold, objects of any kind.
const SEND_ANY_KIND: [&str; 3] = ["apiextensions", "kustomize", "yaml"];

pub fn check(cx: &Context<'_>) {
    let waits = &cx.stack.pulumi.partial_waits;
    let gap = |wait: &PartialWait| match wait.missed {
        Missed::LateChildren(chart, _) => Some((cx.stack[wait.waiter].node, chart)),
        Missed::Stray { .. } => None,
    };
    let own_charts = waits.iter().filter(|wait| is_for_own_kind(cx, wait));
    let with_own_chart: FxHashSet<_> = own_charts.map(|wait| wait.waiter).collect();
    let excused: Vec<_> = waits.iter().map(|wait| (wait, excuse(cx, wait, &with_own_chart))).collect();
    let may_fail = excused.iter().filter(|(_, excuse)| excuse.is_none());
    let gaps: FxHashSet<_> = may_fail.filter_map(|(wait, _)| gap(wait)).collect();
    // Where it waits for another that misses the same chart, ordering that one orders both.
    let follows_another =
        |(waiter, chart)| cx.stack.order.waits_for_any(waiter, |first| gaps.contains(&(first, chart)));
    for (wait, excuse) in excused.into_iter().filter(|(wait, _)| !gap(wait).is_some_and(follows_another)) {
        let (missed, finding) = match wait.missed {
            Missed::Stray { resource, has_children } => {
                (resource, without_parent(cx, wait, resource).pedantic(has_children))
            }
            Missed::LateChildren(component, ready) => {
                (component, made_late(cx, wait, component, ready).excused(excuse))
            }
        };
        let (waiter, other) = (&cx.stack[wait.waiter], &cx.stack[missed]);
        if waiter.guard.and(&other.guard).can_hold() {
            let finding = finding.on(waiter, "depends_on").against(other).fix(wait.fix.clone());
            cx.report_once(Claim::Order(wait.waiter, missed), finding);
        }
    }
}

fn without_parent(cx: &Context<'_>, wait: &PartialWait, stray: ResourceId) -> Finding {
    let (this, other) = (cx.address(wait.waiter), cx.address(stray));
    Finding::new(Severity::Warning, wait.entry.clone(), format!("{this} waits for a component, but not for its {other}"))
        .label("this waits only for the component's children")
        .related(cx.stack[stray].header.clone(), "the component makes this with no `parent`")
        .consequence("On first creation the two are made at the same time, and the update fails on some runs if one needs the other.")
        .advice(format!("give {other} `opts=ResourceOptions(parent=self)`"))
}

fn made_late(cx: &Context<'_>, wait: &PartialWait, component: ResourceId, ready: &str) -> Finding {
    let (this, other) = (cx.address(wait.waiter), cx.address(component));
    Finding::new(
        Severity::Warning,
        wait.entry.clone(),
        format!("{this} does not wait for what {other} installs"),
    )
    .label("this has no children yet when the dependency is recorded")
    .related(cx.stack[component].header.clone(), "this makes its resources later, in a callback")
    .consequence(
        "The dependency has no effect. On first creation the resource can be sent before the chart is \
         installed, and if it needs any of it, fails with an error such as: no matches for kind",
    )
    .advice(format!("use `depends_on={}.{ready}`", wait.entry.text()))
}

/// Why the waiter seldom needs what a chart installs.
fn excuse(
    cx: &Context<'_>,
    wait: &PartialWait,
    with_own_chart: &FxHashSet<ResourceId>,
) -> Option<&'static str> {
    let Missed::LateChildren(chart, _) = wait.missed else { return None };
    let [own, charts] = [wait.waiter, chart].map(|id| cx.stack[id].spelling.split('.').next());
    let is_in = |modules: &[&str]| cx.stack[wait.waiter].spelling.split('.').any(|it| modules.contains(&it));
    if own != charts {
        Some("It usually passes, since this is not sent to the cluster.")
    } else if is_in(&["helm"]) {
        Some("It usually passes, since most charts need another only once they run.")
    } else if !is_in(&SEND_ANY_KIND) {
        Some("It usually passes, since every cluster has this kind.")
    } else {
        (with_own_chart.contains(&wait.waiter) && !is_for_own_kind(cx, wait))
            .then_some("It usually passes, since its kind comes from another chart.")
    }
}

/// Whether a custom object waits for a chart that its API group is named after.
fn is_for_own_kind(cx: &Context<'_>, wait: &PartialWait) -> bool {
    let Missed::LateChildren(chart, _) = wait.missed else { return false };
    let group = cx.argument(wait.waiter, "api_version").and_then(Value::as_text);
    group
        .and_then(|group| group.split_once('.'))
        .is_some_and(|(product, _)| cx.address(chart).contains(product))
}
