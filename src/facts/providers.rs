//! What holds for all of a provider's resources: `rules/providers.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::condition::Pattern;
use super::{Several, Types};
use crate::model::managed_kind;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProviderFacts {
    /// Settings that choose the account. With none given, each configuration may be another account.
    pub account: Option<Vec<String>>,
    /// Fields that a resource takes from its provider unless it sets them.
    pub inherited: Vec<String>,
    /// Whether `region` separates all of its resources that are not global.
    pub regional: bool,
    /// Captures the region in a literal identifier.
    pub region_in: Option<Pattern>,
    /// What a field of any type means when it is left out.
    pub defaults: BTreeMap<String, String>,
    /// A block of addresses, and the domains of the real cloud.
    pub hosts: BTreeMap<String, Vec<String>>,
    /// For a field of any type, the setting that hides some of its keys from the resource.
    pub ignoring: BTreeMap<String, String>,
    /// By type, a command that has the same effect, so that the resource finds its work done.
    pub made_by: BTreeMap<String, Maker>,
    /// Pulumi classes that are often given nothing but a name, as an enum or a helper would be.
    pub named_only: Types,
    removed: Vec<Removal>,
    /// The first major version that Terraform 0.11 does not install.
    pub without_0_11: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Maker {
    pub command: String,
    /// Its value is one of the command's operands.
    pub field: String,
    /// A manual may ask for it in words, as "enable the Compute API". Both are stems in lower case.
    pub verb: String,
    pub noun: String,
    /// For a value of the field, what manuals call it if that is not its first part.
    #[serde(default)]
    pub titles: BTreeMap<String, String>,
    /// For a value of the field, others that cannot be had without it.
    #[serde(default)]
    pub comes_with: BTreeMap<String, Vec<String>>,
}

/// Types, or arguments of them, that a major version no longer has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Removal {
    #[serde(rename = "in")]
    major: u64,
    #[serde(rename = "type")]
    types: Types,
    #[serde(default)]
    argument: Several<String>,
}

impl ProviderFacts {
    pub fn of(kind: &str) -> &'static Self {
        static PROVIDERS: LazyLock<BTreeMap<String, ProviderFacts>> = LazyLock::new(|| {
            serde_json::from_str(include_str!(concat!(env!("OUT_DIR"), "/providers.json")))
                .unwrap_or_default()
        });
        static UNKNOWN: LazyLock<ProviderFacts> = LazyLock::new(ProviderFacts::default);
        PROVIDERS.get(provider_of(kind)).unwrap_or(&UNKNOWN)
    }
}

/// The first major version of its provider that refuses a resource with such arguments.
pub fn refused_since(kind: &str, has_argument: impl Fn(&str) -> bool) -> Option<u64> {
    let is_used = |removal: &&Removal| {
        removal.types.has(kind)
            && (removal.argument.is_empty() || removal.argument.iter().any(|name| has_argument(name)))
    };
    ProviderFacts::of(kind).removed.iter().filter(is_used).map(|removal| removal.major).min()
}

/// The provider that a type belongs to.
pub fn provider_of(kind: &str) -> &str {
    managed_kind(kind).split(['_', '.']).next().unwrap_or_default()
}
