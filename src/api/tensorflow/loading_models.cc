// Reading graphs, SavedModels and checkpoints through the C++ API.
#include "api/loading.h"
#include "api/tensorflow/protos.h"

namespace graphlint::api {
namespace {

constexpr std::string_view kReader = "checkpoint reader";

/// Fills the GraphDef or MetaGraphDef that argument `target` is or points to.
Value read_message(Call& call, World& world, size_t target, const std::optional<Text>& path,
                   bool is_text) {
  Machine& machine = call.machine;
  // The parameter is any message, so it is the argument that tells which.
  const bool is_spelled_out = call.site.callee == &call.callee && target < call.size();
  const ir::Type* type = is_spelled_out ? call.site.operands[target].type : &call.type(target);
  if (type->kind == ir::Type::Kind::Pointer) type = type->arguments.front();
  const bool is_graph = type->name == "tensorflow::GraphDef";
  if (!is_graph && type->name != "tensorflow::MetaGraphDef") return call.unseen();

  using enum FileFormat;
  const FileFormat format =
      is_graph ? (is_text ? TextGraphDef : GraphDef) : (is_text ? TextMetaGraphDef : MetaGraphDef);
  Loaded loaded = world.load(call, path.value_or(Text()), format);
  Value message = Value::unknown(loaded.doubt);
  if (loaded.model) {
    message = make_meta_graph_def(machine, loaded.model, loaded.model->meta_graphs.front());
    if (is_graph) message = message["graph_def"];
  }
  machine.store(call.passed(target), message);
  return machine.attempt("load", call.at(), std::move(loaded.findings));
}

/// The graph of the SavedModel at argument `folder` that has the tags in the next.
Chosen choose(Call& call, World& world, size_t folder) {
  return load_tagged(call, world, text_of(call.machine, call[folder]),
                     items_of(call.machine, call[folder + 1]));
}

Value load_saved_model(Call& call, World& world) {
  Machine& machine = call.machine;
  Chosen chosen = choose(call, world, 2);
  auto& [loaded, meta_graph] = chosen;
  Record bundle;
  bundle["session"] = machine.heap().allocate(open_session(call, world, chosen));
  bundle["meta_graph_def"] = meta_graph ? make_meta_graph_def(machine, loaded.model, *meta_graph)
                                        : Value::unknown(loaded.doubt);
  machine.store(call[4], std::move(bundle));
  return machine.attempt("load", call.at(), std::move(loaded.findings));
}

Value read_meta_graph(Call& call, World& world) {
  auto [loaded, meta_graph] = choose(call, world, 0);
  call.machine.store(call[2], meta_graph
                                  ? make_meta_graph_def(call.machine, loaded.model, *meta_graph)
                                  : Value::unknown(loaded.doubt));
  return call.machine.attempt("load", call.at(), std::move(loaded.findings));
}

/// BundleReader::Lookup(key, &tensor) and CheckpointReader::GetTensor(key, &pointer, status).
Value look_up(Call& call, World& world) {
  Machine& machine = call.machine;
  if (!call[0].record(kReader)) return call.unseen();
  const bool fills_tensor = call.method() == "Lookup";
  const Tensor into =
      fills_tensor ? outline_of(machine, machine.load(call[2]), call.at()) : Tensor();
  const bool has_buffer = into.shape.element_count().constant().value_or(0) > 0;
  Findings findings;
  const Tensor saved =
      world.engine.read_saved(text_of(machine, call[0]["prefix"]), text_of(machine, call[1]),
                              has_buffer ? into : Tensor(), call.at(), world.storage, findings);
  const Value tensor = from_tensor(machine, saved);
  machine.store(call[2], fills_tensor ? tensor : Value(machine.heap().allocate(tensor)));
  const Condition found = machine.attempt("restore", call.at(), std::move(findings));
  if (!fills_tensor) machine.store(call[3], found);
  return found;
}

}  // namespace

void loading_models(Library& library, World& world) {
  library.add({"tensorflow::ReadBinaryProto", "tensorflow::ReadTextProto"},
              exact([&world](Call& call) {
                return read_message(call, world, 2, text_of(call.machine, call[1]),
                                    call.method() == "ReadTextProto");
              }));
  library.add({"tensorflow::GraphDef", "tensorflow::MetaGraphDef"},
              {"ParseFromString", "ParseFromArray", "ParseFromIstream"},
              exact([&world](Call& call) {
                return read_message(call, world, 0, file_of(call.machine, call[1]), false);
              }));
  library.add({"google::protobuf::TextFormat::ParseFromString"}, exact([&world](Call& call) {
                const std::optional<Text> file = file_of(call.machine, call[0]);
                return file ? read_message(call, world, 1, file, true) : call.unseen();
              }));
  library.add({"tensorflow::WriteBinaryProto", "tensorflow::WriteTextProto"},
              exact([&world](Call& call) {
                if (const Text path = text_of(call.machine, call[1]); path.value)
                  world.note_written(*path.value);
                return ok_status();
              }));

  library.add({"tensorflow::LoadSavedModel"}, exact(in(world, load_saved_model)));
  library.add({"tensorflow::ReadMetaGraphDefFromSavedModel"}, exact(in(world, read_meta_graph)));
  const Library::Names bundles = {"tensorflow::SavedModelBundle",
                                  "tensorflow::SavedModelBundleLite",
                                  "tensorflow::SavedModelBundleInterface"};
  library.add(bundles, {""}, [](Call& call) {
    return call.size() == 0 ? Value(Record::of({}, {{"session", Pointer()}})) : call.unseen();
  });
  library.add(bundles, {"GetSession"}, [](Call& call) {
    return call.machine.load(field_of(call.machine, call.self(), "session"));
  });
  library.add(bundles, {"GetSignatures"}, [](Call& call) {
    return field_of(call.machine, field_of(call.machine, call.self(), "meta_graph_def"),
                    "signature_def");
  });

  library.add({"tensorflow::BundleReader::BundleReader"},
              [](Call& call) -> Value { return Record::of(kReader, {{"prefix", call[1]}}); });
  library.add({"tensorflow::checkpoint::CheckpointReader::CheckpointReader"},
              [](Call& call) -> Value {
                call.machine.store(call[1], ok_status());
                return Record::of(kReader, {{"prefix", call[0]}});
              });
  library.add(
      {"tensorflow::BundleReader::Lookup", "tensorflow::checkpoint::CheckpointReader::GetTensor"},
      exact(in(world, look_up)));
  library.add({"tensorflow::BundleReader::status"},
              [](Call& call) { return call.result(ok_status()); });
  library.add(
      {"tensorflow::BundleReader::Contains", "tensorflow::checkpoint::CheckpointReader::HasTensor"},
      no_effect);
}

}  // namespace graphlint::api
