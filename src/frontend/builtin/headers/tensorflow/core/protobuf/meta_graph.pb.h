// MetaGraphDef, its signatures and its saver.
#pragma once

#include <tensorflow/core/framework/graph.pb.h>

namespace tensorflow {

class TensorInfo_CooSparse : public protobuf::Message {
 public:
  GRAPHLINT_STRING(values_tensor_name);
  GRAPHLINT_STRING(indices_tensor_name);
  GRAPHLINT_STRING(dense_shape_tensor_name);
};

class TensorInfo : public protobuf::Message {
 public:
  TensorInfo();
  GRAPHLINT_MESSAGE(TensorInfo_CooSparse, coo_sparse);
  GRAPHLINT_STRING(name);
  GRAPHLINT_NUMBER(DataType, dtype);
  GRAPHLINT_MESSAGE(TensorShapeProto, tensor_shape);
};

class SignatureDef : public protobuf::Message {
 public:
  SignatureDef();
  GRAPHLINT_MAP(TensorInfo, inputs);
  GRAPHLINT_MAP(TensorInfo, outputs);
  GRAPHLINT_MAP(TensorProto, defaults);
  GRAPHLINT_STRING(method_name);
};

class SaverDef : public protobuf::Message {
 public:
  SaverDef();
  GRAPHLINT_STRING(filename_tensor_name);
  GRAPHLINT_STRING(save_tensor_name);
  GRAPHLINT_STRING(restore_op_name);
  GRAPHLINT_NUMBER(int32_t, max_to_keep);
  GRAPHLINT_NUMBER(bool, sharded);
};

class AssetFileDef : public protobuf::Message {
 public:
  AssetFileDef();
  GRAPHLINT_MESSAGE(TensorInfo, tensor_info);
  GRAPHLINT_STRING(filename);
};

class CollectionDef_NodeList : public protobuf::Message {
 public:
  GRAPHLINT_STRINGS(value);
};

class CollectionDef : public protobuf::Message {
 public:
  CollectionDef();
  GRAPHLINT_MESSAGE(CollectionDef_NodeList, node_list);
};

class MetaGraphDef_MetaInfoDef : public protobuf::Message {
 public:
  GRAPHLINT_STRINGS(tags);
  GRAPHLINT_STRING(tensorflow_version);
};

class MetaGraphDef : public protobuf::Message {
 public:
  using MetaInfoDef = MetaGraphDef_MetaInfoDef;
  MetaGraphDef();
  GRAPHLINT_MESSAGE(MetaInfoDef, meta_info_def);
  GRAPHLINT_MESSAGE(GraphDef, graph_def);
  GRAPHLINT_MESSAGE(SaverDef, saver_def);
  GRAPHLINT_MAP(CollectionDef, collection_def);
  GRAPHLINT_MAP(SignatureDef, signature_def);
  GRAPHLINT_MESSAGES(AssetFileDef, asset_file_def);
};

}  // namespace tensorflow
