#include "interp/heap.h"

#include <llvm/ADT/SmallVector.h>

#include <algorithm>
#include <utility>

namespace graphlint::interp {
namespace {

constexpr Address kStatic = Address{1} << 32;
// A write to an unknown index changes every element a little. Past this many they are merged first.
constexpr size_t kMaxWeakItems = 32;

llvm::SmallVector<const Pointer::Step*> steps_of(const Pointer& pointer) {
  llvm::SmallVector<const Pointer::Step*> steps;
  for (const auto* step = pointer.last.get(); step; step = step->before.get()) {
    steps.push_back(step);
  }
  std::reverse(steps.begin(), steps.end());
  return steps;
}

/// What remains true of an object, whatever is done to it.
Value essence(const Value& value, const Origin& why) {
  if (value.handle() && value.handle()->is_permanent()) return value;
  if (value.record() && value.record()->type) return {Record{value.record()->type}, why};
  return Value::unknown(why);
}

/// A string as an array of char that we do not know the length of.
Value spelled_out(const Value& text) {
  List letters = List::filled({}, Value::unknown(text.origin()));
  for (const char letter : *text.string() + '\0') letters.items.emplace_back(Integer(letter));
  return {std::move(letters), text.origin()};
}

/// Changes one letter of a string, if it then is still a known string of that length.
bool change_letter(Value& whole, int64_t index, llvm::function_ref<void(Value&)> change) {
  std::string text = *whole.string();
  if (index < 0 || index >= std::ssize(text)) return false;
  Value letter = Integer(text[index]);
  change(letter);
  text[index] = static_cast<char>(letter.constant().value_or(0));
  if (text[index] != 0) whole = Value::string(text, whole.origin() | letter.origin());
  return text[index] != 0;
}

/// Whether the step leads past the end of a row, as when a matrix is walked as one array.
bool leaves_row(const Value& row, const Pointer::Step& step) {
  return row.list() && step.field.empty() && !below(step.index, row.list()->size) &&
         step.index.constant() && row.list()->size.constant();
}

}  // namespace

Pointer Heap::allocate(Value value) {
  if (value.is_nothing()) value = Value::unknown();
  const Address address = is_before_main_ ? kStatic | ++statics_ : ++objects_;
  (is_before_main_ ? initial_statics_ : current_.objects).edit(address) = std::move(value);
  return {address};
}

const Value* Heap::find(Address address) const {
  if (address < kStatic) return current_.objects.find(address);
  const Value* changed = current_.statics.find(address);
  return changed ? changed : initial_statics_.find(address);
}

bool Heap::is_exact(const Value& address) {
  const Pointer* pointer = address.pointer();
  if (!pointer || pointer->is_null() || pointer->cast_from) return false;
  for (const auto* step = pointer->last.get(); step; step = step->before.get()) {
    if (step->field.empty() && step->index.constant().value_or(kMaxListItems) >= kMaxListItems) {
      return false;
    }
  }
  return true;
}

Value Heap::project(const Value& whole, Steps steps) {
  if (steps.empty()) return whole;
  const Pointer::Step& step = *steps.front();
  if (whole.choice()) {
    // A run that reads an element did not leave the list empty.
    const Value part = merger_.map(whole, [&](const Value& each) {
      const bool has_none = step.field.empty() && each.list() && each.list()->size.is(0);
      return has_none ? Value() : project(each, steps);
    });
    return part.is_nothing() ? Value::unknown(whole.origin()) : part;
  }
  const std::optional<int64_t> index = step.index.constant();
  if (!step.field.empty()) return project(whole[step.field], steps.subspan(1));
  if (const List* list = whole.list()) {
    return project(index ? list->at(*index) : merger_.any_element(*list, step.index.origin()),
                   steps.subspan(1));
  }
  if (const std::string* text = whole.string(); text && index && steps.size() == 1) {
    if (*index >= 0 && *index <= std::ssize(*text)) return Integer((*text)[*index], whole.origin());
  }
  return Value::unknown(whole.origin());
}

Value Heap::load(const Value& address) {
  return merger_.map(address, [&](const Value& each) -> Value {
    if (each.string()) return Integer((*each.string())[0], each.origin());
    const Pointer* pointer = each.pointer();
    const Value* whole = pointer && !pointer->cast_from ? find(pointer->object) : nullptr;
    if (pointer && pointer->cast_from && pointer->cast_from->kind == ir::Type::Kind::Pointer) {
      merger_.lose(each, each.origin());
    }
    if (!whole) return Value::unknown(each.origin());
    return pointer->last ? project(*whole, steps_of(*pointer)) : *whole;
  });
}

void Heap::update(Value& whole, Steps steps, llvm::function_ref<void(Value&)> change) {
  if (steps.empty()) return change(whole);
  if (whole.choice()) {
    whole = merger_.map(Value(whole), [&](Value each) {
      update(each, steps, change);
      return each;
    });
    return;
  }
  const Pointer::Step& step = *steps.front();
  const Value unknown = Value::unknown(whole.origin());
  if (!step.field.empty()) {
    if (!whole.record()) {
      merger_.lose(whole, whole.origin());
      whole = Value(Record(), whole.origin());
    }
    Value& field = whole.edit_record()[step.field];
    if (field.is_nothing()) field = unknown;
    return update(field, steps.subspan(1), change);
  }

  const std::optional<int64_t> index = step.index.constant();
  if (whole.string()) {
    if (steps.size() == 1 && change_letter(whole, index.value_or(-1), change)) return;
    whole = spelled_out(whole);
  }
  if (!whole.list()) {
    merger_.lose(whole, whole.origin());
    whole = Value(List::filled(unknown.integer(), unknown), whole.origin());
  }
  List& list = whole.edit_list();
  if (index && steps.size() > 1 && leaves_row(list.at(*index), *steps[1])) {
    merger_.lose(whole, whole.origin());
    list = List::filled(list.size, unknown);
  }
  if (index && (*index < 0 || *index >= list.size.constant().value_or(*index + 1))) return;
  if (index && *index < kMaxListItems) {
    if (*index >= std::ssize(list.items)) list.items.resize(*index + 1, list.at(*index));
    return update(list.items[*index], steps.subspan(1), change);
  }
  if (list.items.size() > kMaxWeakItems) {
    list = List::filled(list.size, merger_.any_element(list, step.index.origin()));
  }
  const auto update_weakly = [&](Value& element) {
    if (element.is_nothing()) return;
    Value changed = element;
    update(changed, steps.subspan(1), change);
    element = merger_.blur(element, changed, {step.index.origin()});
  };
  std::for_each(list.items.begin(), list.items.end(), update_weakly);
  update_weakly(list.rest);
}

void Heap::update(const Value& address, llvm::function_ref<void(Value&)> change) {
  if (const Choice* choice = address.choice()) {
    const auto only_if = [&](bool holds, const Value& target) {
      update(target, [&](Value& value) {
        Value changed = value;
        change(changed);
        value = holds ? merger_.choose(choice->fork, changed, value)
                      : merger_.choose(choice->fork, value, changed);
      });
    };
    only_if(true, choice->yes);
    only_if(false, choice->no);
    return;
  }
  const Pointer* pointer = address.pointer();
  if (!pointer || pointer->cast_from) {
    Value written = Value::unknown(address.origin());
    change(written);
    merger_.lose(written, address.origin());
    if (!pointer) merger_.lose(address, address.origin());
    return pointer ? spoil(address, address.origin()) : spoil_lost_objects(address.origin());
  }
  const Value* whole = find(pointer->object);
  if (!whole || frozen_.contains(pointer->object)) return;
  Memory& memory = pointer->object < kStatic ? current_.objects : current_.statics;
  if (!memory.find(pointer->object)) memory.edit(pointer->object) = Value(*whole);
  update(memory.edit(pointer->object), steps_of(*pointer), change);
}

void Heap::store(const Value& address, Value value) {
  if (value.is_nothing()) value = Value::unknown();
  update(address, [&](Value& target) { target = value; });
}

void Heap::forget(const Value& address, const Origin& why) {
  if (address.pointer() || address.choice()) {
    update(address, [&](Value& value) { value = essence(value, why); });
  }
}

void Heap::spoil_lost_objects(const Origin& why) {
  // Spoiling an object loses the pointers that it holds, so the set grows as it is walked.
  for (size_t walked = 0; walked < merger_.lost_objects().size();) {
    walked = merger_.lost_objects().size();
    for (const Address object : merger_.lost_objects()) {
      const Value* whole = find(object);
      if (!whole || whole->is_unknown()) continue;
      merger_.lose(*whole, why);
      forget(Pointer{object}, why);
    }
  }
}

void Heap::spoil(const Value& address, const Origin& why, std::set<Address>& seen) {
  if (address.choice()) {
    return for_each_part(address, [&](const Value& each) { spoil(each, why, seen); });
  }
  if (address.is_unknown()) return spoil_lost_objects(why);
  if (!address.pointer() || address.is_null()) return spoil_through(address, why, seen);

  // Whoever has one element of an array has them all.
  const bool is_element = address.pointer()->is_element();
  Pointer target = is_element ? address.pointer()->parent() : *address.pointer();
  target.cast_from = nullptr;
  const Value before = load(target);
  if (before.is_unknown() || (!target.last && !seen.insert(target.object).second)) return;
  update(target, [&](Value& value) {
    value = is_element && value.list()
                ? Value(List::filled(value.list()->size, Value::unknown(why)), value.origin())
                : essence(value, why);
  });
  // The program can still follow the pointers that we have just forgotten.
  merger_.lose(before, why);
  spoil_through(before, why, seen);
}

void Heap::spoil_through(const Value& value, const Origin& why, std::set<Address>& seen) {
  if (value.handle()) value.handle()->escape(why);
  if (value.pointer() && !value.is_null()) {
    if (!frozen_.contains(value.pointer()->object)) spoil(value, why, seen);
  }
  for_each_part(value, [&](const Value& part) { spoil_through(part, why, seen); });
}

void Heap::spoil(const Value& address, const Origin& why) {
  std::set<Address> seen;
  spoil(address, why, seen);
}

void Heap::spoil_through(const Value& value, const Origin& why) {
  std::set<Address> seen;
  spoil_through(value, why, seen);
}

void Heap::before_main(llvm::function_ref<void()> initialize) {
  if (is_before_main_) return initialize();
  Snapshot outer = std::exchange(current_, {});
  is_before_main_ = true;
  initialize();
  is_before_main_ = false;
  current_.statics.for_each(
      [&](Address address, const Value& value) { initial_statics_.edit(address) = value; });
  current_ = std::move(outer);
}

Heap::Snapshot Heap::combine(const Snapshot& a, const Snapshot& b, Combine combine) const {
  Snapshot result = a;
  const auto combine_into = [&](Memory& memory, Address address, const Value& x, const Value& y) {
    if (!identical(x, y)) memory.edit(address) = combine(x, y);
  };
  a.objects.compare(b.objects, [&](Address address, const Value& x, const Value& y) {
    combine_into(result.objects, address, x, y);
  });
  result.objects.adopt(b.objects);

  Memory all_of_a = a.statics;
  Memory all_of_b = b.statics;
  all_of_a.adopt(initial_statics_);
  all_of_b.adopt(initial_statics_);
  all_of_a.compare(all_of_b, [&](Address address, const Value& x, const Value& y) {
    combine_into(result.statics, address, x, y);
  });
  return result;
}

}  // namespace graphlint::interp
