#include "api/loading.h"

namespace graphlint::api {

Chosen load_graph(Call& call, World& world, const Text& path, FileFormat format) {
  Chosen chosen{world.load(call, path, format)};
  if (chosen.loaded.model) chosen.meta_graph = &chosen.loaded.model->meta_graphs.front();
  return chosen;
}

Chosen load_tagged(Call& call, World& world, const Text& folder, const std::vector<Value>& tags) {
  Chosen chosen{world.load(call, folder, FileFormat::SavedModel)};
  Loaded& loaded = chosen.loaded;
  if (!loaded.model) return chosen;
  sites::TagChoice choice{call.at(), *loaded.model};
  for (const Value& tag : tags) choice.tags.push_back(text_of(call.machine, tag));
  chosen.meta_graph = world.engine.choose(choice, loaded.findings);
  if (!chosen.meta_graph) {
    loaded.doubt = Origin::doubt(call.at(), "no one graph of the model has these tags");
  }
  return chosen;
}

Value open_session(Call& call, World& world, Chosen& chosen) {
  Loaded& loaded = chosen.loaded;
  if (!chosen.meta_graph) return unknown_session(loaded.doubt);
  graph::Session session = session_on(loaded.model, *chosen.meta_graph, call.at());
  if (loaded.model->format == FileFormat::SavedModel) {
    world.engine.load_variables(session, call.at(), world.storage, loaded.findings);
  }
  return Value::make<SessionHandle>(std::move(session));
}

void throw_unless(Call& call, Condition succeeded, const ir::Type& exception) {
  const auto raise = [&] {
    call.machine.raise(exception, Value::unknown());
    return Value();
  };
  call.machine.branch(succeeded, call.at(), [] { return Value(); }, raise);
}

}  // namespace graphlint::api
