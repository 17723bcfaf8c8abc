// The message in saved_model.pb.
#pragma once

#include <tensorflow/core/protobuf/meta_graph.pb.h>

namespace tensorflow {

class SavedModel : public protobuf::Message {
 public:
  SavedModel();
  GRAPHLINT_NUMBER(int64_t, saved_model_schema_version);
  GRAPHLINT_MESSAGES(MetaGraphDef, meta_graphs);
};

}  // namespace tensorflow
