// gather-resource: a gather for handles on a tensor, or a gather for tensors on a handle.
#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

void check(const sites::Op& op, Reporter& report) {
  const std::string_view name = op.node.op;
  const bool takes_handle = name == "ResourceGather" || name == "ResourceGatherNd";
  const bool takes_tensor = name == "Gather" || name == "GatherV2" || name == "GatherNd";
  if ((!takes_handle && !takes_tensor) || op.inputs.empty()) return;
  const Tensor& table = op.inputs.front();
  const std::string_view table_name = table.name.empty() ? "params" : std::string_view(table.name);
  const std::string_view suffix = name.ends_with("Nd") ? "Nd" : "";

  if (takes_handle && conflict(table.dtype, {DType::Resource})) {
    report
        .error(op.node.at, "{} needs a variable's handle, but '{}' is a {} tensor; use Gather{}",
               op_label(op.node), table_name, table.dtype, suffix)
        .trace(to_string(table.dtype), table.shape.origin() | table.dtype.origin);
  }
  // A vector of handles is a tensor like any other.
  if (takes_tensor && table.dtype == DType::Resource && same(table.shape, Shape::scalar())) {
    report
        .error(op.node.at,
               "{} needs a tensor, but '{}' is a variable's handle; use ResourceGather{}",
               op_label(op.node), table_name, suffix)
        .trace(table.dtype);
  }
}

}  // namespace

void gather_resource(Rules& rules) { rules.add("gather-resource", check); }

}  // namespace graphlint::rules
