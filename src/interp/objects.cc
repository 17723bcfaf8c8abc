// The object of a method that no `main` calls. Any other method may have run on it, in any order,
// so a member is what all its writes have in common.
#include <algorithm>

#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::interp {
namespace {

// How far below a constructor a helper may be, and still count as a part of it.
constexpr int kMaxHelperDepth = 4;

bool only_constructs(const Survey& survey, const ir::Record& record, std::string_view key,
                     int depth = kMaxHelperDepth) {
  if (survey.constructors_of(record.key).contains(key)) return true;
  const Survey::Keys& callers = survey.callers_of(key);
  return depth > 0 && !callers.empty() &&
         std::all_of(callers.begin(), callers.end(), [&](std::string_view caller) {
           return only_constructs(survey, record, caller, depth - 1);
         });
}

bool is_exposed(const Survey& survey, const ir::Record& record) {
  return survey.is_exposed(record.key) ||
         std::any_of(record.bases.begin(), record.bases.end(),
                     [&](const std::string& base) { return survey.is_exposed(base); });
}

/// A null pointer, or a library's object that holds nothing yet. No method can make use of it.
bool is_blank(const Value& value) {
  const Record* record = value.record();
  if (!record || record->type || record->is_table || value.origin().first_doubt()) {
    return value.is_null();
  }
  return std::all_of(record->fields.begin(), record->fields.end(),
                     [](const auto& field) { return is_blank(field.second); });
}

/// Without the alternatives in which setting it up has failed.
Value filled(const Value& value) {
  const Choice* choice = value.choice();
  if (choice && is_blank(choice->yes)) return filled(choice->no);
  if (choice && is_blank(choice->no)) return filled(choice->yes);
  return map_parts(value, filled);
}

bool holds_handle(Heap& heap, const Value& value) {
  bool holds = value.handle() || (value.pointer() && heap.load(value).handle());
  if (value.record())
    for_each_part(value, [&](const Value& part) { holds |= holds_handle(heap, part); });
  return holds;
}

/// What a member points to can change without the member changing.
void forget_targets(Heap& heap, const Value& value, const Origin& why) {
  if (value.pointer() && !value.is_null()) heap.forget(Pointer{value.pointer()->object}, why);
  for_each_part(value, [&](const Value& part) { forget_targets(heap, part, why); });
}

}  // namespace

Value Machine::object_for_entry() {
  if (entry_->kind == ir::Function::Kind::Free) return {};
  const Origin why = Origin::doubt(
      entry_->at,
      graphlint::format("no main calls '{}', so the state of its object is unknown", entry_->name));
  const Value self = heap_.allocate({Record(), why});
  const auto record = context_.program.record(entry_->record, viewpoint());
  if (!record || entry_->kind == ir::Function::Kind::Constructor) return self;

  const Origin distrust = std::exchange(distrust_, why);
  if (!is_exposed(context_.survey, *record)) {
    construct_any_way(self, *record);
    set_up(self, *record, why);
  }
  distrust_ = distrust;
  exits_.clear();
  Record object = load(self).record() ? *load(self).record() : Record();
  object.type = context_.survey.has_subclass(record->key) ? nullptr : record.definition;
  store(self, {std::move(object), why});
  return self;
}

void Machine::construct_any_way(const Value& self, const ir::Record& record) {
  const State before = state();
  path_ = kNever;
  for (const std::string_view key : context_.survey.constructors_of(record.key)) {
    const ir::Linked<ir::Function> constructor = find_function(key);
    const Condition is_this_one = logic_.unknown();
    State others = state();
    others.path = logic_.both(others.path, logic_.negate(is_this_one));
    restore(before);
    assume(is_this_one);
    if (constructor)
      call_function(constructor, self, unknown_arguments(*constructor), entry_->at, nullptr);
    join(others, true);
  }
  if (!alive()) restore(before);
}

// A member keeps its value if nothing writes it again. One that starts blank and that just one
// method writes, as `Load` does a session, has the value which that method gives it.
void Machine::set_up(const Value& self, const ir::Record& record, const Origin& why) {
  const Value built = merger_.flatten(load(self), why);
  Record known{&record};
  std::map<Location, std::pair<ir::Linked<ir::Function>, std::vector<std::string_view>>> setters;
  for (const ir::Field& field : record.fields) {
    std::vector<ir::Linked<ir::Function>> writers;
    for (const std::string_view key : context_.survey.writers_of_field(record, field.name)) {
      const ir::Linked<ir::Function> writer = find_function(key);
      const bool is_last = writer && writer->kind == ir::Function::Kind::Destructor;
      if (!is_last && !only_constructs(context_.survey, record, key)) writers.push_back(writer);
    }
    const Value value = built[field.name];
    const bool may_be_handle =
        field.type->kind == ir::Type::Kind::Pointer || field.type->kind == ir::Type::Kind::Library;
    const bool is_unset = is_blank(value) || (value.is_unknown() && may_be_handle);
    if (writers.empty()) {
      known[field.name] = value.is_unknown() ? Value::unknown(why) : value;
    } else if (const auto& writer = writers.front(); is_unset && writers.size() == 1 && writer &&
                                                     writer->record == record.key &&
                                                     writer.definition != entry_.definition) {
      setters[writer->at].first = writer;
      setters[writer->at].second.push_back(field.name);
    }
  }
  for (const auto& [at, setter] : setters) {
    forget_targets(heap_, known, why);
    store(self, {known, why});
    for (const std::string_view name : setter.second)
      store(self.pointer()->field(name), built[name]);
    const State before = state();
    call_function(setter.first, self, unknown_arguments(*setter.first), at, nullptr);
    if (!alive()) restore(before);
    for (const std::string_view name : setter.second) {
      const Value value = filled(load(self)[name]);
      // Where we did not see how it starts, it may have started as another string or list.
      const bool is_set = !is_blank(value) && (is_blank(built[name]) || holds_handle(heap_, value));
      known[name] = is_set ? merger_.flatten(value, why) : Value::unknown(why);
    }
  }
  forget_targets(heap_, known, why);
  store(self, std::move(known));
}

}  // namespace graphlint::interp
