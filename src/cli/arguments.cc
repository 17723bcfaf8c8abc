#include "cli/arguments.h"

#include <llvm/ADT/STLExtras.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "driver/rule_pages.h"

namespace graphlint::cli {
namespace {

// Past these, a number is a slip of the hand.
constexpr unsigned kMaxJobs = 4096;
constexpr unsigned kMaxCacheMegabytes = 1U << 30;

/// Binds one command's options to an Arguments, and lists them.
class Parser {
 public:
  explicit Parser(Command command) {
    arguments_.command = command;
    options_.parsing.cache.folder = parsing::default_cache_folder();
    app_.set_help_flag();
    app_.allow_extras();
    app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    if (command == Command::Check) add_check();
    if (command == Command::Graph) add_graph();
    if (command == Command::Capture) add_capture();
    add_switch("-h,--help", arguments_.help, "Print this help");
    if (command == Command::Check) add_switch("--version", arguments_.version, "Print the version");
  }

  const std::vector<OptionInfo>& listed() const { return listed_; }

  llvm::Expected<Arguments> parse(std::vector<std::string> words) {
    const auto dashes = llvm::find(words, "--");
    if (dashes != words.end()) options_.parsing.extra_flags.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
    try {
      app_.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::Error& error) {
      return llvm::createStringError(error.what());
    }
    options_.paths = app_.remaining();
    for (const llvm::StringRef path : options_.paths) {
      if (path.starts_with("-")) return llvm::createStringError(unknown_option(path));
    }
    if (no_cache_) options_.parsing.cache.folder.clear();
    options_.parsing.cache.max_bytes = cache_megabytes_ << 20;
    options_.parsing.time_limit = std::chrono::seconds(parse_seconds_);
    return std::move(arguments_);
  }

 private:
  std::string unknown_option(llvm::StringRef word) const {
    if (!word.starts_with("--")) {
      return "unknown option '" + word.str() + "'; compiler flags go after '--'";
    }
    std::vector<std::string> names;
    for (const OptionInfo& option : listed_) {
      if (!option.name.empty()) names.push_back("--" + option.name);
    }
    return driver::unknown_word("option", word.split('=').first,
                                std::vector<std::string_view>(names.begin(), names.end()));
  }

  CLI::Option* list(CLI::Option* option, const std::string& value) {
    const auto first = [](const auto& names) { return names.empty() ? "" : names.front(); };
    listed_.push_back({first(option->get_snames()),
                       first(option->get_lnames()),
                       value,
                       {},
                       option->get_description(),
                       is_rare_});
    return option;
  }

  CLI::Option* add_switch(const char* names, bool& target, const char* help) {
    return list(app_.add_flag(names, target, std::string(help)), "");
  }

  template <typename T>
  CLI::Option* add(const char* names, const char* value, T& target, const char* help) {
    return list(app_.add_option(names, target, help), value);
  }

  CLI::Option* add_choice(const char* names, const char* value, std::string& target,
                          const std::vector<std::string>& choices, const char* help) {
    CLI::Option* option = add(names, value, target, help)->check(CLI::IsMember(choices));
    listed_.back().choices = choices;
    return option;
  }

  /// Each use adds one item, so that the paths which follow are not taken for more.
  static CLI::Option* repeated(CLI::Option* option) {
    return option->allow_extra_args(false)->take_all();
  }

  void add_check() {
    add_database();
    add_choice("--format", "NAME", arguments_.format,
               {"text", "json", "sarif", "github", "gitlab", "junit"},
               "text, json, sarif, github, gitlab or junit");
    add("-o,--output", "FILE", arguments_.output, "Write the findings to FILE");
    add("--checks", "LIST", options_.checks, "Choose rules: '-*,feed-*,op-shape=warning'")
        ->join(',');
    add_exclude();
    CLI::Option* fix =
        add_switch("--fix", arguments_.fix, "Make the fixes that have one right answer");
    CLI::Option* diff = add_switch("--diff", arguments_.diff, "Print those fixes as a patch");
    CLI::Option* baseline =
        add("--baseline", "FILE", options_.baseline, "Report only what FILE does not hold");
    add("--write-baseline", "FILE", arguments_.write_baseline, "Record today's findings in FILE")
        ->excludes(baseline, fix, diff->excludes(fix));
    add_choice("--fail-on", "LEVEL", arguments_.fail_on, {"warning", "error"},
               "Exit 1 on a warning (default), or only an error");
    add("--min-coverage", "N", arguments_.min_coverage,
        "Exit 1 if under N% of Runs or ops are checked")
        ->transform([](const std::string& text) { return llvm::StringRef(text).rtrim('%').str(); })
        ->check(CLI::Range(0.0, 100.0));
    add_switch("-v,--verbose", arguments_.verbose, "List what was not checked, and why");
    add_jobs();
    add_config();
    add_no_cache();

    is_rare_ = true;
    add_switch("-q,--quiet", arguments_.quiet, "Print no summary and no progress");
    add_switch("--force-exclude", options_.force_exclude, "Leave out excluded files even if named");
    add_choice("--color", "WHEN", arguments_.color, {"auto", "always", "never"},
               "auto, always or never; auto honours NO_COLOR");
    add_parsing();
    add_cache();
    add_switch("--dump-ir", options_.dump_ir, "Print the IR of the sources, and check nothing");
    is_rare_ = false;

    // For the editor plugin alone, so they are not listed.
    app_.add_option("--stdin-filename", arguments_.stdin_filename);
    app_.add_flag("--stdin-will-change", arguments_.stdin_will_change);
    repeated(app_.add_option("--stdin-flag", arguments_.stdin_flags));
  }

  void add_graph() {
    options_.keep_graphs = true;
    add_choice("--format", "NAME", arguments_.format, {"text", "json", "dot", "html"},
               "text, json, dot or html");
    add("-o,--output", "FILE", arguments_.output, "Write the graphs to FILE");
    add_database();
    add_exclude();
    add_jobs();
    add_config();
    add_parsing();
    add_no_cache();
    add_cache();
  }

  void add_capture() {
    // The build system is the cache, and a build step should write its outputs only.
    options_.parsing.cache.folder.clear();
    add("-o,--output", "FILE", arguments_.output, "Write the IR to FILE, which ends in .glir");
    add("--depfile", "FILE", arguments_.depfile,
        "Write the headers that it includes, for Make or Ninja");
    add_database();
    add_config();
    add_parsing();
  }

  void add_database() {
    add("-p", "DIR", options_.parsing.build_folder, "Use DIR/compile_commands.json");
  }

  void add_exclude() {
    repeated(add("--exclude", "GLOB", options_.exclude, "Pass over these files and folders"))
        ->delimiter(',');
  }

  void add_jobs() {
    add("-j,--jobs", "N", options_.parsing.jobs, "Work on N files at once (default: one a core)")
        ->check(CLI::Range(0U, kMaxJobs));
  }

  void add_config() {
    add("--config", "FILE", options_.config, "Use FILE in place of any .graphlint.yaml");
  }

  void add_no_cache() { add_switch("--no-cache", no_cache_, "Neither read nor write the cache"); }

  void add_parsing() {
    add_switch("--real-headers", options_.parsing.real_headers,
               "Always read the library headers that are there");
    add("--parse-timeout", "SECONDS", parse_seconds_, "Give up on a source after this long")
        ->check(CLI::PositiveNumber);
  }

  void add_cache() {
    add("--cache-dir", "DIR", options_.parsing.cache.folder, "Keep the cache in DIR");
    add("--cache-size", "MB", cache_megabytes_, "Prune the cache to this size")
        ->check(CLI::Range(0U, kMaxCacheMegabytes));
  }

  CLI::App app_;
  Arguments arguments_;
  driver::Options& options_ = arguments_.options;
  bool no_cache_ = false;
  uint64_t cache_megabytes_ = parsing::kCacheBytes >> 20;
  unsigned parse_seconds_ = parsing::kParseTimeLimit.count();
  std::vector<OptionInfo> listed_;
  bool is_rare_ = false;
};

}  // namespace

llvm::Expected<Arguments> parse_arguments(std::vector<std::string> words) {
  const auto* named = llvm::find_if(kCommands, [&](const CommandInfo& info) {
    return !words.empty() && words.front() == info.name;
  });
  if (named == std::end(kCommands)) return Parser(Command::Check).parse(std::move(words));
  words.erase(words.begin());
  return Parser(named->command).parse(std::move(words));
}

std::vector<OptionInfo> options_of(Command command) { return Parser(command).listed(); }

}  // namespace graphlint::cli
