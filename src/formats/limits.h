// The limits of the readers. docs/limits.md lists them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace graphlint::formats {

/// Of messages in messages, and of functions that call functions. Protobuf's own limit, which
/// keeps every recursion over a model well within the stack.
inline constexpr int kMaxNesting = 100;

/// Protobuf counts bytes in an int. A binary file's weights do not count: they are passed over.
inline constexpr size_t kMaxMessageBytes = (size_t{1} << 31) - 1;

/// In one file. The largest graphs that we know have a few hundred thousand, and each costs 3 kB.
inline constexpr size_t kMaxNodes = 1'000'000;

/// The outputs of an op that we do not know are counted from the highest index in use.
inline constexpr uint32_t kMaxOutputIndex = 65535;

/// Scales, ranges and epsilons are this small. Any larger tensor of floats is weights.
inline constexpr int64_t kMaxKnownReals = 8;

/// A few bytes can fill thousands of elements. Past this many in one file, only tensors as small
/// as a shape keep theirs.
inline constexpr int64_t kMaxElementsPerFile = 500'000;

/// An ONNX function is expanded at each call, which can double with each level of calls. Past this
/// many bytes of function bodies, some 200,000 nodes, a call is not followed.
inline constexpr size_t kMaxExpandedBytes = size_t{8} << 20;

}  // namespace graphlint::formats
