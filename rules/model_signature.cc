// A signature, or an input or output of one, that a model does not have.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check_signature(const sites::SignatureLookup& site, Reporter& report) {
  if (!site.key.value || site.meta_graph.signatures.contains(*site.key.value)) return;
  std::vector<std::string> keys;
  for (const auto& [key, signature] : site.meta_graph.signatures) {
    if (!key.starts_with("__")) keys.push_back(key);
  }
  const Draft draft = report.error(site.at, "the model has no signature '{}'", *site.key.value)
                          .trace(site.key)
                          .note(site.meta_graph.graph->at, "this is the model");
  suggest(draft, site.key, keys, "signature");
}

void check_port(const sites::PortLookup& site, Reporter& report) {
  const auto signature = site.meta_graph.signatures.find(site.signature);
  if (!site.key.value || signature == site.meta_graph.signatures.end()) return;
  std::vector<std::string> keys;
  const Port* by_tensor_name = nullptr;
  for (const Port& port : site.is_input ? signature->second.inputs : signature->second.outputs) {
    if (port.name == *site.key.value) return;
    if (port.declared.name == *site.key.value) by_tensor_name = &port;
    keys.push_back(port.name);
  }
  const std::string_view kind = site.is_input ? "input" : "output";
  Draft draft = report
                    .error(site.at, "the signature '{}' has no {} '{}'", site.signature, kind,
                           *site.key.value)
                    .trace(site.key)
                    .note(site.meta_graph.graph->at, "this is the model")
                    .group(graphlint::format("signature {} {}", site.signature, *site.key.value));
  if (!by_tensor_name) return suggest(draft, site.key, keys, kind);
  draft.finding().message +=
      graphlint::format("; that is a tensor's name, and its key is '{}'", by_tensor_name->name);
  draft.fix(site.key, by_tensor_name->name);
}

}  // namespace

void model_signature(Rules& rules) {
  rules.add("model-signature", check_signature);
  rules.add("model-signature", check_port);
}

}  // namespace graphlint::rules
