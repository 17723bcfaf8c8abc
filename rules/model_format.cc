// A file that is not what its loader reads, or not a whole graph.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

/// The call that reads what the file really is.
std::string_view reader_of(FileFormat format) {
  switch (format) {
    case FileFormat::GraphDef:
      return "ReadBinaryProto, into a GraphDef";
    case FileFormat::TextGraphDef:
      return "ReadTextProto, into a GraphDef";
    case FileFormat::MetaGraphDef:
      return "ReadBinaryProto, into a MetaGraphDef";
    case FileFormat::TextMetaGraphDef:
      return "ReadTextProto, into a MetaGraphDef";
    case FileFormat::SavedModel:
      return "LoadSavedModel, given its folder";
    case FileFormat::Onnx:
      return "an Ort::Session";
    case FileFormat::Checkpoint:
      return "a restore op, given its prefix";
    case FileFormat::CheckpointState:
      break;
  }
  return "";
}

void check_load(const sites::FailedLoad& site, Reporter& report) {
  Draft draft = report.error(site.at, "{} fails: '{}' {}", site.call,
                             site.path.value.value_or(std::string(site.file.path())), site.cause);
  if (site.path.value) draft.trace(site.path);
  if (site.actual && !reader_of(*site.actual).empty()) {
    draft.note(site.file, "this is read by {}", reader_of(*site.actual));
  } else if (site.file.line != 0) {
    draft.note(site.file, "the file is wrong here");
  }
}

void check_input(const sites::DanglingInput& site, Reporter& report) {
  report
      .error(site.node.at, "{} reads output {} of {}, which has {}", name_of(site.node), site.index,
             name_of(site.source), counted(std::ssize(site.source.outputs), "output"))
      .finding()
      .owner = site.node.name;
}

}  // namespace

void model_format(Rules& rules) {
  rules.add("model-format", check_load);
  rules.add("model-format", check_input);
}

}  // namespace graphlint::rules
