// ONNX's ops that make a tensor from attributes, sizes or another tensor's shape.
#include "rules/ops/common/elements.h"
#include "rules/ops/common/onnx.h"

namespace graphlint::rules::ops {
namespace {

/// One value, or a list of them, as a tensor.
Tensor to_tensor(const Attribute& attribute, DType dtype) {
  const auto* list = std::get_if<Attribute::List>(&attribute.value);
  const Origin& origin = attribute.origin;
  Tensor tensor{
      .dtype = {dtype, origin},
      .shape = list ? Shape({Dim(std::ssize(*list), origin)}, origin) : Shape::scalar(origin)};

  Elements elements;
  for (const Attribute& item : list ? std::span(*list) : std::span(&attribute, 1)) {
    // An item that is unknown, or of another kind, still takes its place.
    if (dtype == DType::Int64) {
      const auto* number = std::get_if<Integer>(&item.value);
      elements.integers.push_back(number ? *number : Integer());
    } else if (dtype == DType::Float32) {
      const auto* real = std::get_if<double>(&item.value);
      elements.reals.push_back(real ? std::optional(*real) : std::nullopt);
    } else {
      const auto* text = std::get_if<std::string>(&item.value);
      elements.strings.push_back({text ? std::optional(*text) : std::nullopt, origin});
    }
  }
  tensor.elements = std::make_shared<const Elements>(std::move(elements));
  return tensor;
}

void constant(Inference& op) {
  for (const auto& [name, attribute] : op.node().attributes) {
    if (name.starts_with('_')) continue;
    if (const auto* tensor = std::get_if<Tensor>(&attribute.value)) {
      op.forward({*tensor, "value"});
    } else if (!std::holds_alternative<std::monostate>(attribute.value)) {
      const DType dtype = name.starts_with("value_int")     ? DType::Int64
                          : name.starts_with("value_float") ? DType::Float32
                                                            : DType::String;
      op.forward({to_tensor(attribute, dtype), "value"});
    }
    return;
  }
  op.fail_if(true, "needs the attribute 'value'");
}

void constant_of_shape(Inference& op) {
  const Attribute* attribute = op.attribute("value");
  const Tensor zero{.dtype = {DType::Float32}, .shape = Shape({1})};
  const Tensor* filler = attribute ? std::get_if<Tensor>(&attribute->value) : &zero;
  if (!filler) return;
  const Operand value(*filler, "value");
  single(op, value);
  const Sizes shape = op.with_min_rank("input", 1).values();
  for (const Size& size : shape) op.at_least(size, 0);
  compute_elements(output_as(op, shape, value.dtype()), {&value, 1},
                   [&](const Index&) { return value.value(); });
  op.tolerated();
  op.with_rank("input", 1);
}

void shape_of(Inference& op) {
  const Sizes sizes = op.input("data").slice(op.constant(op.integer("start", 0)),
                                             op.constant(op.integer("end", INT64_MAX)));
  op.output({sizes.length()}, sizes);
}

void size_of(Inference& op) { op.output({}, {op.input("data").product()}); }

void range(Inference& op) {
  for (const Operand& input : op.inputs()) single(op, op.with_rank(input, 0, 1));
  count_up(op, op.input("start"), op.input("limit"), op.input("delta"));
}

void random(Inference& op) {
  const Sizes shape = op.integers("shape");
  for (const Size& size : shape) op.at_least(size, 0);
  output_as(op, shape, named_dtype(op, "dtype"));
}

void like(Inference& op) {
  const Operand input = op.name() == "EyeLike" ? op.with_rank(0, 2) : op.input(0);
  output_as(op, input, named_dtype(op, "dtype", input.dtype()));
}

void multinomial(Inference& op) {
  const Sizes shape{op.with_rank("input", 2)[0], op.at_least(op.integer("sample_size"), 1)};
  output_as(op, shape, named_dtype(op, "dtype"));
}

void window_function(Inference& op) {
  output_as(op, {op.at_least(op.scalar("size"), 0)}, named_dtype(op, "output_datatype"));
}

void mel_weight_matrix(Inference& op) {
  const Size bins = op.at_least(op.scalar("num_mel_bins"), 1);
  const Size length = op.at_least(op.scalar("dft_length"), 1);
  output_as(op, {floor_divide(length, 2) + 1, bins}, named_dtype(op, "output_datatype"));
}

}  // namespace

void onnx_sources(ShapeFunctions& functions) {
  const OnnxOps ops{functions};
  ops.add("Constant", constant, "It has a value.");
  ops.add("ConstantOfShape", constant_of_shape,
          "The sizes are a vector, none negative, and there is one value.");
  ops.add("Shape", shape_of, "Gives the sizes as values.");
  ops.add("Size", size_of, "Gives the number of elements as a value.");
  ops.add("Range", range, "Each input is one value, and the step is not 0.");
  ops.add("RandomNormal RandomUniform", random, "No size is negative, and the dtype is allowed.");
  ops.add("Bernoulli RandomNormalLike RandomUniformLike", like, "The dtype is allowed.");
  ops.add("EyeLike", like, "The input is a matrix, and the dtype is allowed.");
  ops.add("Multinomial", multinomial, "The input is a matrix, and the count is positive.");
  ops.add("BlackmanWindow HammingWindow HannWindow", window_function, "The size is a scalar.");
  ops.add("MelWeightMatrix", mel_weight_matrix, "The counts are positive scalars.");
}

}  // namespace graphlint::rules::ops
