// TensorFlow's errors, and the macros that check and return them.
#pragma once

#include <absl/status/status.h>
#include <absl/status/statusor.h>
#include <graphlint/log_message.h>
#include <tensorflow/core/platform/strcat.h>

namespace tensorflow {

using absl::OkStatus;
using absl::Status;
using absl::StatusOr;

const int INFO = 0;
const int WARNING = 1;
const int ERROR = 2;
const int FATAL = 3;

namespace error {

enum Code : int {
  OK,
  CANCELLED,
  UNKNOWN,
  INVALID_ARGUMENT,
  DEADLINE_EXCEEDED,
  NOT_FOUND,
  ALREADY_EXISTS,
  PERMISSION_DENIED,
  RESOURCE_EXHAUSTED,
  FAILED_PRECONDITION,
  ABORTED,
  OUT_OF_RANGE,
  UNIMPLEMENTED,
  INTERNAL,
  UNAVAILABLE,
  DATA_LOSS,
  UNAUTHENTICATED
};
bool operator==(Code a, absl::StatusCode b);
bool operator!=(Code a, absl::StatusCode b);
bool operator==(absl::StatusCode a, Code b);
bool operator!=(absl::StatusCode a, Code b);

}  // namespace error

namespace errors {

using Code = absl::StatusCode;

#define GRAPHLINT_ERROR(Kind)    \
  template <typename... Pieces>  \
  Status Kind(Pieces... pieces); \
  bool Is##Kind(const Status& status)
GRAPHLINT_ERROR(Aborted);
GRAPHLINT_ERROR(AlreadyExists);
GRAPHLINT_ERROR(Cancelled);
GRAPHLINT_ERROR(DataLoss);
GRAPHLINT_ERROR(DeadlineExceeded);
GRAPHLINT_ERROR(FailedPrecondition);
GRAPHLINT_ERROR(Internal);
GRAPHLINT_ERROR(InvalidArgument);
GRAPHLINT_ERROR(NotFound);
GRAPHLINT_ERROR(OutOfRange);
GRAPHLINT_ERROR(PermissionDenied);
GRAPHLINT_ERROR(ResourceExhausted);
GRAPHLINT_ERROR(Unauthenticated);
GRAPHLINT_ERROR(Unavailable);
GRAPHLINT_ERROR(Unimplemented);
GRAPHLINT_ERROR(Unknown);

template <typename... Pieces>
void AppendToMessage(Status* status, Pieces... pieces);

}  // namespace errors
}  // namespace tensorflow

#define TF_CHECK_OK(status) \
  while (!(status).ok()) GRAPHLINT_LOG_FATAL
#define TF_QCHECK_OK(status) TF_CHECK_OK(status)
#define TF_DCHECK_OK(status) GRAPHLINT_IF_DEBUGGING TF_CHECK_OK(status)

#define TF_RETURN_IF_ERROR(...)                          \
  do {                                                   \
    ::absl::Status graphlint_status = (__VA_ARGS__);     \
    if (!graphlint_status.ok()) return graphlint_status; \
  } while (false)
#define TF_RETURN_WITH_CONTEXT_IF_ERROR(status, ...) TF_RETURN_IF_ERROR(status)

#define GRAPHLINT_PASTE(a, b) a##b
#define GRAPHLINT_NUMBERED(name, number) GRAPHLINT_PASTE(name, number)
#define GRAPHLINT_ASSIGN_OR_RETURN(result, target, source) \
  auto result = (source);                                  \
  if (!result.ok()) return result.status();                \
  target = std::move(result).value()
#define TF_ASSIGN_OR_RETURN(target, source) \
  GRAPHLINT_ASSIGN_OR_RETURN(GRAPHLINT_NUMBERED(graphlint_result, __COUNTER__), target, source)
