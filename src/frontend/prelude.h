// A header read before every source. Check, log and flag macros expand to something else in each
// version of each library, so in the project's files the stand-ins defined here take their place.
#pragma once

#include <string_view>

namespace graphlint::frontend {

/// Starts each name that the prelude declares. `CHECK`'s stand-in is `__graphlint_CHECK`, and
/// a macro that stands in for none goes on with `own_`.
inline constexpr std::string_view kPreludePrefix = "__graphlint_";

/// Holds the class `any`, which stands for each type that has no declaration.
inline constexpr std::string_view kWildcardNamespace = "__graphlint_wildcard";

inline constexpr std::string_view kPrelude = R"(
#ifndef __graphlint_prelude
#define __graphlint_prelude
#pragma clang system_header

#ifndef __cplusplus
void __graphlint_check(_Bool);
#define __graphlint_assert(...) __graphlint_check((__VA_ARGS__))
#elif __cplusplus >= 201103L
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
template <class T> bool __graphlint_matches(const T&, const char* matcher);

namespace __graphlint_wildcard {
struct any final {
  any();
  template <class... A> any(A&&...);
  template <class T> operator T&() const;
  any& operator=(const any&) const;
  template <class A> any& operator=(A&&) const;
  template <class... A> any& operator()(A&&...) const;
  template <class A> any& operator[](A&&) const;
  template <class = void, class = void, class... A> any& __graphlint_method(A&&...) const;
  any* operator->() const;
  any &operator*() const, &operator-() const, &operator~() const, &operator!() const;
  any &operator++() const, &operator++(int) const, &operator--() const, &operator--(int) const;
  static any begin, end;
};
using __graphlint_type = any;
extern any __graphlint_value;
template <class...> using __graphlint_template = any;
template <bool> struct either {};
template <> struct either<true> { using type = any&; };
#define __graphlint_own_operator(op) template <class A, class B> \
  typename either<__is_same(__remove_cvref(A), any) || __is_same(__remove_cvref(B), any)>::type \
  operator op(A&&, B&&);
#define __graphlint_own_arithmetic(op) __graphlint_own_operator(op) __graphlint_own_operator(op##=)
__graphlint_own_arithmetic(+) __graphlint_own_arithmetic(-) __graphlint_own_arithmetic(*)
__graphlint_own_arithmetic(/) __graphlint_own_arithmetic(%) __graphlint_own_arithmetic(&)
__graphlint_own_arithmetic(|) __graphlint_own_arithmetic(^) __graphlint_own_arithmetic(<<)
__graphlint_own_arithmetic(>>) __graphlint_own_arithmetic(<) __graphlint_own_arithmetic(>)
__graphlint_own_operator(==) __graphlint_own_operator(!=)
}
// Clang looks some corrections up again by name.
using __graphlint_wildcard::__graphlint_type, __graphlint_wildcard::__graphlint_value;

#define __graphlint_own_must(...) __graphlint_check(static_cast<bool>(__VA_ARGS__))
#define __graphlint_own_should(...) __graphlint_expect(static_cast<bool>(__VA_ARGS__))
#define __graphlint_own_run(...) (({ __VA_ARGS__; }), __graphlint_log())
#define __graphlint_assert(...) ((void)__graphlint_own_must(__VA_ARGS__))

#define __graphlint_own_log_INFO __graphlint_log()
#define __graphlint_own_log_WARNING __graphlint_log()
#define __graphlint_own_log_ERROR __graphlint_log()
#define __graphlint_own_log_DEBUG __graphlint_log()
#define __graphlint_own_log_DFATAL __graphlint_log()
#define __graphlint_own_log_FATAL __graphlint_fatal()
#define __graphlint_own_log_QFATAL __graphlint_fatal()
#define __graphlint_LOG(severity) __graphlint_own_log_##severity
#define __graphlint_DLOG(severity) __graphlint_own_log_##severity
#define __graphlint_PLOG(severity) __graphlint_own_log_##severity
#define __graphlint_ABSL_LOG(severity) __graphlint_own_log_##severity
#define __graphlint_LOG_EVERY_N(severity, n) __graphlint_own_log_##severity
#define __graphlint_LOG_EVERY_N_SEC(severity, n) __graphlint_own_log_##severity
#define __graphlint_LOG_FIRST_N(severity, n) __graphlint_own_log_##severity
#define __graphlint_LOG_IF(severity, c) switch (0) default: if (!(c)) {} else __graphlint_own_log_##severity
#define __graphlint_VLOG(level) __graphlint_log()
#define __graphlint_DVLOG(level) __graphlint_log()

#define __graphlint_CHECK(...) __graphlint_own_must(__VA_ARGS__)
#define __graphlint_CHECK_EQ(a, b) __graphlint_own_must((a) == (b))
#define __graphlint_CHECK_NE(a, b) __graphlint_own_must((a) != (b))
#define __graphlint_CHECK_LT(a, b) __graphlint_own_must((a) < (b))
#define __graphlint_CHECK_LE(a, b) __graphlint_own_must((a) <= (b))
#define __graphlint_CHECK_GT(a, b) __graphlint_own_must((a) > (b))
#define __graphlint_CHECK_GE(a, b) __graphlint_own_must((a) >= (b))
#define __graphlint_CHECK_OK(...) __graphlint_own_must((__VA_ARGS__).ok())
#define __graphlint_CHECK_NOTNULL(...) __graphlint_same(__VA_ARGS__)

#define __graphlint_ASSERT_TRUE(...) __graphlint_own_must(__VA_ARGS__)
#define __graphlint_ASSERT_FALSE(...) __graphlint_own_must(!(__VA_ARGS__))
#define __graphlint_ASSERT_NEAR(a, b, error) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_FLOAT_EQ(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_DOUBLE_EQ(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_STREQ(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_STRNE(a, b) __graphlint_log() << (a) << (b)
#define __graphlint_ASSERT_THAT(a, ...) __graphlint_own_should(__graphlint_matches((a), #__VA_ARGS__))
#define __graphlint_ASSERT_NO_THROW(...) __graphlint_own_run(__VA_ARGS__)
#define __graphlint_ASSERT_NO_FATAL_FAILURE(...) __graphlint_own_run(__VA_ARGS__)
#define __graphlint_ASSERT_ANY_THROW(code) __graphlint_log()
#define __graphlint_ASSERT_THROW(code, type) __graphlint_log()
#define __graphlint_ASSERT_DEATH(code, message) __graphlint_log()
#define __graphlint_FAIL() __graphlint_fatal()
#define __graphlint_REQUIRE(...) __graphlint_own_must(__VA_ARGS__)
#define __graphlint_REQUIRE_FALSE(...) __graphlint_own_must(!(__VA_ARGS__))
#define __graphlint_CHECK_FALSE(...) __graphlint_own_should(!(__VA_ARGS__))

#define __graphlint_EXPECT_TRUE(...) __graphlint_own_should(__VA_ARGS__)
#define __graphlint_EXPECT_FALSE(...) __graphlint_own_should(!(__VA_ARGS__))
#define __graphlint_EXPECT_EQ(a, b) __graphlint_own_should((a) == (b))
#define __graphlint_EXPECT_NE(a, b) __graphlint_own_should((a) != (b))
#define __graphlint_EXPECT_LT(a, b) __graphlint_own_should((a) < (b))
#define __graphlint_EXPECT_LE(a, b) __graphlint_own_should((a) <= (b))
#define __graphlint_EXPECT_GT(a, b) __graphlint_own_should((a) > (b))
#define __graphlint_EXPECT_GE(a, b) __graphlint_own_should((a) >= (b))
#define __graphlint_EXPECT_OK(...) __graphlint_own_should((__VA_ARGS__).ok())

#define __graphlint_ROS_INFO(...) ((void)(__VA_ARGS__))
#define __graphlint_ROS_INFO_STREAM(...) __graphlint_log() << __VA_ARGS__
#define __graphlint_Q_OBJECT
#define __graphlint_Q_PROPERTY(...)
#define __graphlint_Q_UNUSED(...)
#define __graphlint_Q_EMIT
#define __graphlint_Q_SLOTS
#define __graphlint_Q_SIGNALS public
#define __graphlint_JNIEXPORT
#define __graphlint_JNICALL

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
    {"ROS_INFO", "ROS_DEBUG"},    {"ROS_INFO", "ROS_WARN"},     {"ROS_INFO", "ROS_ERROR"},
    {"ROS_INFO", "ROS_FATAL"},    {"Q_EMIT", "emit"},           {"Q_SLOTS", "slots"},
    {"Q_SIGNALS", "signals"},
};

/// Where a header is missing whose name starts with one of `headers`, the stand-ins define the
/// macros whose names start with one of `macros`. Spaces separate each list.
struct MacroSource {
  std::string_view headers;
  std::string_view macros;
};

inline constexpr MacroSource kMacroSources[] = {
    {"absl/", "ABSL_"},
    {"absl/log/ glog/", "CHECK DCHECK QCHECK LOG VLOG"},
    {"gflags/", "DECLARE_ DEFINE_"},
    {"gtest/", "ASSERT_ EXPECT_"},
    {"catch.hpp catch2/ doctest", "CHECK REQUIRE"},
    {"ros/", "ROS_"},
    {"jni.h", "JNI"},
    {"Qt QObject QWidget QMainWindow QDialog QThread QApplication", "Q_ emit signals slots"},
};

}  // namespace graphlint::frontend
