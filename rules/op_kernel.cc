// op-kernel: dtypes that the op's signature allows, but that none of its kernels takes.
#include <algorithm>

#include "graphlint/op_sites.h"
#include "graphlint/rule.h"

namespace graphlint::rules {
namespace {

/// GPUs have kernels for these where CPUs have none, and the catalog does not list them all.
bool is_for_gpus(DType dtype) { return dtype == DType::Float16 || dtype == DType::BFloat16; }

bool admits(const sites::Op& op, const KernelSpec::Constraint& constraint) {
  const ElementType dtype = op.dtype(constraint.attribute);
  return !dtype.known() || (!op.on_cpu && is_for_gpus(dtype.value)) ||
         std::count(constraint.dtypes.begin(), constraint.dtypes.end(), dtype.value) > 0;
}

void check(const sites::Op& op, Reporter& report) {
  const KernelSpec* cpu_kernel = nullptr;
  for (const KernelSpec& kernel : op.spec.kernels) {
    const bool is_cpu = kernel.device == KernelSpec::Device::Cpu;
    if (op.on_cpu && kernel.device == KernelSpec::Device::Gpu) continue;
    if (std::all_of(kernel.constraints.begin(), kernel.constraints.end(),
                    [&](const auto& constraint) { return admits(op, constraint); })) {
      return;
    }
    if (is_cpu) cpu_kernel = &kernel;
  }
  // An op with no CPU kernel at all is for another device, or is rewritten before it runs.
  if (!cpu_kernel) return;

  std::vector<ElementType> dtypes;
  std::string text;
  for (const KernelSpec::Constraint& constraint : cpu_kernel->constraints) {
    const ElementType dtype = op.dtype(constraint.attribute);
    if (!dtype.known()) continue;
    dtypes.push_back(dtype);
    if (!text.empty()) text += " and ";
    if (cpu_kernel->constraints.size() > 1) text += constraint.attribute + " = ";
    text += to_string(dtype);
  }
  const bool is_onnx = op.graph.dialect == Dialect::Onnx;
  Draft draft =
      report.error(op.node.at, "{} has no {}kernel for {}{}", op_label(op.node),
                   op.on_cpu || is_onnx ? "CPU " : "", text, is_onnx ? " in ONNX Runtime" : "");
  draft.stage(Stage::Session);
  for (const ElementType& dtype : dtypes) draft.trace(dtype);
}

}  // namespace

void op_kernel(Rules& rules) { rules.add("op-kernel", check); }

}  // namespace graphlint::rules
