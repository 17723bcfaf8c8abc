#include "graph/variables.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

/// The ops whose state starts unset. A mutable table starts empty, which is no fault.
constexpr std::string_view kDeclarations[] = {"HashTable", "HashTableV2", "VarHandleOp", "Variable",
                                              "VariableV2"};
/// The ops that fail on a handle with nothing behind it, by how their names begin.
constexpr std::string_view kHandleReaders[] = {
    "AssignAddVariableOp", "AssignSubVariableOp", "LookupTableFind",
    "ReadVariableOp",      "ResourceApply",       "ResourceCountUpTo",
    "ResourceGather",      "ResourceScatter",     "ResourceSparseApply"};
/// The ops that take a handle and leave what is behind it alone.
constexpr std::string_view kHandleBystanders[] = {"DisableCopyOnRead",
                                                  "Enter",
                                                  "Exit",
                                                  "Identity",
                                                  "IdentityN",
                                                  "LookupTableSize",
                                                  "LookupTableSizeV2",
                                                  "Merge",
                                                  "NextIteration",
                                                  "Switch",
                                                  "VariableShape",
                                                  "VarIsInitializedOp"};
/// The shared_name that stands for a fresh resource.
constexpr std::string_view kAnonymousName = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

bool reads_handles(const Node& node) {
  return llvm::any_of(kHandleReaders, [&](auto start) { return node.op.starts_with(start); });
}

bool initializes_table(const Node& node) {
  return node.op.starts_with("InitializeTable") || node.op.starts_with("LookupTableImport");
}

bool is_table(const Resource& resource) { return resource.op.starts_with("HashTable"); }

/// What a session knows it by. All VarHandleOps without a shared_name are one variable.
std::optional<std::string> key_of(const Node& node, NodeId id) {
  const auto* shared = attribute_of<std::string>(node, "shared_name");
  if (!shared && node.attributes.contains("shared_name")) return std::nullopt;
  if (shared && *shared != kAnonymousName && (!shared->empty() || node.op == "VarHandleOp")) {
    return *shared;
  }
  return node.name.empty() ? "#" + std::to_string(id) : node.name;
}

}  // namespace

bool is_assign(const Node& node) {
  return (node.op == "Assign" || node.op == "AssignVariableOp") && node.inputs.size() == 2;
}

Tensor content_of(const Tensor& variable) {
  if (variable.dtype != DType::Resource) return variable;
  if (!variable.resource || variable.resource->components.empty()) return {.name = variable.name};
  Tensor content = variable.resource->components.front();
  content.name = variable.name;
  return content;
}

bool validates_shape(const Node& assign) {
  const auto* flag = attribute_of<Integer>(assign, "validate_shape");
  return flag && flag->is(1);
}

void Variables::initialize(const std::string& key) { version += initialized.insert(key).second; }

void Variables::initialize_all() { version += !std::exchange(any_may_be_initialized, true); }

bool Variables::admit(const std::string& key, const Tensor& declared, const Tensor& value) {
  const auto found = widened.find(key);
  const Tensor& held = found == widened.end() ? declared : found->second;
  const Tensor other = {.dtype = value.dtype.known() ? value.dtype : held.dtype,
                        .shape = value.shape};
  if (covers(held, other)) return false;
  widened.insert_or_assign(key, join({.dtype = held.dtype, .shape = held.shape}, other));
  ++version;
  return true;
}

void VariableTracker::assume_any_assign_ran() {
  for (const Node& node : graph_.nodes) {
    if (node.op != "Assign" || !is_assign(node) || validates_shape(node)) continue;
    std::vector<Tensor> inputs = inputs_as_built(graph_, node);
    const NodeId target = node.inputs.front().source.node;
    if (const std::optional<std::string> key = key_of(graph_.nodes[target], target)) {
      // With no rank declared, the kernel starts from a scalar.
      if (!inputs[0].shape.ranked()) inputs[0].shape = Shape::scalar();
      variables_.admit(*key, inputs[0], inputs[1]);
    }
  }
}

void VariableTracker::declare(const Visit& visit, Tensor& output) {
  Resource resource = output.resource ? *output.resource : Resource{.op = visit.node.op};
  const std::optional<std::string> key = key_of(visit.node, visit.id);
  resource.name = key.value_or("?");
  // One with an unknown name may be any other, and a function may find it set by its last call.
  if (key && &visit.graph == &graph_) {
    Use& use = uses_[*key];
    if (!use.variable) use.variable = &visit.node;
  }
  const auto found = variables_.widened.find(resource.name);
  if (!is_table(resource) && (variables_.are_all_unknown || found != variables_.widened.end())) {
    const Tensor held = variables_.are_all_unknown ? Tensor() : found->second;
    if (!resource.components.empty()) resource.components.front() = held;
    if (output.dtype != DType::Resource) output.shape = held.shape;
  }
  output.resource = std::make_shared<const Resource>(std::move(resource));
}

void VariableTracker::read(const Tensor& tensor, const Node& reader, NodeId outermost) {
  if (!tensor.resource || !llvm::is_contained(kDeclarations, tensor.resource->op)) return;
  Use& use = uses_[tensor.resource->name];
  if (!use.reader) use.reader = &reader;
  use.reads.insert(outermost);
}

void VariableTracker::write(const Tensor& tensor, NodeId outermost) {
  if (!tensor.resource || tensor.resource->name == "?") {
    may_write_any_ = true;
  } else if (llvm::is_contained(kDeclarations, tensor.resource->op)) {
    uses_[tensor.resource->name].writes.insert(outermost);
  }
}

bool VariableTracker::may_be_unset(const std::string& key) const {
  const auto use = uses_.find(key);
  return !variables_.are_restored && !variables_.initialized.contains(key) &&
         (use == uses_.end() || use->second.writes.empty());
}

void VariableTracker::excuse_first_assign(const Visit& visit, NodeResult& result) const {
  if (result.findings.empty() || visit.is_being_built || !is_assign(visit.node)) return;
  const Resource* variable = visit.inputs[0].resource.get();
  if (!variable || variable->op != "VarHandleOp" || !may_be_unset(variable->name)) return;
  std::vector<Tensor> inputs(visit.inputs.begin(), visit.inputs.end());
  inputs[0].resource = std::make_shared<const Resource>(Resource{variable->op, variable->name});
  result = operations_.infer(visit.graph, visit.node, inputs);
}

void VariableTracker::assign(const Visit& visit, bool is_faulty) {
  const Tensor& variable = visit.inputs[0];
  if (variable.resource) {
    const std::string& key = variable.resource->name;
    const Tensor declared = content_of(variable);
    const Tensor& value = visit.inputs[1];
    const bool is_handle = visit.node.op == "AssignVariableOp";
    const bool is_checked = validates_shape(visit.node) && !(is_handle && may_be_unset(key));
    // Every AssignVariableOp may resize, and hardly any is meant to: only a proof counts at once.
    const bool changes =
        is_handle ? conflict(declared.shape, value.shape) || conflict(declared.dtype, value.dtype)
                  : !is_checked;
    if (validates_shape(visit.node)) admit_unproved(variable, visit.outermost);
    if (is_faulty) {
      disputed_.insert({key, {declared, value}});
    } else if (changes) {
      has_widened_ |= variables_.admit(key, declared, value);
    } else if (!is_checked && !covers(declared.shape, value.shape)) {
      unproved_.insert({key, {declared, value}});
      after_unproved_.insert(visit.outermost);
    }
  }
  write(variable, visit.outermost);
}

bool VariableTracker::follows_unproved_assign(NodeId outermost) const {
  if (after_unproved_.empty()) return false;
  const Node& node = graph_.nodes[outermost];
  const auto is_after = [&](NodeId id) { return after_unproved_.contains(id); };
  // The effects of a function are in the order of its nodes.
  return is_after(outermost) || llvm::any_of(node.control_inputs, is_after) ||
         llvm::any_of(node.inputs, [&](const Input& input) { return is_after(input.source.node); });
}

void VariableTracker::admit_unproved(const Tensor& handle, NodeId outermost) {
  if (!handle.resource) return;
  const std::string& key = handle.resource->name;
  if (!unproved_.contains(key) || !follows_unproved_assign(outermost)) return;
  for (const auto& [_, assigned] : llvm::make_range(unproved_.equal_range(key))) {
    has_widened_ |= variables_.admit(key, assigned.declared, assigned.value);
  }
  unproved_.erase(key);
}

void VariableTracker::observe(const Visit& visit, NodeResult& result) {
  const Node& node = visit.node;
  may_write_any_ |= node.op == kUnknownOp;
  if (&visit.graph == &graph_ && follows_unproved_assign(visit.id)) {
    after_unproved_.insert(visit.id);
  }
  if (is_own_op(node)) return;
  if (llvm::is_contained(kDeclarations, node.op) && !result.outputs.empty()) {
    declare(visit, result.outputs.front());
    return;
  }
  if (is_assign(node)) {
    assign(visit, !result.findings.empty() || llvm::any_of(result.outputs, is_poisoned));
    return;
  }
  // A call that was followed has been seen from the inside.
  if (visit.was_followed) return;
  const bool is_certain = visit.need == Need::Value;
  for (const Tensor& input : visit.inputs) {
    if (input.dtype == DType::Resource || (input.resource && is_table(*input.resource))) {
      const bool is_bystander = llvm::is_contained(kHandleBystanders, node.op);
      if (!is_bystander || node.op == "VariableShape") admit_unproved(input, visit.outermost);
      if (reads_handles(node)) {
        if (is_certain) read(input, node, visit.outermost);
      } else if (!is_bystander) {
        write(input, visit.outermost);
      }
    } else if (input.is_reference) {
      const OpSpec* spec = operations_.spec(visit.graph, node.op);
      if (!spec) {
        write(input, visit.outermost);
      } else if (is_certain && !spec->allows_uninitialized_input && !reads_shape_only(node)) {
        read(input, node, visit.outermost);
      }
    }
  }
}

void VariableTracker::fetch(const Tensor& tensor, NodeId node) {
  const Node& fetched = graph_.nodes[node];
  if (tensor.is_reference && fetched.op.starts_with("Variable")) read(tensor, fetched, node);
}

/// So it is where the only write is computed from a read: Assign(v, v + 1).
bool VariableTracker::is_read_before_written(const Use& use) const {
  if (use.writes.size() != 1) return use.writes.empty();
  const NodeId earliest = *use.reads.begin();
  std::vector<NodeId> pending = {*use.writes.begin()};
  std::set<NodeId> seen;
  while (!pending.empty()) {
    const Node& node = graph_.nodes[pending.back()];
    pending.pop_back();
    if (is_own_op(node)) continue;
    for (const Input& input : node.inputs) {
      const NodeId source = input.source.node;
      if (use.reads.contains(source) && &graph_.nodes[source] != use.variable) return true;
      if (source > earliest && seen.insert(source).second) pending.push_back(source);
    }
  }
  return false;
}

const Node* VariableTracker::initializer_of(const Node& variable) const {
  const auto found = llvm::find_if(graph_.nodes, [&](const Node& node) {
    return (is_assign(node) || initializes_table(node)) && !node.inputs.empty() &&
           &graph_.nodes[node.inputs.front().source.node] == &variable;
  });
  return found == graph_.nodes.end() ? nullptr : &*found;
}

std::optional<sites::UnsetReads> VariableTracker::unset_reads(const Location& run,
                                                              const Location& session) const {
  if (may_write_any_ || variables_.any_may_be_initialized) return std::nullopt;
  // In the order that they were built, which is that of their addresses.
  std::map<const Node*, const Node*> readers;
  for (const auto& [key, use] : uses_) {
    if (use.variable && use.reader && !variables_.initialized.contains(key) &&
        is_read_before_written(use)) {
      readers.emplace(use.variable, use.reader);
    }
  }
  if (readers.empty()) return std::nullopt;
  const auto [first, reader] = *readers.begin();
  const auto variables = llvm::make_first_range(readers);
  return sites::UnsetReads{
      run, session, {variables.begin(), variables.end()}, *reader, initializer_of(*first)};
}

void VariableTracker::commit() {
  for (const auto& [key, assigned] : disputed_) {
    variables_.admit(key, assigned.declared, assigned.value);
  }
  if (may_write_any_) variables_.initialize_all();
  for (const auto& [key, use] : uses_) {
    if (!use.writes.empty()) variables_.initialize(key);
  }
}

}  // namespace graphlint::graph
