// What TensorFlow adds to GoogleTest.
#pragma once

#include <gtest/gtest.h>
#include <tensorflow/core/platform/status.h>

namespace tensorflow {
namespace testing {
string TmpDir();
string TensorFlowSrcRoot();
}  // namespace testing
}  // namespace tensorflow

#define TF_EXPECT_OK(status) EXPECT_TRUE((status).ok())
#define TF_ASSERT_OK(status) ASSERT_TRUE((status).ok())

#define GRAPHLINT_ASSERT_AND_ASSIGN(result, target, source) \
  auto result = (source);                                   \
  ASSERT_TRUE(result.ok());                                 \
  target = std::move(result).value()
#define TF_ASSERT_OK_AND_ASSIGN(target, source) \
  GRAPHLINT_ASSERT_AND_ASSIGN(GRAPHLINT_NUMBERED(graphlint_result, __COUNTER__), target, source)
