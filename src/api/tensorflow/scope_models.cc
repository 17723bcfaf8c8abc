#include <algorithm>

#include "api/tensorflow/scope.h"

namespace graphlint::api {
namespace {

Name operator+(const Name& prefix, const Name& name) {
  return prefix.is_exact ? Name{prefix.text + name.text, name.is_exact} : prefix;
}

bool operator==(const Name& a, const Name& b) {
  return a.text == b.text && a.is_exact == b.is_exact;
}

/// The arguments from the second on, joined as WithOpName joins them.
Name name_from(Call& call) {
  Name name;
  for (size_t i = 1; i < call.size(); ++i) {
    const Value part = printed(call, i);
    name = name + (part.string() ? Name{*part.string()} : Name{"", false});
  }
  return name;
}

/// The model of a method that gives a changed copy.
interp::Model derive(World& world, void (*change)(Call&, Scope&)) {
  return exact([&world, change](Call& call) {
    Scope scope = Scope::of(call, world, call[0]);
    change(call, scope);
    return Value::make<Scope>(std::move(scope));
  });
}

void add_control_inputs(Call& call, Scope& scope) {
  const bool is_one = call.type(1).name == "tensorflow::Output";
  const auto operations = is_one ? std::vector{call[1]} : list_of(call.machine, call[1]).elements();
  for (const Value& each : operations.value_or(std::vector{Value::unknown(call[1].origin())})) {
    const auto* output = each.handle<OutputHandle>();
    const bool is_ours = output && output->workshop == scope.workshop;
    scope.control_inputs.push_back(is_ours ? output->endpoint.node
                                           : scope.workshop->endpoint_of(each, call.at()).node);
  }
}

}  // namespace

Name NameTable::take(Machine& machine, const Name& wanted, bool is_default) {
  const std::string& stem = wanted.text;
  // A name that we cannot read is taken to be the user's own, and to clash with no other.
  if (!wanted.is_exact) return wanted;
  if (machine.is_repeating() || (is_default && is_disturbed_)) uncertain_.insert(stem);
  const size_t suffix = stem.find_last_not_of("0123456789");
  if (uncertain_.contains(stem) || (suffix != std::string::npos && stem[suffix] == '_' &&
                                    uncertain_.contains(stem.substr(0, suffix)))) {
    return {stem, false};
  }

  interp::Logic& logic = machine.logic();
  Run& run = runs_[stem];
  if (machine.decide(run.all_taken) != true) run = {};
  for (;; ++run.next) {
    std::string name = run.next == 0 ? stem : graphlint::format("{}_{}", stem, run.next);
    Condition& taken = taken_.try_emplace(name, kNever).first->second;
    const std::optional<bool> is_taken = machine.decide(taken);
    if (!is_taken) {
      uncertain_.insert(stem);
      return {stem, false};
    }
    if (!*is_taken) {
      taken = logic.either(taken, machine.path());
      return {std::move(name)};
    }
    run.all_taken = logic.both(run.all_taken, taken);
  }
}

Scope Scope::of(Call& call, World& world, const Value& value) {
  if (const auto* scope = value.handle<Scope>()) return *scope;
  const Origin why = doubt_about(value, call.at(), "graphlint cannot tell which Scope this is");
  std::shared_ptr<Workshop> workshop;
  for (size_t i = 1; i < call.size() && !workshop; ++i) {
    if (const Value input = call[i]; input.handle<OutputHandle>()) {
      workshop = input.handle<OutputHandle>()->workshop;
    }
  }
  Scope scope(workshop ? workshop : world.stray_workshop(call, why));
  scope.workshop->open(why);
  scope.prefix.is_exact = false;
  return scope;
}

Scope Scope::sub_scope(Machine& machine, const Name& name, bool is_default) const {
  Scope child = *this;
  child.op_name.reset();
  if (name == Name()) return child;
  if (workshop->graph()->open) names->disturb();
  child.prefix = prefix + names->take(machine, name, is_default) + Name{"/"};
  child.names = std::make_shared<NameTable>();
  return child;
}

Name Scope::name_for(Machine& machine, std::string_view default_name) const {
  if (workshop->graph()->open) names->disturb();
  const bool is_default = !op_name || *op_name == Name();
  return prefix +
         names->take(machine, is_default ? Name{std::string(default_name)} : *op_name, is_default);
}

Node Scope::start_node(Call& call, std::string_view op, std::string_view default_name) const {
  Node node{
      .op = std::string(op), .control_inputs = control_inputs, .device = device, .at = call.at()};
  Name name = name_for(call.machine, default_name);
  if (name.is_exact) {
    node.name = std::move(name.text);
  } else {
    node.attributes[std::string(graph::kNameStemAttribute)].value = std::move(name.text);
  }
  return node;
}

bool Scope::same(const Handle& other) const {
  const auto* scope = dynamic_cast<const Scope*>(&other);
  return scope && workshop == scope->workshop && (names == scope->names || !prefix.is_exact) &&
         prefix == scope->prefix && op_name.has_value() == scope->op_name.has_value() &&
         (!op_name || *op_name == *scope->op_name) && device == scope->device &&
         control_inputs == scope->control_inputs;
}

std::shared_ptr<const interp::Handle> Scope::blur(const Handle& other, const Origin&, bool) const {
  const auto* scope = dynamic_cast<const Scope*>(&other);
  if (!scope || workshop != scope->workshop || control_inputs != scope->control_inputs)
    return nullptr;
  names->disturb();
  scope->names->disturb();
  auto both = std::make_shared<Scope>(workshop);
  both->prefix.is_exact = false;
  both->control_inputs = control_inputs;
  return both;
}

void scope_models(Library& library, World& world) {
  const Library::Names scope = {"tensorflow::Scope"};
  library.add(scope, {"NewRootScope", "DisabledShapeInferenceScope"}, [&world](Call& call) {
    call.machine.set_progress(0);
    const auto workshop = world.new_workshop(call);
    if (call.method() != "NewRootScope") workshop->skip_shape_inference();
    return Value::make<Scope>(workshop);
  });
  library.add(scope, {"NewSubScope"}, derive(world, [](Call& call, Scope& self) {
                self = self.sub_scope(call.machine, name_from(call));
              }));
  library.add(scope, {"WithOpName"},
              derive(world, [](Call& call, Scope& self) { self.op_name = name_from(call); }));
  library.add(scope, {"WithDevice", "WithAssignedDevice"},
              derive(world, [](Call& call, Scope& self) {
                self.device = text_of(call.machine, call[1]).value.value_or("");
              }));
  library.add(scope, {"WithControlDependencies"}, derive(world, add_control_inputs));
  library.add(scope, {"WithNoControlDependencies"},
              derive(world, [](Call&, Scope& self) { self.control_inputs.clear(); }));
  library.add(
      scope,
      {"ExitOnError", "ColocateWith", "ClearColocation", "WithKernelLabel", "WithXlaCluster"},
      derive(world, [](Call&, Scope&) {}));
  library.add(
      scope, {"GetUniqueNameForOp"}, exact([&world](Call& call) {
        const Text wanted = text_of(call.machine, call[1]);
        const Name name =
            Scope::of(call, world, call[0]).name_for(call.machine, wanted.value.value_or(""));
        return wanted.value && name.is_exact ? Value::string(name.text, wanted.origin)
                                             : Value::unknown();
      }));
  library.add(scope, {"ok", "status"}, exact([&world](Call& call) {
                const Value held = call[0];
                const auto* self = held.handle<Scope>();
                return call.result(self ? self->workshop->is_sound()
                                        : world.all_graphs_are_sound(call.machine));
              }));
  library.add(scope, {"UpdateStatus"}, no_effect);
  library.add(scope, {"graph_as_shared_ptr"}, [](Call& call) {
    call.machine.heap().spoil_through(
        call[0], Origin::doubt(call.at(), "the graph is taken out of its Scope here"));
    return Value::unknown();
  });
}

}  // namespace graphlint::api
