// Baselines: the findings that a codebase already had, known by keys that survive moved lines.
#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <string>
#include <vector>

#include "report/report.h"

namespace graphlint::driver {

/// Sets each result's fingerprint from its key, and from how many before it have the same key.
void set_fingerprints(std::vector<report::Result>& results);

llvm::Error write_baseline(const std::string& path, const report::Report& report);

class Baseline {
 public:
  static llvm::Expected<Baseline> read(const std::string& path);
  /// Takes the known findings out of `report`. Each entry excuses one finding.
  void apply(report::Report& report) const;

 private:
  std::map<std::string, size_t> counts_;
};

}  // namespace graphlint::driver
