// TensorFlow's numbers, strings and portability macros.
#pragma once

#include <absl/container/inlined_vector.h>
#include <absl/strings/string_view.h>
#include <absl/types/span.h>
#include <graphlint/standard_library.h>

namespace tensorflow {

using int8 = int8_t;
using int16 = int16_t;
using int32 = int32_t;
using int64 = int64_t;
using uint8 = uint8_t;
using uint16 = uint16_t;
using uint32 = uint32_t;
using uint64 = uint64_t;
using std::string;
using StringPiece = absl::string_view;

const uint8 kuint8max = UINT8_MAX;
const uint32 kuint32max = UINT32_MAX;
const uint64 kuint64max = UINT64_MAX;
const int32 kint32min = INT32_MIN;
const int32 kint32max = INT32_MAX;
const int64 kint64min = INT64_MIN;
const int64 kint64max = INT64_MAX;

class tstring {
 public:
  tstring();
  tstring(const std::string& text);
  tstring(const char* text);
  tstring(const char* text, size_t size);
  tstring(size_t count, char character);
  explicit tstring(absl::string_view text);
  tstring& operator=(const std::string& text);
  tstring& operator=(const char* text);
  tstring& operator=(absl::string_view text);
  operator std::string() const;
  operator absl::string_view() const;

  size_t size() const;
  size_t length() const;
  bool empty() const;
  const char* c_str() const;
  const char* data() const;
  char* data();
  char* mdata();
  const char* begin() const;
  const char* end() const;
  const char& operator[](size_t index) const;
  char& operator[](size_t index);
  void clear();
  void resize(size_t size, char fill = 0);
  void resize_uninitialized(size_t size);
  tstring& assign(const char* text);
  tstring& assign(const char* text, size_t size);
  tstring& append(const tstring& text);
  tstring& append(const char* text, size_t size);
  tstring& operator+=(const tstring& text);
  bool operator<(const tstring& other) const;
  bool operator==(const tstring& other) const;
  bool operator==(const char* other) const;
  bool operator!=(const tstring& other) const;
  bool operator!=(const char* other) const;
};

bool operator==(const char* a, const tstring& b);
bool operator==(const std::string& a, const tstring& b);
tstring operator+(const tstring& a, const tstring& b);
std::ostream& operator<<(std::ostream& out, const tstring& text);

namespace gtl {
using absl::InlinedVector;
template <typename T>
using ArraySlice = absl::Span<const T>;
template <typename T>
using MutableArraySlice = absl::Span<T>;
}  // namespace gtl

namespace port {
void InitMain(const char* usage, int* argc, char*** argv);
int NumSchedulableCPUs();
int MaxParallelism();
}  // namespace port

}  // namespace tensorflow

namespace tsl {
using namespace tensorflow;
}

#define TF_ATTRIBUTE_NORETURN __attribute__((noreturn))
#define TF_ATTRIBUTE_UNUSED
#define TF_MUST_USE_RESULT
#define TF_EXPORT
#define TF_FALLTHROUGH_INTENDED
#define TF_PREDICT_TRUE(condition) (condition)
#define TF_PREDICT_FALSE(condition) (condition)
#define TF_ARRAYSIZE(array) (sizeof(array) / sizeof(*(array)))
#define TF_DISALLOW_COPY_AND_ASSIGN(Class) \
  Class(const Class&) = delete;            \
  void operator=(const Class&) = delete
