// Reads GraphDefs, MetaGraphDefs and the saved_model.pb of a SavedModel.
#pragma once

#include "formats/file.h"
#include "formats/recognise.h"

namespace graphlint::formats::tf {

llvm::Expected<Model> read_model(File& file, Content content);

}  // namespace graphlint::formats::tf
