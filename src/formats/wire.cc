#include "formats/wire.h"

#include <google/protobuf/descriptor.h>
#include <llvm/Support/LEB128.h>

#include <algorithm>
#include <array>

#include "formats/limits.h"
#include "graphlint/tensor.h"

namespace graphlint::formats {
namespace {

using google::protobuf::Descriptor;
using State = WireReader::State;
using Type = WireField::Type;

// A message this small holds no weights to speak of, and is quicker to copy than to walk.
constexpr size_t kSmallMessageBytes = 256;
// Room for each element's longest varint, or for a key of a checkpoint.
constexpr size_t kMaxIntegerTensorBytes = kMaxKnownElements * 12;
constexpr size_t kMaxStringTensorBytes = kMaxKnownElements * 256;
// Writers put fields in the order of their numbers, so those that tell a format come early.
constexpr int kMaxPeekedFields = 32;
// A look at one header maps up to 2 MiB around it, so headers alone would map most of a file.
constexpr ptrdiff_t kBytesBetweenReleases = 16 << 20;
constexpr unsigned kMaxVarintBytes = 10;
constexpr unsigned kLengthBytes = 5;
constexpr uint32_t kOmittedBytesField = 1000;
constexpr unsigned kTypeBits = 3;

void append_varint(uint64_t value, std::string& out) {
  std::array<uint8_t, kMaxVarintBytes> bytes{};
  out.append(bytes.begin(), bytes.begin() + llvm::encodeULEB128(value, bytes.data()));
}

void append_tag(uint32_t number, Type type, std::string& out) {
  append_varint(uint64_t{number} << kTypeBits | static_cast<uint64_t>(type), out);
}

bool wants_elements(std::string_view tensor, const Weights& weights) {
  const auto field = peek(tensor, weights.dtype_field, Type::Varint);
  const DType dtype = field ? weights.to_dtype(static_cast<int64_t>(field->value)) : DType::Unknown;
  if (dtype == DType::String) return tensor.size() <= kMaxStringTensorBytes;
  // Integers of one byte are quantised weights, never sizes or indices.
  return is_integer(dtype) && element_bytes(dtype) > 1 && tensor.size() <= kMaxIntegerTensorBytes;
}

State copy_header(std::string_view tensor, const Weights& weights, std::string& out) {
  WireReader fields(tensor);
  uint64_t raw_bytes = 0;
  while (const auto field = fields.next()) {
    if (field->number == weights.raw_field) raw_bytes = field->payload.size();
    if (std::ranges::count(weights.header, field->number) != 0) out += field->whole;
  }
  append_tag(kOmittedBytesField, Type::Varint, out);
  append_varint(raw_bytes, out);
  return fields.state();
}

struct Copier {
  const Weights& weights;
  llvm::function_ref<void()> release;
  /// Where the last release was.
  std::string_view::iterator released;
  std::string& out;

  State copy(std::string_view message, const Descriptor& type, int depth) {
    if (depth > kMaxNesting) return State::Malformed;
    if (&type == weights.tensor && !wants_elements(message, weights)) {
      return copy_header(message, weights, out);
    }
    WireReader fields(message);
    for (auto field = fields.next(); field && fields.state() == State::Sound;
         field = fields.next()) {
      if (field->whole.begin() - released > kBytesBetweenReleases) {
        release();
        released = field->whole.begin();
      }
      if (field->payload.size() <= kSmallMessageBytes) {
        out += field->whole;
        continue;
      }
      const auto* declared = type.FindFieldByNumber(static_cast<int>(field->number));
      if (!declared) continue;
      if (!declared->message_type()) {
        out += field->whole;
        continue;
      }
      // The length is known only afterwards, so it is padded to a fixed width.
      append_tag(field->number, Type::Bytes, out);
      out.append(kLengthBytes, '\0');
      const size_t start = out.size();
      if (copy(field->payload, *declared->message_type(), depth + 1) != State::Sound ||
          out.size() > kMaxMessageBytes) {
        return State::Malformed;
      }
      llvm::encodeULEB128(out.size() - start,
                          reinterpret_cast<uint8_t*>(&out[start - kLengthBytes]), kLengthBytes);
    }
    return fields.state();
  }
};

}  // namespace

std::optional<uint64_t> take_varint(std::string_view& bytes) {
  const auto* begin = reinterpret_cast<const uint8_t*>(bytes.data());
  const size_t room = std::min<size_t>(bytes.size(), kMaxVarintBytes);
  if (room == 0) return std::nullopt;
  unsigned length = 0;
  const char* error = nullptr;
  const uint64_t value = llvm::decodeULEB128(begin, &length, begin + room, &error);
  if (error) return std::nullopt;
  bytes.remove_prefix(length);
  return value;
}

std::optional<WireField> WireReader::next() {
  if (rest_.empty() || state_ != State::Sound) return std::nullopt;
  const std::string_view start = rest_;
  const auto stop = [&](State state) {
    state_ = state;
    return std::nullopt;
  };
  const auto bad_varint = [&] {
    return stop(rest_.size() < kMaxVarintBytes ? State::Truncated : State::Malformed);
  };

  const auto tag = take_varint(rest_);
  if (!tag) return bad_varint();
  if (*tag > UINT32_MAX || *tag >> kTypeBits == 0) return stop(State::Malformed);
  WireField field{static_cast<uint32_t>(*tag >> kTypeBits),
                  static_cast<Type>(*tag & ((1U << kTypeBits) - 1))};

  uint64_t length = 0;
  if (field.type == Type::Varint || field.type == Type::Bytes) {
    const auto value = take_varint(rest_);
    if (!value) return bad_varint();
    (field.type == Type::Varint ? field.value : length) = *value;
  } else if (field.type == Type::Fixed64 || field.type == Type::Fixed32) {
    length = field.type == Type::Fixed64 ? sizeof(uint64_t) : sizeof(uint32_t);
  } else {
    return stop(State::Malformed);
  }
  if (length > rest_.size()) state_ = State::Truncated;
  field.payload = rest_.substr(0, length);
  rest_.remove_prefix(field.payload.size());
  field.whole = start.substr(0, start.size() - rest_.size());
  return field;
}

std::optional<WireField> peek(std::string_view message, uint32_t number, Type type) {
  WireReader fields(message);
  for (int seen = 0; seen < kMaxPeekedFields; ++seen) {
    const auto field = fields.next();
    if (!field || (field->number == number && field->type == type)) return field;
  }
  return std::nullopt;
}

State copy_structure(std::string_view message, const Descriptor& type, const Weights& weights,
                     llvm::function_ref<void()> release, std::string& out) {
  return Copier{weights, release, message.begin(), out}.copy(message, type, 0);
}

size_t count_nodes(std::string_view structure, const Descriptor& type) {
  size_t count = type.name() == "NodeDef" || type.name() == "NodeProto";
  if (structure.size() <= kSmallMessageBytes) return count;
  WireReader fields(structure);
  while (const auto field = fields.next()) {
    const auto* declared = type.FindFieldByNumber(static_cast<int>(field->number));
    if (declared && declared->message_type()) {
      count += count_nodes(field->payload, *declared->message_type());
    }
  }
  return count;
}

}  // namespace graphlint::formats
