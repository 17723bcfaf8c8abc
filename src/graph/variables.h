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

// A variable that is assigned from another is widened one pass after it. Real chains are short.
inline constexpr int kMaxVariablePasses = 8;

/// What may have happened in a session. It only ever grows.
struct Variables {
  std::set<std::string> initialized;
  bool any_may_be_initialized = false;
  /// What is true of every value that a variable has had, where that is less than it declares.
  std::map<std::string, Tensor> widened;
  /// Each is set before anything else runs, as those of a model with a saver are.
  bool are_restored = false;
  /// No declaration is believed.
  bool are_all_unknown = false;
  /// Grows with each change.
  uint64_t version = 0;

  void initialize(const std::string& key);
  void initialize_all();
  /// Takes `value` as one that a variable may hold. True if less is known of it by that.
  bool admit(const std::string& key, const Tensor& declared, const Tensor& value);
};

/// The reads and writes of one Run. Its writes may come in any order that the edges allow.
///
/// The kernel of a resource variable never sees its declaration. We believe that all the same,
/// unless an assigned value is proved to contradict it, or a node is made to wait for an assigned
/// value that is not proved to fit.
class VariableTracker {
 public:
  VariableTracker(const Operations& operations, const Graph& graph, Variables& variables)
      : operations_(operations), graph_(graph), variables_(variables) {}

  /// For a session on which we have not seen every Run.
  void assume_any_assign_ran();
  /// Takes back a finding against the assign that may create its variable, which takes any value.
  void excuse_first_assign(const Visit& visit, NodeResult& result) const;
  void observe(const Visit& visit, NodeResult& result);
  void fetch(const Tensor& tensor, NodeId node);
  /// A variable may not be as it was taken to be, so what was inferred from it is not proved.
  bool has_widened() const { return has_widened_; }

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

  struct Assignment {
    Tensor declared;
    Tensor value;
  };

  void declare(const Visit& visit, Tensor& output);
  void read(const Tensor& tensor, const Node& reader, NodeId outermost);
  void write(const Tensor& tensor, NodeId outermost);
  void assign(const Visit& visit, bool is_faulty);
  bool may_be_unset(const std::string& key) const;
  bool follows_unproved_assign(NodeId outermost) const;
  void admit_unproved(const Tensor& handle, NodeId outermost);
  bool is_read_before_written(const Use& use) const;
  const Node* initializer_of(const Node& variable) const;

  const Operations& operations_;
  const Graph& graph_;
  Variables& variables_;
  std::map<std::string, Use> uses_;
  /// Assigns that have been reported. We cannot tell which side later Runs are meant for.
  std::multimap<std::string, Assignment> disputed_;
  /// Assigns of a value that may or may not fit, and the outermost nodes that hold or follow one.
  std::multimap<std::string, Assignment> unproved_;
  std::set<NodeId> after_unproved_;
  bool may_write_any_ = false;
  bool has_widened_ = false;
};

bool is_assign(const Node& node);
/// The value of a variable, given its reference or its handle.
Tensor content_of(const Tensor& variable);
/// Whether an assign refuses a value of another shape.
bool validates_shape(const Node& assign);

}  // namespace graphlint::graph
