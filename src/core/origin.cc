#include "graphlint/origin.h"

#include <algorithm>
#include <unordered_set>

namespace graphlint {
namespace {

// A counter in a loop would grow a chain without end. No reader follows more steps than this.
constexpr uint32_t kMaxDepth = 64;

int importance(const Origin& origin) {
  if (!origin) return 0;
  if (origin->kind == Origin::Kind::Doubt) return 3;
  return origin->kind == Origin::Kind::FlagDefault ? 2 : 1;
}

Origin anchor_of(const Origin& origin) {
  if (!origin) return {};
  return importance(origin->anchor) >= importance(origin) ? origin->anchor : origin;
}

}  // namespace

Origin::Origin(Step step) {
  step.parent = step.parent.shortened();
  step.other_parent = step.other_parent.shortened();
  for (const Origin* parent : {&step.parent, &step.other_parent}) {
    if (!*parent) continue;
    step.depth = std::max(step.depth, (*parent)->depth + 1);
    Origin anchor = anchor_of(*parent);
    if (importance(anchor) > importance(step.anchor)) step.anchor = std::move(anchor);
  }
  step_ = std::make_shared<const Step>(std::move(step));
}

Origin::Origin(Kind kind, Location at, std::string subject, Origin parent, std::string value)
    : Origin(Step{kind, std::move(at), std::move(subject), std::move(value), std::move(parent)}) {}

Origin Origin::doubt(Location at, std::string reason) {
  return {Kind::Doubt, std::move(at), std::move(reason)};
}

Origin Origin::shortened() const {
  if (!step_ || step_->depth < kMaxDepth) return *this;
  const Origin anchor = anchor_of(*this);
  return {anchor->kind, anchor->at, anchor->subject, {}, anchor->value};
}

Origin operator|(const Origin& a, const Origin& b) {
  if (!a || a.get() == b.get()) return b;
  if (!b) return a;
  return Origin(Origin::Step{.parent = a, .other_parent = b});
}

Origin Origin::first_doubt() const {
  Origin anchor = anchor_of(*this);
  return anchor && anchor->kind == Kind::Doubt ? anchor : Origin();
}

std::vector<const Origin::Step*> Origin::steps() const {
  std::vector<const Step*> queue;
  std::unordered_set<const Step*> seen;
  const auto visit = [&](const Origin& origin) {
    if (origin && seen.insert(origin.get()).second) queue.push_back(origin.get());
  };
  visit(*this);
  for (size_t next = 0; next < queue.size(); ++next) {
    visit(queue[next]->parent);
    visit(queue[next]->other_parent);
  }
  std::erase_if(queue, [](const Step* step) { return step->kind == Kind::Merged; });
  return queue;
}

}  // namespace graphlint
