// A flag has its default, and the arms that the defaults skip are checked too.
#include "absl/flags/flag.h"
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"
#include "tensorflow/core/util/command_line_flags.h"

using namespace tensorflow;
using namespace tensorflow::ops;

ABSL_FLAG(int, width, 6, "columns");  // note: the flag --width keeps its default

int main(int argc, char** argv) {
  bool export_text = false;
  Flags::Parse(&argc, argv, {Flag("export_text", &export_text, "")});
  Scope root = Scope::NewRootScope();
  auto x = Placeholder(root, DT_FLOAT, Placeholder::Shape({-1, absl::GetFlag(FLAGS_width)}));
  MatMul(root, x, Const(root, 1.f, {4, 2}));  // error: op-shape [?, 6]
  if (export_text) Sqrt(root, "text");        // error: op-dtype
}
