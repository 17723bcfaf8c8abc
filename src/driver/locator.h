// Tells the analysis where a program's models may lie, and which ones the user has bound.
#pragma once

#include <map>
#include <string>

#include "api/analysis.h"
#include "driver/config.h"
#include "driver/project.h"
#include "report/sources.h"

namespace graphlint::driver {

class Locator final : public api::ModelLocator {
 public:
  /// `root` serves the sources that lie in no marked project.
  Locator(const ir::Program& program, std::string root, Roots& roots, Configs& configs,
          report::Sources& sources);

  std::vector<std::string> search_folders(const Location& load) const override;
  std::optional<std::string> binding(const Location& load) const override;

 private:
  /// The folder of `file`, and its parents up to the project's root.
  std::vector<std::string> enclosing_folders(std::string_view file) const;

  std::string root_;
  Roots& roots_;
  Configs& configs_;
  report::Sources& sources_;
  std::map<std::string_view, std::string> compile_folders_;
};

}  // namespace graphlint::driver
