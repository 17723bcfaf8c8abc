// Ops on the elements of string tensors.
#include "graphlint/inference.h"
#include "rules/ops/common/algebra.h"
#include "rules/ops/common/layout.h"
#include "rules/ops/common/ragged.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

void each_string(Inference& op) {
  for (int64_t pattern = 1; pattern < op.input_count(); ++pattern) op.scalar(pattern);
  op.in_kernel();
  one_of(op, op.string("encoding"), "encoding", {"", "utf-8"});
  one_of(op, op.string("compression_type"), "compression_type", {"", "ZLIB", "GZIP"});
  op.with_length(op.integers("key"), 2);
  op.output(op.input(0));
}

void as_string(Inference& op) {
  const Operand input = op.input("input");
  const ElementType& dtype = input.dtype();
  op.in_kernel();
  if (dtype.known() && dtype != DType::String)
    one_of(op, op.string("fill"), "fill", {"", " ", "+", "-", "0", "#"});
  const bool scientific = op.flag("scientific");
  const bool shortest = op.flag("shortest");
  op.fail_if(scientific && shortest && is_floating(dtype.value),
             "cannot have both 'scientific' and 'shortest'");
  if (is_integer(dtype.value) || dtype == DType::Bool) {
    op.fail_if(scientific || shortest, "has no '{}' notation for {}",
               scientific ? "scientific" : "shortest", dtype);
    op.fail_if(above(op.integer("precision"), -1), "has no 'precision' for {}", dtype);
  }
  op.output(input);
}

void join_strings(Inference& op) {
  Sizes shape;
  bool may_be_larger = false;
  for (const Operand& part : op.inputs()) {
    may_be_larger |= !part.ranked();
    if (part.rank() > 0) shape = op.merge(shape.size() == 0 ? Sizes::unknown() : shape, part);
  }
  op.output(shape.size() == 0 && may_be_larger ? Sizes::unknown() : shape);
}

void reduce_join(Inference& op) {
  const Operand input = op.input("inputs");
  const Sizes axes = op.with_rank("reduction_indices", 0, op.building() ? 1 : kMaxRank).values();
  reduce(op, input, axes, op.flag("keep_dims"));
  op.in_kernel();
  distinct_axes(op, axes, input);
}

void split(Inference& op) {
  const Operand input = op.with_rank("input", 1);
  op.scalar(1);
  const Size pieces = op.new_symbol();
  op.output({pieces, 2});
  op.output({pieces});
  op.output({2}, {input[0], op.new_symbol()});
}

void format_template(Inference& op) {
  const Text pattern = op.string("template");
  const Text placeholder = op.string("placeholder");
  if (pattern.value && placeholder.value && !placeholder.value->empty()) {
    int64_t count = 0;
    for (size_t at = pattern.value->find(*placeholder.value); at != std::string::npos;
         at = pattern.value->find(*placeholder.value, at + placeholder.value->size())) {
      ++count;
    }
    op.fail_if(count != op.input_count(), "has {} inputs, but its template {} has places for {}",
               op.input_count(), pattern, count);
  }
  op.output({});
}

void substring(Inference& op) {
  const Operand input = op.input("input");
  const Sizes places = op.merge(op.input("pos"), op.input("len"));
  const Sizes result = op.broadcast(input, places);
  op.in_kernel();
  op.fail_if(places.size() > 0 && result.size() > 2 && conflict(input.shape(), places.shape()),
             "broadcasts only up to rank 2, but gets {} and {}", input, places);
  op.output(result);
}

void n_grams(Inference& op) {
  const Operand data = op.input("data");
  const Operand splits = op.input("data_splits");
  if (op.building()) {
    op.with_rank(data, 1);
    op.with_rank(splits, 1);
  }
  op.in_kernel();
  none_empty(op, op.integers("ngram_widths"));
  if (above(splits.product(), 0)) check_row_splits(op, splits, data.rank() == 1 ? data[0] : Size());
  op.output({op.new_symbol()});
  op.output(splits);
}

void check_replacement(Inference& op) {
  constexpr int64_t kLastCodePoint = 0x10FFFF;
  op.in_kernel();
  within(op, op.integer("replacement_char"), 0, kLastCodePoint);
}

void unicode_decode(Inference& op) {
  check_replacement(op);
  op.output({op.input("input").product() + 1});
  op.outputs({op.new_symbol()});
}

void unicode_encode(Inference& op) {
  const Operand values = op.with_rank("input_values", 1);
  const Operand splits = op.with_rank("input_splits", 1);
  check_replacement(op);
  check_row_splits(op, splits, values[0]);
  op.output({splits[0] - 1});
}

void unicode_transcode(Inference& op) {
  check_replacement(op);
  op.output(op.input("input"));
}

void fingerprint(Inference& op) {
  const Operand data = op.with_min_rank("data", 1);
  op.scalar("method");
  op.in_kernel();
  one_of(op, op.input("method").text(), "method", {"farmhash64"});
  op.output({data[0], 8});
}

}  // namespace

void strings(ShapeFunctions& ops) {
  ops.add(
      "DecodeBase64 DecodeCompressed DecodeJSONExample EncodeBase64 RegexFullMatch RegexReplace "
      "StaticRegexFullMatch StaticRegexReplace StringLength StringLower StringStrip "
      "StringToHashBucket StringToHashBucketFast StringToHashBucketStrong StringUpper "
      "UnicodeScript",
      each_string,
      "It keeps the shape. A pattern is a scalar, and an encoding is one that it knows.");
  ops.add("AsString", as_string, "Precision and notation are asked only of floating types.");
  ops.add("StringJoin", join_strings, "Those that are not scalars have one shape.");
  ops.add("ReduceJoin", reduce_join, "The axes exist, and none is repeated.");
  ops.add("StringSplit StringSplitV2", split, "It takes a vector, and a scalar delimiter.");
  ops.add("StringFormat", format_template, "The template has a place for each input.");
  ops.add("Substr", substring, "Positions and lengths have one shape, which broadcasts.");
  ops.add("StringNGrams", n_grams, "The splits cover the data, and the widths are positive.");
  ops.add("UnicodeDecode UnicodeDecodeWithOffsets", unicode_decode,
          "The replacement is a code point.");
  ops.add("UnicodeEncode", unicode_encode, "The splits cover the values.");
  ops.add("UnicodeTranscode", unicode_transcode, "The replacement is a code point.");
  ops.add("Fingerprint", fingerprint, "The data has a batch, and the method is known.");
}

}  // namespace graphlint::rules::ops
