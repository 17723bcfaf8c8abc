#include "graph/feeds.h"

#include <llvm/ADT/STLExtras.h>

#include "graph/nodes.h"

namespace graphlint::graph {
namespace {

bool fits(const Tensor& value, const Tensor& declared) {
  return !conflict(value.dtype, declared.dtype) && !conflict(value.shape, declared.shape);
}

/// The name that an ONNX model gives a size.
const std::string* name_of(const Dim& size) {
  return size.known() && size.terms().size() == 1 ? &size.terms().front().factors.front().name
                                                  : nullptr;
}

}  // namespace

Feeds::Feeds(const Resolver& resolver, const std::vector<Feed>& feeds) : resolver_(resolver) {
  for (const Feed& feed : feeds) add(feed);
  if (!fails_ && resolver.graph.dialect == Dialect::Onnx) check_named_sizes();
  group_swapped();
}

void Feeds::add(const Feed& feed) {
  const Graph& graph = resolver_.graph;
  const Reference target = resolver_.resolve(feed.target, Resolver::Role::Feed, findings_);
  fails_ |= target.kind == Reference::Kind::Faulty || is_poisoned(feed.value);
  if (target.kind == Reference::Kind::Faulty) return;
  const Node* node =
      target.kind == Reference::Kind::Endpoint ? &graph.nodes[target.endpoint.node] : nullptr;
  if (!node || node->op == kEitherOp || node->op == kUnknownOp) {
    is_complete_ = false;
    if (!doubt_) {
      doubt_ = node ? Origin::doubt(node->at, "the source does not fix which tensor is fed")
                    : target.origin;
    }
    if (!node) return;
  }
  // Of two feeds of one tensor, the first wins.
  if (!positions_.emplace(target.endpoint, fed_.size()).second) return;

  Fed& fed = fed_.emplace_back(Fed{target, graph[target.endpoint], feed.value});
  fed.declared.name = target.name;
  // A constant or an inner node makes no promise about what may stand in for it.
  if (!is_placeholder(*node)) fed.declared.shape = {};
  if (!doubt_) doubt_ = doubt_of(feed.value);
  const Engine& engine = resolver_.engine;
  if (is_poisoned(fed.declared)) {
    fails_ = true;
  } else if (!feed.rows.empty()) {
    fails_ |= engine.check(sites::FedRows{resolver_.at, fed.declared, feed.rows}, fed.findings);
  } else if (!is_poisoned(fed.value)) {
    fails_ |= engine.check(sites::Feed{resolver_.at, fed.value, fed.declared, graph.dialect},
                           fed.findings);
  }
}

void Feeds::check_named_sizes() {
  std::map<std::string, sites::NamedSize::Use> first_uses;
  for (Fed& fed : fed_) {
    const Shape& declared = fed.declared.shape;
    for (int64_t axis = 0; axis < declared.rank() && fed.findings.empty(); ++axis) {
      const Dim size = declared[axis];
      const std::string* name = name_of(size);
      if (!name || !fed.value.shape[axis].known()) continue;
      const sites::NamedSize::Use use = {fed.declared.name, fed.value.shape[axis]};
      const auto [first, is_new] = first_uses.emplace(*name, use);
      if (is_new) continue;
      resolver_.engine.check(sites::NamedSize{resolver_.at, *name, first->second, use},
                             fed.findings);
    }
  }
}

/// Values that are handed over in the wrong order are one fault.
void Feeds::group_swapped() {
  std::vector<Fed*> faulty;
  for (Fed& fed : fed_) {
    if (!fed.findings.empty()) faulty.push_back(&fed);
  }
  const Location& at = resolver_.at;
  const std::string group = graphlint::format("feeds {}:{}:{}", at.path(), at.line, at.column);
  for (Fed* fed : faulty) {
    const auto other = llvm::find_if(faulty, [&](const Fed* candidate) {
      return candidate != fed && fits(fed->value, candidate->declared);
    });
    if (other == faulty.end()) continue;
    for (Fed* member : {fed, *other}) {
      for (Finding& finding : member->findings) finding.group = group;
    }
    Draft(fed->findings.front())
        .note(at, "what '{}' is fed would fit '{}'", fed->declared.name, (*other)->declared.name);
  }
}

const Reference* Feeds::target_at(Endpoint endpoint) const {
  const auto found = positions_.find(endpoint);
  return found == positions_.end() ? nullptr : &fed_[found->second].target;
}

void Feeds::hand_to(Evaluation& evaluation) const {
  for (const Fed& fed : fed_) {
    Tensor value = fed.value;
    if (!value.dtype.known()) value = {.dtype = fed.declared.dtype, .shape = value.shape};
    value.doubt = fed.value.doubt;
    value.shape = refined(value.shape, fed.declared.shape);
    value.name = fed.declared.name;
    evaluation.feed(fed.target.endpoint, std::move(value));
  }
}

bool Feeds::take_blame(NodeId node, const Finding& fault) {
  const std::vector<Node>& nodes = resolver_.graph.nodes;
  if (suspects_.empty()) {
    suspects_.resize(nodes.size());
    for (NodeId id = 0; id < nodes.size(); ++id) {
      for (const Input& input : nodes[id].inputs) {
        if (suspects_[id]) break;
        const auto fed = positions_.find(input.source);
        if (fed == positions_.end()) {
          suspects_[id] = suspects_[input.source.node];
        } else if (!fed_[fed->second].findings.empty()) {
          suspects_[id] = fed->second;
        }
      }
    }
  }
  if (!suspects_[node]) return false;
  Finding& warning = fed_[*suspects_[node]].findings.front();
  if (fault.severity == Severity::Error && warning.severity != Severity::Error) {
    warning.severity = Severity::Error;
    Draft(warning).note(fault.at, "so {}", fault.message);
  }
  return true;
}

void Feeds::report(Findings& findings) {
  llvm::move(findings_, std::back_inserter(findings));
  for (Fed& fed : fed_) {
    // With the wrong dtype too, it is the wrong tensor altogether.
    if (!fed.findings.empty()) findings.push_back(std::move(fed.findings.front()));
  }
}

}  // namespace graphlint::graph
