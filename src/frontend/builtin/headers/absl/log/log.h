// Abseil's logging.
#pragma once

#include <graphlint/log_message.h>

namespace absl {
void InitializeLog();
}

#define ABSL_LOG(severity) GRAPHLINT_LOG_##severity
#define ABSL_CHECK(condition) CHECK(condition)
#define ABSL_CHECK_EQ(a, b) CHECK_EQ(a, b)
#define ABSL_CHECK_OK(status) CHECK_OK(status)
