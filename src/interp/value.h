// What the interpreter knows of one C++ value. Values are cheap to copy: their parts are shared
// until one is changed.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "graphlint/integer.h"
#include "interp/logic.h"
#include "ir/ir.h"

namespace graphlint::interp {

/// Names one object: a variable, a temporary, or what `new` made. 0 names none.
using Address = uint64_t;

/// An object, or a part of one.
struct Pointer {
  struct Step {
    std::shared_ptr<const Step> before;
    /// A field; or, where this is empty, the element at `index`.
    std::string_view field;
    Integer index;
  };

  Address object = 0;
  std::shared_ptr<const Step> last;
  /// What it pointed to before a cast to an unrelated type. Such a pointer reads nothing that we
  /// know, and spoils what it writes.
  const ir::Type* cast_from = nullptr;

  bool is_null() const { return object == 0; }
  bool is_element() const { return last && last->field.empty(); }
  /// `name` must outlive the pointer.
  Pointer field(std::string_view name) const;
  Pointer element(Integer index) const;
  /// The object or array that this is a part of.
  Pointer parent() const { return {object, last ? last->before : nullptr}; }
};

/// A library's own object, which C++ code can only hold and hand back.
class Handle {
 public:
  virtual ~Handle() = default;

  virtual bool same(const Handle& other) const { return this == &other; }
  /// What tells it from all others as the key of a map. Empty if nothing does.
  virtual std::string key() const { return ""; }
  /// One that stands for either, if the library has such a thing. In a loop it must settle: a
  /// handle that already covers `other` answers with its equal.
  virtual std::shared_ptr<const Handle> blur(const Handle& /*other*/, const Origin& /*why*/,
                                             bool /*in_loop*/) const {
    return nullptr;
  }
  /// Code that we cannot see has got hold of it.
  virtual void escape(const Origin& /*why*/) const {}
  /// True for an object that no assignment can replace, such as a session.
  virtual bool is_permanent() const { return false; }
};

struct List;
struct Record;
struct Choice;

class Value {
 public:
  /// No value at all: of a path that is not taken, or of the elements that a list does not have.
  Value() = default;
  Value(const Integer& integer);
  Value(Condition truth, Origin origin = {}) : data_(truth), origin_(std::move(origin)) {}
  Value(Pointer pointer, Origin origin = {})
      : data_(std::move(pointer)), origin_(std::move(origin)) {}
  Value(List list, Origin origin = {});
  Value(Record record, Origin origin = {});
  Value(Choice choice);
  Value(std::shared_ptr<const Handle> handle, Origin origin = {})
      : data_(std::move(handle)), origin_(std::move(origin)) {}

  /// It is a doubt if its origin holds one, and otherwise depends on the program's input.
  static Value unknown(Origin origin = {}) { return {Unknown(), std::move(origin)}; }
  static Value real(double number, Origin origin = {}) { return {Data(number), std::move(origin)}; }
  /// Any kind of string, `const char*` too. An unknown one that has an identity is an Integer.
  static Value string(std::string text, Origin origin = {});
  static Value function(const ir::Callee& callee) { return {Data(&callee), Origin()}; }
  static Value boolean(bool truth, Origin origin = {}) {
    return {truth ? kAlways : kNever, std::move(origin)};
  }
  template <typename T, typename... Args>
  static Value make(Args&&... args) {
    return Value(std::shared_ptr<const Handle>(std::make_shared<T>(std::forward<Args>(args)...)));
  }

  bool is_nothing() const { return std::holds_alternative<std::monostate>(data_); }
  bool is_unknown() const { return std::holds_alternative<Unknown>(data_); }
  bool is_integer() const { return std::holds_alternative<Integer>(data_); }
  bool is_null() const { return pointer() && pointer()->is_null(); }

  /// With this value's origin; unknown unless it is an integer or a known bool.
  Integer integer() const;
  std::optional<int64_t> constant() const { return integer().constant(); }
  /// Each is null where the value is of another kind.
  const double* real() const { return std::get_if<double>(&data_); }
  const Condition* truth() const { return std::get_if<Condition>(&data_); }
  const Pointer* pointer() const { return std::get_if<Pointer>(&data_); }
  const ir::Callee* function() const;
  const std::string* string() const { return shared<const std::string>(); }
  const List* list() const { return shared<List>(); }
  const Record* record() const { return shared<Record>(); }
  const Choice* choice() const { return shared<const Choice>(); }
  template <typename T = Handle>
  const T* handle() const {
    return dynamic_cast<const T*>(shared<const Handle>());
  }
  /// A record of that library kind.
  const Record* record(std::string_view kind) const;
  /// A record's field; unknown, for the same reason as this value, where there is none.
  Value operator[](std::string_view field) const;

  /// For changing a value of that kind in place.
  List& edit_list();
  Record& edit_record();

  const Origin& origin() const { return origin_; }
  Value with_origin(Origin origin) const { return {data_, std::move(origin)}; }
  /// A number or a short string as a note would show it; else empty.
  std::string brief() const;

  /// Whether the two say the same, origins apart. Two unknowns do, though they may differ at run
  /// time.
  friend bool identical(const Value& a, const Value& b);

 private:
  struct Unknown {};
  using Data = std::variant<std::monostate, Unknown, Integer, double, Condition, Pointer,
                            const ir::Callee*, std::shared_ptr<const std::string>,
                            std::shared_ptr<List>, std::shared_ptr<Record>,
                            std::shared_ptr<const Choice>, std::shared_ptr<const Handle>>;

  Value(Data data, Origin origin) : data_(std::move(data)), origin_(std::move(origin)) {}
  template <typename T>
  const T* shared() const {
    const auto* held = std::get_if<std::shared_ptr<T>>(&data_);
    return held ? held->get() : nullptr;
  }

  Data data_;
  Origin origin_;
};

/// An array, or any container that is indexed by position.
struct List {
  Integer size = 0;
  /// The first elements, one by one.
  std::vector<Value> items;
  /// What is true of each of the others.
  Value rest;

  static List of(std::vector<Value> items, Origin origin = {});
  static List filled(Integer size, Value value) { return {std::move(size), {}, std::move(value)}; }
  /// The element at a constant index.
  Value at(int64_t index) const;
  /// All the elements, if there are a known, modest number.
  std::optional<std::vector<Value>> elements() const;
};

/// Lists keep this many elements apart. Longer ones are data, not structure.
inline constexpr int64_t kMaxListItems = 16384;

/// An object of class type. A field that is not listed is unknown.
struct Record {
  using Fields = std::vector<std::pair<std::string_view, Value>>;

  /// The dynamic type, for a class of the project.
  const ir::Record* type = nullptr;
  /// For a library's class, what its model calls it.
  std::string_view kind;
  /// In a table, the fields are keys, and one that is not listed is absent.
  bool is_table = false;
  /// Sorted by name. The names must outlive the record.
  Fields fields;

  static Record of(std::string_view kind, Fields fields);
  const Value* find(std::string_view name) const;
  Value& operator[](std::string_view name);
};

/// One arm of a branch, for a note to name.
struct Arm {
  const Location* condition = nullptr;
  bool holds = true;
};

/// How two paths came to differ.
struct Fork {
  Condition test;
  Arm yes;
  Arm no;
  /// Either side may be one that no real run takes.
  bool is_speculative = false;
};

/// One of two values, by a condition that is not known.
struct Choice {
  Fork fork;
  Value yes;
  Value no;
  int leaves = 2;
};

bool identical(const Value& a, const Value& b);
bool identical(const Pointer& a, const Pointer& b);

}  // namespace graphlint::interp
