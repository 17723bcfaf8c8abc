// A GraphDef, MetaGraphDef or SavedModel, binary or text.
#include "formats/recognise.h"
#include "fuzz/messages.h"
#include "fuzz/models.h"
#include "fuzz/target.h"

namespace graphlint::fuzz {
namespace {

/// It has the keys that seeds/restore.SavedModel.txtpb restores.
constexpr const char* kIndex =
    GRAPHLINT_ROOT "/fixtures/cases/load/ckpt-meta-restore/runs/narrow/model.ckpt-200.index";

bool run(std::string_view input) {
  [[maybe_unused]] static const std::string kVariables =
      scratch_file("variables/variables.index", read_file(kIndex));
  return use_model(scratch_file("saved_model.pb", input));
}

std::string mutate(std::string_view input, std::string_view donor, Dice& dice) {
  const FileFormat format = formats::recognise_content(input).value_or(formats::Content()).format;
  const std::string type = format == FileFormat::SavedModel     ? "SavedModel"
                           : format == FileFormat::MetaGraphDef ? "MetaGraphDef"
                                                                : "GraphDef";
  return mutate_message("formats.tf." + type, input, donor, dice);
}

}  // namespace

const Target graph_def_target = {run, mutate};

}  // namespace graphlint::fuzz
