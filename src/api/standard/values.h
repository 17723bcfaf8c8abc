// How the standard library's types are held as values, for the models that take them.
//
//   vector, array, initializer_list                a List; an iterator is a Pointer to an element
//   span                                            a kSpan record: data, size
//   map, set                                        a table; an iterator is a Pointer to an entry
//   string, string_view, path, ostringstream        a string
//   unique_ptr, shared_ptr, reference_wrapper       a Pointer
//   optional, StatusOr                              a record: ok, value
//   Status                                          a bool: whether it is OK
#pragma once

#include <optional>
#include <vector>

#include "api/models.h"

namespace graphlint::api {

inline constexpr std::string_view kSpan = "span";
/// An open file, or all of its bytes, with its `path`.
inline constexpr std::string_view kFile = "file";

/// The key that a table's end() points to. It sorts after every other.
inline constexpr std::string_view kTableEnd = "~";
inline const Library::Names kComparisons = {"operator==", "operator!=", "operator<",
                                            "operator>",  "operator<=", "operator>="};

/// The model of a comparison operator, for strings, pointers and lists.
Value compare(Call& call);

/// The address of a field of the object at `address`.
Value field_of(Machine& machine, const Value& address, std::string_view name);
/// The address of an element of the list at `address`.
Value element_of(Machine& machine, const Value& address, const Value& index);

/// The contents of a sequence or a span. Of unknown size where the value is neither.
List list_of(Machine& machine, const Value& sequence);
/// The `count` objects from the one at `first` on.
List read_range(Machine& machine, const Value& first, const Integer& count);
/// Copies them to `first` on, which may be a back_inserter. Yields where the copy ends.
Value write_range(Machine& machine, const Value& first, const List& values);
/// How many elements there are from `first` up to `last`.
Integer distance(Machine& machine, const Value& first, const Value& last);
/// Adds to the end of the list at `address`.
void append(Machine& machine, const Value& address, const List& values);
/// Gives each element a value of its own, as `function` makes from it.
List map_list(List list, llvm::function_ref<Value(const Value&)> function);

/// The entries of a map or set, if we know which it has.
std::optional<std::vector<Value>> entries_of(const Value& table);
/// A map with string keys.
Value make_table(Machine& machine, const std::vector<std::pair<std::string, Value>>& entries);
Value make_pair(Value first, Value second);

/// The string that a string, a `char*` or a `char` array holds; else the value itself.
Value string_of(Machine& machine, const Value& value);
Text text_of(Machine& machine, const Value& value);
Value value_of(const Text& text);
/// The argument as `<<` or StrCat would print it.
Value printed(Call& call, size_t index);
Value concatenate(const Value& a, const Value& b);
/// The path of the file whose bytes the value, or what it points to, holds.
std::optional<Text> file_of(Machine& machine, const Value& bytes);

/// An optional or StatusOr.
Value make_maybe(Condition has_value, Value value);
inline Value ok_status() { return Value::boolean(true); }

/// The number itself if it is known, else a new symbol for it.
Integer identified(Machine& machine, const Integer& number);

}  // namespace graphlint::api
