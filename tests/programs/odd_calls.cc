// Library calls with fewer arguments, or other types, than their models have in mind.
#include <map>
#include <set>

#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/core/platform/env.h"

namespace tensorflow {
Status ReadBinaryProto(const char* path, GraphDef* graph);
}

using namespace tensorflow;

void an_entry_from_nothing() {
  std::map<int, int> sizes;
  sizes.emplace();
  std::set<int> seen;
  seen.emplace();
  Tensor batch(DT_INT32, {2, 3});
  batch.matrix<float>();  // error: tensor-dtype
}

void an_overload_of_the_project() {
  GraphDef graph;
  ReadBinaryProto("net.pb", &graph);
  Tensor batch(DT_INT64, {2, 3});
  batch.matrix<double>();  // error: tensor-dtype
}

void a_rank_beyond_any_tensor() {
  Tensor batch(DT_FLOAT, {2, 3});
  batch.flat_inner_dims<float, 1000000000000>();
}
