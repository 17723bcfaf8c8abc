// A session, what a Run asks of it, and the checkpoints that it can reach.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "graphlint/sites.h"

namespace graphlint::graph {

/// How a program names a tensor or a node.
struct Reference {
  enum class Kind : uint8_t {
    Unknown,   ///< `origin` holds the doubt.
    Endpoint,  ///< A target's index is ignored.
    Name,      ///< `name` is "x", "x:0", or a value's name in ONNX.
    Unset,     ///< An Output that was never assigned; `origin` is its declaration.
    Faulty,    ///< What a fault that has been reported left behind: a failed look-up.
  };
  Kind kind = Kind::Unknown;
  Endpoint endpoint;
  /// But for a Name, the C++ variable, if any.
  std::string name;
  Origin origin;

  static Reference to(Endpoint endpoint, std::string variable = {}, Origin origin = {}) {
    return {Kind::Endpoint, endpoint, std::move(variable), std::move(origin)};
  }
  static Reference to(const Text& text) {
    return {text.value ? Kind::Name : Kind::Unknown, {}, text.value.value_or(""), text.origin};
  }
};

struct Feed {
  Reference target;
  Tensor value;
  /// For a nested list whose rows disagree, their shapes. `value` is then of no shape.
  std::vector<Shape> rows;
};

struct Fetch {
  Reference source;
  /// ONNX: the tensor that the program made for the result.
  std::optional<Tensor> buffer;
};

/// For a list that may have more items than we know, add one whose Reference is Unknown.
struct Run {
  Location at;
  std::vector<Feed> feeds;
  std::vector<Fetch> fetches;
  std::vector<Reference> targets;
  /// On a thread, or in a function that no main reaches: any other Run may have come first.
  bool order_unknown = false;
};

struct RunResult {
  /// One for each fetch. Poisoned if the Run fails.
  std::vector<Tensor> fetched;
  /// Proved to fail, by a fault that is reported now or was before.
  bool fails = false;
  /// Set if it was not fully checked.
  Origin doubt;
  /// The nodes that it inferred with no doubt in their inputs.
  std::vector<NodeId> checked;
  /// The graph's size, or 0 if an earlier Run's result served.
  size_t cost = 0;
};

/// A copy is another handle to the same variables. They only ever become initialised, so the
/// interpreter never has to join or undo a session.
struct Session {
  /// Null until Create. The caller may go on adding nodes to it, but changes none.
  std::shared_ptr<const Graph> graph;
  /// How many of its nodes the session was given. A ClientSession sees all that there are.
  size_t node_count = std::numeric_limits<size_t>::max();
  /// Where the graph was loaded with signatures, for better messages.
  std::shared_ptr<const MetaGraph> meta_graph;
  /// Where it was made.
  Location at;
  /// Set once it has escaped, or came from we know not where: anything may have been run on it.
  Origin state_unknown;

  /// The engine's own.
  struct State;
  static std::shared_ptr<State> new_state();
  std::shared_ptr<State> state = new_state();
};

/// One for a whole tree, so that a restore meets the saves of other programs.
struct Storage {
  /// The checkpoint on disk that the code at `at` means by `prefix`, or null.
  std::function<std::shared_ptr<const Checkpoint>(const std::string& prefix, const Location& at)>
      read;
  /// Runs add to it. The prefix is as the source gives it, or empty where that is unknown.
  std::vector<sites::Saved> saves;
  /// Set when a save is added after a restore was judged. Then clear this, drop the findings and
  /// analyse again.
  bool stale = false;
  bool consulted = false;
};

}  // namespace graphlint::graph
