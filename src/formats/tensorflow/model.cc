#include "formats/tensorflow/model.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "formats/tensorflow/graph_def.h"
#include "formats/tensorflow/values.h"

namespace graphlint::formats::tf {
namespace {

constexpr std::string_view kInitSignature = "__saved_model_init_op";

/// Finds the tensors that signatures name.
class SignatureReader {
 public:
  explicit SignatureReader(Graph& graph) : graph_(graph) {
    for (NodeId id = 0; id < graph.nodes.size(); ++id) ids_[graph.nodes[id].name] = id;
  }

  Signature read(const MetaGraphDef::SignatureEntry& entry, const Location& at) {
    return {entry.value().method_name(), ports(entry.value().inputs(), entry.key(), at),
            ports(entry.value().outputs(), entry.key(), at)};
  }

 private:
  std::vector<Port> ports(const google::protobuf::RepeatedPtrField<SignatureDef::Entry>& entries,
                          const std::string& signature, const Location& at) {
    std::vector<Port> ports;
    for (const SignatureDef::Entry& entry : entries) {
      const TensorInfo& info = entry.value();
      const Origin origin(Origin::Kind::Model, at,
                          format("'{}' is declared by the signature '{}'", entry.key(), signature));
      const ShapeProto* shape = info.has_tensor_shape() ? &info.tensor_shape() : nullptr;
      ports.push_back({entry.key(), endpoint(info.name(), at),
                       declared_tensor(info.name(), info.dtype(), shape, origin)});
    }
    std::ranges::stable_sort(ports, {}, &Port::name);
    return ports;
  }

  Endpoint endpoint(std::string_view name, const Location& at) {
    const auto [node, index] = parse_tensor_name(name);
    if (const auto found = ids_.find(node); found != ids_.end()) return {found->second, index};
    const Tensor unknown{.doubt = Origin::doubt(at, "the signature names no one tensor here")};
    graph_.nodes.push_back({.op = std::string(kUnknownOp), .at = at, .outputs = {unknown}});
    return {static_cast<NodeId>(graph_.nodes.size() - 1)};
  }

  Graph& graph_;
  llvm::StringMap<NodeId> ids_;
};

/// In the order in which TensorFlow's loader looks.
std::string init_op(const MetaGraphDef& proto, const MetaGraph& meta) {
  if (const auto init = meta.signatures.find(kInitSignature); init != meta.signatures.end()) {
    return init->second.outputs.empty() ? "" : init->second.outputs.front().declared.name;
  }
  for (const std::string_view key : {"saved_model_main_op", "legacy_init_op"}) {
    for (const MetaGraphDef::CollectionEntry& entry : proto.collection_def()) {
      const auto& names = entry.value().node_list().value();
      if (entry.key() == key && !names.empty()) return names[0];
    }
  }
  return {};
}

llvm::Error add(const GraphDef& proto, const Place& place, Model& model) {
  auto graph = to_graph(proto, place);
  if (!graph) return graph.takeError();
  model.meta_graphs.push_back({.graph = std::make_shared<const Graph>(std::move(*graph))});
  return llvm::Error::success();
}

llvm::Error add(const MetaGraphDef& proto, const Place& place, Model& model) {
  // Only its first part tells a MetaGraphDef, so a file may be cut right after that.
  if (!proto.has_graph_def()) return fail(ReadError::Kind::Malformed, place.at(), "has no graph");
  auto graph = to_graph(proto.graph_def(), place.child(MetaGraphDef::kGraphDefFieldNumber));
  if (!graph) return graph.takeError();

  MetaGraph meta;
  append(meta.tags, proto.meta_info_def().tags());
  SignatureReader signatures(*graph);
  for (int index = 0; const MetaGraphDef::SignatureEntry& entry : proto.signature_def()) {
    const Place at = place.child(MetaGraphDef::kSignatureDefFieldNumber, index++);
    meta.signatures[entry.key()] = signatures.read(entry, at.at());
  }
  if (proto.has_saver_def()) {
    const MetaGraphDef::Saver& saver = proto.saver_def();
    meta.saver = {saver.filename_tensor_name(), saver.save_tensor_name(), saver.restore_op_name()};
  }
  meta.init_op = init_op(proto, meta);
  for (const MetaGraphDef::Asset& asset : proto.asset_file_def()) {
    meta.asset_tensors.push_back(asset.tensor_info().name());
  }
  meta.graph = std::make_shared<const Graph>(std::move(*graph));
  model.meta_graphs.push_back(std::move(meta));
  return llvm::Error::success();
}

llvm::Error add(const SavedModel& proto, const Place& place, Model& model) {
  if (proto.meta_graphs().empty()) {
    return fail(ReadError::Kind::Malformed, place.at(), "has no meta graph");
  }
  model.path = llvm::sys::path::parent_path(place.at().path());
  const std::string variables = absolute(model.path, "variables/variables");
  for (int index = 0; const MetaGraphDef& meta : proto.meta_graphs()) {
    if (auto error = add(meta, place.child(SavedModel::kMetaGraphsFieldNumber, index++), model)) {
      return error;
    }
    if (is_file(variables + ".index")) model.meta_graphs.back().variables_prefix = variables;
  }
  return llvm::Error::success();
}

template <typename Message>
llvm::Expected<Model> read_as(File& file, Content content) {
  google::protobuf::Arena arena;
  Message& proto = *google::protobuf::Arena::CreateMessage<Message>(&arena);
  auto place = content.is_text ? file.parse_text(proto) : file.parse_binary(proto, weights());
  if (!place) return place.takeError();
  Model model{content.format, std::string(file.at().path())};
  if (auto error = add(proto, *place, model)) return error;
  return model;
}

}  // namespace

llvm::Expected<Model> read_model(File& file, Content content) {
  switch (content.format) {
    case FileFormat::SavedModel:
      return read_as<SavedModel>(file, content);
    case FileFormat::MetaGraphDef:
    case FileFormat::TextMetaGraphDef:
      return read_as<MetaGraphDef>(file, content);
    default:
      return read_as<GraphDef>(file, content);
  }
}

}  // namespace graphlint::formats::tf
