// A feed of another dtype than the tensor that it stands in for.
#include "graphlint/rule.h"
#include "graphlint/sites.h"
#include "rules/common/wording.h"

namespace graphlint::rules {
namespace {

void check(const sites::Feed& feed, Reporter& report) {
  if (!conflict(feed.value.dtype, feed.target.dtype)) return;
  report
      .error(feed.at, "{} takes {} but is fed {}", name_of(feed.target), feed.target.dtype,
             feed.value.dtype)
      .trace(feed.target.dtype)
      .trace(feed.value.dtype);
}

}  // namespace

void feed_dtype(Rules& rules) { rules.add("feed-dtype", check); }

}  // namespace graphlint::rules
