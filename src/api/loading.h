// Loading a model into a session, for every API that does.
#pragma once

#include <vector>

#include "api/sessions.h"

namespace graphlint::api {

/// A model's file, and the graph that was chosen from it.
struct Chosen {
  Loaded loaded;
  /// Null if the load fails, or we cannot tell what it gives.
  const MetaGraph* meta_graph = nullptr;
};

/// For a format that holds one graph.
Chosen load_graph(Call& call, World& world, const Text& path, FileFormat format);
/// Each of the tags may be unknown.
Chosen load_tagged(Call& call, World& world, const Text& folder, const std::vector<Value>& tags);
/// A session on the graph, with a SavedModel's variables restored; else one that is unknown.
Value open_session(Call& call, World& world, Chosen& chosen);

/// For a library that reports failure by throwing `exception`.
void throw_unless(Call& call, Condition succeeded, const ir::Type& exception);

}  // namespace graphlint::api
