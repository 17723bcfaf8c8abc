// A header read before every source. Check, log and flag macros expand to something else in each
// version of each library, so in the project's files the stand-ins defined here take their place.
#pragma once

#include <string_view>

namespace graphlint::frontend {

/// Starts each name that the prelude declares. `CHECK`'s stand-in is `__graphlint_CHECK`.
inline constexpr std::string_view kPreludePrefix = "__graphlint_";

inline constexpr std::string_view kPrelude = R"(
#ifndef __graphlint_prelude
#define __graphlint_prelude
#pragma clang system_header

#if !defined(__cplusplus) || __cplusplus < 201103L
void __graphlint_check(int);
#define __graphlint_assert(...) __graphlint_check(!!(__VA_ARGS__))
#else
#include <iosfwd>

struct __graphlint_stream {
  template <class T> const __graphlint_stream& operator<<(const T&) const;
  const __graphlint_stream& operator<<(std::ostream& (*)(std::ostream&)) const;
  operator std::ostream&() const;
};
__graphlint_stream __graphlint_log();
__graphlint_stream __graphlint_fatal();
__graphlint_stream __graphlint_expect(bool);
constexpr __graphlint_stream __graphlint_check(bool) { return {}; }
template <class T> T&& __graphlint_same(T&&);

#define __graphlint_must(...) __graphlint_check(static_cast<bool>(__VA_ARGS__))
#define __graphlint_should(...) __graphlint_expect(static_cast<bool>(__VA_ARGS__))
#define __graphlint_run(...) (({ __VA_ARGS__; }), __graphlint_log())
#define __graphlint_assert(...) ((void)__graphlint_must(__VA_ARGS__))

#define __graphlint_log_INFO __graphlint_log()
#define __graphlint_log_WARNING __graphlint_log()
#define __graphlint_log_ERROR __graphlint_log()
#define __graphlint_log_DEBUG __graphlint_log()
#define __graphlint_log_DFATAL __graphlint_log()
#define __graphlint_log_FATAL __graphlint_fatal()
#define __graphlint_log_QFATAL __graphlint_fatal()
#define __graphlint_LOG(severity) __graphlint_log_##severity
#define __graphlint_DLOG(severity) __graphlint_log_##severity
#define __graphlint_PLOG(severity) __graphlint_log_##severity
#define __graphlint_ABSL_LOG(severity) __graphlint_log_##severity
#define __graphlint_LOG_EVERY_N(severity, n) __graphlint_log_##severity
#define __graphlint_LOG_EVERY_N_SEC(severity, n) __graphlint_log_##severity
#define __graphlint_LOG_FIRST_N(severity, n) __graphlint_log_##severity
#define __graphlint_LOG_IF(severity, c) switch (0) default: if (!(c)) {} else __graphlint_log_##severity
#define __graphlint_VLOG(level) __graphlint_log()
#define __graphlint_DVLOG(level) __graphlint_log()

#define __graphlint_CHECK(...) __graphlint_must(__VA_ARGS__)
#define __graphlint_CHECK_EQ(a, b) __graphlint_must((a) == (b))
#define __graphlint_CHECK_NE(a, b) __graphlint_must((a) != (b))
#define __graphlint_CHECK_LT(a, b) __graphlint_must((a) < (b))
#define __graphlint_CHECK_LE(a, b) __graphlint_must((a) <= (b))
#define __graphlint_CHECK_GT(a, b) __graphlint_must((a) > (b))
#define __graphlint_CHECK_GE(a, b) __graphlint_must((a) >= (b))
#define __graphlint_CHECK_OK(...) __graphlint_must((__VA_ARGS__).ok())
#define __graphlint_CHECK_NOTNULL(...) __graphlint_same(__VA_ARGS__)

#define __graphlint_ASSERT_TRUE(...) __graphlint_must(__VA_ARGS__)
#define __graphlint_ASSERT_FALSE(...) __graphlint_must(!(__VA_ARGS__))
#define __graphlint_ASSERT_NEAR(a, b, error) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_FLOAT_EQ(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_DOUBLE_EQ(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_STREQ(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_STRNE(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_NO_THROW(...) __graphlint_run(__VA_ARGS__)
#define __graphlint_ASSERT_NO_FATAL_FAILURE(...) __graphlint_run(__VA_ARGS__)
#define __graphlint_ASSERT_ANY_THROW(code) __graphlint_log()
#define __graphlint_ASSERT_THROW(code, type) __graphlint_log()
#define __graphlint_ASSERT_DEATH(code, message) __graphlint_log()
#define __graphlint_FAIL() __graphlint_fatal()

#define __graphlint_EXPECT_TRUE(...) __graphlint_should(__VA_ARGS__)
#define __graphlint_EXPECT_FALSE(...) __graphlint_should(!(__VA_ARGS__))
#define __graphlint_EXPECT_EQ(a, b) __graphlint_should((a) == (b))
#define __graphlint_EXPECT_NE(a, b) __graphlint_should((a) != (b))
#define __graphlint_EXPECT_LT(a, b) __graphlint_should((a) < (b))
#define __graphlint_EXPECT_LE(a, b) __graphlint_should((a) <= (b))
#define __graphlint_EXPECT_GT(a, b) __graphlint_should((a) > (b))
#define __graphlint_EXPECT_GE(a, b) __graphlint_should((a) >= (b))
#define __graphlint_EXPECT_OK(...) __graphlint_should((__VA_ARGS__).ok())

namespace absl {
template <class T> T GetFlag(const T&);
template <class T, class V> void SetFlag(T*, const V&);
}
#define __graphlint_ABSL_FLAG(type, name, value, help) type FLAGS_##name = value
#define __graphlint_ABSL_DECLARE_FLAG(type, name) extern type FLAGS_##name
#define __graphlint_DEFINE_bool(name, value, help) bool FLAGS_##name = value
#define __graphlint_DEFINE_int32(name, value, help) int FLAGS_##name = value
#define __graphlint_DEFINE_uint32(name, value, help) unsigned FLAGS_##name = value
#define __graphlint_DEFINE_int64(name, value, help) __INT64_TYPE__ FLAGS_##name = value
#define __graphlint_DEFINE_uint64(name, value, help) __UINT64_TYPE__ FLAGS_##name = value
#define __graphlint_DEFINE_double(name, value, help) double FLAGS_##name = value
#define __graphlint_DEFINE_string(name, value, help) ::std::string FLAGS_##name = value
#define __graphlint_DECLARE_bool(name) extern bool FLAGS_##name
#define __graphlint_DECLARE_int32(name) extern int FLAGS_##name
#define __graphlint_DECLARE_uint32(name) extern unsigned FLAGS_##name
#define __graphlint_DECLARE_int64(name) extern __INT64_TYPE__ FLAGS_##name
#define __graphlint_DECLARE_uint64(name) extern __UINT64_TYPE__ FLAGS_##name
#define __graphlint_DECLARE_double(name) extern double FLAGS_##name
#define __graphlint_DECLARE_string(name) extern ::std::string FLAGS_##name
#endif
#endif
)";

/// The stand-in for each macro whose name starts with `stand_in` also serves the one that starts
/// with `macro` instead.
struct MacroFamily {
  std::string_view stand_in;
  std::string_view macro;
};

inline constexpr MacroFamily kMacroFamilies[] = {
    {"CHECK", "QCHECK"},          {"CHECK", "DCHECK"},          {"CHECK", "ABSL_CHECK"},
    {"CHECK", "ABSL_QCHECK"},     {"CHECK", "ABSL_DCHECK"},     {"CHECK_OK", "TF_CHECK_OK"},
    {"CHECK_OK", "TF_QCHECK_OK"}, {"CHECK_OK", "TF_DCHECK_OK"}, {"CHECK_OK", "TF_ASSERT_OK"},
    {"CHECK_", "ASSERT_"},        {"ASSERT_", "EXPECT_"},       {"EXPECT_OK", "TF_EXPECT_OK"},
};

}  // namespace graphlint::frontend
