// C++'s built-in operators and conversions, on values that may be unknown or choices.
#pragma once

#include <string_view>

#include "interp/merger.h"

namespace graphlint::interp {

class Operators {
 public:
  Operators(Logic& logic, Merger& merger) : logic_(logic), merger_(merger) {}

  /// `type` is that of the result, and `operand` that of the left side.
  Value binary(std::string_view op, const Value& left, const Value& right, const ir::Type& type,
               const ir::Type& operand);
  Value unary(std::string_view op, const Value& value, const ir::Type& type);
  Value convert(const Value& value, const ir::Type& from, const ir::Type& to);
  /// The pointer, `count` elements further on.
  Value advance(const Value& pointer, const Value& count);

  Condition truth(const Value& value);
  /// Of numbers and pointers; and of strings and lists, by their contents.
  Condition equal(const Value& a, const Value& b);
  Condition less(const Value& a, const Value& b);

 private:
  Value arithmetic(std::string_view op, const Value& left, const Value& right,
                   const ir::Type& type);
  Value symbolic(std::string_view op, const Integer& a, const Integer& b);
  Condition equal_pointers(const Pointer& a, const Pointer& b);
  Value cast_pointer(const Value& value, const ir::Type& from, const ir::Type& to);
  Condition for_both(const Value& a, const Value& b,
                     llvm::function_ref<Condition(const Value&, const Value&)> test);

  Logic& logic_;
  Merger& merger_;
};

/// The same type, in any unit, `const` apart.
bool same_type(const ir::Type& a, const ir::Type& b);
/// What a reference refers to; any other type itself.
const ir::Type& referent(const ir::Type& type);

}  // namespace graphlint::interp
