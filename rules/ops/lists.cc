// TensorLists and TensorArrays, which carry the steps of a loop.
#include <set>

#include "graphlint/inference.h"
#include "graphlint/op_sites.h"
#include "rules/ops/common/settings.h"

namespace graphlint::rules::ops {
namespace {

/// What a handle holds: the declared element, and a vector as long as the list.
struct List {
  Operand element;
  Size length;
};

List list_at(Inference& op, InputRef handle) {
  const Operand operand = op.input(handle);
  const Resource* resource = operand.tensor().resource.get();
  if (!resource || resource->op.find("Tensor") == std::string::npos) return {};
  return {operand.component(0), operand.component(1)[0].called("length")};
}

void output_list(Inference& op, const ElementType& dtype, const Sizes& element,
                 const Integer& length, const Sizes& handle = {}) {
  op.output(handle).resource = std::make_shared<const Resource>(Resource{
      .op = std::string(op.name()),
      .components = {{.dtype = dtype, .shape = element.shape()}, {.shape = Shape({length})}}});
}

Sizes asked_shape(Inference& op) {
  return partial_shape(op, "element_shape").called("element shape");
}

/// The list that an op reads, with the element's shape as both of them know it.
Sizes element_of(Inference& op, const List& list) {
  op.merge(list.element.dtype(), op.dtype("element_dtype"));
  return op.merge(list.element, asked_shape(op));
}

void reserve(Inference& op) {
  const Sizes element = asked_shape(op);
  op.in_kernel();
  const Size length = op.at_least(op.scalar("num_elements"), 0);
  op.scalar("max_num_elements");

  output_list(op, op.dtype("element_dtype"), element, length);
}

void from_tensor(Inference& op) {
  const Sizes element = asked_shape(op);
  op.in_kernel();
  const Operand tensor = op.with_min_rank("tensor", 1);
  op.merge(tensor.slice(1).called("rows' shape"), element);
  const bool is_scattered = op.input("indices").present();
  if (is_scattered) op.merge(op.input("indices").product(), tensor[0]);
  const Size length = op.at_least(op.scalar("num_elements"), -1);
  op.check({op.node(), op.input("indices").values(), above(length, -1) ? length : Size()});
  output_list(op, tensor.dtype(), element, is_scattered ? Size() : tensor[0]);
}

void stack_list(Inference& op) {
  const List list = list_at(op, 0);
  const Sizes element = element_of(op, list);
  op.in_kernel();
  const Size expected = op.integer("num_elements");
  const Size length = conflict(expected, -1) ? op.merge(expected, list.length) : list.length;
  op.output(element.inserting(0, length));
}

void read_list(Inference& op) {
  const List list = list_at(op, 0);
  const bool is_gather = op.name() == "TensorListGather";
  op.in_kernel();
  op.merge(list.element.dtype(), op.dtype("element_dtype"));
  // For one item, the kernel looks at "element_shape" only if that item was never set.
  const Sizes element = is_gather || op.building() ? element_of(op, list) : Sizes(list.element);
  const Operand indices = op.input(1);
  op.fail_if(!is_gather && conflict(indices.product(), 1), "needs {} to be a scalar", indices);
  op.check({op.node(), indices.values(), list.length});
  op.output(is_gather ? element.inserting(0, indices.product()) : Sizes(list.element));
}

void write_list(Inference& op) {
  const List list = list_at(op, 0);
  const Operand item = op.input(op.input_count() - 1);
  op.merge(list.element.dtype(), item.dtype());
  op.in_kernel();
  op.merge(item, list.element);
  const Size index = op.scalar("index");
  if (op.name() == "TensorListPushBack" || op.flag("resize_if_index_out_of_bounds")) {
    output_list(op, item.dtype(), list.element, {});
    return;
  }
  op.check({op.node(), {index}, list.length});
  op.forward(op.input(0));
}

void pop_list(Inference& op) {
  const List list = list_at(op, 0);
  op.merge(list.element.dtype(), op.dtype("element_dtype"));
  op.in_kernel();
  output_list(op, op.dtype("element_dtype"), list.element, op.at_least(list.length, 1) - 1);
  op.output(list.element);
}

void list_length(Inference& op) { op.output({}, {list_at(op, 0).length}); }

void list_element_shape(Inference& op) {
  const Integer rank = list_at(op, 0).element.length();
  if (rank.known()) op.output({rank});
}

void new_array(Inference& op) {
  const Size size = op.scalar("size");
  op.in_kernel();
  op.at_least(size, 0);
  output_list(op, op.dtype("dtype"), op.shape("element_shape"),
              op.flag("dynamic_size") ? Size() : size, {2});
  op.output({});
}

/// Checks the flow, the dtype and the indices. Gives the array, and the shape of the indices.
std::pair<List, Sizes> access_array(Inference& op, const ElementType& dtype) {
  const List array = list_at(op, "handle");
  op.scalar("flow_in");
  const Operand indices =
      op.input("index").present() ? op.with_rank("index", 0) : op.with_rank("indices", 1);
  op.in_kernel();
  op.merge(array.element.dtype(), dtype);
  op.check({op.node(), indices.values(), array.length});
  return {array, indices};
}

void read_array(Inference& op) {
  const auto [array, indices] = access_array(op, op.dtype("dtype"));
  op.output(indices + op.merge(array.element, op.shape("element_shape")));
}

void write_array(Inference& op) {
  const Operand value = op.input("value");
  const auto [array, indices] = access_array(op, value.dtype());
  op.with_min_rank(value, indices.size());
  op.merge(value[0], indices[0]);
  // The array of a gradient, which has no declared element, adds up what is written twice.
  if (array.element.present()) {
    const Sizes places = op.input("indices").values();
    std::set<int64_t> written;
    for (const Size& place : places) {
      op.fail_if(place.constant() && !written.insert(*place.constant()).second,
                 "writes to index {} twice in {}", place.number(), places);
    }
  }
  op.merge(indices.size() == 0 ? value.slice(0) : value.slice(1), array.element);
  op.output({});
}

void array_gradient(Inference& op) {
  Tensor& handle = op.output({2});
  if (op.name() == "TensorArrayGradV3") handle.resource = op.input(0).tensor().resource;
  op.output({});
}

void push(Inference& op) { op.forward(op.input("elem")); }
void opaque(Inference&) {}

}  // namespace

void lists(ShapeFunctions& ops) {
  ops.add("EmptyTensorList TensorListReserve", reserve,
          "The element shape is a vector or -1, and the count a scalar that is not negative.");
  ops.add("TensorListFromTensor TensorListScatter TensorListScatterV2", from_tensor,
          "The tensor's rows have the element shape.");
  ops.add("TensorListStack", stack_list, "The dtype, element shape and count are the list's.");
  ops.add("TensorListGather TensorListGetItem", read_list,
          "The dtype and element shape are the list's, and the indices within it.");
  ops.add("TensorListPushBack TensorListSetItem", write_list,
          "The item has the list's dtype and element shape, and the index is within it.");
  ops.add("TensorListPopBack", pop_list, "The list has an item, of this dtype.");
  ops.add("TensorListLength TensorArraySizeV3", list_length, "The result is a scalar.");
  ops.add("TensorListElementShape", list_element_shape, "The result has an item for each axis.");
  ops.add("TensorArrayV3", new_array, "The size is a scalar that is not negative.");
  ops.add("TensorArrayGatherV3 TensorArrayReadV3", read_array,
          "The dtype and element shape are the array's, and the indices within it.");
  ops.add("TensorArrayScatterV3 TensorArrayWriteV3", write_array,
          "The value has the array's dtype and element shape, and the indices are within it.");
  ops.add("TensorArrayGradV3 TensorArrayGradWithShape", array_gradient,
          "It gives a handle and a flow.");
  ops.add("StackPushV2", push, "Hands on what it pushes.");
  ops.add("StackCloseV2 StackPopV2 StackV2", opaque, "The signature alone.");
}

}  // namespace graphlint::rules::ops
