#include "interp/survey.h"

#include <algorithm>

namespace graphlint::interp {
namespace {

using ir::Op;

const Survey::Keys& lookup(const std::unordered_map<std::string_view, Survey::Keys>& relation,
                           std::string_view key) {
  static const Survey::Keys kNone;
  const auto found = relation.find(key);
  return found == relation.end() ? kNone : found->second;
}

Survey::Keys closure(const std::unordered_map<std::string_view, Survey::Keys>& relation,
                     Survey::Keys keys) {
  std::vector<std::string_view> pending(keys.begin(), keys.end());
  while (!pending.empty()) {
    const Survey::Keys& next = lookup(relation, pending.back());
    pending.pop_back();
    for (const std::string_view key : next) {
      if (keys.insert(key).second) pending.push_back(key);
    }
  }
  return keys;
}

bool only_reads(const ir::Type& parameter) {
  return !parameter.is_indirect() || parameter.arguments.front()->is_const;
}

/// The key of the project's class that `type` is or points to, if any.
std::string_view class_of(const ir::Type& type) {
  if (type.is_indirect()) return class_of(*type.arguments.front());
  return type.kind == ir::Type::Kind::Record ? std::string_view(type.name) : "";
}

/// Whether one is the other or its base, or the two have a base in common.
bool are_related(const ir::Record& a, const ir::Record& b) {
  const auto is_in_b = [&](const std::string& key) {
    return key == b.key || std::ranges::count(b.bases, key) > 0;
  };
  return is_in_b(a.key) || std::ranges::any_of(a.bases, is_in_b);
}

bool is_const(const ir::Type& type) {
  return type.is_const || (type.kind == ir::Type::Kind::Array && is_const(*type.arguments.front()));
}

}  // namespace

class Survey::Walker {
 public:
  Walker(Survey& survey, const ir::Function& function) : survey_(survey), function_(function) {}

  /// `may_write`: the address that the node yields may be written through.
  void walk(const ir::Node& node, bool may_write = true) {
    note_calls(node);
    if (may_write) note_write(node);
    for (size_t i = 0; i < node.operands.size(); ++i) {
      const ir::Node& operand = node.operands[i];
      if (operand.op == Op::This && exposes_this(node, i))
        survey_.exposed_.insert(function_.record);
      walk(operand, may_write_operand(node, i, may_write));
    }
  }

 private:
  static bool may_write_operand(const ir::Node& node, size_t index, bool inherited) {
    switch (node.op) {
      case Op::Load:
        return false;
      case Op::Field:
      case Op::Decay:
      case Op::Binary:
      case Op::Conditional:
      case Op::Sequence:
        return inherited;
      case Op::Declare:
        return !only_reads(*node.type);
      case Op::Call:
      case Op::CallVirtual:
      case Op::Construct:
        return index >= node.callee->parameters.size() ||
               !only_reads(*node.callee->parameters[index]);
      default:
        return true;
    }
  }

  static bool exposes_this(const ir::Node& node, size_t index) {
    return node.op == Op::Unknown || (node.op == Op::Store && index == 1);
  }

  void note_write(const ir::Node& node) {
    if (node.op == Op::Global) survey_.global_writers_[node.text].insert(function_.key);
    if (node.op == Op::Field && !is_constructing(node)) {
      survey_.field_writers_[node.text][class_of(*node.operands[0].type)].insert(function_.key);
    }
  }

  /// A write to a base's field counts, since an object of the base alone would not show it.
  bool is_constructing(const ir::Node& field) const {
    const auto own = survey_.records_.find(function_.record);
    if (function_.kind != ir::Function::Kind::Constructor || field.operands[0].op != Op::This ||
        own == survey_.records_.end()) {
      return false;
    }
    const auto declares_it = [&](const std::string& key) {
      const auto base = survey_.records_.find(key);
      return base != survey_.records_.end() &&
             std::any_of(base->second->fields.begin(), base->second->fields.end(),
                         [&](const ir::Field& each) { return each.name == field.text; });
    };
    return std::none_of(own->second->bases.begin(), own->second->bases.end(), declares_it);
  }

  void note_calls(const ir::Node& node) {
    for (const ir::Node& name : node.operands) {
      if (node.op == Op::Unknown && name.op == Op::String) survey_.lost_calls_.insert(name.text);
    }
    if (node.callee) {
      if (node.callee->key.empty() && survey_.matters_(node.callee->name)) {
        survey_.relevant_.insert(function_.key);
      }
      add_call(node.callee->key);
      for (const ir::Callee* forward : node.callee->forwards) add_call(forward->key);
    }
    if (node.op == Op::CallVirtual) {
      for (const auto key : survey_.overriders_of(node.callee->key)) add_call(key);
    }
    if (node.op == Op::Aggregate) {
      const auto record = survey_.records_.find(node.type->name);
      if (record == survey_.records_.end()) return;
      for (const std::string& key : record->second->call_operators) add_call(key);
    }
  }

  void add_call(std::string_view key) {
    if (key.empty()) return;
    survey_.callees_[function_.key].insert(key);
    survey_.callers_[key].insert(function_.key);
  }

  Survey& survey_;
  const ir::Function& function_;
};

Survey::Survey(const ir::Program& program, std::function<bool(std::string_view)> matters)
    : matters_(std::move(matters)) {
  for (const ir::Unit& unit : program.units()) {
    for (const ir::Record& record : unit.records) {
      records_.emplace(record.key, &record);
      extended_.insert(record.bases.begin(), record.bases.end());
      for (const auto& [key, overrider] : record.overriders) overriders_[key].insert(overrider);
    }
    for (const ir::Global& global : unit.globals) {
      if (!is_const(*global.type) && global.flag.empty()) mutable_globals_.insert(global.key);
    }
  }
  for (const ir::Unit& unit : program.units()) {
    static const ir::Function kInitializer{.key = "<initializer>"};
    for (const ir::Global& global : unit.globals) {
      for (const ir::Node& value : global.initializer) Walker(*this, kInitializer).walk(value);
    }
    for (const ir::Function& function : unit.functions) {
      Walker(*this, function).walk(function.body);
      if (function.kind == ir::Function::Kind::Constructor) {
        constructors_[function.record].insert(function.key);
      }
    }
  }
  relevant_ = closure(callers_, std::move(relevant_));
  order_entries(program);
}

void Survey::order_entries(const ir::Program& program) {
  // Reverse postorder puts callers first.
  std::unordered_map<std::string_view, size_t> finished;
  size_t count = 0;
  const std::function<void(std::string_view)> visit = [&](std::string_view key) {
    if (!relevant_.contains(key) || !finished.emplace(key, 0).second) return;
    for (const std::string_view callee : lookup(callees_, key)) visit(callee);
    finished[key] = ++count;
  };
  std::vector<ir::Linked<ir::Function>> functions;
  std::set<std::pair<std::string_view, Location>> seen;
  for (const ir::Unit& unit : program.units()) {
    for (const ir::Function& function : unit.functions) {
      // A `main` may reach what matters through a pointer that no survey can follow.
      const bool is_entry =
          is_relevant(function) || (function.name == "main" && !relevant_.empty());
      if (is_entry && seen.emplace(function.key, function.at).second) {
        functions.push_back({&function, &unit});
      }
    }
  }
  std::for_each(functions.rbegin(), functions.rend(), [&](const auto& each) { visit(each->key); });
  const auto rank = [&](const ir::Linked<ir::Function>& function) {
    return function->name == "main" ? SIZE_MAX : finished[function->key];
  };
  std::stable_sort(functions.begin(), functions.end(),
                   [&](const auto& a, const auto& b) { return rank(a) > rank(b); });
  entries_ = std::move(functions);
}

Survey::Keys Survey::reachable_from(std::string_view key) const { return closure(callees_, {key}); }

const Survey::Keys& Survey::writers_of_global(std::string_view key) const {
  return lookup(global_writers_, key);
}

Survey::Keys Survey::writers_of_field(const ir::Record& record, std::string_view name) const {
  Keys all;
  const auto by_class = field_writers_.find(name);
  if (by_class == field_writers_.end()) return all;
  for (const auto& [key, writers] : by_class->second) {
    const auto owner = records_.find(key);
    if (owner != records_.end() && !are_related(record, *owner->second)) continue;
    all.insert(writers.begin(), writers.end());
  }
  return all;
}

const Survey::Keys& Survey::callers_of(std::string_view key) const { return lookup(callers_, key); }

bool Survey::may_be_called(const ir::Function& function) const {
  const std::string_view name = function.name;
  return !callers_of(function.key).empty() ||
         lost_calls_.contains(name.substr(name.rfind(':') + 1));
}

const Survey::Keys& Survey::overriders_of(std::string_view key) const {
  return lookup(overriders_, key);
}

const Survey::Keys& Survey::constructors_of(std::string_view record) const {
  return lookup(constructors_, record);
}

}  // namespace graphlint::interp
