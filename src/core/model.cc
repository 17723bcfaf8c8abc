#include "graphlint/model.h"

#include <llvm/Support/ErrorHandling.h>

namespace graphlint {

std::string to_string(FileFormat format) {
  switch (format) {
    case FileFormat::GraphDef:
      return "a binary GraphDef";
    case FileFormat::TextGraphDef:
      return "a text GraphDef";
    case FileFormat::MetaGraphDef:
      return "a binary MetaGraphDef";
    case FileFormat::TextMetaGraphDef:
      return "a text MetaGraphDef";
    case FileFormat::SavedModel:
      return "a SavedModel";
    case FileFormat::Onnx:
      return "an ONNX model";
    case FileFormat::Checkpoint:
      return "a checkpoint";
    case FileFormat::CheckpointState:
      return "a checkpoint state file";
  }
  llvm_unreachable("every format has a name");
}

}  // namespace graphlint
