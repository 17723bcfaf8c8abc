// The feeds of one Run: each against its target, and the blame for what they make fail.
#pragma once

#include <map>
#include <vector>

#include "graph/evaluation.h"
#include "graph/resolver.h"

namespace graphlint::graph {

class Feeds {
 public:
  /// Checks each feed.
  Feeds(const Resolver& resolver, const std::vector<Feed>& feeds);

  bool fails() const { return fails_; }
  /// False where tensors may be fed that we cannot name.
  bool is_complete() const { return is_complete_; }
  const Origin& doubt() const { return doubt_; }
  /// Null for what is not fed.
  const Reference* target_at(Endpoint endpoint) const;
  void hand_to(Evaluation& evaluation) const;

  /// If a feed that contradicts its placeholder flows to the node, that feed's warning becomes the
  /// error, and the fault a note of it. `fault.at` is the node's own place.
  bool take_blame(NodeId node, const Finding& fault);
  /// Hands over the findings.
  void report(Findings& findings);

 private:
  struct Fed {
    Reference target;
    Tensor declared;
    Tensor value;
    Findings findings;
  };

  void add(const Feed& feed);
  void check_named_sizes();
  void group_swapped();

  const Resolver& resolver_;
  std::vector<Fed> fed_;
  std::map<Endpoint, size_t> positions_;
  /// By node, the position of a suspect feed that flows to it. Filled when first needed.
  std::vector<std::optional<size_t>> suspects_;
  Findings findings_;
  Origin doubt_;
  bool is_complete_ = true;
  bool fails_ = false;
};

}  // namespace graphlint::graph
