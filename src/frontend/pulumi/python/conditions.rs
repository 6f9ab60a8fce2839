//! Truth tests, comparisons and patterns, as guards.

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{self as ast, BoolOp, CmpOp, Expr, Pattern, Singleton, Stmt, UnaryOp};

use crate::frontend::pulumi::machine::{Body, Interpreter, Item, Output, Py, Sequence};
use crate::model::pulumi::Usage;
use crate::model::{Guard, Kind, Value};

impl<'a> Interpreter<'a> {
    pub fn test(&mut self, expression: &'a Expr) -> Guard {
        match expression {
            Expr::BoolOp(operation) => self.test_all(&operation.values, operation.op == BoolOp::And),
            Expr::UnaryOp(ast::ExprUnaryOp { op: UnaryOp::Not, operand, .. }) => self.test(operand).negated(),
            Expr::Compare(comparison) => self.compare_chain(comparison),
            _ => {
                let value = self.eval(expression);
                self.test_value(&value, expression)
            }
        }
    }

    /// `and` if `conjunction` is set, else `or`.
    pub fn test_all(&mut self, operands: &'a [Expr], conjunction: bool) -> Guard {
        let signed = |guard: Guard| if conjunction { guard } else { guard.negated() };
        let before = self.trace.clone();
        let mut undecided = Guard::True;
        for operand in operands {
            let goes_on = signed(self.test(operand));
            match self.decide(&goes_on) {
                Some(true) => {}
                Some(false) => {
                    undecided = Guard::False;
                    break;
                }
                None => {
                    self.trace = self.trace.and(&goes_on);
                    undecided = undecided.and(&goes_on);
                }
            }
        }
        self.trace = before;
        signed(undecided)
    }

    pub fn test_value(&mut self, value: &Py, expression: &'a Expr) -> Guard {
        // An identifier is true, as an Output and as a value.
        if !self.is_identifier_output(value) {
            self.check_tested(value, expression, Usage::Condition);
        }
        self.truth(value)
    }

    pub fn boolean(&mut self, condition: &Guard) -> Py {
        self.choose(condition, true.into(), false.into())
    }

    pub fn truth(&mut self, value: &Py) -> Guard {
        self.wherever(value, &mut |this, leaf| match leaf {
            Py::Unbound => Guard::False,
            Py::Data(value) | Py::Opaque(value) => truth_of(value),
            Py::List(list) if this.heap[*list].kind != Sequence::Iterator => any(this.list_items(*list)),
            Py::Dict(dict) if !this.heap[*dict].is_record() => any(this.dict_keys(*dict)),
            Py::External(name) if &**name == "typing.TYPE_CHECKING" => Guard::False,
            Py::External(_) => truth_of(&this.symbolic(leaf)),
            _ => Guard::True,
        })
    }

    /// Testing an input that may be absent is sound, so only an Output made on the spot is at fault.
    fn check_tested(&mut self, value: &Py, expression: &'a Expr, usage: Usage) {
        if let Py::Output(output) = value
            && self.is_made_by(output, expression)
        {
            let at = self.loc(expression);
            self.misuse(output, usage, at, at);
        }
    }

    fn is_made_by(&self, output: &Output, expression: &Expr) -> bool {
        let Expr::Name(name) = expression else {
            return output.origin == self.loc(expression).span() && !may_be_absent(expression);
        };
        let (parameters, block) = match self.frame.function.map(|id| &self.heap[id]) {
            Some(function) => match function.body {
                Body::Block(block) => (function.parameters, block),
                Body::Lambda(_) => return false,
            },
            None => (None, self.heap[self.frame.module].source.map_or(&[][..], |source| source.body())),
        };
        let mut search = Assignments { name: &name.id, values: Vec::new() };
        search.visit_body(block);
        !parameters.is_some_and(|parameters| parameters.includes(&name.id))
            && matches!(search.values[..], [only] if output.origin == self.loc(only).span() && !may_be_absent(only))
    }

    fn compare_chain(&mut self, comparison: &'a ast::ExprCompare) -> Guard {
        let (mut written, mut left) = (&*comparison.left, self.eval(&comparison.left));
        let mut all = Guard::True;
        for (operator, operand) in comparison.ops.iter().zip(&comparison.comparators) {
            let right = self.eval(operand);
            let is_plain = |value: &Py| matches!(value, Py::Data(_)) && !value.is_none();
            let is_with_plain_value = match (operator, &right) {
                (CmpOp::Eq | CmpOp::NotEq, _) => is_plain(&right),
                (CmpOp::In | CmpOp::NotIn, Py::List(_)) => self
                    .exact_items(&right)
                    .is_some_and(|all| !all.is_empty() && all.iter().all(|it| is_plain(&it.value))),
                _ => false,
            };
            if is_with_plain_value {
                self.check_tested(&left, written, Usage::Comparison);
            }
            all = all.and(&self.compare(*operator, &left, &right));
            (written, left) = (operand, right);
        }
        all
    }

    fn compare(&mut self, operator: CmpOp, left: &Py, right: &Py) -> Guard {
        match operator {
            CmpOp::Eq | CmpOp::Is => self.equal(left, right),
            CmpOp::NotEq | CmpOp::IsNot => self.equal(left, right).negated(),
            CmpOp::In => self.contains(right, left),
            CmpOp::NotIn => self.contains(right, left).negated(),
            CmpOp::Lt => self.less(left, right),
            CmpOp::Gt => self.less(right, left),
            CmpOp::LtE => self.less(right, left).negated(),
            CmpOp::GtE => self.less(left, right).negated(),
        }
    }

    fn pairwise(&mut self, left: &Py, right: &Py, test: fn(&mut Self, &Py, &Py) -> Guard) -> Guard {
        self.wherever(left, &mut |this, left| {
            this.wherever(right, &mut |this, right| test(this, left, right))
        })
    }

    pub fn equal(&mut self, left: &Py, right: &Py) -> Guard {
        self.pairwise(left, right, |this, left, right| match (left, right) {
            (Py::Data(a) | Py::Opaque(a), Py::Data(b) | Py::Opaque(b)) => equality(a, b),
            _ if left.is_same(right) => Guard::True,
            _ if left.is_none() || right.is_none() => Guard::False,
            (Py::Output(_), Py::Data(_)) | (Py::Data(_), Py::Output(_)) => Guard::False,
            (Py::Resource(..) | Py::Class(_), Py::Resource(..) | Py::Class(_) | Py::Data(_))
            | (Py::Data(_), Py::Resource(..) | Py::Class(_)) => Guard::False,
            (Py::External(a), Py::External(b))
                if a.starts_with("builtins.") || b.starts_with("builtins.") =>
            {
                Guard::False
            }
            _ => this.symbolic(left).equals(&this.symbolic(right)),
        })
    }

    pub fn where_none(&mut self, value: &Py) -> Guard {
        self.wherever(value, &mut |_, leaf| match leaf {
            Py::Data(value) | Py::Opaque(value) => value.equals(&Value::null()),
            other => other.is_unbound().into(),
        })
    }

    fn less(&mut self, left: &Py, right: &Py) -> Guard {
        self.pairwise(left, right, |this, left, right| {
            let (left, right) = (this.symbolic(left), this.symbolic(right));
            match (left.kind(), right.kind()) {
                (Kind::Number(a), Kind::Number(b)) => (a < b).into(),
                _ => Value::derived("<", &[left, right]).truth(),
            }
        })
    }

    pub fn contains(&mut self, container: &Py, member: &Py) -> Guard {
        self.wherever(container, &mut |this, container| match container {
            Py::Dict(dict) => {
                let found = this.entry(*dict, member);
                let is_open = this.heap[*dict].open;
                this.wherever(&found, &mut |_, leaf| match leaf {
                    Py::Opaque(value) if is_open => truth_of(value),
                    leaf => (!leaf.is_unbound()).into(),
                })
            }
            Py::List(list) => this.list_items(*list).iter().fold(Guard::False, |found, item| {
                let is_it = if item.repeated { this.fresh_guard() } else { this.equal(&item.value, member) };
                found.or(&item.guard.and(&is_it))
            }),
            _ => match (container.as_text(), member.as_text()) {
                (Some(text), Some(part)) => text.contains(part).into(),
                _ => Value::derived("in", &[this.symbolic(container), this.symbolic(member)]).truth(),
            },
        })
    }

    pub fn matches(&mut self, subject: &Py, pattern: &'a Pattern) -> Guard {
        match pattern {
            Pattern::MatchValue(pattern) => {
                let value = self.eval(&pattern.value);
                self.equal(subject, &value)
            }
            Pattern::MatchSingleton(pattern) => match pattern.value {
                Singleton::None => self.where_none(subject),
                boolean => self.equal(subject, &(boolean == Singleton::True).into()),
            },
            Pattern::MatchOr(options) => options
                .patterns
                .iter()
                .fold(Guard::False, |any, option| any.or(&self.matches(subject, option))),
            Pattern::MatchAs(capture) => {
                if let Some(name) = &capture.name {
                    self.bind(name, subject.clone());
                }
                capture.pattern.as_ref().map_or(Guard::True, |inner| self.matches(subject, inner))
            }
            Pattern::MatchClass(pattern) => {
                let class = self.eval(&pattern.cls);
                let is_instance = self.is_instance(subject, &class);
                if pattern.arguments.patterns.is_empty() && pattern.arguments.keywords.is_empty() {
                    return is_instance;
                }
                self.escape(subject);
                is_instance.and(&self.fresh_guard())
            }
            Pattern::MatchSequence(_) | Pattern::MatchMapping(_) | Pattern::MatchStar(_) => {
                self.escape(subject);
                self.fresh_guard()
            }
        }
    }
}

fn any(items: Vec<Item<'_>>) -> Guard {
    items.iter().fold(Guard::False, |any, item| any.or(&item.guard))
}

/// In a guard, `symbol == false` stands for every falsy value but `None`.
pub(super) fn truth_of(value: &Value) -> Guard {
    match value.kind() {
        Kind::Null => Guard::False,
        Kind::Bool(holds) => (*holds).into(),
        Kind::Number(number) => (*number != 0.0).into(),
        Kind::Text(text) => (!text.is_empty()).into(),
        Kind::Json(_) => Guard::True,
        Kind::Template(parts) if parts.iter().any(|part| part.as_text().is_some()) => Guard::True,
        Kind::Either(cases) => {
            cases.iter().fold(Guard::False, |any, case| any.or(&case.guard.and(&truth_of(&case.value))))
        }
        _ => value.equals(&Value::null()).or(&value.equals(&false.into())).negated(),
    }
}

fn equality(left: &Value, right: &Value) -> Guard {
    let is_empty = |value: &Value| value.is_constant() && !value.is_null() && truth_of(value).is_false();
    let is_symbol = |value: &Value| matches!(value.kind(), Kind::Symbol(_) | Kind::Attr(_));
    match (left, right) {
        (symbol, empty) | (empty, symbol) if is_symbol(symbol) && is_empty(empty) => {
            symbol.equals(&false.into())
        }
        _ => left.equals(right),
    }
}

/// Finds the values that a block assigns to a name.
struct Assignments<'a> {
    name: &'a str,
    values: Vec<&'a Expr>,
}

impl<'a> StatementVisitor<'a> for Assignments<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let is_it = |target: &Expr| target.as_name_expr().is_some_and(|name| name.id == self.name);
        match statement {
            Stmt::Assign(assign) if assign.targets.iter().any(is_it) => self.values.push(&assign.value),
            Stmt::AnnAssign(assign) if is_it(&assign.target) => self.values.extend(assign.value.as_deref()),
            _ => statement_visitor::walk_stmt(self, statement),
        }
    }
}

/// A call that gives an Output or else `None`. A later test of its result still asks which.
fn may_be_absent(expression: &Expr) -> bool {
    let name = expression.as_call_expr().map_or("", |call| super::functions::last_name(&call.func));
    name == "getattr" || name.starts_with("get_secret")
}
