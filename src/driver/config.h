// .graphlint.yaml, and the command-line options that say the same.
#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "driver/pattern.h"
#include "graphlint/finding.h"

namespace graphlint::driver {

inline constexpr std::string_view kConfigName = ".graphlint.yaml";

enum class Level : uint8_t { Off, Warning, Error, AsFound };

struct RuleSetting {
  std::string glob;
  Level level = Level::AsFound;
};

struct ModelBinding {
  PathPatterns sources;
  /// 0 for every load in those sources.
  uint32_t line = 0;
  std::string model;
};

/// Its paths are absolute.
struct Config {
  /// The last one that matches a rule decides.
  std::vector<RuleSetting> rules;
  PathPatterns exclude;
  std::vector<std::string> flags;
  std::vector<ModelBinding> models;

  Level level(std::string_view rule) const;
};

/// Relative paths in `text` start at `folder`. The error starts with `name` and the line.
llvm::Expected<Config> parse_config(std::string_view text, const std::string& name,
                                    const std::string& folder);
/// `--checks`, as clang-tidy reads it, with levels besides: "-*,feed-*,op-shape=warning".
llvm::Expected<std::vector<RuleSetting>> parse_checks(std::string_view list);
/// With the paths of -I and its kin resolved from `folder`.
std::vector<std::string> resolve_flags(std::vector<std::string> flags, std::string_view folder);

/// The config of each file: the nearest one above it, with `--checks` on top.
class Configs {
 public:
  Configs(std::string working_folder, std::vector<RuleSetting> checks)
      : working_folder_(std::move(working_folder)), checks_(std::move(checks)) {}

  /// `--config`: this file serves every path.
  void use_only(const std::string& file) { only_ = load(file); }
  const Config& of_folder(const std::string& folder);
  const Config& of_file(std::string_view path);
  /// What was wrong with the first bad config that was met. An empty one stood in for it.
  llvm::Error take_error();

 private:
  std::shared_ptr<const Config> load(const std::string& file);
  std::shared_ptr<const Config> with_checks(Config config) const;
  std::shared_ptr<const Config> find(const std::string& folder);

  std::string working_folder_;
  std::vector<RuleSetting> checks_;
  std::shared_ptr<const Config> only_;
  std::map<std::string, std::shared_ptr<const Config>> by_folder_;
  std::string error_;
};

}  // namespace graphlint::driver
