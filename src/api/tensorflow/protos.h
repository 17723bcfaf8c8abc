// TensorFlow's protocol buffers as the interpreter holds them.
//
// A message is a record with a field for each of its own that we know. A GraphDef is a handle.
#pragma once

#include <memory>

#include "api/sessions.h"

namespace graphlint::api {

class GraphDefHandle : public interp::Handle {
 public:
  /// The nodes that the graph has now.
  explicit GraphDefHandle(std::shared_ptr<Workshop> workshop)
      : session{.graph = workshop->graph(), .node_count = workshop->graph()->nodes.size()},
        workshop(std::move(workshop)) {}
  explicit GraphDefHandle(graph::Session session) : session(std::move(session)) {}

  /// How a session that is given it starts out, but for its state.
  const graph::Session session;
  const std::shared_ptr<Workshop> workshop;
};

Value make_meta_graph_def(Machine& machine, const std::shared_ptr<const Model>& model,
                          const MetaGraph& meta_graph);

}  // namespace graphlint::api
