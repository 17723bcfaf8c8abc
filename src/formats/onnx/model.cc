#include "formats/onnx/model.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <list>

#include "formats/onnx/values.h"
#include "formats/order.h"
#include "graphlint/onnx.h"

namespace graphlint::formats::onnx {
namespace {

using enum ReadError::Kind;
template <typename T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

// Before this version every initializer had to be listed as an input, and none could be fed.
constexpr int64_t kFirstVersionWithOverrides = 4;

bool is_default_domain(std::string_view domain) { return domain.empty() || domain == "ai.onnx"; }

std::string qualified(const std::string& domain, const std::string& name,
                      const std::string& overload) {
  return (is_default_domain(domain) ? name : domain + '.' + name) +
         (overload.empty() ? "" : ':' + overload);
}

int64_t default_opset(const Repeated<Opset>& opsets, int64_t fallback) {
  for (const Opset& opset : opsets) {
    if (is_default_domain(opset.domain())) fallback = opset.version();
  }
  return fallback;
}

/// Without the optional ones that are left out at the end.
int used_count(const Repeated<std::string>& names) {
  int count = names.size();
  while (count > 0 && names[count - 1].empty()) --count;
  return count;
}

/// What all the graphs of one file share.
struct Library {
  struct Function {
    const FunctionProto* proto = nullptr;
    bool is_expanding = false;
  };

  const ModelProto& model;
  Location at;
  ValueReader values;
  llvm::StringMap<Function> functions;
  std::map<std::string, std::shared_ptr<const Graph>, std::less<>> bodies;
  size_t expanded_bytes = 0;
};

/// Builds one graph, subgraph or function body.
class Builder {
 public:
  /// `arguments` are the attributes of the call whose body this is, or is within.
  Builder(Library& library, int64_t opset, int depth, const Attributes* arguments,
          const Builder* outer = nullptr)
      : library_(library),
        graph_{.dialect = Dialect::Onnx, .version = opset, .at = library.at},
        depth_(depth),
        arguments_(arguments),
        outer_(outer) {}

  llvm::Error add_graph(const GraphProto& proto) {
    for (const auto* infos : {&proto.value_info(), &proto.output()}) {
      for (const ValueInfoProto& info : *infos) declared_[info.name()] = &info;
    }
    for (const TensorProto& initializer : proto.initializer()) {
      add_constant(library_.values.tensor(initializer, origin("initializer", initializer.name())));
    }
    for (const SparseTensorProto& initializer : proto.sparse_initializer()) {
      add_constant(
          library_.values.tensor(initializer, origin("initializer", initializer.values().name())));
    }
    if (auto error = add_inputs(proto.input())) return error;
    if (auto error = add_nodes(proto.node())) return error;
    for (const ValueInfoProto& output : proto.output()) {
      const Tensor declared = library_.values.declared(output, origin("output", output.name()));
      if (auto error = add_output(declared)) return error;
    }
    return llvm::Error::success();
  }

  llvm::Expected<Graph> finish() {
    if (auto error = sort_nodes(graph_)) return error;
    return std::move(graph_);
  }

 private:
  Origin origin(std::string_view what, std::string_view name) const {
    return {Origin::Kind::Model, library_.at, format("the {} '{}' is defined here", what, name)};
  }

  Endpoint add(Node node) {
    node.at = library_.at;
    graph_.nodes.push_back(std::move(node));
    return {static_cast<NodeId>(graph_.nodes.size() - 1)};
  }

  void add_constant(const Tensor& value) {
    const Origin& from = value.dtype.origin;
    values_[value.name] =
        add({.name = value.name,
             .op = "Const",
             .attributes = {{"dtype", {value.dtype.value, from}}, {"value", {value, from}}}});
  }

  Port add_placeholder(const Tensor& declared, std::optional<Endpoint> fallback = {}) {
    const Origin& from = declared.dtype.origin;
    Node node{
        .name = declared.name,
        .op = fallback ? "PlaceholderWithDefault" : "Placeholder",
        .attributes = {{"dtype", {declared.dtype.value, from}}, {"shape", {declared.shape, from}}}};
    if (fallback) node.inputs.push_back({*fallback, declared.name});
    return {declared.name, values_[declared.name] = add(std::move(node)), declared};
  }

  Endpoint absent() {
    if (!absent_) absent_ = add({.op = std::string(kAbsentOp), .outputs = {Tensor()}});
    return *absent_;
  }

  llvm::Error add_inputs(const Repeated<ValueInfoProto>& inputs) {
    std::vector<Port> overridable;
    llvm::StringSet<> seen;
    for (const ValueInfoProto& input : inputs) {
      if (!seen.insert(input.name()).second) {
        return fail(BadGraph, library_.at, "has two inputs named '{}'", input.name());
      }
      const Tensor declared = library_.values.declared(input, origin("input", input.name()));
      const auto initializer = values_.find(input.name());
      if (initializer == values_.end()) {
        graph_.inputs.push_back(add_placeholder(declared));
      } else if (library_.model.ir_version() >= kFirstVersionWithOverrides) {
        overridable.push_back(add_placeholder(declared, initializer->second));
      }
    }
    append(graph_.inputs, overridable);
    return llvm::Error::success();
  }

  llvm::Error add_output(const Tensor& declared) {
    const auto source = find(declared.name);
    if (!source) {
      return fail(BadGraph, library_.at, "has no node for the output '{}'", declared.name);
    }
    graph_.outputs.push_back({declared.name, *source, declared});
    return llvm::Error::success();
  }

  bool knows(llvm::StringRef name) const {
    return values_.contains(name) || (outer_ && outer_->knows(name));
  }

  /// A value of an outer graph becomes an input of this one.
  std::optional<Endpoint> find(const std::string& name) {
    if (name.empty()) return absent();
    if (const auto found = values_.find(name); found != values_.end()) return found->second;
    if (!knows(name)) return std::nullopt;
    return captured_.emplace(name, add_placeholder({.name = name})).first->second.endpoint;
  }

  /// Nodes may come in any order, so all get their names before any gets its inputs.
  llvm::Error add_nodes(const Repeated<NodeProto>& protos) {
    const NodeId first = graph_.nodes.size();
    graph_.nodes.reserve(first + protos.size());
    llvm::StringSet<> names;
    for (const NodeProto& proto : protos) {
      if (!proto.name().empty() && !names.insert(proto.name()).second && !arguments_) {
        library_.values.report(proto.name(), format("two nodes are named '{}'", proto.name()));
      }
      const NodeId id = add(named_node(proto)).node;
      for (uint32_t index = 0; const std::string& name : proto.output()) {
        const Endpoint result{id, index++};
        if (name.empty()) continue;
        const auto [value, is_new] = values_.try_emplace(name, result);
        if (!is_new) return fail(BadGraph, library_.at, "defines the value '{}' twice", name);
      }
    }
    for (NodeId id = first; const NodeProto& proto : protos) {
      // Adding a captured value would move a node that stayed in the graph.
      Node node = std::move(graph_.nodes[id]);
      if (auto error = complete(node, proto)) return error;
      graph_.nodes[id++] = std::move(node);
    }
    return llvm::Error::success();
  }

  Node named_node(const NodeProto& proto) const {
    Node node{.name = proto.name(),
              .op = qualified(proto.domain(), proto.op_type(), proto.overload())};
    Attribute::List names;
    Attribute::List declared;
    for (int index = 0; index < used_count(proto.output()); ++index) {
      const std::string& name = proto.output(index);
      if (node.name.empty()) node.name = name;
      names.push_back({name});
      if (const ValueInfoProto* info = declared_.lookup(name)) {
        declared.resize(index, {Tensor()});
        declared.push_back({library_.values.declared(*info, origin("type of", name))});
      }
    }
    node.attributes.emplace(kOnnxOutputs, Attribute{std::move(names)});
    if (!declared.empty()) node.attributes.emplace(kOnnxDeclared, Attribute{std::move(declared)});
    return node;
  }

  llvm::Error add_input(Node& node, const std::string& name) {
    const auto source = find(name);
    if (!source) {
      return fail(BadGraph, library_.at, "has no node for the input '{}' of '{}'", name, node.name);
    }
    node.inputs.push_back({*source, name});
    return llvm::Error::success();
  }

  llvm::Error complete(Node& node, const NodeProto& proto) {
    for (int index = 0; index < used_count(proto.input()); ++index) {
      if (auto error = add_input(node, proto.input(index))) return error;
    }
    const Origin from = origin(node.op + " node", node.name);
    for (const AttributeProto& attribute : proto.attribute()) {
      if (attribute.name().starts_with('_')) continue;
      if (attribute.ref_attr_name().empty()) {
        node.attributes[attribute.name()] = library_.values.attribute(attribute, from);
      } else if (arguments_ && arguments_->contains(attribute.ref_attr_name())) {
        node.attributes[attribute.name()] = arguments_->at(attribute.ref_attr_name());
      }
    }
    const auto callee = library_.functions.find(node.op);
    return callee == library_.functions.end() ? add_subgraphs(node, proto)
                                              : expand_call(node, callee->second);
  }

  llvm::Error add_subgraphs(Node& node, const NodeProto& proto) {
    std::list<std::pair<std::string, Builder>> subgraphs;
    std::set<std::string> captured;
    for (const AttributeProto& attribute : proto.attribute()) {
      if (!attribute.has_g() || attribute.name().starts_with('_') || depth_ >= kMaxNesting)
        continue;
      Builder& inner = subgraphs
                           .emplace_back(attribute.name(), Builder(library_, graph_.version,
                                                                   depth_ + 1, arguments_, this))
                           .second;
      if (auto error = inner.add_graph(attribute.g())) return error;
      for (const auto& [name, port] : inner.captured_) captured.insert(name);
    }
    for (auto& [attribute, inner] : subgraphs) {
      for (const std::string& name : captured) inner.add_captured_input(name);
      auto body = inner.finish();
      if (!body) return body.takeError();
      node.attributes[attribute].value =
          FunctionRef{attribute, std::make_shared<const Graph>(std::move(*body))};
    }
    for (const std::string& name : captured) {
      if (auto error = add_input(node, name)) return error;
    }
    if (!captured.empty()) {
      node.attributes.emplace(kOnnxCaptured, Attribute{Integer(std::ssize(captured))});
    }
    return llvm::Error::success();
  }

  /// Each subgraph of a node takes all that any of them captures.
  void add_captured_input(const std::string& name) {
    const auto used = captured_.find(name);
    graph_.inputs.push_back(used == captured_.end() ? add_placeholder({.name = name})
                                                    : used->second);
  }

  /// The body depends on the call's attributes and on which inputs it leaves out. A call that is
  /// not expanded stays an op that we do not know.
  llvm::Error expand_call(Node& node, Library::Function& function) {
    const FunctionProto& proto = *function.proto;
    if (function.is_expanding || depth_ >= kMaxNesting ||
        library_.expanded_bytes > kMaxExpandedBytes) {
      return llvm::Error::success();
    }
    library_.expanded_bytes += proto.ByteSizeLong();
    if (std::ssize(node.inputs) > proto.input_size()) {
      return fail(BadGraph, library_.at, "gives {} inputs to the function '{}', which takes {}",
                  node.inputs.size(), node.op, proto.input_size());
    }
    Attributes arguments = node.attributes;
    for (const AttributeProto& fallback : proto.attribute_proto()) {
      arguments.emplace(fallback.name(),
                        library_.values.attribute(fallback, origin("function", node.op)));
    }
    Builder inner(library_, default_opset(proto.opset_import(), graph_.version), depth_ + 1,
                  &arguments);
    std::vector<Input> given;
    for (size_t index = 0; const std::string& name : proto.input()) {
      if (index < node.inputs.size() && node.inputs[index].source != absent_) {
        given.push_back(node.inputs[index]);
        inner.graph_.inputs.push_back(inner.add_placeholder({.name = name}));
      } else {
        inner.values_[name] = inner.absent();
      }
      ++index;
    }
    function.is_expanding = true;
    auto body = inner.finish_function(proto);
    function.is_expanding = false;
    if (!body) return body.takeError();

    FunctionRef callee{node.op, std::make_shared<const Graph>(std::move(*body))};
    library_.bodies.emplace(callee.name, callee.body);
    std::erase_if(node.attributes, [](const auto& entry) { return !entry.first.starts_with('_'); });
    node.attributes["f"].value = std::move(callee);
    node.op = "PartitionedCall";
    node.inputs = std::move(given);
    return llvm::Error::success();
  }

  llvm::Expected<Graph> finish_function(const FunctionProto& proto) {
    if (auto error = add_nodes(proto.node())) return error;
    for (const std::string& name : proto.output()) {
      if (auto error = add_output({.name = name})) return error;
    }
    return finish();
  }

  Library& library_;
  Graph graph_;
  int depth_;
  const Attributes* arguments_;
  const Builder* outer_;
  llvm::StringMap<Endpoint> values_;
  llvm::StringMap<const ValueInfoProto*> declared_;
  std::map<std::string, Port> captured_;
  std::optional<Endpoint> absent_;
};

}  // namespace

llvm::Expected<Model> read_model(const File& file) {
  google::protobuf::Arena arena;
  ModelProto& proto = *google::protobuf::Arena::CreateMessage<ModelProto>(&arena);
  if (auto error = file.parse_binary(proto, weights()).takeError()) return error;
  if (proto.opset_import().empty()) {
    return fail(Malformed, file.at(), "is truncated, or imports no opset");
  }

  Model model{FileFormat::Onnx, std::string(file.at().path())};
  Library library{proto, file.at(), ValueReader(file.at(), model.findings)};
  for (const FunctionProto& function : proto.functions()) {
    library.functions[qualified(function.domain(), function.name(), function.overload())] = {
        &function};
  }
  Builder builder(library, default_opset(proto.opset_import(), 0), 0, nullptr);
  if (auto error = builder.add_graph(proto.graph())) return error;
  auto graph = builder.finish();
  if (!graph) return graph.takeError();
  graph->functions = std::move(library.bodies);
  model.meta_graphs.push_back({.graph = std::make_shared<const Graph>(std::move(*graph))});
  return model;
}

}  // namespace graphlint::formats::onnx
