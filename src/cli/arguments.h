// The command line: what it can say, and what it said. The help, the man page and the shell
// completions are all written from the one description here.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

#include "driver/check.h"

namespace graphlint::cli {

enum class Command : uint8_t { Check, Graph, Explain, Capture, Completion, Man };

struct Arguments {
  Command command = Command::Check;
  driver::Options options;
  std::string format = "text";
  std::string output;
  std::string color = "auto";
  std::string fail_on = "warning";
  double min_coverage = 0;
  std::string write_baseline;
  std::string depfile;
  std::string stdin_filename;
  std::vector<std::string> stdin_flags;
  bool stdin_will_change = false;
  bool fix = false;
  bool diff = false;
  bool verbose = false;
  bool quiet = false;
  bool help = false;
  bool version = false;
};

/// `words` come after the program's name.
llvm::Expected<Arguments> parse_arguments(std::vector<std::string> words);

struct OptionInfo {
  /// Without dashes. One of the two may be empty.
  std::string letter;
  std::string name;
  /// "FILE", "DIR", "N"; empty for a switch.
  std::string value;
  std::vector<std::string> choices;
  std::string help;
  /// Left out of --help, which fits a screen.
  bool is_rare = false;
};

struct CommandInfo {
  Command command;
  std::string_view name;
  std::string_view operands;
  std::string_view help;
};

inline constexpr CommandInfo kCommands[] = {
    {Command::Check, "check", "[PATH...] [-- FLAGS]",
     "Check folders, sources and models (the default)"},
    {Command::Graph, "graph", "PATH...", "Show graphs, with every dtype and shape"},
    {Command::Explain, "explain", "[RULE]", "Print a rule's page, or list the rules"},
    {Command::Capture, "capture", "SOURCE -o FILE", "Parse one source, as a build step"},
    {Command::Completion, "completion", "SHELL", "Print completions for bash, zsh or fish"},
    {Command::Man, "man", "", "Print the man page, with every option"},
};

/// All that users may give to `command`.
std::vector<OptionInfo> options_of(Command command);

}  // namespace graphlint::cli
