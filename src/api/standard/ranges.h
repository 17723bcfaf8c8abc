// What the models of containers, iterators and algorithms share.
#pragma once

#include "api/standard/values.h"

namespace graphlint::api {

/// A reverse_iterator, with its `base`.
inline constexpr std::string_view kReversed = "reversed";

/// A template argument of a library's class; of unknown kind where there is none.
const ir::Type& argument_of(const ir::Type& type, size_t index = 0);
/// The type of what an iterator or pointer points to.
const ir::Type& pointee(const ir::Type& type);
/// What an object of `type` holds once a library has set it to `value`, of a type we are not told.
Value coerced(Machine& machine, const Value& value, const ir::Type& type);

/// The elements that the arguments from `first` on give a container: (), (list), (count),
/// (count, value) or (first, last).
List contents(Call& call, const ir::Type& container, size_t first);
/// `count` value-initialised objects.
List defaults(Call& call, const ir::Type& type, const Integer& count);
/// The values of `make(0)` up to `make(count - 1)`, which may have effects.
List generate(Call& call, const Integer& count, llvm::function_ref<Value(const Integer&)> make);
/// The first `size` elements.
List truncated(Machine& machine, List list, const Integer& size);
/// The element that push_back or emplace_back is given.
Value new_element(Call& call);

/// Throws a standard exception.
Value raise(Call& call, const ir::Type& exception);
inline const ir::Type kOutOfRange{.kind = ir::Type::Kind::Library, .name = "std::out_of_range"};

/// The result of a call that gives an element: its address, but for a const vector<bool>.
Value as_element(Call& call, const Value& address);

}  // namespace graphlint::api
