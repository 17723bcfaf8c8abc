// Tells the formats apart by the structure at the start of a file.
#pragma once

#include <optional>
#include <string_view>

#include "graphlint/model.h"

namespace graphlint::formats {

struct Content {
  FileFormat format = FileFormat::GraphDef;
  bool is_text = false;
};

/// A file that is cut short is recognised as long as the start of its first node is there.
std::optional<Content> recognise_content(std::string_view bytes);

/// Whether it ends as LevelDB's tables do, of which a checkpoint's index is one.
bool is_table(std::string_view bytes);

}  // namespace graphlint::formats
