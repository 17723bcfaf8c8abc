// Google's logging library.
#pragma once

#include <gflags/gflags.h>
#include <graphlint/log_message.h>
#include <graphlint/standard_library.h>

namespace google {
void InitGoogleLogging(const char* program);
void ShutdownGoogleLogging();
void InstallFailureSignalHandler();
}  // namespace google

DECLARE_bool(logtostderr);
DECLARE_bool(alsologtostderr);
DECLARE_int32(minloglevel);
DECLARE_string(log_dir);
