// Gives the small constants of a file their elements, in whichever format they are stored.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/limits.h"
#include "graphlint/tensor.h"

namespace graphlint::formats {

/// A tensor's values as its file lists them, or as the little-endian bytes in `raw`.
struct StoredValues {
  std::string_view raw;
  std::vector<int64_t> integers;
  std::vector<double> reals;
  std::vector<std::string_view> strings;
  /// TensorFlow's rule for a short list: the last value, or else zero, fills the rest.
  bool fills = false;
};

template <typename To, typename Values>
void append(std::vector<To>& to, const Values& values) {
  to.insert(to.end(), values.begin(), values.end());
}

/// One for each file, which shares out kMaxElementsPerFile.
class ElementReader {
 public:
  /// By its dtype and shape: whether it is small enough to keep its elements.
  bool wants(const Tensor& tensor) const;
  /// For a tensor that is wanted. Values that do not fit its shape leave the elements unknown.
  void read(StoredValues values, Tensor& tensor);

 private:
  int64_t left_ = kMaxElementsPerFile;
};

}  // namespace graphlint::formats
