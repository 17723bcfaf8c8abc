#include "graph/checkpoints.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "graph/nodes.h"
#include "graph/variables.h"

namespace graphlint::graph {
namespace {

/// The inputs of SaveV2 and RestoreV2, in order.
enum : uint8_t { kPrefix, kKeys, kSlices, kFirstValue };

std::string normalized(std::string_view path) {
  llvm::SmallString<128> text(path);
  llvm::sys::path::remove_dots(text, /*remove_dot_dot=*/true);
  return std::string(text);
}

/// "model.ckpt" for "model.ckpt.index", ".meta" and ".data-00000-of-00001".
std::optional<std::string> stem_of_own_file(std::string_view path) {
  const auto [stem, extension] = llvm::StringRef(path).rsplit('.');
  const bool is_data = extension.starts_with("data-") && extension.contains("-of-");
  if (is_data || extension == "index" || extension == "meta") return stem.str();
  return std::nullopt;
}

Text string_at(const Tensor& tensor, size_t position) {
  const std::vector<Text>* strings = tensor.strings();
  return strings && position < strings->size() ? (*strings)[position] : Text();
}

/// The whole shape that a slice such as "4 3 0,2:-" is cut from.
Shape whole_shape(const Text& slice) {
  if (!slice.value) return {};
  std::vector<Dim> dims;
  for (const llvm::StringRef word :
       llvm::split(llvm::StringRef(*slice.value).rsplit(' ').first, ' ')) {
    int64_t size = 0;
    if (word.getAsInteger(10, size)) return {};
    dims.emplace_back(size, slice.origin);
  }
  return Shape(std::move(dims), slice.origin);
}

bool repeats(const sites::Saved& a, const sites::Saved& b) {
  const auto alike = [](const auto& x, const auto& y) {
    return x.first == y.first && x.second.dtype.value == y.second.dtype.value &&
           to_string(x.second.shape) == to_string(y.second.shape);
  };
  return a.at == b.at && a.checkpoint.prefix == b.checkpoint.prefix &&
         a.is_complete == b.is_complete &&
         llvm::equal(a.checkpoint.tensors, b.checkpoint.tensors, alike);
}

void poison(NodeResult& result) {
  for (Tensor& output : result.outputs) output.state = Tensor::State::Poisoned;
}

}  // namespace

Sources::Sources(const Engine& engine, Storage& storage, Text prefix, const Location& at,
                 Findings& findings)
    : engine_(engine), prefix_(std::move(prefix)) {
  if (!prefix_.value) {
    doubt_ = Origin::doubt(at, "the source does not fix which checkpoint is restored");
    return;
  }
  storage.consulted = true;
  const auto saves_to = [&](const std::string& path) {
    std::vector<const sites::Saved*> saves;
    for (const sites::Saved& save : storage.saves) {
      if (save.checkpoint.prefix == path) saves.push_back(&save);
    }
    return saves;
  };
  const auto read = [&](const std::string& path) {
    return storage.read ? storage.read(path, at) : nullptr;
  };

  all_ = saves_to(normalized(*prefix_.value));
  if (const std::shared_ptr<const Checkpoint> checkpoint = read(*prefix_.value)) {
    on_disk_ = std::make_shared<const sites::Saved>(
        sites::Saved{*checkpoint, Location::in(checkpoint->prefix + ".index")});
    all_.push_back(on_disk_.get());
  }
  if (!all_.empty()) {
    llvm::append_range(all_, saves_to(""));
    return;
  }
  const std::optional<std::string> stem = stem_of_own_file(*prefix_.value);
  if (stem && (read(*stem) || !saves_to(normalized(*stem)).empty())) {
    engine.check(sites::FileAsPrefix{at, prefix_, *stem}, findings);
    return;
  }
  doubt_ = Origin::doubt(at, graphlint::format("no checkpoint '{}' is on disk, and no program here "
                                               "saves one",
                                               *prefix_.value));
}

Tensor Sources::read(const Text& key, const Tensor& target, bool is_enforced, const Location& at,
                     Findings& findings) const {
  if (all_.empty() || !key.value)
    return doubtful_tensor(doubt_ ? doubt_ : key.origin.first_doubt());
  if (engine_.check(sites::Restore{at, prefix_, key, target, all_, is_enforced}, findings)) {
    return poisoned_tensor();
  }
  std::optional<Tensor> value;
  for (const sites::Saved* source : all_) {
    const auto found = source->checkpoint.tensors.find(*key.value);
    if (found != source->checkpoint.tensors.end()) {
      value = value ? join(*value, found->second) : found->second;
    } else if (!source->is_complete) {
      return {};
    }
  }
  return value.value_or(Tensor());
}

void CheckpointTracker::save(const Visit& visit) {
  // The first Save op has no slices.
  const bool has_slices = visit.node.op != "Save";
  const size_t first = has_slices ? kFirstValue : kSlices;
  if (visit.inputs.size() < first) return;
  sites::Saved& saved = saves_.emplace_back();
  saved.at = place_of(visit.node);
  saved.checkpoint.prefix = normalized(lone_string(visit.inputs[kPrefix]).value.value_or(""));
  for (size_t i = 0; first + i < visit.inputs.size(); ++i) {
    const Text key = string_at(visit.inputs[kKeys], i);
    const Text slice = has_slices ? string_at(visit.inputs[kSlices], i) : Text{""};
    saved.is_complete &= key.value.has_value();
    if (!key.value) continue;
    const Tensor& value = visit.inputs[first + i];
    Shape shape = slice.value == "" ? without_symbols(value.shape) : whole_shape(slice);
    // Keys and tensors are paired by position, so the slip may be in the order of the list.
    if (const auto list = visit.node.attributes.find("dtypes");
        list != visit.node.attributes.end()) {
      shape = shape.with_origin(list->second.origin | shape.origin());
    }
    saved.checkpoint.tensors[*key.value] = {.dtype = value.dtype, .shape = std::move(shape)};
    saved.keys.insert_or_assign(*key.value, key.origin);
  }
}

/// A sharded saver writes its parts under temporary names, and then moves them to one prefix.
void CheckpointTracker::merge_saves(const Text& prefix) {
  sites::Saved merged = {.at = run_, .is_complete = !saves_.empty()};
  merged.checkpoint.prefix = normalized(prefix.value.value_or(""));
  for (sites::Saved& part : saves_) {
    merged.checkpoint.tensors.merge(part.checkpoint.tensors);
    merged.keys.merge(part.keys);
    merged.is_complete &= part.is_complete;
  }
  saves_ = {std::move(merged)};
}

void CheckpointTracker::restore(const Visit& visit, NodeResult& result) {
  const bool has_slices = visit.node.op != "Restore";
  if (visit.inputs.size() != (has_slices ? kFirstValue : kSlices)) return;
  const Location at = place_of(visit.node);
  const auto sources = std::make_shared<const Sources>(
      engine_, storage_, lone_string(visit.inputs[kPrefix]), at, result.findings);
  for (uint32_t i = 0; i < result.outputs.size(); ++i) {
    Tensor& output = result.outputs[i];
    const Text key = string_at(visit.inputs[kKeys], i);
    const Text slice = has_slices ? string_at(visit.inputs[kSlices], i) : Text{""};
    const bool is_whole = slice.value == "";
    const Tensor target = {.dtype = output.dtype, .shape = is_whole ? Shape() : whole_shape(slice)};
    const Tensor saved = sources->read(key, target, /*is_enforced=*/true, at, result.findings);
    output.doubt = saved.doubt;
    if (!is_whole) continue;
    output.shape = saved.shape;
    restored_.insert_or_assign({&visit.graph, {visit.id, i}}, Restored{sources, key});
  }
  if (has_error(result.findings)) poison(result);
}

void CheckpointTracker::assign(const Visit& visit, NodeResult& result) const {
  const Node& node = visit.node;
  Endpoint source = node.inputs[1].source;
  for (NodeId user = visit.id; source.node < user;) {
    const Node& maker = visit.graph.nodes[source.node];
    if (maker.op != "Identity" || maker.inputs.size() != 1) break;
    user = std::exchange(source, maker.inputs.front().source).node;
  }
  const auto found = restored_.find({&visit.graph, source});
  // An Assign that is told not to validate is meant to resize.
  if (found == restored_.end() || (node.op == "Assign" && !validates_shape(node))) return;

  const Tensor variable = content_of(visit.inputs[0]);
  Findings findings;
  const auto& [sources, key] = found->second;
  sources->read(key, {.shape = variable.shape, .name = variable.name}, validates_shape(node),
                place_of(node), findings);
  if (findings.empty()) return;
  result.findings = std::move(findings);
  if (has_error(result.findings)) poison(result);
}

void CheckpointTracker::observe(const Visit& visit, NodeResult& result) {
  const std::string& op = visit.node.op;
  if (is_assign(visit.node)) {
    assign(visit, result);
  } else if (!result.findings.empty()) {
    return;
  } else if (op == "SaveV2" || op == "Save" || op == "SaveSlices") {
    save(visit);
  } else if (op == "MergeV2Checkpoints" && visit.inputs.size() == 2) {
    merge_saves(lone_string(visit.inputs[1]));
  } else if (op == "RestoreV2" || op == "Restore" || op == "RestoreSlice") {
    restore(visit, result);
  }
}

void CheckpointTracker::commit() {
  restored_.clear();  // They point into the list that is about to grow.
  for (sites::Saved& save : saves_) {
    if (llvm::any_of(storage_.saves, [&](const auto& known) { return repeats(known, save); })) {
      continue;
    }
    storage_.saves.push_back(std::move(save));
    storage_.stale |= storage_.consulted;
  }
}

Tensor Engine::read_saved(const Text& prefix, const Text& key, const Tensor& into,
                          const Location& at, Storage& storage, Findings& findings) const {
  const size_t before = findings.size();
  const Sources sources(*this, storage, prefix, at, findings);
  if (has_error(findings, before)) return poisoned_tensor();
  // A reader replaces a tensor that is empty. Any other it fills with the bytes, if they fit.
  const bool has_buffer = below(0, into.shape.element_count());
  const Tensor saved = sources.read(key, {}, /*is_enforced=*/true, at, findings);
  if (is_poisoned(saved) || into.shape.element_count().is(0)) return saved;
  if (!has_buffer) return into.shape.ranked() || into.doubt ? doubtful_tensor(into.doubt) : saved;
  const auto bytes = [](const Tensor& tensor) {
    const std::optional<int64_t> size = element_bytes(tensor.dtype.value);
    return size ? tensor.shape.element_count() * *size : Integer();
  };
  const Tensor read = sources.read(key, into, conflict(bytes(into), bytes(saved)), at, findings);
  return is_poisoned(read) ? read : Tensor{.dtype = into.dtype, .shape = into.shape};
}

}  // namespace graphlint::graph
