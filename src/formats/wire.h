// Walks protobuf's wire format in place, so that the weights in a mapped file are never touched.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "graphlint/dtype.h"

namespace google::protobuf {
class Descriptor;
}

namespace graphlint::formats {

/// Takes one varint from the front of `bytes`.
std::optional<uint64_t> take_varint(std::string_view& bytes);

struct WireField {
  enum class Type : uint8_t { Varint = 0, Fixed64 = 1, Bytes = 2, Fixed32 = 5 };
  uint32_t number = 0;
  Type type = Type::Varint;
  /// A varint's value.
  uint64_t value = 0;
  /// A string's or a message's bytes: as many as there are, where the file is cut short.
  std::string_view payload;
  /// The field with its tag.
  std::string_view whole;
};

/// The fields of one message.
class WireReader {
 public:
  enum class State : uint8_t { Sound, Truncated, Malformed };

  explicit WireReader(std::string_view message) : rest_(message) {}

  /// Nothing at the end, or after a fault.
  std::optional<WireField> next();
  State state() const { return state_; }

 private:
  std::string_view rest_;
  State state_ = State::Sound;
};

/// The first field of that number and type, among the first few of a message.
std::optional<WireField> peek(std::string_view message, uint32_t number, WireField::Type type);

/// How a format stores a tensor. One whose elements we do not want keeps only its `header` fields,
/// and gains the field `omitted_bytes`: the length of its `raw_field`.
struct Weights {
  const google::protobuf::Descriptor* tensor = nullptr;
  std::span<const uint32_t> header;
  uint32_t raw_field = 0;
  uint32_t dtype_field = 0;
  DType (*to_dtype)(int64_t number) = nullptr;
};

/// Appends `message` to `out`, less its weights and the large fields that `type` does not declare.
/// Every few megabytes it calls `release`, which may drop the pages that are mapped so far.
WireReader::State copy_structure(std::string_view message, const google::protobuf::Descriptor& type,
                                 const Weights& weights, llvm::function_ref<void()> release,
                                 std::string& out);

/// Of TensorFlow's and ONNX's, in what `copy_structure` made. Those in tiny graphs go uncounted.
size_t count_nodes(std::string_view structure, const google::protobuf::Descriptor& type);

}  // namespace graphlint::formats
