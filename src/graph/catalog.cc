#include "graph/catalog.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <type_traits>

namespace graphlint::graph {
namespace {

using llvm::StringRef;
using llvm::json::Array;
using llvm::json::Object;
using llvm::json::Value;

struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

constexpr EmbeddedFile kFiles[] = {
#include "catalogs.inc"
};

std::string_view embedded(std::string_view path) {
  return std::ranges::find(kFiles, path, &EmbeddedFile::path)->text;
}

// The catalog is our own generated text, and a test reads all of it, so its form is trusted.
std::string string_of(const Value& value) { return value.getAsString()->str(); }
DType dtype_of(const Value& value) { return dtype_from_name(*value.getAsString()); }

std::string string_at(const Object& object, StringRef key) {
  return object.getString(key).value_or("").str();
}

/// An absent list is an empty one.
template <class Read>
auto read_each(const Array* items, Read read) {
  std::vector<std::invoke_result_t<Read, const Value&>> result;
  if (items) {
    for (const Value& item : *items) result.push_back(read(item));
  }
  return result;
}

ArgSpec read_argument(const Value& value) {
  const Object& argument = *value.getAsObject();
  return {.name = string_at(argument, "name"),
          .dtype = dtype_from_name(string_at(argument, "dtype")),
          .type_attr = string_at(argument, "type"),
          .number_attr = string_at(argument, "count"),
          .type_list_attr = string_at(argument, "types"),
          .is_ref = argument.getBoolean("ref").value_or(false),
          .arity = llvm::StringSwitch<ArgSpec::Arity>(string_at(argument, "arity"))
                       .Case("optional", ArgSpec::Arity::Optional)
                       .Case("variadic", ArgSpec::Arity::Variadic)
                       .Default(ArgSpec::Arity::One)};
}

Dim read_size(const Value& value) {
  const int64_t size = *value.getAsInteger();
  return size < 0 ? Dim() : Dim(size);
}

Attribute read_item(AttrSpec::Kind kind, const Value& value) {
  using enum AttrSpec::Kind;
  switch (kind) {
    case Int:
      return {Integer(*value.getAsInteger())};
    case Bool:
      return {Integer(*value.getAsBoolean())};
    case Float:
      // JSON has no infinity, so that is a string.
      return {value.getAsString() ? std::stod(string_of(value)) : *value.getAsNumber()};
    case String:
      return {string_of(value)};
    case Type:
      return {dtype_of(value)};
    case Shape:
      if (value.getAsNull()) return {graphlint::Shape()};
      return {graphlint::Shape(read_each(value.getAsArray(), read_size))};
    case Tensor:
    case Function:
      break;
  }
  return {};
}

AttrSpec read_attribute(const Value& value) {
  using enum AttrSpec::Kind;
  const Object& attribute = *value.getAsObject();
  AttrSpec spec{.name = string_at(attribute, "name"),
                .minimum = attribute.getInteger("minimum"),
                .is_optional = attribute.getBoolean("optional").value_or(false)};
  StringRef kind = *attribute.getString("kind");
  spec.is_list = kind.consume_front("list(") && kind.consume_back(")");
  spec.kind = llvm::StringSwitch<AttrSpec::Kind>(kind)
                  .Case("int", Int)
                  .Case("float", Float)
                  .Case("bool", Bool)
                  .Case("string", String)
                  .Case("type", Type)
                  .Case("shape", Shape)
                  .Case("tensor", Tensor)
                  .Case("func", Function);
  if (const Value* given = attribute.get("default")) {
    const auto read = [&](const Value& item) { return read_item(spec.kind, item); };
    spec.default_value =
        spec.is_list ? Attribute{read_each(given->getAsArray(), read)} : read(*given);
  }
  if (spec.kind == Type) spec.allowed_dtypes = read_each(attribute.getArray("allowed"), dtype_of);
  if (spec.kind == String) {
    spec.allowed_strings = read_each(attribute.getArray("allowed"), string_of);
  }
  return spec;
}

KernelSpec read_kernel(KernelSpec::Device device, const Object& constraints) {
  KernelSpec kernel{.device = device};
  for (const auto& [attribute, dtypes] : constraints) {
    kernel.constraints.push_back({attribute.str(), read_each(dtypes.getAsArray(), dtype_of)});
  }
  std::ranges::sort(kernel.constraints, {}, &KernelSpec::Constraint::attribute);
  return kernel;
}

std::vector<KernelSpec> read_kernels(const Object& by_device) {
  using enum KernelSpec::Device;
  std::vector<KernelSpec> kernels;
  for (const auto& [name, device] : {std::pair("cpu", Cpu), {"gpu", Gpu}, {"default", Default}}) {
    const auto read = [&](const Value& row) { return read_kernel(device, *row.getAsObject()); };
    llvm::append_range(kernels, read_each(by_device.getArray(name), read));
  }
  return kernels;
}

OpSpec read_op(std::string_view name, const Value& value) {
  const Object& op = *value.getAsObject();
  const Object* kernels = op.getObject("kernels");
  return {.name = std::string(name),
          .inputs = read_each(op.getArray("inputs"), read_argument),
          .outputs = read_each(op.getArray("outputs"), read_argument),
          .attributes = read_each(op.getArray("attributes"), read_attribute),
          .kernels = kernels ? read_kernels(*kernels) : std::vector<KernelSpec>(),
          .gradient = llvm::StringSwitch<OpSpec::Gradient>(string_at(op, "gradient"))
                          .Case("defined", OpSpec::Gradient::Defined)
                          .Case("not-needed", OpSpec::Gradient::NotNeeded)
                          .Default(OpSpec::Gradient::Missing),
          .is_stateful = op.getBoolean("stateful").value_or(false),
          .allows_uninitialized_input = op.getBoolean("uninitialized").value_or(false),
          .removed_in_version = op.getInteger("removed")};
}

/// All the versions of an ONNX op, oldest first. One that is not ONNX's own has no name.
std::vector<OpSpec> read_versions(std::string_view name, const Value& value) {
  return read_each(value.getAsArray(), [&](const Value& version) {
    const Object& object = *version.getAsObject();
    OpSpec spec = read_op(object.get("foreign") ? "" : name, version);
    spec.since_version = *object.getInteger("since");
    return spec;
  });
}

/// A parameter, setter or field of a class.
struct Member {
  explicit Member(const Value& value)
      : type(string_of((*value.getAsArray())[0])),
        spelling(string_of((*value.getAsArray())[1])),
        name(string_of((*value.getAsArray())[2])) {}

  std::string type;
  std::string spelling;
  std::string name;
};

Wrapper::Parameter read_parameter(const Value& value) {
  using enum Wrapper::Parameter::Kind;
  const Member member(value);
  if (member.type == "Input") return {Input, member.name};
  return {member.type == "InputList" ? InputList : Attribute, member.name};
}

Wrapper::Setter read_setter(const Value& value) {
  const Member member(value);
  return {member.spelling, member.name};
}

Wrapper::Field read_field(const Value& value) {
  const Member member(value);
  return {member.spelling, member.name, member.type == "OutputList"};
}

Wrapper read_wrapper(std::string_view qualified, const Value& value) {
  const Object& wrapper = *value.getAsObject();
  StringRef name = qualified;
  name.consume_front("internal::");
  return {.name = name.str(),
          .op = string_at(wrapper, "op"),
          .parameters = read_each(wrapper.getArray("parameters"), read_parameter),
          .setters = read_each(wrapper.getArray("setters"), read_setter),
          .fields = read_each(wrapper.getArray("fields"), read_field)};
}

/// The lines of one kind, each read into an Entry when it is first asked for.
template <class Entry>
class Section {
 public:
  using Read = Entry (*)(std::string_view name, const Value&);
  explicit Section(Read read) : read_(read) {}

  void add(std::string_view name, std::string_view json) { lines_[name].json = json; }

  const Entry* find(std::string_view name) {
    const auto found = lines_.find(name);
    if (found == lines_.end()) return nullptr;
    Line& line = found->second;
    std::call_once(line.once, [&] {
      line.entry = std::make_unique<Entry>(read_(name, cantFail(llvm::json::parse(line.json))));
    });
    return line.entry.get();
  }

  std::vector<std::string_view> names() const {
    const auto keys = llvm::make_first_range(lines_);
    return {keys.begin(), keys.end()};
  }

 private:
  struct Line {
    std::string_view json;
    std::once_flag once;
    std::unique_ptr<Entry> entry;
  };

  Read read_;
  std::map<std::string_view, Line> lines_;
};

}  // namespace

struct Catalog::Index {
  Section<OpSpec> ops{read_op};
  Section<std::vector<OpSpec>> versions{read_versions};
  int64_t first_opset = 0;
  int64_t last_opset = 0;
  Section<Wrapper> wrappers{read_wrapper};
  Section<std::string> aliases{[](std::string_view, const Value& name) { return string_of(name); }};
  Section<std::vector<DType>> casts{[](std::string_view, const Value& targets) {
    return read_each(targets.getAsArray(), dtype_of);
  }};
};

Catalog::Catalog(std::string_view text) : index_(std::make_unique<Index>()) {
  for (const StringRef line : llvm::split(text, '\n')) {
    const auto [kind, rest] = line.split(' ');
    const auto [name, json] = rest.split(' ');
    if (kind == "op") index_->ops.add(name, json);
    if (kind == "versions") index_->versions.add(name, json);
    if (kind == "opsets") {
      llvm::to_integer(name, index_->first_opset);
      llvm::to_integer(json, index_->last_opset);
    }
    if (kind == "class") index_->wrappers.add(name, json);
    if (kind == "alias") index_->aliases.add(name, json);
    if (kind == "cast") index_->casts.add(name, json);
  }
}

Catalog::~Catalog() = default;

const Catalog& Catalog::tensorflow() {
  static const Catalog catalog(embedded("tensorflow.catalog"));
  return catalog;
}

const Catalog& Catalog::onnx() {
  static const Catalog catalog(embedded("onnx.catalog"));
  return catalog;
}

const OpSpec* Catalog::op(std::string_view name) const { return index_->ops.find(name); }

const OpSpec* Catalog::op(std::string_view name, int64_t opset) const {
  const std::vector<OpSpec>* versions = index_->versions.find(name);
  if (!versions || opset < index_->first_opset || opset > index_->last_opset) return nullptr;
  const OpSpec* current = &versions->front();
  for (const OpSpec& version : *versions) {
    if (version.since_version <= opset) current = &version;
  }
  return current->name.empty() ? nullptr : current;
}

const Wrapper* Catalog::wrapper(std::string_view class_name) const {
  const std::string* aliased = index_->aliases.find(class_name);
  return index_->wrappers.find(aliased ? *aliased : class_name);
}

std::vector<std::string_view> Catalog::op_names() const {
  std::vector<std::string_view> names = index_->ops.names();
  llvm::append_range(names, index_->versions.names());
  return names;
}

std::vector<std::string_view> Catalog::wrapper_names() const { return index_->wrappers.names(); }

bool Catalog::can_cast(DType from, DType to) const {
  const std::vector<DType>* targets = index_->casts.find(to_string(from));
  return from == to || (targets && llvm::is_contained(*targets, to));
}

}  // namespace graphlint::graph
