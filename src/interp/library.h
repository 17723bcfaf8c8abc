// How the interpreter learns what library calls mean. It knows none itself.
#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "interp/value.h"

namespace graphlint::interp {

class Machine;

/// An argument as it is passed: where the type is a reference, the value is an address.
struct Argument {
  Value value;
  const ir::Type* type = nullptr;
};

/// One call of a library function. A method's object is argument 0.
class Call {
 public:
  Call(Machine& machine, const ir::Callee& callee, const ir::Node& site,
       std::vector<Argument> arguments)
      : machine(machine), callee(callee), site(site), arguments(std::move(arguments)) {}

  Machine& machine;
  const ir::Callee& callee;
  const ir::Node& site;
  std::vector<Argument> arguments;

  size_t size() const { return arguments.size(); }
  const Location& at() const { return site.at; }
  /// Where argument `index` is written.
  const Location& at(size_t index) const;
  /// The last part of the callee's name.
  std::string_view method() const;

  /// The argument's value, read through a reference. Unknown if there is no such argument.
  Value operator[](size_t index) const;
  /// The argument as it was passed, which for a reference is its address.
  Value passed(size_t index) const;
  /// The address of a method's object.
  Value self() const { return passed(0); }
  /// The argument's type, less any reference.
  const ir::Type& type(size_t index) const;
  /// The result's type, less any reference.
  const ir::Type& result_type() const;
  /// The arguments from `first` on.
  std::vector<Argument> rest(size_t first) const;

  /// `value` as the call's result: in a temporary, if the function returns a reference.
  Value result(Value value) const;
  /// The result of a call that changes nothing, and that we cannot compute.
  Value opaque() const;
  /// Treats the call as one that we have no model of.
  Value unseen() const;
  /// The origin of a value that this call wrote.
  Origin written() const { return {Origin::Kind::Written, at()}; }

  /// Runs `model` once for each way that the choices in the arguments can fall, so that
  /// operator[] yields none.
  Value by_cases(const std::function<Value(Call&)>& model);

 private:
  std::vector<Value> values_;
};

using Model = std::function<Value(Call&)>;

class Library {
 public:
  using Names = std::initializer_list<std::string_view>;

  /// Functions by their whole names. A name that ends in `*` stands for all that start so, and
  /// that have no model of their own.
  void add(Names names, const Model& model);
  /// Each of the methods, of each of the classes. The method "" is the constructor.
  void add(Names classes, Names methods, const Model& model);
  /// Tells that an exception of class `derived` is caught as `base`.
  void add_base(std::string derived, std::string base) {
    bases_[std::move(derived)] = std::move(base);
  }

  /// Null where there is none.
  const Model* find(std::string_view name) const;
  bool derives(std::string_view derived, std::string_view base) const;

  /// If set, sees each cast of a pointer that has been cast before, such as a library's `void*`.
  std::function<void(Machine&, const Value& pointer, const ir::Node& cast)> on_cast;

 private:
  std::map<std::string, Model, std::less<>> models_;
  std::map<std::string, std::string, std::less<>> bases_;
};

/// A model that is run by cases. See Call::by_cases.
Model exact(Model model);
/// A model for calls that change nothing which we track.
Value no_effect(Call& call);

/// "std::vector::vector" for "std::vector".
std::string constructor_of(std::string_view type);

}  // namespace graphlint::interp
