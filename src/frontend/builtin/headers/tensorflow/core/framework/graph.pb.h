// GraphDef, and the messages within it.
#pragma once

#include <graphlint/protobuf.h>
#include <tensorflow/core/framework/types.h>

namespace tensorflow {

class TensorShapeProto_Dim : public protobuf::Message {
 public:
  TensorShapeProto_Dim();
  GRAPHLINT_NUMBER(int64_t, size);
  GRAPHLINT_STRING(name);
};

class TensorShapeProto : public protobuf::Message {
 public:
  using Dim = TensorShapeProto_Dim;
  TensorShapeProto();
  GRAPHLINT_MESSAGES(Dim, dim);
  GRAPHLINT_NUMBER(bool, unknown_rank);
};

class TensorProto : public protobuf::Message {
 public:
  TensorProto();
  GRAPHLINT_NUMBER(DataType, dtype);
  GRAPHLINT_MESSAGE(TensorShapeProto, tensor_shape);
  GRAPHLINT_STRING(tensor_content);
  GRAPHLINT_NUMBERS(float, float_val);
  GRAPHLINT_NUMBERS(double, double_val);
  GRAPHLINT_NUMBERS(int32_t, int_val);
  GRAPHLINT_NUMBERS(int32_t, half_val);
  GRAPHLINT_NUMBERS(int64_t, int64_val);
  GRAPHLINT_NUMBERS(bool, bool_val);
  GRAPHLINT_STRINGS(string_val);
};

class AttrValue;

class NameAttrList : public protobuf::Message {
 public:
  NameAttrList();
  GRAPHLINT_STRING(name);
  GRAPHLINT_MAP(AttrValue, attr);
};

class AttrValue_ListValue : public protobuf::Message {
 public:
  AttrValue_ListValue();
  GRAPHLINT_STRINGS(s);
  GRAPHLINT_NUMBERS(int64_t, i);
  GRAPHLINT_NUMBERS(float, f);
  GRAPHLINT_NUMBERS(bool, b);
  GRAPHLINT_NUMBERS(DataType, type);
  GRAPHLINT_MESSAGES(TensorShapeProto, shape);
};

class AttrValue : public protobuf::Message {
 public:
  using ListValue = AttrValue_ListValue;
  AttrValue();
  GRAPHLINT_STRING(s);
  GRAPHLINT_NUMBER(int64_t, i);
  GRAPHLINT_NUMBER(float, f);
  GRAPHLINT_NUMBER(bool, b);
  GRAPHLINT_NUMBER(DataType, type);
  GRAPHLINT_MESSAGE(TensorShapeProto, shape);
  GRAPHLINT_MESSAGE(TensorProto, tensor);
  GRAPHLINT_MESSAGE(ListValue, list);
  GRAPHLINT_MESSAGE(NameAttrList, func);
};

class NodeDef : public protobuf::Message {
 public:
  NodeDef();
  GRAPHLINT_STRING(name);
  GRAPHLINT_STRING(op);
  GRAPHLINT_STRINGS(input);
  GRAPHLINT_STRING(device);
  GRAPHLINT_MAP(AttrValue, attr);
};

class OpDef : public protobuf::Message {
 public:
  OpDef();
  GRAPHLINT_STRING(name);
};

class OpList : public protobuf::Message {
 public:
  OpList();
  GRAPHLINT_MESSAGES(OpDef, op);
};

class FunctionDef : public protobuf::Message {
 public:
  FunctionDef();
  GRAPHLINT_MESSAGE(OpDef, signature);
  GRAPHLINT_MESSAGES(NodeDef, node_def);
};

class FunctionDefLibrary : public protobuf::Message {
 public:
  FunctionDefLibrary();
  GRAPHLINT_MESSAGES(FunctionDef, function);
};

class VersionDef : public protobuf::Message {
 public:
  VersionDef();
  GRAPHLINT_NUMBER(int32_t, producer);
  GRAPHLINT_NUMBER(int32_t, min_consumer);
};

class GraphDef : public protobuf::Message {
 public:
  GraphDef();
  GRAPHLINT_MESSAGES(NodeDef, node);
  GRAPHLINT_MESSAGE(VersionDef, versions);
  GRAPHLINT_MESSAGE(FunctionDefLibrary, library);
  GRAPHLINT_NUMBER(int32_t, version);
};

}  // namespace tensorflow
