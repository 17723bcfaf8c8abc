#include "graph/declared.h"

#include "graphlint/inference.h"
#include "graphlint/onnx.h"

namespace graphlint::graph {
namespace {

/// Exporters name sizes loosely, so only numbers are compared. Many write [] for "any shape".
bool contradicts(const Shape& declared, const Shape& inferred) {
  if (!inferred.ranked() || declared.rank() == 0) return false;
  if (declared.rank() != inferred.rank()) return true;
  for (int64_t axis = 0; axis < declared.rank(); ++axis) {
    if (declared[axis].constant() && inferred[axis].constant() &&
        conflict(declared[axis], inferred[axis])) {
      return true;
    }
  }
  return false;
}

}  // namespace

void meet_declarations(const Node& node, const Rules& rules, const Setting& setting,
                       std::vector<Tensor>& outputs, Findings& findings) {
  constexpr std::string_view kPattern = "gives '{}' as {}, but the model declares it as {}";
  const auto report = [&](const sites::Misfit& misfit) { rules.check(misfit, findings); };
  const std::span<const Attribute> declarations = onnx_declared(node);
  for (size_t i = 0; i < declarations.size() && i < outputs.size(); ++i) {
    const auto& declared = std::get<Tensor>(declarations[i].value);
    Tensor& output = outputs[i];
    if (conflict(output.dtype, declared.dtype)) {
      const Mention mentions[] = {declared.name, output.dtype, declared.dtype};
      report({node, kPattern, mentions});
    } else if (!setting.running && contradicts(declared.shape, output.shape)) {
      const Sizes given(output.shape, {.tensor = &output});
      const Sizes promised(declared.shape, {.tensor = &declared});
      const Mention mentions[] = {declared.name, given, promised};
      report({node, kPattern, mentions, Severity::Warning});
    }
    if (!output.dtype.known()) output.dtype = declared.dtype;
  }
}

}  // namespace graphlint::graph
