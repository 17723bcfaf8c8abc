// What compiled against TensorFlow 1, and no longer does against 2.
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"
#include "tensorflow/core/lib/core/errors.h"

using namespace tensorflow;

Status read(const std::vector<long long>& sizes) {
  Tensor path(DT_STRING, TensorShape());
  path.scalar<string>()() = "weights";
  Tensor ids(DataTypeToEnum<long long>::v(), TensorShape(sizes));
  ids.flat<long long>().setZero();

  const ClientSession session = Scope::NewRootScope();
  const Status status = session.Run({}, nullptr);
  if (status.code() == error::NOT_FOUND) return Status(error::UNKNOWN, status.error_message());
  return Status::OK();
}
