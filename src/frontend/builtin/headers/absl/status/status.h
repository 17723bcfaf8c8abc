// Abseil's Status, which also takes the spellings of TensorFlow 1's.
#pragma once

#include <absl/strings/string_view.h>

#include <iosfwd>
#include <string>

namespace tensorflow {
namespace error {
enum Code : int;
}
}  // namespace tensorflow

namespace absl {

enum class StatusCode : int {
  kOk,
  kCancelled,
  kUnknown,
  kInvalidArgument,
  kDeadlineExceeded,
  kNotFound,
  kAlreadyExists,
  kPermissionDenied,
  kResourceExhausted,
  kFailedPrecondition,
  kAborted,
  kOutOfRange,
  kUnimplemented,
  kInternal,
  kUnavailable,
  kDataLoss,
  kUnauthenticated
};

class Status {
 public:
  Status();
  Status(StatusCode code, string_view message);
  bool ok() const;
  StatusCode code() const;
  int raw_code() const;
  string_view message() const;
  std::string ToString() const;
  void Update(const Status& status);
  void IgnoreError() const;

  Status(tensorflow::error::Code code, string_view message);
  static Status OK();
  const std::string& error_message() const;
};

bool operator==(const Status& a, const Status& b);
bool operator!=(const Status& a, const Status& b);
std::ostream& operator<<(std::ostream& out, const Status& status);
std::ostream& operator<<(std::ostream& out, StatusCode code);
std::string StatusCodeToString(StatusCode code);
Status OkStatus();

#define GRAPHLINT_ABSL_ERROR(Kind)         \
  Status Kind##Error(string_view message); \
  bool Is##Kind(const Status& status)
GRAPHLINT_ABSL_ERROR(Aborted);
GRAPHLINT_ABSL_ERROR(AlreadyExists);
GRAPHLINT_ABSL_ERROR(Cancelled);
GRAPHLINT_ABSL_ERROR(DataLoss);
GRAPHLINT_ABSL_ERROR(DeadlineExceeded);
GRAPHLINT_ABSL_ERROR(FailedPrecondition);
GRAPHLINT_ABSL_ERROR(Internal);
GRAPHLINT_ABSL_ERROR(InvalidArgument);
GRAPHLINT_ABSL_ERROR(NotFound);
GRAPHLINT_ABSL_ERROR(OutOfRange);
GRAPHLINT_ABSL_ERROR(PermissionDenied);
GRAPHLINT_ABSL_ERROR(ResourceExhausted);
GRAPHLINT_ABSL_ERROR(Unauthenticated);
GRAPHLINT_ABSL_ERROR(Unavailable);
GRAPHLINT_ABSL_ERROR(Unimplemented);
GRAPHLINT_ABSL_ERROR(Unknown);

}  // namespace absl
