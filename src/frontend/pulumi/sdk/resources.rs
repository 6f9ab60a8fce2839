//! Declaring resources, components and lookups.

use super::Registered;
use super::urns::engine_type;
use crate::facts::ProviderFacts;
use crate::frontend::pulumi::machine::{Arg, Args, Deps, Handle, Interpreter, Loc, Mapping, ObjectId, Py};
use crate::frontend::pulumi::names::{self, Member};
use crate::model::pulumi::{Deferral, Deferred, Usage};
use crate::model::{Certainty, Map, Mode, Name, Resource, ResourceId, Value};

/// Packages named like providers that declare no resources.
const NOT_PROVIDERS: [&str; 3] = ["policy", "esc", "esc_sdk"];

const PLAIN_CLASSES: [&str; 5] = ["Args", "ArgsDict", "Opts", "Options", "Result"];

/// A call that declares something, with its parameters sorted out.
pub(super) struct Declaration<'a, 'p> {
    /// The class or function, as imported.
    pub path: &'p str,
    pub mode: Mode,
    pub name: Option<Arg<'a>>,
    pub inputs: Args<'a>,
    pub options: Arg<'a>,
}

impl<'a> Interpreter<'a> {
    /// A call of `pulumi_<provider>.…`.
    pub fn call_provider(&mut self, path: &str, args: &Args<'a>) -> Option<Py> {
        let (owner, last) = path.rsplit_once('.')?;
        if NOT_PROVIDERS.contains(&names::split(path).0) {
            return None;
        }
        if last == "get" && is_class(owner) {
            return Some(self.declare_resource(owner, Mode::Existing, args));
        }
        if !is_class(path) {
            return Some(self.look_up_in_cloud(path, args));
        }
        let is_named = args.arg(0, "resource_name").or(args.keyword("release_name")).is_some();
        let is_plain =
            PLAIN_CLASSES.iter().any(|suffix| last.ends_with(suffix)) || owner.ends_with(".outputs");
        let member = if last.ends_with("Args") { None } else { Member::find(path) };
        // Given only plain values by position, a class that no table has may as well be a helper or an enum.
        let is_record = |arg: &Arg<'_>| matches!(arg.value, Py::Dict(_));
        let may_be_helper =
            args.keywords.is_empty() && !args.positional.iter().skip(1).any(is_record) && !args.open;
        let needs_no_inputs =
            last == "Provider" || ProviderFacts::of(names::split(path).0).named_only.has(path);
        Some(match member {
            None if !is_plain && names::is_enum(path) => args.nth(0),
            None if is_plain || !(is_named || args.open) => {
                args.positional.iter().for_each(|arg| self.escape(&arg.value));
                let record = self.record(Mapping::Args, args);
                self.heap[record].open |= !args.positional.is_empty();
                Py::Dict(record)
            }
            None if may_be_helper && !needs_no_inputs => self.lose_all(args),
            _ => self.declare_resource(path, Mode::Managed, args),
        })
    }

    fn declare_resource(&mut self, path: &str, mode: Mode, args: &Args<'a>) -> Py {
        let name = args.arg(0, "resource_name").or(args.keyword("release_name")).cloned();
        let mut inputs = Args { open: args.open, callee: args.callee, ..Args::of([], args.at) };
        let mut options = self.options_of(args);
        let is_input = |name: &str| !matches!(name, "resource_name" | "release_name" | "opts" | "args");
        inputs.keywords.extend(args.keywords.iter().filter(|(name, _)| is_input(name)).cloned());
        for (position, arg) in
            args.positional.iter().enumerate().skip(1).chain(args.keyword("args").map(|it| (0, it)))
        {
            let is_options =
                |leaf: &Py| matches!(leaf, Py::Dict(dict) if self.heap[*dict].kind == Mapping::Options);
            if mode == Mode::Existing && position == 1 {
                inputs.keywords.push(("id".into(), arg.clone()));
            } else if position == 2 || arg.value.leaves().iter().any(is_options) {
                options = arg.clone();
            } else {
                self.pass_mapping(&mut inputs, arg);
            }
        }
        let mode =
            if self.has_option(&options, "id") && !args.open { self.mode_with_id(&options) } else { mode };
        let handle = self.declare(Declaration { path, mode, name, inputs, options });
        Py::Resource(handle, self.instance_key())
    }

    /// The option `id` reads a resource, as `.get` does.
    fn mode_with_id(&mut self, options: &Arg<'a>) -> Mode {
        match self.option(options, "id").value {
            Py::Data(_) | Py::Output(_) => Mode::Existing,
            _ => Mode::Managed,
        }
    }

    fn options_of(&mut self, args: &Args<'a>) -> Arg<'a> {
        match args.keyword("opts") {
            Some(options) => options.clone(),
            None if args.open => Arg { value: self.opaque(), at: args.at },
            None => Self::no_options(args.at),
        }
    }

    fn look_up_in_cloud(&mut self, function: &str, args: &Args<'a>) -> Py {
        let path = function.strip_suffix("_output").unwrap_or(function);
        let options = self.options_of(args);
        let mut inputs = args.clone();
        inputs.keywords.retain(|(name, _)| &**name != "opts");
        inputs.open |= !inputs.positional.is_empty();
        let handle = self.declare(Declaration { path, mode: Mode::Lookup, name: None, inputs, options });
        let result = Py::Resource(handle, self.instance_key());
        if path == function && self.engine[handle].pending_on.is_some() && self.callbacks.is_empty() {
            self.engine.blocked_on = Some(self.engine[handle].node);
        }
        if path == function { result } else { Py::output(result, Deps::of(handle), args.at.span()) }
    }

    fn register(
        &mut self,
        label: Name,
        package: &str,
        name: Value,
        options: &Arg<'a>,
        at: Loc<'a>,
    ) -> Handle {
        let registered = Registered {
            node: self.stack.order.add_node(label, Some(at.span())),
            resource: None,
            package: package.into(),
            member: None,
            lineage: None,
            name,
            options: self.inheritable(options),
            maker: self.engine.constructing.iter().rev().find_map(|object| self.heap[*object].resource),
            pending_on: None,
        };
        self.engine.registered.push(registered);
        Handle(self.engine.registered.len() - 1)
    }

    fn logical_name(&mut self, name: Option<&Arg<'a>>) -> Value {
        match name {
            Some(name) => self.text_of(name, Usage::LogicalName, name.at).via(name.at.span()),
            None => self.fresh(),
        }
    }

    fn declare(&mut self, declaration: Declaration<'a, '_>) -> Handle {
        let Declaration { path, mode, ref inputs, ref options, .. } = declaration;
        let ((package, rest), member) = (names::split(path), Member::find(path));
        let spelling = Name::from(format!("{package}.{}", member.map_or(rest, |member| member.path())));
        let name = self.logical_name(declaration.name.as_ref());
        let address = Name::from(if mode == Mode::Lookup {
            format!("{spelling}()")
        } else {
            format!("{spelling}(\"{name}\")")
        });
        let handle = self.register(address.clone(), package, name, options, inputs.at);
        let (node, inherited) = (self.engine[handle].node, self.engine[handle].options.clone());
        let (provider, explicit) = self.provider_for(package, &inherited);
        for provider in explicit {
            self.stack.order.add_edge(
                node,
                self.engine[provider].node,
                Certainty::Certain,
                Some(options.at.span()),
            );
        }
        let (args, deps) = self.lower_inputs(handle, member, inputs);
        let kind = member.and_then(Member::kind).map_or_else(|| spelling.clone(), Name::from);
        let written_name = declaration.name.as_ref().map_or("", |name| name.at.text());
        self.note_scopes();
        let resource = Resource {
            mode,
            declaration: format!("{}:{spelling}({written_name})", self.owner()).into(),
            spelling,
            header: inputs.callee.span(),
            args,
            guard: self.trace.guard(),
            many: self.runs_repeatedly(),
            calls: self.calls(),
            ignored: self.ignored_fields(options, member),
            imported: self.has_option(options, "import_"),
            may_fail: mode == Mode::Lookup && self.catching,
            ..Resource::new(kind, address, inputs.at.span(), node, provider)
        };
        let id = self.stack.add(resource);
        let pending_on = if mode == Mode::Managed { Some(id) } else { self.pending_on(&deps) };
        let registered = &mut self.engine.registered[handle.0];
        (registered.resource, registered.member, registered.pending_on) = (Some(id), member, pending_on);
        self.note_lineage(handle, engine_type(&self.stack[id]));
        self.wait_as_told(handle, options);
        if self.is_exhausted() {
            self.stack.order.may_wait_for_anything(node);
        }
        if mode == Mode::Managed {
            self.add_implied_inputs(handle, id);
            self.note_reach(package, member, &deps);
            self.note_callback(id);
            self.note_urn(handle, id);
        }
        handle
    }

    fn lower_inputs(&mut self, handle: Handle, member: Option<Member>, inputs: &Args<'a>) -> (Value, Deps) {
        let node = self.engine[handle].node;
        let is_transformed = self.engine.has_transforms || self.engine[handle].options.is_transformed;
        let mut map = Map { open: inputs.open || is_transformed, ..Map::default() };
        let mut all = Deps::default();
        self.wait_for_all(node, &Deps { on: Vec::new(), unseen: inputs.open }, inputs.at);
        for (name, arg) in &inputs.keywords {
            let field = member.map_or_else(|| name.clone(), |member| member.terraform_field("", name).into());
            let (value, deps) = self.resolved(arg, member.map(|member| (member, &*field)));
            self.wait_for_all(node, &deps, arg.at);
            all.extend(&deps);
            if !value.is_null() {
                map.entries.insert(field, value);
            }
        }
        (Value::from(map).via(inputs.at.span()), all)
    }

    /// A component from a package makes resources that are not in sight.
    fn note_reach(&mut self, package: &str, member: Option<Member>, given: &Deps) {
        self.stack.open |= member.is_some_and(Member::is_component);
        if names::package(package).is_none() {
            given.on.iter().for_each(|handle| self.mark_escaped(*handle));
        }
    }

    fn pending_on(&self, deps: &Deps) -> Option<ResourceId> {
        deps.on.iter().find_map(|handle| self.engine[*handle].pending_on)
    }

    fn note_callback(&mut self, resource: ResourceId) {
        if let Some((source, at)) = self
            .callbacks
            .iter()
            .filter(|it| !it.runs_in_preview)
            .find_map(|it| Some((self.pending_on(&it.deps)?, it.at)))
        {
            let deferred = Deferred { resource, by: Deferral::Callback(source), span: at.span(), fix: None };
            self.stack.pulumi.deferred.push(deferred);
        }
    }

    pub(super) fn register_component(&mut self, args: &Args<'a>) -> Handle {
        let kind = args.get(0, "t").map_or_else(Value::unknown, |kind| self.symbolic(&kind));
        let name = self.logical_name(args.arg(1, "name"));
        let options = args.positional.get(3).cloned().unwrap_or_else(|| self.options_of(args));
        let handle = self.register(format!("{kind}(\"{name}\")").into(), "", name, &options, args.at);
        self.note_lineage(handle, kind.steady_identity());
        self.wait_as_told(handle, &options);
        handle
    }

    pub fn constructing<T>(&mut self, object: ObjectId, construct: impl FnOnce(&mut Self) -> T) {
        self.engine.constructing.push(object);
        construct(self);
        self.engine.constructing.pop();
    }

    /// `__init__` of a base class from Pulumi or a provider.
    pub fn initialise_resource(&mut self, object: ObjectId, base: &str, args: &Args<'a>) -> Option<Py> {
        let handle = match base.rsplit('.').next()? {
            "ComponentResource" => self.register_component(args),
            // Both take a type or a provider, a name, the inputs and the options.
            "CustomResource" | "Resource" if base.starts_with("pulumi.") => {
                let mut inputs = Args { callee: args.callee, ..Args::of([], args.at) };
                args.arg(2, "props").into_iter().for_each(|props| self.pass_mapping(&mut inputs, props));
                let options = args.positional.get(3).cloned().unwrap_or_else(|| self.options_of(args));
                let path = &format!("dynamic.{}", self.heap[self.heap[object].class].name);
                let name = args.arg(1, "name").cloned();
                self.declare(Declaration { path, mode: Mode::Managed, name, inputs, options })
            }
            _ if base.starts_with("pulumi.") => return Some(Py::none()),
            _ => {
                let declared = self.call_provider(base, args)?;
                self.handle_of(&declared)?
            }
        };
        self.heap[object].resource = Some(handle);
        Some(Py::none())
    }

    /// A library's input that is annotated with a provider's class.
    pub fn given_resource(&mut self, class: &str, symbol: &Value, at: Loc<'a>) -> Option<Py> {
        Member::find(class).filter(|_| class.starts_with("pulumi_") && is_class(class))?;
        let inputs = Args { open: true, ..Args::of([], at) };
        let name = Some(Arg { value: symbol.clone().into(), at });
        let options = Arg { value: Py::Opaque(symbol.clone()), at };
        Some(Py::Resource(
            self.declare(Declaration { path: class, mode: Mode::Existing, name, inputs, options }),
            None,
        ))
    }
}

fn is_class(path: &str) -> bool {
    path.rsplit('.').next().is_some_and(|last| last.starts_with(char::is_uppercase))
}
