// What the shape functions of ONNX's ops share.
//
// Their checks follow the standard where ONNX Runtime enforces it, and ONNX Runtime where it is
// more lenient: what it runs is never an error.
#pragma once

#include <initializer_list>
#include <string_view>

#include "graphlint/inference.h"

namespace graphlint::rules::ops {

/// Adds ops of ONNX's dialect.
struct OnnxOps {
  ShapeFunctions& functions;

  void add(std::string_view ops, void (*infer)(Inference&), std::string_view checks) const {
    functions.add(ops, infer, checks, Dialect::Onnx);
  }
};

/// The value of an input that holds one element, at any rank.
Size single(Inference& op, InputRef input);
/// A list that older opsets take as an attribute, and newer ones as an input of the same name.
/// Empty where it is left out.
Sizes listed(Inference& op, std::string_view name);
/// 0 to `count` - 1.
Sizes first_axes(const Integer& count);
/// `others`, which has an item for each axis of `input`, with `items` in the places that `axes`
/// names.
Sizes spread(Inference& op, const Operand& input, const Sizes& axes, const Sizes& items,
             Sizes others);

/// Refuses a string attribute that is none of these.
void keyword(Inference& op, std::string_view name, std::initializer_list<std::string_view> allowed);
/// Refuses an attribute that is neither 0 nor 1.
void boolean(Inference& op, std::string_view name);
/// Broadcasting that may stretch `from` but not `to`.
void stretch(Inference& op, const Sizes& from, const Sizes& to);

/// The dtype whose number an attribute holds, else `fallback` where it is left out or is 0.
ElementType named_dtype(Inference& op, std::string_view name, const ElementType& fallback = {});
/// Gives the next output a dtype that no input decides, if the op allows it for its first output.
Tensor& output_as(Inference& op, const Sizes& shape, const ElementType& dtype);

}  // namespace graphlint::rules::ops
