// Placing a whole graph on a device.
#pragma once

#include <tensorflow/core/framework/graph.pb.h>

namespace tensorflow {
namespace graph {
void SetDefaultDevice(const string& device, GraphDef* graph_def);
}
}  // namespace tensorflow
