// What the Runs of a session do to its variables and lookup tables.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "graph/evaluation.h"
#include "graphlint/sites.h"

namespace graphlint::graph {

/// What may have happened in a session. It only ever grows.
struct Variables {
  std::set<std::string> initialized;
  bool any_may_be_initialized = false;
  /// What is true of every shape that a variable has had, where that is less than it declares.
  std::map<std::string, Shape> resized;
  /// Grows with each change.
  uint64_t version = 0;

  void initialize(const std::string& key);
  void initialize_all();
  /// True if that widened what is known of it.
  bool resize(const std::string& key, const Shape& before, const Shape& after);
};

/// The reads and writes of one Run. Its writes may come in any order that the edges allow.
class VariableTracker {
 public:
  VariableTracker(const Operations& operations, const Graph& graph, Variables& variables)
      : operations_(operations), graph_(graph), variables_(variables) {}

  /// For a session on which we have not seen every Run.
  void assume_any_assign_ran();
  void observe(const Visit& visit, NodeResult& result);
  void fetch(const Tensor& tensor, NodeId node);
  /// A variable changed shape, so what this Run inferred from the old one is not proved.
  bool has_resized() const { return has_resized_; }

  std::optional<sites::UnsetReads> unset_reads(const Location& run, const Location& session) const;
  /// Adds this Run's writes to the session.
  void commit();

 private:
  struct Use {
    const Node* variable = nullptr;
    /// The first read that is certain, and the outermost nodes of all of them.
    const Node* reader = nullptr;
    std::set<NodeId> reads;
    std::set<NodeId> writes;
  };

  /// An assign that has been reported. We cannot tell which of its shapes later Runs are meant for.
  struct Dispute {
    std::string key;
    Shape declared;
    Shape assigned;
  };

  void declare(const Visit& visit, Tensor& output);
  void read(const Tensor& tensor, const Node& reader, NodeId outermost);
  void write(const Tensor& tensor, NodeId outermost);
  void assign(const Visit& visit, bool is_faulty);
  bool is_read_before_written(const Use& use) const;
  const Node* initializer_of(const Node& variable) const;

  const Operations& operations_;
  const Graph& graph_;
  Variables& variables_;
  std::map<std::string, Use> uses_;
  std::vector<Dispute> disputed_;
  bool may_write_any_ = false;
  bool has_resized_ = false;
};

bool is_assign(const Node& node);
/// The value of a variable, given its reference or its handle.
Tensor content_of(const Tensor& variable);
/// Whether an assign refuses a value of another shape.
bool validates_shape(const Node& assign);

}  // namespace graphlint::graph
