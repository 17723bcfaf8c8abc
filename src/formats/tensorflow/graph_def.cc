#include "formats/tensorflow/graph_def.h"

#include <llvm/ADT/StringMap.h>

#include <algorithm>

#include "formats/order.h"
#include "formats/tensorflow/values.h"
#include "graph/catalog.h"

namespace graphlint::formats::tf {
namespace {

using enum ReadError::Kind;
using NodeDefs = google::protobuf::RepeatedPtrField<NodeDef>;

// Up to this version a GraphDef could not tell a scalar Placeholder from one of unknown shape.
constexpr int64_t kLastVersionWithoutScalars = 21;

/// How many tensors one of an op's declared outputs stands for.
int64_t output_count(const Node& node, const OpSpec& spec, const ArgSpec& output) {
  if (!output.is_list()) return 1;
  const std::string& name = output.number_attr.empty() ? output.type_list_attr : output.number_attr;
  const Attribute* length = nullptr;
  if (const auto given = node.attributes.find(name); given != node.attributes.end()) {
    length = &given->second;
  } else if (const AttrSpec* declared = spec.attribute(name); declared && declared->default_value) {
    length = &*declared->default_value;
  }
  if (!length) return 0;
  if (const auto* list = std::get_if<Attribute::List>(&length->value)) return std::ssize(*list);
  const auto* number = std::get_if<Integer>(&length->value);
  return std::clamp<int64_t>(number ? number->constant().value_or(0) : 0, 0, kMaxOutputIndex);
}

/// The names by which the nodes of one graph or function know each other.
class Scope {
 public:
  Scope(Graph& graph, bool is_function) : graph_(graph), is_function_(is_function) {}

  llvm::Error add(Node node) {
    if (!ids_.try_emplace(node.name, graph_.nodes.size()).second) {
      return fail(BadGraph, node.at, "has two nodes named '{}'", node.name);
    }
    graph_.nodes.push_back(std::move(node));
    return llvm::Error::success();
  }

  /// A function's nodes may have the names of its arguments: only "node:arg:index" means a node.
  void add_argument(Node node) {
    arguments_[node.name] = graph_.nodes.size();
    graph_.inputs.push_back({node.name, {static_cast<NodeId>(graph_.nodes.size())}});
    graph_.nodes.push_back(std::move(node));
  }

  std::optional<Endpoint> find(std::string_view name) {
    const auto [head, index] = parse_tensor_name(name);
    if (!is_function_) return endpoint(ids_, head, index);
    const auto [node, output] = llvm::StringRef(head).rsplit(':');
    if (output.empty()) return endpoint(arguments_, head, index);
    auto found = endpoint(ids_, node, index);
    const auto first = found ? first_index(*found, output) : std::nullopt;
    if (!first || *first + index > kMaxOutputIndex) return std::nullopt;
    found->index += *first;
    return found;
  }

  llvm::Error connect(NodeId id, const NodeDef& proto) {
    Node& node = graph_.nodes[id];
    for (const std::string_view name : proto.input()) {
      const bool is_control = name.starts_with('^');
      auto source = is_control ? endpoint(ids_, name.substr(1), 0) : find(name);
      if (is_control && !source) source = endpoint(arguments_, name.substr(1), 0);
      if (!source) {
        return fail(BadGraph, node.at, "has no node for the input '{}' of '{}'", name, node.name);
      }
      if (is_control) {
        node.control_inputs.push_back(source->node);
      } else {
        node.inputs.push_back({*source});
      }
    }
    return llvm::Error::success();
  }

  /// Tells find() the outputs of a node that calls a library function by its name.
  void set_callee(NodeId id, const FunctionDef& function) { callees_[id] = &function; }

 private:
  static std::optional<Endpoint> endpoint(const llvm::StringMap<NodeId>& ids, llvm::StringRef name,
                                          uint32_t index) {
    const auto found = ids.find(name);
    return found == ids.end() ? std::nullopt : std::optional(Endpoint{found->second, index});
  }

  /// Where the tensors of a node's output `name` start among all of its outputs.
  std::optional<int64_t> first_index(Endpoint source, std::string_view name) const {
    if (const auto callee = callees_.find(source.node); callee != callees_.end()) {
      const auto& outputs = callee->second->signature().output_arg();
      const auto found = std::find_if(outputs.begin(), outputs.end(),
                                      [&](const auto& output) { return output.name() == name; });
      return found == outputs.end() ? std::nullopt : std::optional(found - outputs.begin());
    }
    const Node& node = graph_.nodes[source.node];
    const OpSpec* spec = graph::Catalog::tensorflow().op(node.op);
    // Nothing is known of any output of an op that we do not know, so any of them will do.
    if (!spec) return 0;
    int64_t first = 0;
    for (const ArgSpec& output : spec->outputs) {
      if (output.name == name) return first;
      first += output_count(node, *spec, output);
    }
    return std::nullopt;
  }

  Graph& graph_;
  bool is_function_;
  llvm::StringMap<NodeId> ids_;
  llvm::StringMap<NodeId> arguments_;
  std::map<NodeId, const FunctionDef*> callees_;
};

/// Converts a function only when a node names it: most of a Keras export's library is never called.
class Converter {
 public:
  Converter(const GraphDef& proto, const Place& place) : proto_(proto), place_(place) {
    for (int index = 0; const FunctionDef& function : proto.library().function()) {
      library_[function.signature().name()].index = index++;
    }
  }

  llvm::Expected<Graph> convert() {
    Graph graph = empty_graph(place_);
    Scope scope(graph, /*is_function=*/false);
    llvm::Error error = add_nodes(proto_.node(), place_, GraphDef::kNodeFieldNumber, graph, scope);
    if (!error) error = sort_nodes(graph);
    if (error) return error;
    if (function_error_) return llvm::make_error<ReadError>(std::move(*function_error_));
    for (const auto& [name, function] : library_) {
      if (function.body) graph.functions.emplace(name, function.body);
    }
    return graph;
  }

 private:
  struct Function {
    int index = 0;
    bool started = false;
    /// The longest chain of calls below it.
    int height = 0;
    std::shared_ptr<const Graph> body;
  };

  Graph empty_graph(const Place& place) const {
    return {.version = proto_.versions().producer(), .at = place.at()};
  }

  llvm::Error add_nodes(const NodeDefs& protos, const Place& parent, int field, Graph& graph,
                        Scope& scope) {
    const NodeId first = graph.nodes.size();
    graph.nodes.reserve(first + protos.size());
    for (int index = 0; index < protos.size(); ++index) {
      Node node = to_node(protos[index], parent.child(field, index).at());
      if (node.name.empty() || node.op.empty()) {
        return fail(BadGraph, node.at, "has a node with no name or no op");
      }
      if (const auto callee = library_.find(node.op); callee != library_.end()) {
        scope.set_callee(first + index, proto_.library().function(callee->second.index));
        node.attributes = {{"f", {function(node.op)}}};
        node.op = "PartitionedCall";
      }
      if (auto error = scope.add(std::move(node))) return error;
    }
    for (int index = 0; index < protos.size(); ++index) {
      if (auto error = scope.connect(first + index, protos[index])) return error;
    }
    return llvm::Error::success();
  }

  Node to_node(const NodeDef& proto, const Location& at) {
    Node node{.name = proto.name(), .op = proto.op(), .device = proto.device(), .at = at};
    const Origin origin(Origin::Kind::Model, at,
                        format("the {} node '{}' is defined here", node.op, node.name));
    const auto lookup = [&](const std::string& name) { return function(name); };
    for (const NodeDef::Attr& attr : proto.attr()) {
      if (attr.key().starts_with('_') && attr.key() != "_output_shapes") continue;
      node.attributes[attr.key()] = to_attribute(attr.value(), origin, elements_, lookup);
    }
    if (node.op == "Placeholder" && proto_.versions().producer() <= kLastVersionWithoutScalars) {
      auto& value = node.attributes["shape"].value;
      const auto* shape = std::get_if<Shape>(&value);
      if (!shape || shape->rank() == 0) value = Shape::unknown(origin);
    }
    return node;
  }

  FunctionRef function(const std::string& name) {
    const auto found = library_.find(name);
    if (found == library_.end() || callers_.size() >= kMaxNesting) return {name};
    Function& callee = found->second;
    const FunctionDef& proto = proto_.library().function(callee.index);
    // The body of a function with attributes depends on each call. Python writes none.
    if (!callee.started && proto.signature().attr().empty()) {
      callee.started = true;
      callers_.push_back(&callee);
      auto body = to_body(proto, place_.child(GraphDef::kLibraryFieldNumber)
                                     .child(GraphDef::Library::kFunctionFieldNumber, callee.index));
      callers_.pop_back();
      if (body) {
        callee.body = std::make_shared<const Graph>(std::move(*body));
      } else {
        function_error_ = ReadError::take(body.takeError());
        function_error_->cause += format(", in the function '{}'", name);
      }
    }
    if (callee.height >= kMaxNesting) return {name};
    if (!callers_.empty()) {
      callers_.back()->height = std::max(callers_.back()->height, callee.height + 1);
    }
    return {name, callee.body};
  }

  llvm::Expected<Graph> to_body(const FunctionDef& proto, const Place& place) {
    Graph graph = empty_graph(place);
    Scope scope(graph, /*is_function=*/true);
    const Origin origin(Origin::Kind::Model, place.at(),
                        format("the function '{}' is declared here", proto.signature().name()));
    for (const FunctionDef::Arg& arg : proto.signature().input_arg()) {
      scope.add_argument({.name = arg.name(),
                          .op = "Placeholder",
                          .attributes = {{"dtype", {dtype_from_number(arg.type()), origin}}},
                          .at = place.at()});
      graph.inputs.back().declared = declared_tensor(arg.name(), arg.type(), nullptr, origin);
    }
    if (auto error =
            add_nodes(proto.node_def(), place, FunctionDef::kNodeDefFieldNumber, graph, scope)) {
      return error;
    }
    llvm::StringMap<std::string_view> returns;
    for (const FunctionDef::Return& entry : proto.ret()) returns[entry.key()] = entry.value();
    for (const FunctionDef::Arg& arg : proto.signature().output_arg()) {
      const auto source = scope.find(returns.lookup(arg.name()));
      if (!source) return fail(BadGraph, place.at(), "has no node for the result '{}'", arg.name());
      graph.outputs.push_back(
          {arg.name(), *source, declared_tensor(arg.name(), arg.type(), nullptr, origin)});
    }
    if (auto error = sort_nodes(graph)) return error;
    return graph;
  }

  const GraphDef& proto_;
  const Place& place_;
  ElementReader elements_;
  llvm::StringMap<Function> library_;
  /// The functions being converted, outermost first.
  std::vector<Function*> callers_;
  std::optional<ReadError> function_error_;
};

}  // namespace

TensorName parse_tensor_name(std::string_view name) {
  const auto [node, suffix] = llvm::StringRef(name).rsplit(':');
  uint32_t index = 0;
  if (suffix.getAsInteger(10, index) || index > kMaxOutputIndex) return {name};
  return {node, index};
}

llvm::Expected<Graph> to_graph(const GraphDef& proto, const Place& place) {
  return Converter(proto, place).convert();
}

}  // namespace graphlint::formats::tf
