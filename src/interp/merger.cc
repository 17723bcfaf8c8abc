#include "interp/merger.h"

#include <algorithm>

namespace graphlint::interp {
namespace {

// Three independent flags, or a switch over the dtypes. Every use of a choice is run once for each
// alternative, so forty optional layers must not become 2^40 of them.
constexpr int kMaxAlternatives = 8;

int leaves_of(const Value& value) { return value.choice() ? value.choice()->leaves : 1; }

/// Whether two records can be merged field by field.
bool correspond(const Record& a, const Record& b) {
  if (a.type != b.type || a.kind != b.kind || a.is_table != b.is_table) return false;
  return !a.is_table ||
         std::equal(a.fields.begin(), a.fields.end(), b.fields.begin(), b.fields.end(),
                    [](const auto& x, const auto& y) { return x.first == y.first; });
}

/// Whether two lists can be merged element by element. One that may be shorter than the other's
/// items cannot: the merged list would hold items that it does not have.
bool correspond(const List& a, const List& b) {
  return identical(a.size, b.size) && (a.size.constant() || a.items.size() == b.items.size());
}

Value zip_records(const Value& a, const Value& b,
                  llvm::function_ref<Value(const Value&, const Value&)> merge) {
  Record merged = *a.record();
  for (auto& [name, value] : merged.fields) value = merge(value, b[name]);
  for (const auto& [name, value] : b.record()->fields) {
    if (!a.record()->find(name)) merged[name] = merge(a[name], value);
  }
  return {std::move(merged), a.origin()};
}

}  // namespace

Value map_parts(const Value& value, llvm::function_ref<Value(const Value&)> function) {
  if (const Choice* choice = value.choice()) {
    Choice mapped{choice->fork, function(choice->yes), function(choice->no)};
    mapped.leaves = leaves_of(mapped.yes) + leaves_of(mapped.no);
    return mapped;
  }
  Value mapped = value;
  if (value.list()) {
    List& list = mapped.edit_list();
    for (Value& item : list.items) item = function(item);
    list.rest = function(list.rest);
  } else if (value.record()) {
    for (auto& field : mapped.edit_record().fields) field.second = function(field.second);
  }
  return mapped;
}

void for_each_part(const Value& value, llvm::function_ref<void(const Value&)> visit) {
  if (const Choice* choice = value.choice()) {
    visit(choice->yes);
    visit(choice->no);
  } else if (const List* list = value.list()) {
    for (const Value& item : list->items) visit(item);
    visit(list->rest);
  } else if (const Record* record = value.record()) {
    for (const auto& field : record->fields) visit(field.second);
  }
}

Value Merger::resolve(Value value, Condition path) {
  while (const Choice* choice = value.choice()) {
    const std::optional<bool> holds = logic_.decide(choice->fork.test, path);
    if (!holds) break;
    value = Value(*holds ? choice->yes : choice->no);
  }
  return value;
}

Value Merger::choose(const Fork& fork, const Value& on_yes, const Value& on_no) {
  if (fork.test == kAlways || on_no.is_nothing() || identical(on_yes, on_no)) return on_yes;
  if (fork.test == kNever || on_yes.is_nothing()) return on_no;
  const Value yes = resolve(on_yes, fork.test);
  const Value no = resolve(on_no, logic_.negate(fork.test));
  if (identical(yes, no)) return yes;
  if (yes.truth() && no.truth()) {
    return {logic_.select(fork.test, *yes.truth(), *no.truth()), yes.origin() | no.origin()};
  }
  const auto by_fork = [&](const Value& a, const Value& b) { return choose(fork, a, b); };
  if (yes.record() && no.record() && correspond(*yes.record(), *no.record())) {
    return zip_records(yes, no, by_fork);
  }
  if (yes.list() && no.list() && correspond(*yes.list(), *no.list())) {
    const List& a = *yes.list();
    const List& b = *no.list();
    List merged = List::filled(a.size, by_fork(a.rest, b.rest));
    for (size_t i = 0; i < std::max(a.items.size(), b.items.size()); ++i) {
      merged.items.push_back(by_fork(a.at(i), b.at(i)));
    }
    return {std::move(merged), yes.origin()};
  }
  const int leaves = leaves_of(yes) + leaves_of(no);
  if (leaves <= kMaxAlternatives) return Choice{fork, yes, no, leaves};
  const Location at = fork.yes.condition ? *fork.yes.condition : Location();
  return blur(yes, no, {Origin::doubt(at, "a value depends on too many branches like this one")});
}

Value Merger::map(const Value& value, llvm::function_ref<Value(const Value&)> function) {
  const Choice* choice = value.choice();
  if (!choice) return function(value);
  const Value yes = map(choice->yes, function);
  return choose(choice->fork, yes, map(choice->no, function));
}

Value Merger::blur_integers(const Integer& a, const Integer& b, const Blur& how) {
  if (same(a, b)) return a;
  if (const std::optional<int64_t> stride = (b - a).constant(); stride && how.counter) {
    return (a + *how.counter * *stride).with_origin(b.origin());
  }
  return Value::unknown(how.why);
}

std::optional<Pointer> Merger::blur_pointers(const Pointer& a, const Pointer& b, const Blur& how) {
  if (a.object != b.object || a.cast_from != b.cast_from || !a.last != !b.last) return {};
  if (a.last == b.last) return a;
  std::optional<Pointer> parent = blur_pointers(a.parent(), b.parent(), how);
  if (!parent || a.last->field != b.last->field) return std::nullopt;
  parent->cast_from = a.cast_from;
  if (!a.is_element()) return parent->field(a.last->field);
  return parent->element(blur_integers(a.last->index, b.last->index, how).integer());
}

Value Merger::blur_lists(const Value& a, const Value& b, const Blur& how) {
  const List& x = *a.list();
  const List& y = *b.list();
  // How long a list grows is a matter of the program's input, not of our imprecision.
  List merged{blur_integers(x.size, y.size, {.counter = how.counter}).integer()};
  const size_t common = std::min(x.items.size(), y.items.size());
  for (size_t i = 0; i < common; ++i) merged.items.push_back(blur(x.items[i], y.items[i], how));
  const Blur unordered{how.why, how.in_loop};
  merged.rest = blur(x.rest, y.rest, unordered);
  for (const List* list : {&x, &y}) {
    for (size_t i = common; i < list->items.size(); ++i) {
      merged.rest = blur(merged.rest, list->items[i], unordered);
    }
  }
  return {std::move(merged), a.origin()};
}

Value Merger::blur(const Value& a, const Value& b, const Blur& how) {
  if (b.is_nothing() || identical(a, b)) return a;
  if (a.is_nothing()) return b;
  const Blur unordered{how.why, how.in_loop};
  if (a.choice() && b.choice() && a.choice()->fork.test == b.choice()->fork.test) {
    const Value yes = blur(a.choice()->yes, b.choice()->yes, how);
    const Value no = blur(a.choice()->no, b.choice()->no, how);
    return choose(a.choice()->fork, yes, no);
  }
  if (a.choice()) return blur(blur(a.choice()->yes, a.choice()->no, unordered), b, unordered);
  if (b.choice()) return blur(blur(a, b.choice()->yes, unordered), b.choice()->no, unordered);
  if (a.is_integer() && b.is_integer()) return blur_integers(a.integer(), b.integer(), how);
  if (a.list() && b.list()) return blur_lists(a, b, how);
  if (a.record() && b.record() && correspond(*a.record(), *b.record())) {
    Value merged =
        zip_records(a, b, [&](const Value& x, const Value& y) { return blur(x, y, how); });
    // A field that only `b` lists is as unknown as before, and must not look like a change.
    std::erase_if(merged.edit_record().fields,
                  [&](const auto& field) { return !a.record()->find(field.first); });
    return merged;
  }
  if (a.pointer() && b.pointer()) {
    if (auto merged = blur_pointers(*a.pointer(), *b.pointer(), how)) return *merged;
  }
  if (a.handle() && b.handle()) {
    if (auto merged = a.handle()->blur(*b.handle(), how.why, how.in_loop)) {
      return {std::move(merged), a.origin()};
    }
  }
  lose(a, how.why);
  lose(b, how.why);
  if (a.is_unknown() || b.is_unknown()) return a.is_unknown() ? a : b;
  return Value::unknown(how.why);
}

Value Merger::flatten(const Value& value, const Origin& why) {
  const Value flat = map_parts(value, [&](const Value& part) { return flatten(part, why); });
  return flat.choice() ? blur(flat.choice()->yes, flat.choice()->no, {why}) : flat;
}

Value Merger::any_element(const List& list, const Origin& why) {
  const bool has_rest = !list.size.is(std::ssize(list.items));
  Value any = has_rest ? list.rest : Value();
  const Blur how{why};
  for (const Value& item : list.items) {
    // Nothing more can be lost to a number, and long lists are of numbers.
    if (!any.is_unknown() || !(item.real() || item.is_integer())) any = blur(any, item, how);
  }
  return any.is_nothing() ? Value::unknown(why) : any;
}

void Merger::lose(const Value& value, const Origin& why) {
  if (value.pointer() && !value.is_null()) lost_objects_.insert(value.pointer()->object);
  if (value.handle()) value.handle()->escape(why);
  for_each_part(value, [&](const Value& part) { lose(part, why); });
}

}  // namespace graphlint::interp
