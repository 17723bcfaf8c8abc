#include "graph/catalog.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace graphlint::graph {
namespace {

const Catalog& catalog() { return Catalog::tensorflow(); }

template <class T>
T default_of(std::string_view op, std::string_view attribute) {
  return std::get<T>(catalog().op(op)->attribute(attribute)->default_value->value);
}

TEST(Catalog, EveryOpNamesOnlyAttributesThatItHas) {
  ASSERT_GT(catalog().op_names().size(), 1700U);
  for (const std::string_view name : catalog().op_names()) {
    const OpSpec& op = *catalog().op(name);
    for (const auto* arguments : {&op.inputs, &op.outputs}) {
      for (const ArgSpec& argument : *arguments) {
        EXPECT_TRUE(argument.dtype != DType::Unknown || op.attribute(argument.type_attr) ||
                    op.attribute(argument.type_list_attr))
            << name;
        EXPECT_TRUE(argument.number_attr.empty() || op.attribute(argument.number_attr)) << name;
      }
    }
  }
}

TEST(Catalog, EveryWrapperFitsItsOp) {
  ASSERT_GT(catalog().wrapper_names().size(), 700U);
  for (const std::string_view name : catalog().wrapper_names()) {
    const Wrapper& wrapper = *catalog().wrapper(name);
    const OpSpec& op = *catalog().op(wrapper.op);
    for (size_t i = 0; i < op.inputs.size(); ++i) {
      EXPECT_EQ(wrapper.parameters.at(i).name, op.inputs[i].name) << name;
      EXPECT_EQ(wrapper.parameters.at(i).kind == Wrapper::Parameter::Kind::InputList,
                op.inputs[i].is_list());
    }
    for (size_t i = 0; i < op.outputs.size(); ++i) {
      EXPECT_EQ(wrapper.fields.at(i).output, op.outputs[i].name) << name;
      EXPECT_EQ(wrapper.fields.at(i).is_list, op.outputs[i].is_list()) << name;
    }
    for (const Wrapper::Setter& setter : wrapper.setters) {
      EXPECT_TRUE(op.attribute(setter.attribute)->default_value) << name;
    }
  }
}

TEST(Catalog, KnowsWhatTheCppApiRenames) {
  EXPECT_EQ(catalog().wrapper("Mul")->name, "Multiply");
  EXPECT_EQ(catalog().wrapper("Mul")->op, "Mul");
  EXPECT_EQ(catalog().wrapper("Concat")->op, "ConcatV2");
  EXPECT_EQ(catalog().wrapper("Variable")->op, "VariableV2");
  EXPECT_EQ(catalog().wrapper("internal::ReluGrad")->name, "ReluGrad");
  EXPECT_EQ(catalog().wrapper("Sum")->parameters[1].name, "reduction_indices");
  EXPECT_EQ(catalog().wrapper("Squeeze")->setters[0].method, "Axis");
  EXPECT_EQ(catalog().wrapper("Squeeze")->setters[0].attribute, "squeeze_dims");
  EXPECT_EQ(catalog().wrapper("Const"), nullptr);
  EXPECT_EQ(catalog().op("Multiply"), nullptr);
}

TEST(Catalog, ReadsAttributes) {
  EXPECT_EQ(default_of<std::string>("Conv2D", "data_format"), "NHWC");
  EXPECT_EQ(default_of<Attribute::List>("Conv2D", "dilations").size(), 4U);
  EXPECT_TRUE(default_of<Integer>("Assign", "validate_shape").is(1));
  EXPECT_EQ(default_of<DType>("ArgMax", "output_type"), DType::Int64);
  EXPECT_FALSE(default_of<Shape>("Placeholder", "shape").ranked());
  EXPECT_NEAR(default_of<double>("LeakyRelu", "alpha"), 0.2, 1e-6);
  EXPECT_EQ(catalog().op("ConcatV2")->attribute("N")->minimum, 2);
  EXPECT_EQ(catalog().op("MaxPool3D")->attribute("padding")->allowed_strings,
            (std::vector<std::string>{"SAME", "VALID"}));
}

TEST(Catalog, ReadsKernelsGradientsAndVersions) {
  const std::vector<DType>& dtypes = catalog().op("Reciprocal")->kernels[0].constraints[0].dtypes;
  EXPECT_EQ(std::ranges::count(dtypes, DType::Float32), 1);
  EXPECT_EQ(std::ranges::count(dtypes, DType::Int32), 0);
  EXPECT_EQ(catalog().op("MatMul")->gradient, OpSpec::Gradient::Defined);
  EXPECT_EQ(catalog().op("Shape")->gradient, OpSpec::Gradient::NotNeeded);
  EXPECT_EQ(catalog().op("DecodeJpeg")->gradient, OpSpec::Gradient::Missing);
  EXPECT_EQ(catalog().op("TopK")->removed_in_version, 7);
  EXPECT_TRUE(catalog().op("Assign")->inputs[0].is_ref);
}

TEST(Catalog, KnowsWhichCastsRun) {
  EXPECT_TRUE(catalog().can_cast(DType::Int32, DType::Float32));
  EXPECT_TRUE(catalog().can_cast(DType::String, DType::String));
  EXPECT_FALSE(catalog().can_cast(DType::String, DType::Float32));
  EXPECT_FALSE(catalog().can_cast(DType::Float32, DType::String));
}

}  // namespace
}  // namespace graphlint::graph
