// Maps and sets. An entry is a field whose name spells its key, so that pointers to it stay good as
// others come and go, and so that the entries are in the order of their keys.
#include <algorithm>

#include "api/standard/ranges.h"

namespace graphlint::api {
namespace {

using Kind = ir::Type::Kind;

// An entry whose key we do not know gets a name that starts with this.
constexpr char kUnknownKey = '?';

bool is_set(const ir::Type& type) { return type.name.ends_with("set"); }

/// A comparator of the project's own may make two keys one, or turn the order round.
bool has_usual_keys(const ir::Type& type) {
  return !type.arguments.empty() && std::none_of(type.arguments.begin() + (is_set(type) ? 1 : 2),
                                                 type.arguments.end(), [](const ir::Type* policy) {
                                                   return policy->kind != Kind::Library ||
                                                          policy->name == "std::greater";
                                                 });
}

/// Empty for a key that we do not know.
std::string spell(Machine& machine, const Value& key) {
  if (const Value text = string_of(machine, key); text.string()) return "s" + *text.string();
  if (key.handle()) return key.handle()->key().empty() ? "" : "h" + key.handle()->key();
  const std::optional<int64_t> number = key.constant();
  return number ? graphlint::format("i{:020}", static_cast<uint64_t>(*number) ^ (1ULL << 63)) : "";
}

bool has_unknown_keys(const Value& table) {
  const auto& fields = table.record()->fields;
  return !fields.empty() && fields.front().first.front() == kUnknownKey;
}

/// Whether the table holds the key, if we can tell.
std::optional<bool> holds(const Value& table, const std::string& name) {
  if (!entries_of(table)) return std::nullopt;
  if (table.record()->fields.empty()) return false;
  if (name.empty()) return std::nullopt;
  if (table.record()->find(name)) return true;
  return has_unknown_keys(table) ? std::nullopt : std::optional(false);
}

/// Adds the entry unless its key is there already. Yields its name.
std::string_view add_entry(Machine& machine, Value& table, const Value& entry, bool of_set) {
  std::string name = spell(machine, of_set ? entry : entry["first"]);
  // A key that we do not know may be this one, and then this entry is not added.
  if (name.empty() || (has_unknown_keys(table) && !table.record()->find(name))) {
    name = graphlint::format("{}{:06}", kUnknownKey, table.record()->fields.size());
  }
  const std::string_view kept = machine.keep(name);
  if (!table.record()->find(kept)) table.edit_record()[kept] = entry;
  return kept;
}

Value filled(Call& call, const ir::Type& type, Value table, const Value& entries) {
  const auto items = list_of(call.machine, entries).elements();
  if (!items || !entries_of(table) || !has_usual_keys(type)) {
    call.machine.merger().lose(table, entries.origin());
    call.machine.merger().lose(entries, entries.origin());
    return Value::unknown(entries_of(table) ? entries.origin() : table.origin());
  }
  for (const Value& item : *items) add_entry(call.machine, table, item, is_set(type));
  return table;
}

Value construct(Call& call) {
  const Value empty(Record{.is_table = true}, call.written());
  if (call.size() > 0 && call.type(0).name != "std::initializer_list") return call.unseen();
  return filled(call, call.result_type(), empty, call.size() > 0 ? call[0] : List());
}

Value key_argument(Call& call) {
  if (call.size() < 2) return Value::unknown();
  return call.machine.construct(argument_of(call.type(0)), {call.arguments[1]}, call);
}

/// A pointer that may be to any entry of the table.
Value any_entry(Call& call) {
  const Origin why = call[1].origin() | call[0].origin();
  call.machine.merger().lose(call.type(0).is_const ? call[0] : call.self(), why);
  return Value::unknown(why);
}

Value insert(Call& call) {
  Machine& machine = call.machine;
  const ir::Type& type = call.type(0);
  if (call.type(1).name == "std::initializer_list") {
    machine.store(call.self(), filled(call, type, call[0], call[1]));
    return {};
  }
  const bool takes_entry = call.size() == 2;
  if (!entries_of(call[0]) || call.type(1).name == "std::iterator" || call.size() < 2 ||
      call.size() > 3 || (takes_entry && !is_set(type) && call.type(1).arguments.size() != 2)) {
    return call.unseen();
  }
  Value entry = is_set(type) ? key_argument(call) : Value();
  if (!is_set(type)) {
    const auto part = [&](size_t index, std::string_view name) {
      const Argument given =
          takes_entry ? Argument{call[1][name], &interp::referent(*call.type(1).arguments[index])}
                      : call.arguments[index + 1];
      return machine.construct(argument_of(type, index), {given}, call);
    };
    entry = make_pair(part(0, "first"), part(1, "second"));
  }
  const std::optional<bool> was_there =
      holds(call[0], spell(machine, is_set(type) ? entry : entry["first"]));
  const bool overwrites = call.method() == "insert_or_assign";
  if (overwrites && !was_there.has_value()) return call.unseen();
  Value table = call[0];
  const std::string_view name = add_entry(machine, table, entry, is_set(type));
  if (overwrites) table.edit_record()[name] = entry;
  machine.store(call.self(), table);
  if (!was_there.has_value()) return make_pair(any_entry(call), Value::unknown());
  return make_pair(field_of(machine, call.self(), name), Value::boolean(!*was_there));
}

Value subscript(Call& call) {
  Machine& machine = call.machine;
  const Value key = key_argument(call);
  const std::string name = spell(machine, key);
  const std::optional<bool> is_there = holds(call[0], name);
  // A table that we know nothing else of still holds, under a known key, what was last put there.
  if (!entries_of(call[0]) && !name.empty() && has_usual_keys(call.type(0)) &&
      interp::Heap::is_exact(call.self())) {
    return field_of(machine, field_of(machine, call.self(), machine.keep(name)), "second");
  }
  if (!is_there.has_value() || (!*is_there && name.empty())) {
    if (call.method() == "at") return any_entry(call);
    const Value self = call.self();
    const Origin why = key.origin() | call[0].origin();
    machine.heap().spoil(self, why);
    if (!self.pointer()) return any_entry(call);
    // As after a cast, it reads nothing that we know, and we lose track of what is stored there.
    return {Pointer{self.pointer()->object, self.pointer()->last, &call.type(0)}, why};
  }
  if (!*is_there && call.method() == "at") return raise(call, kOutOfRange);
  const Value entry = field_of(machine, call.self(), machine.keep(name));
  if (!*is_there) {
    machine.store(entry, make_pair(key, machine.construct(argument_of(call.type(0), 1), {}, call)));
  }
  return field_of(machine, entry, "second");
}

Value find(Call& call) {
  const std::string name = spell(call.machine, key_argument(call));
  const std::optional<bool> is_there = holds(call[0], name);
  if (call.method() != "find") {
    if (!is_there.has_value()) return Value::unknown(call[1].origin() | call[0].origin());
    return call.method() == "count" ? Value(Integer(*is_there ? 1 : 0)) : Value::boolean(*is_there);
  }
  if (!is_there.has_value()) return any_entry(call);
  return field_of(call.machine, call.self(), *is_there ? call.machine.keep(name) : kTableEnd);
}

Value erase(Call& call) {
  if (call.type(1).name == "std::iterator") return call.unseen();
  const std::string name = spell(call.machine, key_argument(call));
  if (!holds(call[0], name).has_value() || has_unknown_keys(call[0])) return call.unseen();
  Value table = call[0];
  const auto removed = std::erase_if(table.edit_record().fields,
                                     [&](const auto& field) { return field.first == name; });
  call.machine.store(call.self(), table);
  return Integer(static_cast<int64_t>(removed));
}

Value size(Call& call) {
  const auto entries = entries_of(call[0]);
  if (!entries) return Value::unknown(call[0].origin());
  if (call.method() == "empty") return Value::boolean(entries->empty());
  return has_unknown_keys(call[0]) ? Value::unknown() : Value(Integer(std::ssize(*entries)));
}

Value begin(Call& call) {
  if (!entries_of(call[0]) || has_unknown_keys(call[0])) return any_entry(call);
  const Value table = call[0];
  const auto& fields = table.record()->fields;
  const bool is_ordered = call.type(0).name == "std::map" || call.type(0).name == "std::set";
  if (!is_ordered && fields.size() > 1) return any_entry(call);
  return field_of(call.machine, call.self(), fields.empty() ? kTableEnd : fields.front().first);
}

}  // namespace

void table_models(Library& library, World&) {
  const Library::Names tables = {"std::map", "std::unordered_map", "absl::flat_hash_map",
                                 "std::set", "std::unordered_set", "absl::flat_hash_set"};
  library.add(tables, {""}, exact(construct));
  library.add(tables, {"insert", "emplace", "try_emplace", "insert_or_assign"}, exact(insert));
  library.add(tables, {"operator[]", "at"}, exact(subscript));
  library.add(tables, {"find", "count", "contains"}, exact(find));
  library.add(tables, {"erase"}, exact(erase));
  library.add(tables, {"size", "empty"}, exact(size));
  library.add(tables, {"begin", "cbegin"}, exact(begin));
  library.add(tables, {"end", "cend"},
              [](Call& call) { return field_of(call.machine, call.self(), kTableEnd); });
  library.add(tables, {"reserve"}, no_effect);
  library.add(tables, {"clear", "operator="}, exact([](Call& call) {
                const Value entries = call.size() > 1 ? call[1] : List();
                call.machine.store(call.self(),
                                   filled(call, call.type(0), Record{.is_table = true}, entries));
                return call.self();
              }));
}

}  // namespace graphlint::api
