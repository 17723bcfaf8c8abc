// A rule is a function from a site to findings. It lives in rules/NAME.cc, which defines
// `void rules::NAME(Rules&)` to add it, and is part of the program by existing.
#pragma once

#include <functional>
#include <string_view>
#include <typeindex>
#include <unordered_map>
#include <vector>

#include "graphlint/reporter.h"

namespace graphlint {

using Findings = std::vector<Finding>;

class Rules {
 public:
  /// `id` is a literal. A rule that reads several kinds of site adds a check for each.
  template <typename Site>
  void add(std::string_view id, void (*check)(Site&, Reporter&)) {
    const auto erased = [check](void* site, Reporter& report) {
      check(*static_cast<Site*>(site), report);
    };
    checks_[typeid(Site)].push_back({id, erased});
  }

  /// Runs the rules that read this kind of site, in the order of their files' names.
  template <typename Site>
  void check(Site& site, Findings& findings) const {
    run(typeid(Site), const_cast<std::remove_const_t<Site>*>(&site), findings);
  }

 private:
  struct Check {
    std::string_view id;
    std::function<void(void*, Reporter&)> call;
  };

  void run(std::type_index kind, void* site, Findings& findings) const {
    const auto found = checks_.find(kind);
    if (found == checks_.end()) return;
    for (const Check& check : found->second) {
      Reporter report(check.id, findings);
      check.call(site, report);
    }
  }

  std::unordered_map<std::type_index, std::vector<Check>> checks_;
};

}  // namespace graphlint
