// The one check behind every front door: from paths to a report.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

#include "driver/parsing/parse.h"
#include "report/graphs.h"
#include "report/report.h"

namespace graphlint::driver {

/// Paths are as the user gave them.
struct Options {
  std::vector<std::string> paths;
  std::string config;
  std::string checks;
  std::vector<std::string> exclude;
  bool force_exclude = false;
  std::string baseline;
  /// How to parse. The files and the root are filled in for each project.
  parsing::Request parsing;
  /// Fill in Outcome::graphs.
  bool keep_graphs = false;
  /// Fill in Outcome::ir, and analyse no code.
  bool dump_ir = false;
};

struct Outcome {
  report::Report report;
  std::vector<report::ShownGraph> graphs;
  std::string ir;
  /// A line for each project, on how its sources were parsed.
  std::vector<std::string> parsing_log;
};

/// Fails where the job cannot be started: a bad path, config, baseline or compilation database, or
/// nothing to check. What goes wrong with one file among others is in the report. It forks, so call
/// it while the process has one thread.
llvm::Expected<Outcome> check(const Options& options, report::Sources& sources);

/// `graphlint capture`, of the one source in `options.paths`.
llvm::Error capture(const Options& options, const std::string& output, const std::string& depfile);

}  // namespace graphlint::driver
