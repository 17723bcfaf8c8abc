#include "ir/serialize.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <bit>

#include "graphlint/format.h"
#include "ir/ops.h"
#include "unit.pb.h"

namespace graphlint::ir {
namespace {

constexpr std::string_view kMagic = "graphlint IR ";
/// Raise it whenever ir.h or unit.proto changes its meaning.
constexpr std::string_view kVersion = "2 ";

/// Trees and types are walked by recursion. The frontend's own limit keeps it well below this.
constexpr uint32_t kMaxDepth = 4096;
/// Each call makes room for all its slots.
constexpr uint32_t kMaxSlots = 1 << 20;

using WireNodes = google::protobuf::RepeatedPtrField<wire::Node>;

class Writer {
 public:
  explicit Writer(wire::Unit& out) : out_(out) {}

  void write(const Unit& unit) {
    out_.set_source(unit.source);
    out_.set_directory(unit.directory);
    out_.set_target(unit.target);
    for (const Function& function : unit.functions) write(function, *out_.add_functions());
    for (const Record& record : unit.records) write(record, *out_.add_records());
    for (const Global& global : unit.globals) write(global, *out_.add_globals());
    out_.mutable_missing_headers()->Add(unit.missing_headers.begin(), unit.missing_headers.end());
    out_.set_errors(unit.errors);
  }

 private:
  uint32_t index(const Type* type) {
    if (const auto known = indices_.find(type); known != indices_.end()) return known->second;
    wire::Type out;
    out.set_kind(static_cast<uint32_t>(type->kind));
    out.set_is_const(type->is_const);
    out.set_is_signed(type->is_signed);
    out.set_bytes(type->bytes);
    out.set_number(type->number);
    out.set_name(type->name);
    for (const Type* argument : type->arguments) out.add_arguments(index(argument));
    *out_.add_types() = std::move(out);
    return indices_[type] = out_.types_size() - 1;
  }

  uint32_t index(const Callee* callee) {
    if (const auto known = indices_.find(callee); known != indices_.end()) return known->second;
    wire::Callee out;
    out.set_name(callee->name);
    out.set_key(callee->key);
    for (const Type* type : callee->parameters) out.add_parameters(index(type));
    for (const Type* type : callee->template_arguments) out.add_template_arguments(index(type));
    out.set_result(index(callee->result));
    out.set_is_method(callee->is_method);
    for (const Callee* forward : callee->forwards) out.add_forwards(index(forward));
    *out_.add_callees() = std::move(out);
    return indices_[callee] = out_.callees_size() - 1;
  }

  void write(const Location& at, wire::Location& out) {
    if (!at) return;
    const auto [file, is_new] = files_.try_emplace(at.path(), files_.size() + 1);
    if (is_new) out_.add_files(*at.file);
    out.set_file(file->second);
    out.set_line(at.line);
    out.set_column(at.column);
    out.set_end_line(at.end_line);
    out.set_end_column(at.end_column);
  }

  void write(const Node& node, WireNodes& tree) {
    for (const Node& operand : node.operands) write(operand, tree);
    wire::Node& out = *tree.Add();
    out.set_op(static_cast<uint32_t>(node.op));
    out.set_type(index(node.type));
    write(node.at, *out.mutable_at());
    out.set_number(node.number);
    out.set_real_bits(std::bit_cast<uint64_t>(node.real));
    if (!node.text.empty()) out.set_text(node.text);
    if (node.callee) out.set_callee(index(node.callee) + 1);
    out.set_operands(node.operands.size());
  }

  void write(const Function& function, wire::Function& out) {
    out.set_kind(static_cast<uint32_t>(function.kind));
    out.set_key(function.key);
    out.set_name(function.name);
    write(function.at, *out.mutable_at());
    out.set_record(function.record);
    for (const Parameter& parameter : function.parameters) {
      wire::Parameter& added = *out.add_parameters();
      added.set_name(parameter.name);
      added.set_type(index(parameter.type));
      for (const Node& value : parameter.default_value)
        write(value, *added.mutable_default_value());
    }
    out.set_result(index(function.result));
    out.set_slots(function.slots);
    write(function.body, *out.mutable_body());
  }

  void write(const Record& record, wire::Record& out) {
    out.set_key(record.key);
    out.set_name(record.name);
    out.mutable_bases()->Add(record.bases.begin(), record.bases.end());
    for (const Field& field : record.fields) {
      wire::Field& added = *out.add_fields();
      added.set_name(field.name);
      added.set_type(index(field.type));
    }
    for (const auto& [method, overrider] : record.overriders) {
      wire::Overrider& added = *out.add_overriders();
      added.set_method(method);
      added.set_overrider(overrider);
    }
    out.mutable_call_operators()->Add(record.call_operators.begin(), record.call_operators.end());
  }

  void write(const Global& global, wire::Global& out) {
    out.set_key(global.key);
    out.set_name(global.name);
    write(global.at, *out.mutable_at());
    out.set_type(index(global.type));
    for (const Node& value : global.initializer) write(value, *out.mutable_initializer());
    out.set_slots(global.slots);
    out.set_flag(global.flag);
  }

  wire::Unit& out_;
  llvm::DenseMap<const void*, uint32_t> indices_;
  llvm::StringMap<uint32_t> files_;
};

/// It reads on past a fault, with stand-ins for what is bad, and reports the first.
class Reader {
 public:
  llvm::Expected<Unit> read(const wire::Unit& in) {
    unit_.source = in.source();
    unit_.directory = in.directory();
    unit_.target = in.target();
    unit_.missing_headers.assign(in.missing_headers().begin(), in.missing_headers().end());
    unit_.errors = in.errors();
    for (const std::string& file : in.files()) files_.push_back(Location::in(file).file);
    for (const wire::Type& type : in.types()) unit_.types.push_back(read(type));
    for (const wire::Callee& callee : in.callees()) unit_.callees.push_back(read(callee));
    for (const wire::Function& function : in.functions()) unit_.functions.push_back(read(function));
    for (const wire::Record& record : in.records()) unit_.records.push_back(read(record));
    for (const wire::Global& global : in.globals()) unit_.globals.push_back(read(global));
    if (fault_) return llvm::createStringError(llvm::Twine("the IR is corrupt: ") + fault_);
    return std::move(unit_);
  }

 private:
  bool require(bool holds, const char* fault) {
    if (!holds && !fault_) fault_ = fault;
    return holds;
  }

  template <typename Enum>
  Enum enumerator(uint32_t number, Enum last) {
    return require(number <= static_cast<uint32_t>(last), "a kind is out of range")
               ? static_cast<Enum>(number)
               : Enum();
  }

  const Type* type(uint32_t index) {
    return require(index < unit_.types.size(), "a type is missing") ? &unit_.types[index] : nullptr;
  }

  const Callee* callee(uint32_t index) {
    return require(index < unit_.callees.size(), "a callee is missing") ? &unit_.callees[index]
                                                                        : nullptr;
  }

  Location read(const wire::Location& in) {
    if (in.file() == 0 || !require(in.file() <= files_.size(), "a file is missing")) return {};
    return {files_[in.file() - 1], in.line(), in.column(), in.end_line(), in.end_column()};
  }

  Type read(const wire::Type& in) {
    Type out{enumerator(in.kind(), Type::Kind::Constant),
             in.is_const(),
             in.is_signed(),
             in.bytes(),
             in.number(),
             in.name()};
    uint32_t depth = 1;
    for (const uint32_t argument : in.arguments()) {
      out.arguments.push_back(type(argument));
      if (out.arguments.back()) depth = std::max(depth, type_depths_[argument] + 1);
    }
    type_depths_.push_back(depth);
    require(depth <= kMaxDepth, "a type is nested too deeply");
    if (out.kind >= Type::Kind::Pointer && out.kind <= Type::Kind::Array) {
      require(out.arguments.size() == 1, "a pointer or array has no element type");
    }
    require(out.kind != Type::Kind::Array || out.number >= -1, "an array has a negative size");
    return out;
  }

  Callee read(const wire::Callee& in) {
    Callee out{.name = in.name(),
               .key = in.key(),
               .result = type(in.result()),
               .is_method = in.is_method()};
    for (const uint32_t index : in.parameters()) out.parameters.push_back(type(index));
    for (const uint32_t index : in.template_arguments())
      out.template_arguments.push_back(type(index));
    for (const uint32_t index : in.forwards()) out.forwards.push_back(callee(index));
    require(!out.is_method || !out.parameters.empty(), "a method has no object");
    return out;
  }

  void check(const Node& node, uint32_t slots) {
    const OpForm& form = form_of(node.op);
    const std::vector<Node>& operands = node.operands;
    if (!require(operands.size() >= form.min_operands && operands.size() <= form.max_operands,
                 "a node has the wrong number of operands")) {
      return;
    }
    if (node.op == Op::Local || node.op == Op::Declare || node.op == Op::Catch) {
      require(node.number >= (node.op == Op::Catch ? -1 : 0) && node.number < slots,
              "a slot is out of range");
    }
    const bool is_call =
        node.op == Op::Call || node.op == Op::CallVirtual || node.op == Op::Construct;
    if ((is_call || node.op == Op::Function) && require(node.callee, "a call has no callee")) {
      require(!is_call || operands.size() >= node.callee->parameters.size(),
              "a call has too few arguments");
    }
    for (size_t i = 0; i < operands.size(); ++i) {
      const Op op = operands[i].op;
      require((op == Op::Member) == (node.op == Op::Aggregate) &&
                  (op == Op::Catch) == (node.op == Op::Try && i > 0) &&
                  (node.op != Op::Switch || i == 0 || op == Op::Block),
              "a node is out of place");
    }
  }

  /// None, or one.
  std::vector<Node> read(const WireNodes& tree, uint32_t slots) {
    require(slots <= kMaxSlots, "a function has too many slots");
    std::vector<Node> stack;
    std::vector<uint32_t> depths;
    for (const wire::Node& in : tree) {
      if (fault_ || !require(in.operands() <= stack.size(), "an operand is missing")) break;
      const size_t first = stack.size() - in.operands();
      Node node{
          enumerator(in.op(), Op::Check),
          type(in.type()),
          read(in.at()),
          in.number(),
          std::bit_cast<double>(in.real_bits()),
          in.text(),
          in.callee() == 0 ? nullptr : callee(in.callee() - 1),
          {std::make_move_iterator(stack.begin() + first), std::make_move_iterator(stack.end())}};
      check(node, slots);
      uint32_t depth = 1;
      for (size_t i = first; i < depths.size(); ++i) depth = std::max(depth, depths[i] + 1);
      require(depth <= kMaxDepth, "code is nested too deeply");
      stack.resize(first);
      depths.resize(first);
      stack.push_back(std::move(node));
      depths.push_back(depth);
    }
    require(stack.size() <= 1, "a node belongs to no tree");
    return stack;
  }

  Function read(const wire::Function& in) {
    Function out{.kind = enumerator(in.kind(), Function::Kind::Lambda),
                 .key = in.key(),
                 .name = in.name(),
                 .at = read(in.at()),
                 .record = in.record(),
                 .result = type(in.result()),
                 .slots = in.slots()};
    for (const wire::Parameter& each : in.parameters()) {
      out.parameters.push_back(
          {each.name(), type(each.type()), read(each.default_value(), out.slots)});
    }
    require(out.parameters.size() <= out.slots, "a parameter has no slot");
    std::vector<Node> body = read(in.body(), out.slots);
    if (require(!body.empty(), "a function has no body")) out.body = std::move(body[0]);
    return out;
  }

  Record read(const wire::Record& in) {
    Record out{.key = in.key(),
               .name = in.name(),
               .bases = {in.bases().begin(), in.bases().end()},
               .call_operators = {in.call_operators().begin(), in.call_operators().end()}};
    for (const wire::Field& each : in.fields())
      out.fields.push_back({each.name(), type(each.type())});
    for (const wire::Overrider& each : in.overriders())
      out.overriders[each.method()] = each.overrider();
    return out;
  }

  Global read(const wire::Global& in) {
    return {
        in.key(),   in.name(), read(in.at()), type(in.type()), read(in.initializer(), in.slots()),
        in.slots(), in.flag()};
  }

  Unit unit_;
  std::vector<std::shared_ptr<const std::string>> files_;
  std::vector<uint32_t> type_depths_;
  const char* fault_ = nullptr;
};

/// One changed bit may well decode, as another program with other findings.
std::string checksum_line(std::string_view message) {
  return graphlint::format("{:016x}\n", llvm::xxh3_64bits(message));
}

}  // namespace

std::string with_header(std::string_view message) {
  return graphlint::format("{}{}{}{}", kMagic, kVersion, checksum_line(message), message);
}

std::string serialize(const Unit& unit) {
  google::protobuf::Arena arena;
  wire::Unit& message = *google::protobuf::Arena::CreateMessage<wire::Unit>(&arena);
  Writer(message).write(unit);
  return with_header(message.SerializeAsString());
}

llvm::Expected<Unit> deserialize(std::string_view bytes) {
  llvm::StringRef rest = bytes;
  if (!rest.consume_front(kMagic)) return llvm::createStringError("it is not graphlint's IR");
  if (!rest.consume_front(kVersion)) {
    return llvm::createStringError("another version of graphlint captured it; capture it again");
  }
  if (!rest.consume_front(checksum_line(rest.split('\n').second))) {
    return llvm::createStringError("the IR is damaged or cut short; capture it again");
  }
  google::protobuf::Arena arena;
  wire::Unit& message = *google::protobuf::Arena::CreateMessage<wire::Unit>(&arena);
  if (rest.size() > INT32_MAX || !message.ParseFromArray(rest.data(), rest.size())) {
    return llvm::createStringError("the IR is corrupt: it cannot be decoded");
  }
  return Reader().read(message);
}

}  // namespace graphlint::ir
