// Resources that hold tensors between Runs: queues, lookup tables and iterators.
#include "rules/ops/common/settings.h"
#include "rules/ops/common/variable.h"

namespace graphlint::rules::ops {
namespace {

/// The older ops pass a handle as a reference to two strings.
Sizes handle_shape(Inference& op) {
  return op.spec().outputs.front().dtype == DType::Resource ? Sizes() : Sizes{2};
}

void scalar_result(Inference& op) { op.outputs({}); }

void queue(Inference& op) {
  std::vector<ElementType> dtypes = op.dtypes("component_types");
  std::vector<Sizes> shapes = op.shapes("shapes");
  op.in_kernel();
  op.fail_if(!shapes.empty() && shapes.size() != dtypes.size(),
             "is given {} shapes for {} components", std::ssize(shapes), std::ssize(dtypes));
  shapes.resize(dtypes.size(), Sizes::unknown());
  std::vector<Tensor> components;
  if (op.name().starts_with("Priority")) {
    components.push_back({.dtype = {DType::Int64}, .shape = Shape::scalar()});
  }
  for (size_t i = 0; i < dtypes.size(); ++i) {
    components.push_back({.dtype = dtypes[i], .shape = shapes[i].shape()});
  }
  output_handle(op, handle_shape(op), std::move(components));
}

/// The queue behind the first input, which must hold components of these dtypes.
Operand queue_of(Inference& op, const std::vector<ElementType>& dtypes) {
  op.fail_if(conflict(op.integer("timeout_ms"), -1), "takes no timeout, but is given {}",
             op.integer("timeout_ms"));
  Operand handle = handle_at(op, "handle");
  const Resource* queue = handle.tensor().resource.get();
  if (!queue) return handle;
  op.fail_if(is_other_resource(handle, "Queue"), "needs {} to be a queue, but {} made it", handle,
             queue->op);
  op.fail_if(dtypes.size() != queue->components.size(),
             "has {} components, but the queue {} holds {}", std::ssize(dtypes), handle,
             std::ssize(queue->components));
  for (int64_t i = 0; i < std::ssize(dtypes); ++i) {
    op.fail_if(conflict(dtypes[i], handle.component(i).dtype()),
               "has {} as component {}, but the queue holds {} there", dtypes[i], i,
               handle.component(i).dtype());
  }
  return handle;
}

void enqueue(Inference& op) {
  const std::vector<Operand> values = op.inputs("components");
  std::vector<ElementType> dtypes;
  dtypes.reserve(values.size());
  for (const Operand& value : values) dtypes.push_back(value.dtype());
  op.in_kernel();
  const Operand queue = queue_of(op, dtypes);
  const bool is_batch = op.name().starts_with("QueueEnqueueMany");
  for (int64_t i = 0; i < std::ssize(values); ++i) {
    if (is_batch)
      op.merge(op.with_min_rank(values[i], 1)[0].called("batch"), values[0][0].called("batch"));
    const Sizes slot = queue.component(i);
    op.merge(values[i], is_batch ? slot.inserting(0, {}).called("queue's batch")
                                 : slot.called("queue's slot"));
  }
}

void dequeue(Inference& op) {
  const bool is_batch = op.input("n").present();
  const Size count = is_batch ? op.at_least(op.input("n").value(), 0) : Size();
  op.in_kernel();
  const Operand queue = queue_of(op, op.dtypes("component_types"));
  const bool is_exact = op.name().starts_with("QueueDequeueMany");
  for (int64_t i = 0; i < op.output_count(); ++i) {
    const Operand item = queue.component(i);
    op.output(is_batch ? item.inserting(0, is_exact ? count : Size()) : item.slice(0));
  }
}

void table(Inference& op) {
  const Operand empty_key = op.input("empty_key");
  const Sizes value = op.attribute("value_shape") ? op.shape("value_shape") : Sizes();
  output_handle(op, handle_shape(op),
                {{.dtype = op.dtype("key_dtype"),
                  .shape = empty_key.present() ? empty_key.shape() : Shape::scalar()},
                 {.dtype = op.dtype("value_dtype"), .shape = value.shape()}});
}

/// The shape of the values that go with `keys`, in the table behind the first input.
Sizes values_for(Inference& op, const Operand& keys, const ElementType& key_dtype,
                 const ElementType& value_dtype) {
  const Operand handle = handle_at(op, "table_handle");
  const Operand key = handle.component(0);
  const Operand value = handle.component(1);
  if (is_other_resource(handle, "Table")) {
    op.fail_if(true, "needs {} to be a table, but {} made it", handle,
               handle.tensor().resource->op);
  }
  op.fail_if(conflict(key_dtype, key.dtype()), "has {} keys, but the table's are {}", key_dtype,
             key.dtype());
  op.fail_if(conflict(value_dtype, value.dtype()), "has {} values, but the table's are {}",
             value_dtype, value.dtype());
  if (!key.ranked()) return Sizes::unknown();
  return keys.slice(0, keys.rank() - key.rank()) + value;
}

void find(Inference& op) {
  const Operand keys = op.input("keys");
  const Operand fallback = op.input("default_value");
  const Sizes values = values_for(op, keys, keys.dtype(), fallback.dtype());
  op.output(values);
  op.in_kernel();
  const Operand one = handle_at(op, "table_handle").component(1);
  op.fail_if(conflict(fallback.shape(), one.shape()) && conflict(fallback.shape(), values.shape()),
             "needs {} to be shaped as one value, {}, or as all of them, {}", fallback,
             one.slice(0), values.slice(0));
}

void insert(Inference& op) {
  const bool initializes = op.name().starts_with("InitializeTable");
  const bool imports = op.name() == "LookupTableImportV2" && op.building();
  const Operand keys = initializes ? op.with_rank("keys", 1) : op.input("keys");
  const Operand values = op.input("values");
  if (initializes) op.merge(keys, values);
  if (imports) op.merge(op.with_rank(keys, 1)[0], op.with_min_rank(values, 1)[0]);
  op.in_kernel();
  const Resource* table = handle_at(op, "table_handle").tensor().resource.get();
  if (table && table->op.find("Mutable") == std::string::npos) none_empty(op, keys);
  const Sizes wanted = values_for(op, keys, keys.dtype(), values.dtype());
  // A dense table may be given its own buckets, which are laid out otherwise.
  if (table && table->op.find("Dense") == std::string::npos)
    op.merge(values, wanted.called("values for its keys"));
}

void export_table(Inference& op) {
  op.in_kernel();
  values_for(op, {}, op.dtype("Tkeys"), op.dtype("Tvalues"));
}

void table_from_file(Inference& op) {
  handle_at(op, "table_handle");
  op.lone_value("filename");
}

void query(Inference& op) {
  handle_at(op, 0);
  op.outputs({});
}

void next_element(Inference& op) {
  for (const Sizes& shape : op.shapes("output_shapes")) op.output(shape);
}

}  // namespace

void containers(ShapeFunctions& ops) {
  ops.add(
      "FIFOQueue FIFOQueueV2 PaddingFIFOQueue PaddingFIFOQueueV2 PriorityQueue PriorityQueueV2 "
      "RandomShuffleQueue RandomShuffleQueueV2",
      queue, "There is a shape for each component, or none at all.");
  ops.add("QueueEnqueue QueueEnqueueMany QueueEnqueueManyV2 QueueEnqueueV2", enqueue,
          "The components have the queue's dtypes and shapes.");
  ops.add(
      "QueueDequeue QueueDequeueMany QueueDequeueManyV2 QueueDequeueUpTo QueueDequeueUpToV2 "
      "QueueDequeueV2",
      dequeue, "The components have the queue's dtypes, and a count is a scalar.");
  ops.add(
      "AnonymousHashTable AnonymousMutableDenseHashTable AnonymousMutableHashTable "
      "AnonymousMutableHashTableOfTensors HashTable HashTableV2 MutableDenseHashTable "
      "MutableDenseHashTableV2 MutableHashTable MutableHashTableOfTensors "
      "MutableHashTableOfTensorsV2 MutableHashTableV2",
      table, "Gives a handle, which carries the dtypes and shapes of the keys and values.");
  constexpr std::string_view kDtypes = "The keys and values have the table's dtypes.";
  ops.add("LookupTableFind LookupTableFindV2", find, kDtypes);
  ops.add("LookupTableExport LookupTableExportV2", export_table, kDtypes);
  ops.add(
      "InitializeTable InitializeTableV2 LookupTableImport LookupTableImportV2 LookupTableInsert "
      "LookupTableInsertV2 LookupTableRemoveV2",
      insert, "The keys and values have the table's dtypes, and there is a value for each key.");
  ops.add("InitializeTableFromTextFile InitializeTableFromTextFileV2", table_from_file,
          "The file name is a scalar.");
  ops.add("IteratorGetNext IteratorGetNextSync OptionalGetValue", next_element,
          "Gives the declared shapes.");
  ops.add(
      "LookupTableSize LookupTableSizeV2 QueueClose QueueCloseV2 QueueIsClosed QueueIsClosedV2 "
      "QueueSize QueueSizeV2",
      query, "An older op's handle is two strings.");
  ops.add(
      "AnonymousIterator AnonymousIteratorV2 AnonymousIteratorV3 BatchDataset BatchDatasetV2 "
      "CacheDataset FilterDataset FlatMapDataset Iterator IteratorFromStringHandle "
      "IteratorFromStringHandleV2 IteratorToStringHandle IteratorV2 MakeIterator MapDataset "
      "ModelDataset OneShotIterator OptimizeDataset OptionalFromValue OptionalHasValue "
      "OptionalNone PaddedBatchDataset PaddedBatchDatasetV2 ParallelMapDataset "
      "ParallelMapDatasetV2 PrefetchDataset RangeDataset RepeatDataset ShuffleDataset SkipDataset "
      "TFRecordDataset TakeDataset TensorDataset TensorSliceDataset TextLineDataset ZipDataset",
      scalar_result, "The signature alone.");
}

}  // namespace graphlint::rules::ops
