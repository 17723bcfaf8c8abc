#include "interp/library.h"

#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::interp {
namespace {

std::string_view last_part(std::string_view name) {
  const size_t colons = name.rfind("::");
  return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

const ir::Type kUnknownType;

}  // namespace

const Location& Call::at(size_t index) const {
  const bool is_spelled_out = site.callee == &callee && index < site.operands.size();
  return is_spelled_out && site.operands[index].at ? site.operands[index].at : site.at;
}

std::string_view Call::method() const { return last_part(callee.name); }

Value Call::operator[](size_t index) const {
  if (index < values_.size()) return values_[index];
  return index < size() ? machine.read(arguments[index]) : Value::unknown();
}

Value Call::passed(size_t index) const {
  return index < size() ? machine.resolve(arguments[index].value) : Value::unknown();
}

const ir::Type& Call::type(size_t index) const {
  return index < size() ? referent(*arguments[index].type) : kUnknownType;
}

const ir::Type& Call::result_type() const {
  if (site.op == ir::Op::Construct && site.callee == &callee) return *site.type;
  return callee.result ? referent(*callee.result) : kUnknownType;
}

std::vector<Argument> Call::rest(size_t first) const {
  return {arguments.begin() + std::min(first, size()), arguments.end()};
}

Value Call::result(Value value) const {
  if (!callee.result || !callee.result->is_reference()) return value;
  return machine.heap().allocate(std::move(value));
}

Value Call::opaque() const {
  Origin origin;
  for (size_t i = 0; i < size() && !origin; ++i) origin = (*this)[i].origin().first_doubt();
  return result(Value::unknown(origin));
}

Value Call::unseen() const {
  // Where the object was lost already, that is what the user needs to hear of.
  const Value object = callee.is_method ? (*this)[0] : Value();
  const Origin earlier = object.is_unknown() ? object.origin().first_doubt() : Origin();
  return machine.call_unseen(
      callee, arguments,
      earlier
          ? earlier
          : Origin::doubt(at(), graphlint::format("graphlint has no model of {}", callee.name)));
}

Value Call::by_cases(const std::function<Value(Call&)>& model) {
  std::vector<Value> values;
  for (size_t i = 0; i < size(); ++i) values.push_back((*this)[i]);
  return machine.cases(std::move(values), at(), [&](const std::vector<Value>& resolved) {
    values_ = resolved;
    return model(*this);
  });
}

void Library::add(Names names, const Model& model) {
  for (const std::string_view name : names) models_[std::string(name)] = model;
}

void Library::add(Names classes, Names methods, const Model& model) {
  for (const std::string_view type : classes) {
    for (const std::string_view method : methods) {
      models_[method.empty() ? constructor_of(type) : std::string(type) + "::" += method] = model;
    }
  }
}

const Model* Library::find(std::string_view name) const {
  if (const auto found = models_.find(name); found != models_.end()) return &found->second;
  for (std::string pattern(name); !pattern.empty(); pattern.pop_back()) {
    // "operator*" is a name, not a pattern.
    if (pattern.ends_with("operator")) continue;
    if (const auto found = models_.find(pattern + '*'); found != models_.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

bool Library::derives(std::string_view derived, std::string_view base) const {
  if (derived == base) return true;
  const auto found = bases_.find(derived);
  return found != bases_.end() && derives(found->second, base);
}

Model exact(Model model) {
  return [model = std::move(model)](Call& call) { return call.by_cases(model); };
}

Value no_effect(Call& call) { return call.opaque(); }

std::string constructor_of(std::string_view type) {
  return std::string(type) + "::" += last_part(type);
}

}  // namespace graphlint::interp
