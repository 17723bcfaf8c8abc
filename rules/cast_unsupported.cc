// cast-unsupported: a pair of dtypes that no Cast kernel converts.
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

std::string_view advice(DType from, DType to) {
  if (from == DType::String) return "; StringToNumber parses text, and DecodeRaw reads its bytes";
  if (to == DType::String) return "; AsString writes numbers as text";
  if (from == DType::Resource) return "; ReadVariableOp gives a variable's value";
  return "";
}

void check(const sites::Op& op, Reporter& report) {
  if (op.node.op != "Cast" || op.graph.dialect != Dialect::TensorFlow || op.inputs.size() != 1) {
    return;
  }
  const Tensor& input = op.inputs.front();
  const ElementType to = op.dtype("DstT");
  if (!input.dtype.known() || !to.known() || op.can_cast(input.dtype.value, to.value)) return;
  report
      .error(op.node.at, "{} cannot convert {}{} to {}{}", op_label(op.node),
             input.name.empty() ? "" : "'" + input.name + "' from ", input.dtype, to,
             advice(input.dtype.value, to.value))
      .trace(input.dtype)
      .trace(to)
      .stage(Stage::Kernel);
}

}  // namespace

void cast_unsupported(Rules& rules) { rules.add("cast-unsupported", check); }

}  // namespace graphlint::rules
