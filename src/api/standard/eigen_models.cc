// Eigen's own tensors, as far as their sizes, from which programs make TensorFlow's.
#include "api/standard/values.h"

namespace graphlint::api {
namespace {

constexpr std::string_view kSizes = "sizes";

Value construct(Call& call) {
  std::vector<Value> sizes;
  for (size_t i = 0; i < call.size(); ++i) {
    if (call.type(i).kind != ir::Type::Kind::Integer) return call.unseen();
    sizes.push_back(call[i]);
  }
  if (sizes.empty()) return call.opaque();
  return Record::of({}, {{kSizes, List::of(std::move(sizes), call.written())}});
}

/// A size that is not known gets an identity, so that two reads agree.
Value dimension(Call& call) {
  Machine& machine = call.machine;
  const Value address = element_of(machine, field_of(machine, call.self(), kSizes), call[1]);
  const Value size = machine.load(address);
  if (!size.is_unknown() || !interp::Heap::is_exact(address)) return size;
  const Value symbol = identified(machine, size.integer());
  machine.store(address, symbol);
  return symbol;
}

}  // namespace

void eigen_models(Library& library, World&) {
  const Library::Names tensor = {"Eigen::Tensor"};
  library.add(tensor, {""}, exact(construct));
  library.add(tensor, {"dimension"}, exact(dimension));
  library.add(tensor, {"operator()", "operator[]", "data", "size"}, no_effect);
  library.add(tensor, {"setZero", "setConstant", "setValues", "setRandom"},
              [](Call& call) { return call.self(); });
}

}  // namespace graphlint::api
