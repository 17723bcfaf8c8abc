// TensorFlow's shapes, tensors and attributes in our own terms.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include "formats/elements.h"
#include "formats/wire.h"
#include "graphlint/graph.h"
#include "tensorflow/messages.pb.h"

namespace graphlint::formats::tf {

Weights weights();

Shape to_shape(const ShapeProto& proto, const Origin& origin);
/// What a signature or a checkpoint declares. `shape` is null where it declares none.
Tensor declared_tensor(std::string name, DataType dtype, const ShapeProto* shape,
                       const Origin& origin);

using FunctionLookup = llvm::function_ref<FunctionRef(const std::string& name)>;
Attribute to_attribute(const AttrValue& proto, const Origin& origin, ElementReader& elements,
                       FunctionLookup function);

}  // namespace graphlint::formats::tf
