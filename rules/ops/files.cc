// Ops that read and write files, checkpoints and summaries.
#include "rules/ops/common/variable.h"

namespace graphlint::rules::ops {
namespace {

void scalars(Inference& op) {
  for (const Operand& input : op.inputs()) op.scalar(input);
  op.outputs({});
}

void scalar_result(Inference& op) { op.outputs({}); }

/// A checkpoint op has a name, and maybe a slice, for each tensor that it saves or restores.
void check_keys(Inference& op, int64_t tensors) {
  op.lone_value(0);
  for (const char* list : {"tensor_names", "shape_and_slices", "shapes_and_slices"}) {
    const Operand keys = op.building() ? op.with_rank(list, 1) : op.input(list);
    op.fail_if(conflict(keys.product(), tensors),
               "needs {} to hold one item for each of its {} tensors", keys, tensors, keys[0]);
  }
}

void save(Inference& op) {
  check_keys(op, std::ssize(op.inputs(op.name() == "SaveV2" ? "tensors" : "data")));
}

/// What it restores is in the checkpoint, which only a Run can tell.
void restore(Inference& op) { check_keys(op, op.output_count()); }

void restore_one(Inference& op) {
  for (const Operand& input : op.inputs()) op.lone_value(input);
}

void merge_checkpoints(Inference& op) {
  op.with_rank("checkpoint_prefixes", 1);
  op.scalar("destination_prefix");
}

void matching_files(Inference& op) {
  op.with_rank(0, 0, 1);
  op.output({Size()});
}

void reader(Inference& op) { op.output(op.name().ends_with("V2") ? Sizes() : Sizes{2}); }

void use_reader(Inference& op) {
  handle_at(op, "reader_handle");
  handle_at(op, "queue_handle");
  op.scalar("num_records");
  op.outputs(op.input("num_records").present() ? Sizes{Size()} : Sizes());
}

void scalar_summary(Inference& op) {
  op.in_kernel();
  op.merge(op.input("tags"), op.input("values"));
  op.output({});
}

template <int64_t kLowest = 0, int64_t kHighest = kMaxRank>
void tagged_summary(Inference& op) {
  op.in_kernel();
  op.scalar("tag");
  const Operand tensor = op.with_rank("tensor", kLowest, kHighest);
  if (op.name() == "ImageSummary") {
    op.fail_if(outside(tensor[3], 1, 4) || tensor[3].is(2), "needs {} to be 1, 3 or 4",
               tensor[3].called("channels"));
  }
  op.output({});
}

}  // namespace

void files(ShapeFunctions& ops) {
  ops.add("PrintV2 ReadFile ShardedFilename ShardedFilespec WriteFile", scalars,
          "All inputs are scalars.");
  constexpr std::string_view kKeys = "The path is a scalar, and there is a key for each tensor.";
  ops.add("Save SaveSlices SaveV2", save, kKeys);
  ops.add("RestoreV2", restore, kKeys);
  ops.add("Restore RestoreSlice", restore_one, "All inputs are scalars.");
  ops.add("MergeV2Checkpoints", merge_checkpoints,
          "The sources are a vector, and the destination a scalar.");
  ops.add("MatchingFiles", matching_files, "The patterns are a scalar or a vector.");
  ops.add(
      "FixedLengthRecordReader FixedLengthRecordReaderV2 IdentityReader IdentityReaderV2 "
      "TFRecordReader TFRecordReaderV2 TextLineReader TextLineReaderV2 WholeFileReader "
      "WholeFileReaderV2",
      reader, "The signature alone.");
  ops.add(
      "ReaderNumRecordsProduced ReaderNumRecordsProducedV2 ReaderNumWorkUnitsCompleted "
      "ReaderNumWorkUnitsCompletedV2 ReaderRead ReaderReadUpTo ReaderReadUpToV2 ReaderReadV2 "
      "ReaderReset ReaderResetV2",
      use_reader, "An older op's handles are two strings each, and a count is a scalar.");
  ops.add("MergeSummary TensorSummary Timestamp", scalar_result, "The signature alone.");
  ops.add("ScalarSummary", scalar_summary, "There is a tag for each value.");
  ops.add("HistogramSummary TensorSummaryV2", tagged_summary<>, "The tag is a scalar.");
  ops.add("AudioSummary AudioSummaryV2", tagged_summary<2, 3>,
          "The tag is a scalar, and the audio has rank 2 or 3.");
  ops.add("ImageSummary", tagged_summary<4, 4>,
          "The tag is a scalar, and the images have rank 4 and 1, 3 or 4 channels.");
}

}  // namespace graphlint::rules::ops
