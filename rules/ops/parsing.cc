// From text and bytes to tensors.
#include <algorithm>

#include "graphlint/inference.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

const std::vector<Text>& texts_of(const Operand& operand) {
  static const std::vector<Text> kNone;
  const std::vector<Text>* texts = operand.tensor().strings();
  return texts ? *texts : kNone;
}

/// Only what is plainly no number: the kernel's own grammar has hexadecimals, "inf" and "nan".
bool is_no_number(std::string_view text, DType dtype) {
  if (is_integer(dtype)) {
    return text.find_first_of("0123456789") == std::string_view::npos ||
           text.find_first_not_of("0123456789+- \t\n\v\f\r") != std::string_view::npos;
  }
  return is_floating(dtype) && text.find_first_of("0123456789nN") == std::string_view::npos;
}

void string_to_number(Inference& op) {
  const Operand input = op.input(0);
  const ElementType dtype = op.dtype("out_type");
  op.in_kernel();
  for (const Text& text : texts_of(input)) {
    op.fail_if(text.value && is_no_number(*text.value, dtype.value), "cannot read {} as {}", text,
               dtype);
  }
  op.output(input);
}

/// How many of the output's elements these bytes make.
Size elements_in(Inference& op, const Size& bytes) {
  const ElementType dtype = op.dtype("out_type");
  const std::optional<int64_t> width = element_bytes(dtype.value);
  if (!width) return {};
  op.fail_if(indivisible(bytes, *width), "needs {} to be a multiple of {}, the bytes in one {}",
             bytes, *width, dtype);
  return floor_divide(bytes, *width);
}

void decode_raw(Inference& op) {
  const Operand input = op.input("bytes");
  op.in_kernel();
  Size bytes;
  for (const Text& text : texts_of(input)) {
    if (!text.value) continue;
    const Size length = Size(Integer(std::ssize(*text.value), text.origin)).called("length");
    op.fail_if(conflict(bytes, length), "needs strings of one length, but gets {} and {} bytes",
               bytes.number(), length.number());
    bytes = length;
  }
  op.output(input.inserting(-1, bytes.known() ? elements_in(op, bytes) : op.new_symbol()));
}

void decode_padded_raw(Inference& op) {
  const Size bytes = op.scalar("fixed_length");
  op.in_kernel();
  op.output(op.input("input_bytes").inserting(-1, elements_in(op, op.at_least(bytes, 1))));
}

void decode_csv(Inference& op) {
  const Operand records = op.input("records");
  for (const Operand& fallback : op.inputs("record_defaults")) {
    op.at_most(op.with_rank(fallback, 0, 1)[0].called("length"), 1);
  }
  op.in_kernel();
  const Text delimiter = op.string("field_delim");
  op.fail_if(delimiter.value && delimiter.value->size() != 1,
             "needs 'field_delim' to be one character, not {}", delimiter);
  const Sizes chosen = op.integers("select_cols");
  if (chosen.size() > 0) op.with_length(chosen, op.output_count());
  for (int64_t i = 0; i < chosen.size(); ++i) op.at_least(chosen[i], i ? chosen[i - 1] + 1 : 0);
  for (const Text& record : texts_of(records)) {
    const bool is_plain = record.value && !record.value->empty() &&
                          record.value->find('"') == std::string::npos && delimiter.value;
    if (!is_plain || !chosen.length().is(0) || op.stopped()) continue;
    const int64_t fields = std::ranges::count(*record.value, delimiter.value->front()) + 1;
    op.fail_if(fields != op.output_count(), "has defaults for {} fields, but {} has {}",
               op.output_count(), record, fields);
  }
  op.outputs(records);
}

void serialize_tensor(Inference& op) { op.output({}); }

void parse_tensor(Inference& op) {
  op.in_kernel();
  op.scalar("serialized");
}

/// The indices of all the sparse features, then their values, then their dense shapes.
void output_sparse_features(Inference& op, int64_t count, const Integer& rank) {
  std::vector<Size> entries(count);
  for (Size& size : entries) op.output({size = op.new_symbol(), rank});
  for (const Size& size : entries) op.output({size});
  for (int64_t i = 0; i < count; ++i) op.output({rank});
}

void output_dense_features(Inference& op, const Sizes& batch) {
  const std::vector<Sizes> shapes = op.shapes("dense_shapes");
  const std::vector<Operand> defaults = op.inputs("dense_defaults");
  op.fail_if(shapes.size() != defaults.size(), "has {} 'dense_shapes' but {} 'dense_defaults'",
             std::ssize(shapes), std::ssize(defaults));
  op.in_kernel();
  for (size_t i = 0; i < shapes.size() && !op.stopped(); ++i) {
    // A feature of varying length has a lone value to pad with; a required one has no default.
    if (shapes[i].is_constant() && above(defaults[i].product(), 0)) {
      op.merge(defaults[i], shapes[i]);
    }
    op.output(batch + shapes[i]);
  }
}

void parse_examples(Inference& op) {
  const bool is_single = op.name() == "ParseSingleExample";
  const bool has_key_vectors = op.name() == "ParseExampleV2";
  if (is_single) op.in_kernel();
  const Operand batch =
      op.with_rank("serialized", is_single || has_key_vectors ? 0 : 1, !is_single);
  const int64_t sparse = std::ssize(op.dtypes("sparse_types"));
  const int64_t ragged = std::ssize(op.dtypes("ragged_value_types"));
  op.merge(op.integer(has_key_vectors || is_single ? "num_sparse" : "Nsparse"), sparse);
  if (op.building()) op.with_rank("names", has_key_vectors ? 0 : 1, 1);
  op.with_length(op.integers("sparse_keys"), sparse);
  op.with_length(op.integers("dense_keys"), std::ssize(op.inputs("dense_defaults")));
  op.with_length(op.integers("ragged_split_types"), ragged);
  output_sparse_features(op, sparse, batch.length() + 1);
  output_dense_features(op, batch);
  const Operand names = op.input("names");
  if (above(names.product(), 0)) op.merge(names, batch);
  if (!has_key_vectors) return;
  op.with_length(op.input("sparse_keys").values(), sparse);
  op.with_length(op.input("dense_keys").values(), std::ssize(op.inputs("dense_defaults")));
  op.with_length(op.input("ragged_keys").values(), ragged);
  for (int64_t i = 0; i < ragged; ++i) op.output({op.new_symbol()});
  op.outputs({batch.rank() == 1 ? batch[0] + 1 : Integer()});
}

}  // namespace

void parsing(ShapeFunctions& ops) {
  ops.add("StringToNumber", string_to_number, "It keeps the shape. A constant text is a number.");
  ops.add("DecodeRaw", decode_raw, "Constant strings have one length, of whole elements.");
  ops.add("DecodePaddedRaw", decode_padded_raw, "The length is a positive number of elements.");
  ops.add("DecodeCSV", decode_csv,
          "Each field has at most one default, and a constant record has as many fields.");
  ops.add("SerializeTensor", serialize_tensor, "The result is a scalar.");
  ops.add("ParseTensor", parse_tensor, "It takes a scalar.");
  ops.add("ParseExample ParseExampleV2 ParseSingleExample", parse_examples,
          "Keys, types, shapes and defaults agree in number, and each default fits its feature.");
}

}  // namespace graphlint::rules::ops
