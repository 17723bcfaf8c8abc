// TensorFlow's functions on paths.
#pragma once

#include <tensorflow/core/platform/types.h>

namespace tensorflow {
namespace io {

template <typename... Parts>
string JoinPath(const Parts&... parts);
bool IsAbsolutePath(StringPiece path);
StringPiece Dirname(StringPiece path);
StringPiece Basename(StringPiece path);
StringPiece Extension(StringPiece path);
string CleanPath(StringPiece path);
string GetTempFilename(const string& extension);

}  // namespace io
}  // namespace tensorflow
