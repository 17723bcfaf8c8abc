// What a missing header hides costs only the statements that use it.
#include <ros/ros.h>

#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

int main(int argc, char** argv) {
  ros::init(argc, argv, "node");
  ros::NodeHandle handle;
  int configured = 4;
  handle.getParam("width", configured);
  Tensor(DT_FLOAT, {configured}).shaped<float, 1>({8});

  const int fixed = 4;
  ROS_INFO("width %d", fixed);
  Tensor(DT_FLOAT, {fixed}).shaped<float, 1>({8});  // error: tensor-bounds
  Tensor name(DT_STRING, TensorShape());
  name.scalar<string>()() = "checkpoint";
  return Status::OK().ok() ? 0 : 1;
}
