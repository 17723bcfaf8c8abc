// The logging and check macros that TensorFlow, Abseil and glog share.
#pragma once

#include <iosfwd>

namespace tensorflow {
namespace internal {

class LogMessage {
 public:
  LogMessage();
  template <typename T>
  LogMessage& operator<<(const T& value);
  LogMessage& operator<<(std::ostream& (*manipulator)(std::ostream&));
};

class LogMessageFatal : public LogMessage {
 public:
  LogMessageFatal();
  [[noreturn]] ~LogMessageFatal();
};

template <typename T>
T&& CheckNotNull(const char* file, int line, const char* text, T&& pointer);

}  // namespace internal
}  // namespace tensorflow

#define GRAPHLINT_LOG_INFO ::tensorflow::internal::LogMessage()
#define GRAPHLINT_LOG_WARNING GRAPHLINT_LOG_INFO
#define GRAPHLINT_LOG_ERROR GRAPHLINT_LOG_INFO
#define GRAPHLINT_LOG_DFATAL GRAPHLINT_LOG_INFO
#define GRAPHLINT_LOG_FATAL ::tensorflow::internal::LogMessageFatal()
#define GRAPHLINT_LOG_QFATAL GRAPHLINT_LOG_FATAL

#define LOG(severity) GRAPHLINT_LOG_##severity
#define PLOG(severity) GRAPHLINT_LOG_##severity
#define DLOG(severity) GRAPHLINT_LOG_INFO
#define LOG_IF(severity, condition) \
  switch (0)                        \
  default:                          \
    if (!(condition)) {             \
    } else                          \
      GRAPHLINT_LOG_##severity
#define LOG_EVERY_N(severity, n) GRAPHLINT_LOG_##severity
#define LOG_FIRST_N(severity, n) GRAPHLINT_LOG_##severity
#define LOG_EVERY_N_SEC(severity, seconds) GRAPHLINT_LOG_##severity
#define VLOG_IS_ON(level) false
#define VLOG(level) \
  while (false) GRAPHLINT_LOG_INFO
#define DVLOG(level) VLOG(level)

#define CHECK(condition) \
  while (!(condition)) GRAPHLINT_LOG_FATAL
#define CHECK_EQ(a, b) \
  while (!((a) == (b))) GRAPHLINT_LOG_FATAL
#define CHECK_NE(a, b) \
  while (!((a) != (b))) GRAPHLINT_LOG_FATAL
#define CHECK_LT(a, b) \
  while (!((a) < (b))) GRAPHLINT_LOG_FATAL
#define CHECK_LE(a, b) \
  while (!((a) <= (b))) GRAPHLINT_LOG_FATAL
#define CHECK_GT(a, b) \
  while (!((a) > (b))) GRAPHLINT_LOG_FATAL
#define CHECK_GE(a, b) \
  while (!((a) >= (b))) GRAPHLINT_LOG_FATAL
#define CHECK_OK(status) \
  while (!(status).ok()) GRAPHLINT_LOG_FATAL
#define CHECK_NOTNULL(pointer) ::tensorflow::internal::CheckNotNull("", 0, "", (pointer))

#define QCHECK(condition) CHECK(condition)
#define QCHECK_EQ(a, b) CHECK_EQ(a, b)
#define QCHECK_NE(a, b) CHECK_NE(a, b)
#define QCHECK_LT(a, b) CHECK_LT(a, b)
#define QCHECK_LE(a, b) CHECK_LE(a, b)
#define QCHECK_GT(a, b) CHECK_GT(a, b)
#define QCHECK_GE(a, b) CHECK_GE(a, b)
#define QCHECK_OK(status) CHECK_OK(status)

#ifdef NDEBUG
#define GRAPHLINT_IF_DEBUGGING while (false)
#else
#define GRAPHLINT_IF_DEBUGGING
#endif
#define DCHECK(condition) GRAPHLINT_IF_DEBUGGING CHECK(condition)
#define DCHECK_EQ(a, b) GRAPHLINT_IF_DEBUGGING CHECK_EQ(a, b)
#define DCHECK_NE(a, b) GRAPHLINT_IF_DEBUGGING CHECK_NE(a, b)
#define DCHECK_LT(a, b) GRAPHLINT_IF_DEBUGGING CHECK_LT(a, b)
#define DCHECK_LE(a, b) GRAPHLINT_IF_DEBUGGING CHECK_LE(a, b)
#define DCHECK_GT(a, b) GRAPHLINT_IF_DEBUGGING CHECK_GT(a, b)
#define DCHECK_GE(a, b) GRAPHLINT_IF_DEBUGGING CHECK_GE(a, b)
