// The generated accessors of TensorFlow's protocol buffers, and the maps within a MetaGraphDef.
#include "api/tensorflow/builders.h"

namespace graphlint::api {
namespace {

constexpr std::string_view kMessage = "message";
/// A map from a model: its `entries`, and in `source`, what a failed look-up is reported against.
constexpr std::string_view kModelMap = "model map";

class MapSource : public interp::Handle {
 public:
  MapSource(std::shared_ptr<const MetaGraph> meta_graph, std::optional<std::string> signature,
            bool is_input)
      : meta_graph(std::move(meta_graph)), signature(std::move(signature)), is_input(is_input) {}

  const std::shared_ptr<const MetaGraph> meta_graph;
  /// Nothing for the map of the signatures themselves.
  const std::optional<std::string> signature;
  const bool is_input;
};

Value tensor_info(const Port& port, const Origin& origin) {
  const Tensor& declared = port.declared;
  std::vector<Value> dims;
  for (const Dim& dim : declared.shape.dims()) {
    dims.emplace_back(Record::of(kMessage, {{"size", dim.constant() ? dim : Integer(-1, origin)}}));
  }
  const Value shape =
      Record::of(kMessage, {{"dim", List::of(std::move(dims))},
                            {"unknown_rank", Value::boolean(!declared.shape.ranked())}});
  return Record::of(kMessage, {{"name", Value::string(declared.name, origin)},
                               {"dtype", from_dtype(declared.dtype)},
                               {"tensor_shape", shape}});
}

Value model_map(Machine& machine, const std::vector<std::pair<std::string, Value>>& entries,
                MapSource source) {
  return Record::of(kModelMap, {{"entries", make_table(machine, entries)},
                                {"source", Value::make<MapSource>(std::move(source))}});
}

/// A map that we did not read from a model is not ours to judge.
Value look_up(Call& call, World& world) {
  Machine& machine = call.machine;
  const Value source = call[0]["source"];
  const auto* map = source.handle<MapSource>();
  const Text key = text_of(machine, call[1]);
  if (call[0].record(kAttributeMap) && key.value && call.method() == "operator[]") {
    return field_of(machine, call.self(), machine.keep(*key.value));
  }
  if (!map) return call.unseen();
  const Value entries = field_of(machine, call.self(), "entries");
  if (!key.value) {
    const bool is_find = call.method() == "find";
    return call.method() == "count" || call.method() == "contains" || is_find
               ? Value::unknown(key.origin)
               : call.result(Value::unknown(
                     doubt_about(call[1], call.at(), "graphlint cannot tell which key this is")));
  }
  const std::string_view name = machine.keep("s" + *key.value);
  const bool is_there = machine.load(entries).record()->find(name) != nullptr;
  if (call.method() == "contains") return Value::boolean(is_there);
  if (call.method() == "count") return Integer(is_there ? 1 : 0);
  if (call.method() == "find") return field_of(machine, entries, is_there ? name : kTableEnd);
  if (is_there) {
    // A copy, so that the notes of whatever is read from it lead back to the key.
    const std::function<Value(const Value&)> with_key = [&](const Value& part) {
      if (part.string()) return part.with_origin(part.origin() | key.origin);
      return part.record(kMessage) ? interp::map_parts(part, with_key) : part;
    };
    const Value place = field_of(machine, field_of(machine, entries, name), "second");
    return call.result_type().is_const ? call.result(with_key(machine.load(place))) : place;
  }
  if (call.method() != "at") return call.unseen();
  if (map->signature) {
    world.check(
        call, sites::PortLookup{call.at(), *map->meta_graph, *map->signature, map->is_input, key});
  } else {
    world.check(call, sites::SignatureLookup{call.at(), *map->meta_graph, key});
  }
  return call.result(Value::unknown(Origin::doubt(call.at(), "the model has no such key")));
}

/// The order of a protobuf map's entries is not specified.
Value iterate(Call& call) {
  const Value table = call[0]["entries"];
  const auto entries = entries_of(table);
  if (!entries) return call.opaque();
  if (call.method() == "size") return Integer(std::ssize(*entries));
  if (call.method() == "empty") return Value::boolean(entries->empty());
  const bool is_end = call.method().ends_with("end") || entries->empty();
  if (!is_end && entries->size() > 1) {
    return Value::unknown(
        Origin::doubt(call.at(), "the order of this map's entries is not specified"));
  }
  return field_of(call.machine, field_of(call.machine, call.self(), "entries"),
                  is_end ? kTableEnd : table.record()->fields.front().first);
}

/// x(), x(i), x_size(), mutable_x(), set_x(v) and add_x(v).
Value access(Call& call) {
  Machine& machine = call.machine;
  llvm::StringRef method = call.method();
  if (call.site.op == ir::Op::Construct) return Record{.kind = kMessage};
  const bool is_accessor = call.callee.is_method && !method.empty() &&
                           std::islower(method.front()) && !method.starts_with("operator") &&
                           !method.starts_with("clear_") && !method.starts_with("release_") &&
                           !method.starts_with("set_allocated_");
  if (!is_accessor || call.self().is_unknown()) return call.unseen();
  const auto field = [&] { return field_of(machine, call.self(), machine.keep(method)); };
  if (method.starts_with("has_")) return call.opaque();
  if (method.consume_front("set_")) {
    machine.store(field(), call.size() == 2 ? string_of(machine, call[1]) : Value::unknown());
    return {};
  }
  if (method.consume_front("add_")) {
    append(machine, field(),
           List::of({call.size() == 2 ? string_of(machine, call[1]) : Value::unknown()}));
    return call.size() == 2 ? Value() : element_of(machine, field(), Integer());
  }
  const bool is_mutable = method.consume_front("mutable_");
  if (!is_mutable && call[0].record() && !call[0].record()->find(machine.keep(method)) &&
      method.consume_back("_size")) {
    return list_of(machine, machine.load(field())).size;
  }
  const Value place = call.size() == 2 ? element_of(machine, field(), call[1]) : field();
  return is_mutable || call.callee.result->is_reference() ? place : machine.load(place);
}

}  // namespace

Value make_meta_graph_def(Machine& machine, const std::shared_ptr<const Model>& model,
                          const MetaGraph& meta_graph) {
  const graph::Session session = session_on(model, meta_graph, {});
  const Location file = Location::in(model->path);
  std::vector<std::pair<std::string, Value>> signatures;
  for (const auto& [name, signature] : meta_graph.signatures) {
    const auto ports = [&](const std::vector<Port>& all, bool is_input) {
      std::vector<std::pair<std::string, Value>> entries;
      for (const Port& port : all) {
        const std::string note =
            graphlint::format("'{}' is the tensor of '{}' in the signature '{}'",
                              port.declared.name, port.name, name);
        entries.emplace_back(port.name, tensor_info(port, {Origin::Kind::Model, file, note}));
      }
      return model_map(machine, entries, {session.meta_graph, name, is_input});
    };
    signatures.emplace_back(
        name, Record::of(kMessage, {{"inputs", ports(signature.inputs, true)},
                                    {"outputs", ports(signature.outputs, false)},
                                    {"method_name", Value::string(signature.method)}}));
  }
  Record message = Record::of(
      kMessage,
      {{"graph_def", Value::make<GraphDefHandle>(session)},
       {"signature_def", model_map(machine, signatures, {session.meta_graph, {}, false})}});
  if (const std::optional<Saver>& saver = meta_graph.saver) {
    message["saver_def"] =
        Record::of(kMessage, {{"filename_tensor_name", Value::string(saver->filename_tensor)},
                              {"save_tensor_name", Value::string(saver->save_tensor)},
                              {"restore_op_name", Value::string(saver->restore_op)}});
  }
  return message;
}

void proto_models(Library& library, World& world) {
  library.add({"tensorflow::MetaGraphDef", "tensorflow::SignatureDef", "tensorflow::TensorInfo",
               "tensorflow::SaverDef", "tensorflow::TensorShapeProto",
               "tensorflow::TensorShapeProto_Dim", "tensorflow::CallableOptions"},
              {"*"}, access);
  library.add({"tensorflow::CallableOptions::CallableOptions"}, [](Call&) -> Value {
    return Record::of(kMessage, {{"feed", List()}, {"fetch", List()}, {"target", List()}});
  });
  const Library::Names map = {"google::protobuf::Map"};
  library.add(map, {"at", "operator[]", "find", "count", "contains"}, exact(in(world, look_up)));
  library.add(map, {"begin", "cbegin", "end", "cend", "size", "empty"}, exact(iterate));
  library.add({"tensorflow::SessionOptions::*", "tensorflow::RunOptions::*",
               "tensorflow::ConfigProto::*", "tensorflow::GPUOptions::*",
               "tensorflow::Env::Default", "tensorflow::graph::SetDefaultDevice"},
              [](Call& call) {
                const bool is_pointer =
                    call.callee.result && call.callee.result->kind == ir::Type::Kind::Pointer;
                return is_pointer ? Value(call.machine.heap().allocate({}))
                                  : call.result(Value::unknown());
              });
}

}  // namespace graphlint::api
