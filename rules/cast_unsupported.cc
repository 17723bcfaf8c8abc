// cast-unsupported: a pair of dtypes that no Cast kernel converts.
#include <algorithm>

#include "graphlint/onnx.h"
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

ElementType onnx_target(const Node& node) {
  const auto to = node.attributes.find("to");
  const auto* number =
      to == node.attributes.end() ? nullptr : std::get_if<Integer>(&to->second.value);
  return number ? ElementType{dtype_from_onnx(number->offset()), number->origin()} : ElementType();
}

/// ONNX converts any dtype that it takes to any that it gives.
bool onnx_can_cast(const OpSpec& cast, DType from, DType to) {
  return std::ranges::count(cast.attribute("T1")->allowed_dtypes, from) > 0 &&
         onnx_can_give(cast, to);
}

void check(const sites::Op& op, Reporter& report) {
  if (op.node.op != "Cast" || op.inputs.size() != 1) return;
  const bool is_onnx = op.graph.dialect == Dialect::Onnx;
  const Tensor& input = op.inputs.front();
  const DType from = input.dtype.value;
  const ElementType to = is_onnx ? onnx_target(op.node) : op.dtype("DstT");
  if (!input.dtype.known() || !to.known()) return;
  if (is_onnx ? onnx_can_cast(op.spec, from, to.value) : op.can_cast(from, to.value)) return;
  report
      .error(op.node.at, "{} cannot convert {}{} to {}{}", op_label(op.node),
             input.name.empty() ? "" : "'" + input.name + "' from ", input.dtype, to,
             is_onnx ? " in opset " + std::to_string(op.graph.version)
                     : std::string(advice(from, to.value)))
      .trace(input.dtype)
      .trace(to)
      .stage(is_onnx ? Stage::Build : Stage::Kernel);
}

}  // namespace

void cast_unsupported(Rules& rules) { rules.add("cast-unsupported", check); }

}  // namespace graphlint::rules
