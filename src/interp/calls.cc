// Calling the project's functions, a library's, and those that we cannot see.
#include <algorithm>

#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::interp {
namespace {

using ir::Op;
using Kind = ir::Type::Kind;

// Recursion that constants decide, such as a network built layer by layer.
constexpr size_t kMaxCallDepth = 300;
// Recursion that they do not decide shows nothing new after this many levels.
constexpr int kMaxOpenRecursion = 2;
// A function that builds no graph (an image decoder, a parser) is skipped once it costs this much.
constexpr uint64_t kIrrelevantCallSteps = 150'000;

bool is_scalar(const ir::Type& type) {
  return type.kind == Kind::Bool || type.kind == Kind::Integer || type.kind == Kind::Float ||
         type.kind == Kind::Pointer;
}

bool accepts(const ir::Function& function, size_t count) {
  const auto& parameters = function.parameters;
  return count == parameters.size() ||
         (count < parameters.size() && !parameters[count].default_value.empty());
}

bool takes_exactly(const ir::Function& function, const std::vector<Argument>& arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (!same_type(referent(*function.parameters[i].type), referent(*arguments[i].type))) {
      return false;
    }
  }
  return true;
}

/// The one overload that the arguments select, if that is plain.
ir::Linked<ir::Function> select(std::vector<ir::Linked<ir::Function>> candidates,
                                const std::vector<Argument>& arguments) {
  std::erase_if(candidates,
                [&](const auto& each) { return !each || !accepts(*each, arguments.size()); });
  if (candidates.size() > 1) {
    std::erase_if(candidates, [&](const auto& each) { return !takes_exactly(*each, arguments); });
  }
  return candidates.size() == 1 ? candidates.front() : ir::Linked<ir::Function>();
}

}  // namespace

ir::Linked<ir::Function> Machine::find_function(std::string_view key) const {
  return context_.program.function(key, viewpoint());
}

Value Machine::read(const Argument& argument) {
  return argument.type->is_reference() ? load(argument.value) : resolve(argument.value);
}

Value Machine::call(const ir::Node& node, const Value* place) {
  std::vector<Argument> arguments;
  for (const ir::Node& operand : node.operands) {
    const size_t index = arguments.size();
    const bool is_declared = node.callee && index < node.callee->parameters.size();
    arguments.push_back(
        {evaluate(operand), is_declared ? node.callee->parameters[index] : operand.type});
  }
  if (!alive()) return {};
  if (node.op == Op::CallVirtual) return call_virtual(node, std::move(arguments), place);
  if (node.op != Op::CallIndirect) {
    const Value result = call(*node.callee, std::move(arguments), node, place);
    if (node.op != Op::Construct || node.type->kind != Kind::Array) return result;
    return List::filled(node.type->number < 0 ? Integer() : Integer(node.type->number), result);
  }

  const Value target = arguments.front().value;
  arguments.erase(arguments.begin());
  return cases({target}, node.at, [&](const std::vector<Value>& resolved) {
    const ir::Callee* callee = resolved.front().function();
    const Origin why =
        Origin::doubt(node.at, "graphlint cannot tell which function is called here");
    if (!callee) {
      // The parameters are not known either, so any argument may be an address.
      for (const Argument& argument : arguments) heap_.spoil_through(argument.value, why);
      spoil_globals(nullptr, why);
      return Value::unknown(why);
    }
    std::vector<Argument> passed = arguments;
    // A lambda that has become a function pointer has no closure.
    if (callee->is_method && passed.size() + 1 == callee->parameters.size()) {
      passed.insert(passed.begin(), {Value::unknown()});
    }
    for (size_t i = 0; i < std::min(passed.size(), callee->parameters.size()); ++i) {
      passed[i].type = callee->parameters[i];
    }
    return call(*callee, std::move(passed), node, nullptr);
  });
}

Value Machine::call(const ir::Callee& callee, std::vector<Argument> arguments, const ir::Node& site,
                    const Value* place) {
  if (callee.key.empty()) return call_library(callee, std::move(arguments), site);
  const ir::Linked<ir::Function> function = find_function(callee.key);
  if (!function) {
    const Origin why = Origin::doubt(
        site.at,
        graphlint::format("no one definition of '{}' is among the files checked", callee.name));
    if (outcome_.rivals.empty())
      outcome_.rivals = context_.program.rivals(callee.key, *entry_.unit);
    const bool is_trivial = site.op == Op::Construct && arguments.empty();
    if (!is_trivial) spoil_globals(nullptr, why);
    const Value result = call_unseen(callee, arguments, why);
    return site.op == Op::Construct ? blank(*site.type, why) : result;
  }
  std::vector<Value> values;
  for (Argument& argument : arguments) values.push_back(std::move(argument.value));
  Value self;
  if (site.op == Op::Construct) {
    self = place ? *place : Value(heap_.allocate({}));
    store(self, Record());
  } else if (function->kind != ir::Function::Kind::Free &&
             values.size() > function->parameters.size()) {
    self = values.front();
    values.erase(values.begin());
  }
  const Value result = call_function(function, self, std::move(values), site.at,
                                     site.op == Op::Construct ? nullptr : place);
  return site.op == Op::Construct ? load(self) : result;
}

Value Machine::call_virtual(const ir::Node& node, std::vector<Argument> arguments,
                            const Value* place) {
  const Value object = resolve(arguments.front().value);
  const Value held = object.choice() ? object : load(object);
  if (const Choice* choice = held.choice()) {
    const auto retry = [&] { return call_virtual(node, arguments, place); };
    if (!logic_.exhausted()) return branch(choice->fork, retry, retry);
  }
  ir::Callee callee = *node.callee;
  const std::string& name = callee.key.empty() ? callee.name : callee.key;
  if (const ir::Record* type = held.record() ? held.record()->type : nullptr) {
    const auto overrider = type->overriders.find(name);
    if (overrider != type->overriders.end()) callee.key = overrider->second;
  } else if (!callee.key.empty()) {
    Survey::Keys bodies = context_.survey.overriders_of(name);
    bodies.insert(name);
    std::erase_if(bodies, [&](std::string_view key) { return !find_function(key); });
    if (bodies.size() != 1) {
      const Origin why = Origin::doubt(
          node.at,
          graphlint::format("graphlint cannot tell whose '{}' is called here", callee.name));
      spoil_globals(nullptr, why);
      return call_unseen(callee, arguments, why);
    }
    callee.key = std::string(*bodies.begin());
  }
  return call(callee.key.empty() ? *node.callee : callee, std::move(arguments), node, place);
}

Value Machine::call_library(const ir::Callee& callee, std::vector<Argument> arguments,
                            const ir::Node& site) {
  const Model* model = nullptr;
  if (site.callee != &callee) {
    model = context_.library.find(callee.name);
  } else {
    const auto [cached, is_new] = models_.try_emplace(&callee);
    if (is_new) cached->second = context_.library.find(callee.name);
    model = cached->second;
  }
  Call call(*this, callee, site, std::move(arguments));
  Value result = model ? (*model)(call) : call.unseen();
  // A library may move from what it is given as an rvalue, unless it hands that straight back.
  for (size_t i = callee.is_method ? 1 : 0; i < call.size() && site.callee == &callee; ++i) {
    const Argument& argument = call.arguments[i];
    const Pointer* source = argument.value.pointer();
    const bool is_handed_back =
        source && result.pointer() && result.pointer()->object == source->object;
    if (argument.type->kind == Kind::RvalueReference && !is_scalar(call.type(i)) &&
        !is_handed_back) {
      heap_.forget(argument.value, Origin::doubt(site.at, "it is moved from here"));
    }
  }
  return result.is_nothing() && alive() ? Value::unknown() : result;
}

Value Machine::call_function(ir::Linked<ir::Function> function, Value self,
                             std::vector<Value> arguments, const Location& at, const Value* place) {
  const auto is_open_recursion = [&](const Frame& frame) {
    return frame.function == function.definition && frame.path_on_entry != path_;
  };
  const auto give_up = [&](std::string_view reason) {
    return skip(*function, self, arguments,
                Origin::doubt(at, graphlint::format("'{}' {}", function->name, reason)));
  };
  if (frames_.size() > kMaxCallDepth ||
      std::count_if(frames_.begin(), frames_.end(), is_open_recursion) >= kMaxOpenRecursion) {
    return give_up("recurses too deeply to follow");
  }
  const uint64_t deadline = steps_ + kIrrelevantCallSteps;
  if (context_.survey.is_relevant(*function) || deadline >= deadline_) {
    return enter(function, std::move(self), std::move(arguments), at, place);
  }
  if (!too_costly_.contains(function.definition)) {
    const State before = state();
    const Journal::Mark findings = journal_.mark();
    const size_t mark = exits_.size();
    const Origin gave_up = outcome_.gave_up;
    const uint64_t outer_deadline = std::exchange(deadline_, deadline);
    Value result = enter(function, self, arguments, at, place);
    if (steps_ <= std::exchange(deadline_, outer_deadline)) return result;
    too_costly_.insert(function.definition);
    outcome_.gave_up = gave_up;
    journal_.roll_back(findings);
    exits_.resize(mark);
    restore(before);
  }
  return give_up("takes too many steps to follow");
}

Value Machine::enter(ir::Linked<ir::Function> function, Value self, std::vector<Value> arguments,
                     const Location& at, const Value* place) {
  if (!distrust_) outcome_.visited.insert(function.definition);
  Frame frame{function.definition, function.unit, std::vector<Value>(function->slots), self};
  frame.path_on_entry = path_;
  if (function->result && function->result->kind != Kind::Void) {
    frame.result = place ? *place : Value(heap_.allocate({}));
  } else {
    frame.result = Pointer();
  }
  for (size_t i = 0; i < std::min(arguments.size(), function->parameters.size()); ++i) {
    const ir::Parameter& parameter = function->parameters[i];
    frame.slots[i] = heap_.allocate(
        parameter.type->is_reference()
            ? arguments[i]
            : named(resolve(arguments[i]), Origin::Kind::Passed, at, parameter.name));
  }
  const Value result = frame.result;
  frames_.push_back(std::move(frame));

  // While a base's constructor runs, the object is of the base's type.
  const ir::Record* outer_type = nullptr;
  const auto exchange_type = [&](const ir::Record* type) {
    heap_.update(self, [&](Value& object) {
      if (object.record()) outer_type = std::exchange(object.edit_record().type, type);
    });
  };
  if (function->kind == ir::Function::Kind::Constructor) {
    exchange_type(context_.program.record(function->record, viewpoint()).definition);
  }
  {
    const size_t mark = exits_.size();
    const bool is_called = frames_.size() > 2 || function.definition != entry_.definition;
    const Trail trail(*this,
                      {Crumb::Kind::Call, is_called ? &at : nullptr, 0, function.definition});
    const int assertions = std::exchange(assertions_, 0);
    evaluate(function->body);
    assertions_ = assertions;
    if (function->name == "main" && alive()) store(result, Integer(0));
    land(mark, Op::Return);
    exits_.erase(std::remove_if(exits_.begin() + mark, exits_.end(),
                                [](const Exit& exit) { return exit.kind != Op::Throw; }),
                 exits_.end());
  }
  frames_.pop_back();
  if (outer_type) exchange_type(outer_type);
  return alive() && !result.is_null() ? load(result) : Value();
}

Value Machine::skip(const ir::Function& function, const Value& self,
                    const std::vector<Value>& arguments, const Origin& why) {
  if (!self.is_nothing()) heap_.spoil(self, why);
  for (size_t i = 0; i < std::min(arguments.size(), function.parameters.size()); ++i) {
    spoil({arguments[i], function.parameters[i].type}, why);
    merger_.lose(arguments[i], why);
  }
  const Survey::Keys reachable = context_.survey.reachable_from(function.key);
  spoil_globals(&reachable, why);
  return Value::unknown(why);
}

void Machine::spoil(const Argument& argument, const Origin& why) {
  const Value value = resolve(argument.value);
  if (!argument.type->is_indirect()) {
    abandon(value, why);
  } else if (argument.type->arguments.front()->is_const || value.function()) {
    abandon(value.pointer() || value.choice() ? load(value) : value, why);
  } else {
    const Value object = load(value);
    if (object.record() && object.record()->type) abandon(object, why);
    heap_.spoil(value, why);
  }
}

void Machine::abandon(const Value& callable, const Origin& why) {
  heap_.spoil_through(callable, why);
  const auto may_run = [&](std::string_view key) {
    const Survey::Keys reachable = context_.survey.reachable_from(key);
    spoil_globals(&reachable, why);
  };
  if (callable.function()) may_run(callable.function()->key);
  if (const ir::Record* type = callable.record() ? callable.record()->type : nullptr) {
    std::for_each(type->call_operators.begin(), type->call_operators.end(), may_run);
    for (const auto& overrider : type->overriders) may_run(overrider.second);
  }
}

void Machine::spoil_globals(const Survey::Keys* writers, const Origin& why) {
  for (const std::string_view key : context_.survey.mutable_globals()) {
    const Survey::Keys& own = context_.survey.writers_of_global(key);
    const auto is_run = [&](std::string_view writer) { return writers->contains(writer); };
    if (writers && std::none_of(own.begin(), own.end(), is_run)) continue;
    const Value address = global(key, why->at);
    if (address.pointer()) heap_.spoil(address, why);
  }
}

Value Machine::call_unseen(const ir::Callee& callee, const std::vector<Argument>& arguments,
                           const Origin& why) {
  const ir::Type& result = *callee.result;
  const bool may_alias = result.kind == Kind::Library || result.kind == Kind::Record ||
                         result.kind == Kind::Unknown ||
                         (result.is_indirect() && !result.arguments.front()->is_const);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    const bool is_const =
        argument.type->is_indirect() && argument.type->arguments.front()->is_const;
    const bool only_looks = i == 0 && callee.is_method && callee.key.empty() && is_const &&
                            !(result.is_indirect() && may_alias);
    if (only_looks) continue;
    // An object that we know nothing of is no way to reach those that we do.
    if (i == 0 && callee.is_method && callee.key.empty() && argument.value.is_unknown()) continue;
    spoil(argument, why);
    if (may_alias && !is_const) merger_.lose(argument.value, why);
  }
  return Value::unknown(why);
}

Value Machine::adapt(const Argument& argument, const ir::Type& parameter, const Call& by) {
  const ir::Type& from = referent(*argument.type);
  const ir::Type& to = referent(parameter);
  const bool binds = same_type(from, to) || (from.kind == Kind::Record && to.kind == Kind::Record);
  if (binds && parameter.is_reference() && argument.type->is_reference()) return argument.value;
  const Value value = binds ? read(argument) : construct(to, {argument}, by);
  return parameter.is_reference() ? Value(heap_.allocate(value)) : value;
}

Value Machine::call_adapted(ir::Linked<ir::Function> function, Value self,
                            std::vector<Argument> arguments, const Call& by, const Value* place) {
  std::vector<Value> values;
  for (const ir::Parameter& parameter : function->parameters) {
    if (values.size() < arguments.size()) {
      values.push_back(adapt(arguments[values.size()], *parameter.type, by));
      continue;
    }
    frames_.push_back({function.definition, function.unit, std::vector<Value>(function->slots)});
    values.push_back(evaluate(parameter.default_value.front()));
    frames_.pop_back();
  }
  return call_function(function, std::move(self), std::move(values), by.at(), place);
}

Value Machine::invoke(const Value& callable, std::vector<Argument> arguments, const Call& by) {
  const Value target = resolve(callable);
  const Value held = target.pointer() ? load(target) : target;
  if (const Choice* choice = held.choice(); choice && !logic_.exhausted()) {
    const auto retry = [&] { return invoke(target, arguments, by); };
    return branch(choice->fork, retry, retry);
  }
  if (held.pointer() && !held.is_null()) return invoke(held, std::move(arguments), by);

  std::vector<ir::Linked<ir::Function>> candidates;
  Value self;
  if (const ir::Callee* callee = held.function()) {
    if (callee->key.empty()) return call_library(*callee, std::move(arguments), by.site);
    candidates.push_back(find_function(callee->key));
    if (callee->is_method && arguments.size() == callee->parameters.size()) {
      // The object comes first: itself, or a pointer to it.
      const Argument object = arguments.front();
      const bool is_itself = referent(*object.type).kind == Kind::Record;
      self = is_itself ? adapt(object, *callee->parameters.front(), by) : read(object);
      arguments.erase(arguments.begin());
      const Value receiver = load(self);
      if (const ir::Record* type = receiver.record() ? receiver.record()->type : nullptr) {
        const auto overrider = type->overriders.find(callee->key);
        if (overrider != type->overriders.end()) candidates = {find_function(overrider->second)};
      }
    }
  } else if (held.record() && held.record()->type) {
    self = target.pointer() ? target : Value(heap_.allocate(held));
    for (const std::string& key : held.record()->type->call_operators) {
      candidates.push_back(find_function(key));
    }
  }
  if (const auto function = select(std::move(candidates), arguments)) {
    return call_adapted(function, self, std::move(arguments), by, nullptr);
  }
  const Origin why =
      held.origin().first_doubt()
          ? held.origin().first_doubt()
          : Origin::doubt(by.at(), "graphlint cannot tell which function is called here");
  abandon(held, why);
  if (held.is_unknown()) heap_.spoil(held, why);
  spoil_globals(nullptr, why);
  for (const Argument& argument : arguments) spoil(argument, why);
  return Value::unknown(why);
}

Value Machine::construct(const ir::Type& type, std::vector<Argument> arguments, const Call& by,
                         const Value* place) {
  const auto placed = [&](Value value) {
    if (place) store(*place, value);
    return value;
  };
  const bool is_copy = arguments.size() == 1 && same_type(referent(*arguments[0].type), type);
  if (type.kind == Kind::Record && !is_copy) {
    std::vector<ir::Linked<ir::Function>> candidates;
    for (const auto key : context_.survey.constructors_of(type.name)) {
      candidates.push_back(find_function(key));
    }
    if (const auto function = select(std::move(candidates), arguments)) {
      const Value self = place ? *place : Value(heap_.allocate({}));
      store(self, Record());
      call_adapted(function, self, std::move(arguments), by, nullptr);
      return load(self);
    }
  }
  if (arguments.empty()) return placed(zero(type, by.site));
  const ir::Type& from = referent(*arguments.front().type);
  if (is_copy) return placed(read(arguments.front()));
  if (arguments.size() == 1 && is_scalar(type) &&
      (is_scalar(from) || from.kind == Kind::Function)) {
    return placed(operators_.convert(read(arguments.front()), from, type));
  }
  if (arguments.size() == 1 && type.kind == Kind::Pointer && from.kind == Kind::Array) {
    const Value array = resolve(arguments.front().value);
    return placed(array.pointer() ? Value(array.pointer()->element(0)) : array);
  }
  const ir::Callee constructor{
      .name = constructor_of(type.name), .result = &type, .forwards = by.callee.forwards};
  const Value made = call_library(constructor, std::move(arguments), by.site);
  return placed(type.kind == Kind::Record ? blank(type, made.origin()) : made);
}

}  // namespace graphlint::interp
