// A tensor that one Run both feeds and fetches.
#include "graphlint/rule.h"
#include "graphlint/sites.h"

namespace graphlint::rules {
namespace {

void check(const sites::FedFetch& site, Reporter& report) {
  report.error(site.at, "'{}' is both fed and fetched", site.name)
      .trace("the feed", site.feed)
      .trace("the fetch", site.fetch);
}

}  // namespace

void fetch_fed(Rules& rules) { rules.add("fetch-fed", check); }

}  // namespace graphlint::rules
