#include "formats/onnx/values.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <array>

#include "formats/file.h"
#include "graphlint/onnx.h"

namespace graphlint::formats::onnx {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr auto kHeaderFields =
    std::to_array<uint32_t>({TensorProto::kDimsFieldNumber, TensorProto::kDataTypeFieldNumber,
                             TensorProto::kNameFieldNumber, TensorProto::kExternalDataFieldNumber,
                             TensorProto::kIsExternalFieldNumber});

Shape to_shape(const google::protobuf::RepeatedField<int64_t>& sizes, const Origin& origin) {
  std::vector<Dim> dims;
  for (const int64_t size : sizes) dims.push_back(size < 0 ? Dim() : Dim(size, origin));
  return Shape(std::move(dims), origin);
}

/// Exporters write these for any size at all, so two of them need not be equal.
bool is_anonymous(llvm::StringRef name) {
  return llvm::none_of(name, llvm::isAlpha) || name.equals_insensitive("none");
}

std::optional<int64_t> byte_size(const Tensor& tensor) {
  const auto width = element_bytes(tensor.dtype.value);
  return width ? (tensor.shape.element_count() * *width).constant() : std::nullopt;
}

/// What is wrong with the file `location`, which must have `bytes` bytes. Only what lies within
/// `folder` is looked at, so a link is taken on trust.
std::optional<std::string> external_fault(llvm::StringRef folder, llvm::StringRef location,
                                          uint64_t bytes) {
  llvm::SmallString<256> below(location);
  path::remove_dots(below, /*remove_dot_dot=*/true);
  if (below.empty() || below.find('\0') != llvm::StringRef::npos)
    return "is not the name of a file";
  if (path::is_absolute(below) || *path::begin(below) == "..") {
    return "lies outside the model's folder";
  }
  llvm::SmallString<256> file(folder);
  fs::file_status status;
  for (const llvm::StringRef part : llvm::make_range(path::begin(below), path::end(below))) {
    path::append(file, part);
    if (fs::status(file, status, /*follow=*/false)) return "does not exist";
    if (fs::is_symlink_file(status)) return std::nullopt;
  }
  if (fs::is_regular_file(status) && status.getSize() >= bytes) return std::nullopt;
  if (auto opened = File::open(file.str()); !opened)
    return ReadError::take(opened.takeError()).cause;
  return format("is truncated: it has {} of at least {} bytes", status.getSize(), bytes);
}

}  // namespace

Weights weights() {
  return {TensorProto::descriptor(), kHeaderFields, TensorProto::kRawDataFieldNumber,
          TensorProto::kDataTypeFieldNumber, dtype_from_onnx};
}

ValueReader::ValueReader(Location file, std::vector<Finding>& findings)
    : file_(std::move(file)), serial_(llvm::xxh3_64bits(file_.path())), findings_(findings) {}

Tensor ValueReader::declared(const ValueInfoProto& proto, const Origin& origin) const {
  Tensor tensor{.dtype = {DType::Unknown, origin}, .name = proto.name()};
  if (!proto.type().has_tensor_type()) {
    if (proto.type().value_case() != TypeProto::VALUE_NOT_SET) tensor.dtype.value = DType::Variant;
    return tensor;
  }
  const TypeProto::Tensor& type = proto.type().tensor_type();
  tensor.dtype.value = dtype_from_onnx(type.elem_type());
  if (!type.has_shape()) return tensor;
  std::vector<Dim> dims;
  for (const TypeProto::Dim& dim : type.shape().dim()) {
    if (dim.has_dim_value() && dim.dim_value() >= 0) {
      dims.emplace_back(dim.dim_value(), origin);
    } else if (is_anonymous(dim.dim_param())) {
      dims.push_back(Dim::unknown(origin));
    } else {
      dims.push_back(Dim::symbol(dim.dim_param(), serial_, origin));
    }
  }
  tensor.shape = Shape(std::move(dims), origin);
  return tensor;
}

Tensor ValueReader::tensor(const TensorProto& proto, const Origin& origin) {
  Tensor tensor{.dtype = {dtype_from_onnx(proto.data_type()), origin},
                .shape = to_shape(proto.dims(), origin),
                .name = proto.name()};
  if (proto.is_external()) {
    check_external(proto, tensor);
    return tensor;
  }
  check_length(proto, tensor);
  if (proto.has_omitted_bytes() || !elements_.wants(tensor)) return tensor;

  StoredValues values{.raw = proto.raw_data()};
  append(values.integers, proto.int32_data());
  append(values.integers, proto.int64_data());
  append(values.integers, proto.uint64_data());
  append(values.reals, proto.float_data());
  append(values.reals, proto.double_data());
  append(values.strings, proto.string_data());
  elements_.read(std::move(values), tensor);
  return tensor;
}

Tensor ValueReader::tensor(const SparseTensorProto& proto, const Origin& origin) {
  return {.dtype = tensor(proto.values(), origin).dtype,
          .shape = to_shape(proto.dims(), origin),
          .name = proto.values().name()};
}

Attribute ValueReader::attribute(const AttributeProto& proto, const Origin& origin) {
  // The trees of ai.onnx.ml keep their weights in lists.
  if (std::max({proto.floats_size(), proto.ints_size(), proto.strings_size()}) >
      kMaxKnownElements) {
    return {std::monostate(), origin};
  }
  Attribute::List list;
  switch (proto.type()) {
    case AttributeProto::FLOAT:
      return {double{proto.f()}, origin};
    case AttributeProto::INT:
      return {Integer(proto.i(), origin), origin};
    case AttributeProto::STRING:
      return {proto.s(), origin};
    case AttributeProto::TENSOR:
      return {tensor(proto.t(), origin), origin};
    case AttributeProto::SPARSE_TENSOR:
      return {tensor(proto.sparse_tensor(), origin), origin};
    case AttributeProto::FLOATS:
      for (const double real : proto.floats()) list.push_back({real, origin});
      break;
    case AttributeProto::INTS:
      for (const int64_t number : proto.ints()) list.push_back({Integer(number, origin), origin});
      break;
    case AttributeProto::STRINGS:
      for (const std::string& text : proto.strings()) list.push_back({text, origin});
      break;
    default:
      return {std::monostate(), origin};
  }
  return {std::move(list), origin};
}

void ValueReader::report(const std::string& owner, std::string message) {
  findings_.push_back(
      {.rule = "model-format", .at = file_, .message = std::move(message), .owner = owner});
}

void ValueReader::check_length(const TensorProto& proto, const Tensor& tensor) {
  const uint64_t stored = proto.omitted_bytes() + proto.raw_data().size();
  const auto needed = byte_size(tensor);
  if (stored == 0 || !needed || std::cmp_equal(stored, *needed)) return;
  report(tensor.name, format("the {} constant {} needs {} bytes, but the model holds {}",
                             tensor.dtype, tensor, *needed, stored));
}

void ValueReader::check_external(const TensorProto& proto, const Tensor& tensor) {
  std::string location;
  int64_t offset = 0;
  for (const Entry& entry : proto.external_data()) {
    if (entry.key() == "location") location = entry.value();
    if (entry.key() == "offset") llvm::to_integer(entry.value(), offset, 10);
  }
  if (faulty_files_.contains(location)) return;
  const auto end = (Integer(offset) + byte_size(tensor).value_or(0)).constant();
  const auto fault = external_fault(path::parent_path(file_.path()), location,
                                    std::max<int64_t>(end.value_or(INT64_MAX), 0));
  if (!fault) return;
  faulty_files_.insert(location);
  report(tensor.name,
         format("the data of '{}' is kept in '{}', which {}", tensor.name, location, *fault));
}

}  // namespace graphlint::formats::onnx
