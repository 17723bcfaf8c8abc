// A session as the interpreter holds it, and its Runs, for every API that has them.
#pragma once

#include <memory>
#include <vector>

#include "api/tensors.h"
#include "api/workshop.h"

namespace graphlint::api {

class SessionHandle : public interp::Handle {
 public:
  explicit SessionHandle(graph::Session session, std::shared_ptr<Workshop> workshop = nullptr)
      : session(std::move(session)), workshop(std::move(workshop)) {}

  void escape(const Origin& why) const override;
  bool is_permanent() const override { return true; }

  /// What has been run on it only grows, on whichever path, so it needs no joining.
  mutable graph::Session session;
  /// Null for a graph that was only loaded.
  const std::shared_ptr<Workshop> workshop;
};

/// A session whose graph and state we know nothing of.
Value unknown_session(const Origin& why);
/// A session on one of a model's graphs.
graph::Session session_on(const std::shared_ptr<const Model>& model, const MetaGraph& meta_graph,
                          const Location& at);

/// Set if the options name a server, whose variables other programs may have set.
Origin shared_state(Call& call, const Value& options);

/// The items; where we do not know them all, one that is unknown.
std::vector<Value> items_of(Machine& machine, const Value& list);
/// What an Output, an Operation or a name refers to in the session's graph.
graph::Reference reference_to(Call& call, const Value& session, const Value& value);

struct RunOutcome {
  /// One for each fetch.
  std::vector<Tensor> fetched;
  Condition succeeded = kAlways;
};

/// Runs it, reports its faults, and accounts for the call as a Run.
RunOutcome run(Call& call, World& world, const Value& session, graph::Run request);

}  // namespace graphlint::api
