// Statuses, spans, flags and string builders.
#include <probe.h>

#include <optional>
#include <string>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/types/span.h"
#include "gflags/gflags.h"
#include "tensorflow/core/lib/core/errors.h"
#include "tensorflow/core/lib/io/path.h"
#include "tensorflow/core/platform/logging.h"
#include "tensorflow/core/platform/statusor.h"
#include "tensorflow/core/util/command_line_flags.h"

ABSL_FLAG(int, depth, 3, "");
DEFINE_string(layer, "logits", "");

absl::StatusOr<int> half(int n) {
  if (n % 2 != 0) return tensorflow::errors::InvalidArgument("odd: ", n);
  return n / 2;
}

absl::Status quarter(int n, int* result) {
  TF_ASSIGN_OR_RETURN(const int once, half(n));
  *result = -1;
  TF_RETURN_IF_ERROR(half(once).status());
  *result = *half(once);
  return absl::OkStatus();
}

void statuses() {
  int result = 0;
  probe(quarter(12, &result).ok());  // is 1
  probe(result);                     // is 3
  absl::Status status = quarter(6, &result);
  probe(status.ok());  // is 0
  probe(result);       // is -1
  status.Update(absl::OkStatus());
  probe(status == absl::OkStatus());  // is 0
  const std::optional<absl::Status> held = status;
  probe(held.has_value());  // is 1
  CHECK_LT(input(0), 5);
  probe(input(0) < 9);  // is 1
}

int total(absl::Span<const int> numbers) {
  int sum = 0;
  for (const int number : numbers) sum += number;
  return sum;
}

void spans() {
  std::vector<int> numbers = {1, 2, 3};
  const absl::Span<int> all = absl::MakeSpan(numbers);
  numbers[0] = 10;
  all[1] = 20;
  probe(total(all));             // is 33
  probe(total(numbers));         // is 33
  probe(total({4, 5}));          // is 9
  probe(total(all.subspan(1)));  // is 23
}

void texts() {
  std::string name = absl::StrCat("dense_", 2, "/", std::string("bias"));
  absl::StrAppend(&name, ":", 0);
  probe_text(name);                                       // is dense_2/bias:0
  probe_text(absl::StrFormat("%s-%02d", "step", 5));      // is step-05
  probe_text(tensorflow::io::JoinPath("a/", "/b", "c"));  // is a/b/c
}

int main(int argc, char** argv) {
  int width = 299;
  const std::vector<tensorflow::Flag> flags = {tensorflow::Flag("width", &width, "")};
  if (!tensorflow::Flags::Parse(&argc, argv, flags)) return 1;
  probe(width);                       // is 299
  probe(absl::GetFlag(FLAGS_depth));  // is 3
  probe_text(FLAGS_layer);            // is logits
  statuses();
  spans();
  texts();
}
