#include "interp/operators.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "graphlint/format.h"

namespace graphlint::interp {
namespace {

using Kind = ir::Type::Kind;

/// The number that an object of this type holds after the assignment. A uint64 keeps its bits.
int64_t wrap(uint64_t bits, const ir::Type& type) {
  if (type.bytes == 0 || type.bytes >= 8) return static_cast<int64_t>(bits);
  const int spare = 64 - 8 * static_cast<int>(type.bytes);
  return type.is_signed ? static_cast<int64_t>(bits << spare) >> spare
                        : static_cast<int64_t>(bits << spare >> spare);
}

bool is_uint64(const ir::Type& type) {
  return type.kind == Kind::Integer && !type.is_signed && type.bytes == 8;
}

/// Symbols are taken to stand for sizes, which no sum of them can bring below zero.
bool may_be_negative(const Integer& value) {
  return value.offset() < 0 ||
         std::ranges::any_of(
             value.terms(), [](const Integer::Term& term) { return term.coefficient < 0; });
}

/// A polynomial does not wrap round, so it is no value of a 32-bit unsigned type that may.
Value fitted(Logic& logic, const Value& value, const ir::Type& type) {
  // Sizes are not multiplied by as much as this. Hashes are.
  constexpr int64_t kLargeFactor = 1 << 20;
  if (type.is_signed || type.bytes >= 8 || !value.is_integer()) return value;
  const Integer number = value.integer();
  const auto is_large = [](const Integer::Term& term) { return term.coefficient >= kLargeFactor; };
  const bool may_wrap = may_be_negative(number) || number.offset() > INT32_MAX ||
                        std::ranges::any_of(number.terms(), is_large);
  return may_wrap ? logic.derived("unsigned", number, 0, "") : value;
}

bool is_address(const Value& value) {
  if (const Choice* choice = value.choice())
    return is_address(choice->yes) || is_address(choice->no);
  return value.pointer() || value.string();
}

Value rounded(double number, const ir::Type& type, Origin origin) {
  if (type.bytes == sizeof(float)) number = static_cast<float>(number);
  const bool is_exact = type.bytes == sizeof(float) || type.bytes == sizeof(double);
  return is_exact && !std::isnan(number) ? Value::real(number, origin) : Value::unknown(origin);
}

std::optional<uint64_t> fold(std::string_view op, int64_t a, int64_t b, const ir::Type& type) {
  const auto x = static_cast<uint64_t>(a);
  const auto y = static_cast<uint64_t>(b);
  if (op == "+") return x + y;
  if (op == "-") return x - y;
  if (op == "*") return x * y;
  if (op == "&") return x & y;
  if (op == "|") return x | y;
  if (op == "^") return x ^ y;
  if (op == "<<" || op == ">>") {
    if (y >= 8 * type.bytes || y >= 64) return std::nullopt;
    if (op == "<<") return x << y;
    return type.is_signed ? a >> y : x >> y;
  }
  if (b == 0 || (b == -1 && a == std::numeric_limits<int64_t>::min())) return std::nullopt;
  if (op == "/") return is_uint64(type) ? x / y : a / b;
  if (op == "%") return is_uint64(type) ? x % y : a % b;
  return std::nullopt;
}

std::optional<double> fold(std::string_view op, double a, double b) {
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "*") return a * b;
  if (op == "/" && b != 0) return a / b;
  return std::nullopt;
}

bool is_comparison(std::string_view op) {
  return op == "==" || op == "!=" || op == "<" || op == ">" || op == "<=" || op == ">=";
}

/// How far apart two elements of one array are.
Integer distance(const Pointer& to, const Pointer& from) {
  const bool comparable = to.is_element() && from.is_element() &&
                          identical(to.parent(), from.parent()) && !to.cast_from && !from.cast_from;
  return comparable ? to.last->index - from.last->index : Integer();
}

}  // namespace

const ir::Type& referent(const ir::Type& type) {
  return *(type.is_reference() ? type.arguments.front() : &type);
}

bool same_type(const ir::Type& a, const ir::Type& b) {
  if (&a == &b) return true;
  if (a.kind == Kind::Integer && b.kind == Kind::Integer) {
    return a.bytes == b.bytes && a.is_signed == b.is_signed;
  }
  return a.kind == b.kind && a.name == b.name && a.number == b.number &&
         (a.kind != Kind::Float || a.bytes == b.bytes) &&
         std::equal(a.arguments.begin(), a.arguments.end(), b.arguments.begin(), b.arguments.end(),
                    [](const ir::Type* x, const ir::Type* y) { return same_type(*x, *y); });
}

Condition Operators::for_both(const Value& a, const Value& b,
                              llvm::function_ref<Condition(const Value&, const Value&)> test) {
  if (const Choice* choice = a.choice()) {
    const Condition yes = for_both(choice->yes, b, test);
    return logic_.select(choice->fork.test, yes, for_both(choice->no, b, test));
  }
  if (const Choice* choice = b.choice()) {
    const Condition yes = for_both(a, choice->yes, test);
    return logic_.select(choice->fork.test, yes, for_both(a, choice->no, test));
  }
  return test(a, b);
}

Condition Operators::truth(const Value& value) {
  return for_both(value, {}, [&](const Value& each, const Value&) {
    if (each.truth()) return *each.truth();
    if (each.is_integer()) return logic_.negate(logic_.equal(each.integer(), 0));
    if (each.real()) return *each.real() != 0 ? kAlways : kNever;
    if (each.is_unknown() || each.is_nothing()) return logic_.unknown();
    return each.is_null() ? kNever : kAlways;
  });
}

Condition Operators::equal_pointers(const Pointer& a, const Pointer& b) {
  if (a.object != b.object) return kNever;
  if (!a.last || !b.last) return a.last == b.last ? kAlways : logic_.unknown();
  if (a.is_element() != b.is_element() || a.cast_from || b.cast_from) return logic_.unknown();
  const Condition same_parent = equal_pointers(a.parent(), b.parent());
  if (a.is_element()) return logic_.both(same_parent, logic_.equal(a.last->index, b.last->index));
  if (a.last->field == b.last->field) return same_parent;
  return same_parent == kAlways ? kNever : logic_.unknown();
}

Condition Operators::equal(const Value& left, const Value& right) {
  return for_both(left, right, [&](const Value& a, const Value& b) {
    const auto code = [&](const Value& value) {
      return value.string() ? Integer(logic_.code_of(*value.string())) : value.integer();
    };
    if (a.is_null() || b.is_null()) return logic_.negate(truth(a.is_null() ? b : a));
    if (a.truth() && b.truth()) {
      return logic_.select(*a.truth(), *b.truth(), logic_.negate(*b.truth()));
    }
    if (a.real() && b.real()) return *a.real() == *b.real() ? kAlways : kNever;
    if (a.pointer() && b.pointer()) return equal_pointers(*a.pointer(), *b.pointer());
    if (a.list() && b.list()) {
      Condition all = logic_.equal(a.list()->size, b.list()->size);
      const auto xs = a.list()->elements();
      const auto ys = b.list()->elements();
      if (!xs || !ys) return logic_.both(all, logic_.unknown());
      for (size_t i = 0; i < xs->size() && all != kNever; ++i) {
        all = logic_.both(all, equal((*xs)[i], (*ys)[i]));
      }
      return all;
    }
    const Integer x = code(a);
    return logic_.equal(x, code(b));
  });
}

Condition Operators::less(const Value& left, const Value& right) {
  return for_both(left, right, [&](const Value& a, const Value& b) {
    if (a.real() && b.real()) return *a.real() < *b.real() ? kAlways : kNever;
    if (a.string() && b.string()) return *a.string() < *b.string() ? kAlways : kNever;
    if (a.pointer() && b.pointer()) return logic_.less(distance(*a.pointer(), *b.pointer()), 0);
    return logic_.less(a.integer(), b.integer());
  });
}

Value Operators::advance(const Value& pointer, const Value& count) {
  return merger_.map(pointer, [&](const Value& base) {
    return merger_.map(count, [&](const Value& offset) -> Value {
      const Integer by = offset.integer();
      if (by.is(0)) return base.pointer() ? Value(*base.pointer()) : base;
      if (const Pointer* place = base.pointer(); place && place->is_element()) {
        Pointer array = place->parent();
        array.cast_from = place->cast_from;
        return array.element(place->cast_from ? Integer() : place->last->index + by);
      }
      if (const std::string* text = base.string(); text && by.constant()) {
        if (by.offset() > 0 && by.offset() <= std::ssize(*text)) {
          return Value::string(text->substr(by.offset()), base.origin());
        }
      }
      merger_.lose(base, base.origin());
      return Value::unknown(base.origin());
    });
  });
}

Value Operators::symbolic(std::string_view op, const Integer& a, const Integer& b) {
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "*") return a * b;
  if (op == "/" || op == "%") {
    const Integer quotient = floor_divide(a, b);
    if (same(quotient * b, a)) return op == "/" ? quotient : Integer(0, quotient.origin());
  }
  std::string name = graphlint::format("({} {} {})", a, op, b);
  constexpr size_t kMaxNameLength = 40;
  return logic_.derived(op, a, b, name.size() <= kMaxNameLength ? name : "");
}

Value Operators::arithmetic(std::string_view op, const Value& left, const Value& right,
                            const ir::Type& type) {
  Origin origin = left.origin() | right.origin();
  if (type.kind == Kind::Float) {
    const auto result =
        left.real() && right.real() ? fold(op, *left.real(), *right.real()) : std::nullopt;
    return result ? rounded(*result, type, origin) : Value::unknown(origin);
  }
  if (left.pointer() && right.pointer()) return distance(*left.pointer(), *right.pointer());
  const Integer a = left.integer();
  const Integer b = right.integer();
  if (type.kind != Kind::Integer || type.bytes > 8 || !a.known() || !b.known()) {
    return Value::unknown(origin);
  }
  if (!a.constant() || !b.constant()) return fitted(logic_, symbolic(op, a, b), type);
  const std::optional<uint64_t> bits = fold(op, a.offset(), b.offset(), type);
  return bits ? Value(Integer(wrap(*bits, type), origin)) : Value::unknown(origin);
}

Value Operators::binary(std::string_view op, const Value& left, const Value& right,
                        const ir::Type& type, const ir::Type& operand) {
  if (is_comparison(op)) {
    const auto is_less = [&](const Value& a, const Value& b) {
      return for_both(a, b, [&](const Value& x, const Value& y) {
        if (!is_uint64(operand) || !x.is_integer() || !y.is_integer()) return less(x, y);
        // A uint64 past the signed range looks negative. Against npos, any symbol may be one.
        const auto is_huge = [&](const Value& value, const Value& other) {
          const bool may_be = may_be_negative(value.integer()) || other.constant().value_or(0) < 0;
          return may_be ? logic_.less(value.integer(), 0) : kNever;
        };
        const Condition as_signed = less(x, y);
        const Condition y_is_huge = is_huge(y, x);
        return logic_.select(is_huge(x, y), logic_.both(y_is_huge, as_signed),
                             logic_.either(y_is_huge, as_signed));
      });
    };
    const bool is_negated = op == "!=" || op == "<=" || op == ">=";
    Condition result = op == "==" || op == "!="  ? equal(left, right)
                       : op == "<" || op == ">=" ? is_less(left, right)
                                                 : is_less(right, left);
    if (is_negated) result = logic_.negate(result);
    return convert({result, left.origin() | right.origin()}, {Kind::Bool}, type);
  }
  if (type.kind == Kind::Pointer) {
    if (is_address(right)) return advance(right, left);
    const ir::Type offset{.kind = Kind::Integer, .is_signed = true, .bytes = 8};
    return advance(left, op == "-" ? unary("-", right, offset) : right);
  }
  return merger_.map(left, [&](const Value& a) {
    return merger_.map(right, [&](const Value& b) {
      const bool of_texts = operand.kind == Kind::Pointer && !a.pointer();
      return of_texts ? Value::unknown(a.origin()) : arithmetic(op, a, b, type);
    });
  });
}

Value Operators::unary(std::string_view op, const Value& value, const ir::Type& type) {
  if (op == "!") return convert({logic_.negate(truth(value)), value.origin()}, {Kind::Bool}, type);
  if (op == "+") return value;
  const Value minus_one = type.kind == Kind::Float ? Value::real(-1) : Value(Integer(-1));
  if (op == "-") return binary("*", value, minus_one, type, type);
  return binary("-", minus_one, value, type, type);
}

Value Operators::cast_pointer(const Value& value, const ir::Type& from, const ir::Type& to) {
  const ir::Type& target = *to.arguments.front();
  if (!value.pointer()) {
    const bool keeps_text = target.kind == Kind::Void || target.bytes == 1;
    if (value.string() && !keeps_text) return Value::unknown(value.origin());
    if (from.kind != Kind::Integer) return value;
    return value.constant() == 0 ? Value(Pointer()) : Value::unknown(value.origin());
  }
  Pointer pointer = *value.pointer();
  if (pointer.is_null() || from.kind == Kind::Unknown) return value;
  // An address that `&` took has the type of its object.
  const ir::Type& pointee = from.kind == Kind::Pointer ? *from.arguments.front() : from;
  const ir::Type& source = pointer.cast_from ? *pointer.cast_from : pointee;
  const bool of_classes = source.kind == Kind::Record && target.kind == Kind::Record;
  const bool reads_true = source.kind == Kind::Void || of_classes || same_type(source, target);
  pointer.cast_from = reads_true ? nullptr : &source;
  return {pointer, value.origin()};
}

Value Operators::convert(const Value& whole, const ir::Type& from, const ir::Type& to) {
  if (to.kind == Kind::Bool) return {truth(whole), whole.origin()};
  return merger_.map(whole, [&](const Value& value) -> Value {
    const Origin& origin = value.origin();
    if (to.kind == Kind::Pointer) return cast_pointer(value, from, to);
    if (to.kind != Kind::Integer && to.kind != Kind::Float) return value;
    if (const Condition* test = value.truth(); test && !value.constant()) {
      return merger_.choose({*test}, convert(Value::boolean(true, origin), from, to),
                            convert(Value::boolean(false, origin), from, to));
    }
    if (const std::optional<int64_t> number = value.constant()) {
      if (to.kind == Kind::Integer) return Integer(wrap(*number, to), origin);
      const double real = is_uint64(from) ? static_cast<double>(static_cast<uint64_t>(*number))
                                          : static_cast<double>(*number);
      return rounded(real, to, origin);
    }
    if (const double* real = value.real()) {
      if (to.kind == Kind::Float) return rounded(*real, to, origin);
      const bool fits = std::abs(*real) < 0x1p62 &&
                        wrap(static_cast<int64_t>(*real), to) == static_cast<int64_t>(*real);
      return fits ? Value(Integer(static_cast<int64_t>(*real), origin)) : Value::unknown(origin);
    }
    // A size that does not fit an int is no size that a program runs with.
    const bool keeps_symbols = to.kind == Kind::Integer && to.bytes >= sizeof(int);
    if (value.is_integer() && from.kind == Kind::Integer && keeps_symbols) {
      return fitted(logic_, value, to);
    }
    merger_.lose(value, origin);
    return Value::unknown(origin);
  });
}

}  // namespace graphlint::interp
