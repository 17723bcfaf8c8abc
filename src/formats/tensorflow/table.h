// Walks a LevelDB table, which is what a checkpoint's index is.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <string_view>

namespace graphlint::formats::tf {

/// Whether it ends as a table does, with the places of blocks that lie within it.
bool has_sound_footer(std::string_view bytes);

/// In the order of the keys, up to the first error, which does not name the file. The footer must
/// be sound. Blocks may be compressed with Snappy, as those of TensorFlow 1.1 are.
llvm::Error for_each_entry(
    std::string_view bytes,
    llvm::function_ref<llvm::Error(std::string_view key, std::string_view value)> visit);

}  // namespace graphlint::formats::tf
