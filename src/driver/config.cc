#include "driver/config.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/StringSaver.h>
#include <llvm/Support/YAMLParser.h>

#include <algorithm>
#include <array>

#include "driver/files.h"
#include "driver/rule_pages.h"
#include "graphlint/format.h"
#include "report/sources.h"

namespace graphlint::driver {
namespace {

namespace yaml = llvm::yaml;

constexpr std::array<std::string_view, 4> kKeys = {"rules", "exclude", "flags", "models"};
/// In the order of Level.
constexpr std::array<std::string_view, 3> kLevels = {"off", "warning", "error"};
constexpr std::array<std::string_view, 6> kPathFlags = {"-I",         "-isystem", "-iquote",
                                                        "-idirafter", "-include", "-imacros"};

llvm::Expected<std::string> rule_glob(llvm::StringRef text) {
  text.consume_front(kRulePrefix);
  if (!matches_a_rule(text.str())) return llvm::createStringError(unknown_rule(text));
  return text.str();
}

llvm::Expected<Level> level_named(std::string_view name) {
  const auto* found = llvm::find(kLevels, name);
  if (found == kLevels.end()) return llvm::createStringError(unknown_word("level", name, kLevels));
  return static_cast<Level>(found - kLevels.begin());
}

/// Stops at the first error, so that it never descends into a value of the wrong kind.
class Reader {
 public:
  Reader(std::string_view text, const std::string& name, const std::string& folder)
      : folder_(folder), stream_(llvm::MemoryBufferRef(text, name), manager_) {
    config_.exclude = PathPatterns(folder);
    manager_.setDiagHandler(
        [](const llvm::SMDiagnostic& diagnostic, void* context) {
          std::string& error = *static_cast<std::string*>(context);
          if (!error.empty()) return;
          error = graphlint::format("{}:{}:{}: {}", diagnostic.getFilename().str(),
                                    diagnostic.getLineNo(), diagnostic.getColumnNo() + 1,
                                    diagnostic.getMessage().str());
        },
        &error_);
  }

  llvm::Expected<Config> read() {
    for (yaml::Document& document : stream_) {
      each_entry(document.getRoot(), "the keys rules, exclude, flags or models",
                 [&](const std::string& key, yaml::KeyValueNode& entry) { read_key(key, entry); });
      if (!error_.empty()) return llvm::createStringError(error_);
    }
    if (!error_.empty()) return llvm::createStringError(error_);
    // A mapping has no order, so a rule's own name wins over a glob wherever it stands.
    std::stable_partition(config_.rules.begin(), config_.rules.end(), [](const RuleSetting& rule) {
      return rule.glob.find_first_of("*?[") != std::string::npos;
    });
    return std::move(config_);
  }

 private:
  void fail(yaml::Node* node, const std::string& message) {
    if (node) stream_.printError(node, message);
  }

  std::string scalar(yaml::Node* node, std::string_view what) {
    llvm::SmallString<64> storage;
    if (auto* plain = llvm::dyn_cast_or_null<yaml::ScalarNode>(node)) {
      return plain->getValue(storage).str();
    }
    if (auto* block = llvm::dyn_cast_or_null<yaml::BlockScalarNode>(node)) {
      return block->getValue().trim().str();
    }
    if (auto* alias = llvm::dyn_cast_or_null<yaml::AliasNode>(node)) {
      manager_.PrintMessage(llvm::SMLoc::getFromPointer(alias->getName().data() - 1),
                            llvm::SourceMgr::DK_Error, "put a glob that starts with '*' in quotes");
    }
    fail(node, graphlint::format("expected {}", what));
    return {};
  }

  /// The value of a key that needs one. A missing value has no place of its own.
  std::string value_of(yaml::KeyValueNode& entry, std::string_view what) {
    const bool is_missing = llvm::isa_and_nonnull<yaml::NullNode>(entry.getValue());
    if (is_missing) fail(entry.getKey(), graphlint::format("expected {} after this", what));
    return scalar(entry.getValue(), what);
  }

  void each_entry(yaml::Node* node, std::string_view what,
                  llvm::function_ref<void(const std::string&, yaml::KeyValueNode&)> visit) {
    if (!node || llvm::isa<yaml::NullNode>(node)) return;
    auto* mapping = llvm::dyn_cast<yaml::MappingNode>(node);
    if (!mapping) return fail(node, graphlint::format("expected {}", what));
    for (yaml::KeyValueNode& entry : *mapping) {
      const std::string key = scalar(entry.getKey(), what);
      if (error_.empty()) visit(key, entry);
      if (!error_.empty()) return;
    }
  }

  /// A list, or one item alone.
  std::vector<std::string> strings(yaml::Node* node, std::string_view what) {
    if (!node || llvm::isa<yaml::NullNode>(node)) return {};
    auto* sequence = llvm::dyn_cast<yaml::SequenceNode>(node);
    if (!sequence) return {scalar(node, what)};
    std::vector<std::string> items;
    for (yaml::Node& item : *sequence) {
      items.push_back(scalar(&item, what));
      if (!error_.empty()) break;
    }
    return items;
  }

  void read_key(const std::string& key, yaml::KeyValueNode& entry) {
    if (key == "rules") {
      each_entry(entry.getValue(), "lines of the form 'RULE: error|warning|off'",
                 [&](const std::string& rule, yaml::KeyValueNode& pair) { read_rule(rule, pair); });
    } else if (key == "models") {
      each_entry(
          entry.getValue(), "lines of the form 'SOURCE: MODEL'",
          [&](const std::string& file, yaml::KeyValueNode& pair) { read_model(file, pair); });
    } else if (key == "exclude") {
      for (const std::string& line : strings(entry.getValue(), "a list of paths or globs")) {
        config_.exclude.add(line);
      }
    } else if (key == "flags") {
      read_flags(entry.getValue());
    } else {
      fail(entry.getKey(), unknown_word("key", key, kKeys));
    }
  }

  void read_rule(const std::string& name, yaml::KeyValueNode& entry) {
    llvm::Expected<std::string> glob = rule_glob(name);
    if (!glob) return fail(entry.getKey(), llvm::toString(glob.takeError()));
    llvm::Expected<Level> level = level_named(value_of(entry, "error, warning or off"));
    if (!level) return fail(entry.getValue(), llvm::toString(level.takeError()));
    config_.rules.push_back({std::move(*glob), *level});
  }

  void read_model(llvm::StringRef sources, yaml::KeyValueNode& entry) {
    ModelBinding binding{.sources = PathPatterns(folder_),
                         .model = resolve(folder_, value_of(entry, "a model's path"))};
    const auto [file, line] = sources.rsplit(':');
    binding.sources.add(llvm::to_integer(line, binding.line, 10) ? file : sources);
    config_.models.push_back(std::move(binding));
  }

  /// A list has one argument in each item; one string is split as a shell would.
  void read_flags(yaml::Node* node) {
    std::vector<std::string> flags = strings(node, "a list of compiler flags");
    if (flags.size() == 1 && !llvm::isa<yaml::SequenceNode>(node)) {
      llvm::BumpPtrAllocator allocator;
      llvm::StringSaver saver(allocator);
      llvm::SmallVector<const char*> words;
      llvm::cl::TokenizeGNUCommandLine(flags.front(), saver, words);
      flags.assign(words.begin(), words.end());
    }
    llvm::append_range(config_.flags, resolve_flags(std::move(flags), folder_));
  }

  const std::string& folder_;
  llvm::SourceMgr manager_;
  yaml::Stream stream_;
  Config config_;
  std::string error_;
};

}  // namespace

Level Config::level(std::string_view rule) const {
  for (const RuleSetting& setting : llvm::reverse(rules)) {
    if (glob_matches(setting.glob, rule)) return setting.level;
  }
  return Level::AsFound;
}

llvm::Expected<Config> parse_config(std::string_view text, const std::string& name,
                                    const std::string& folder) {
  // The parser looks one byte past the end, so it gets a copy that ends in a null.
  return Reader(std::string(text), name, folder).read();
}

llvm::Expected<std::vector<RuleSetting>> parse_checks(std::string_view list) {
  llvm::SmallVector<llvm::StringRef> items;
  llvm::SplitString(list, items, ", \n");
  std::vector<RuleSetting> settings;
  for (llvm::StringRef item : items) {
    const Level plain = item.consume_front("-") ? Level::Off : Level::AsFound;
    const auto [name, level_name] = llvm::getToken(item, "=:");
    llvm::Expected<std::string> glob = rule_glob(name);
    if (!glob) return file_error("--checks", llvm::toString(glob.takeError()));
    llvm::Expected<Level> level = level_name.empty() ? plain : level_named(level_name.drop_front());
    if (!level) return file_error("--checks", llvm::toString(level.takeError()));
    settings.push_back({std::move(*glob), *level});
  }
  return settings;
}

std::vector<std::string> resolve_flags(std::vector<std::string> flags, std::string_view folder) {
  for (size_t i = 0; i < flags.size(); ++i) {
    const auto* flag = llvm::find_if(
        kPathFlags, [&](std::string_view known) { return flags[i].starts_with(known); });
    if (flag == kPathFlags.end()) continue;
    const bool is_joined = flags[i] != *flag;
    if (!is_joined && ++i == flags.size()) break;
    const size_t start = is_joined ? flag->size() : 0;
    const std::string path = resolve(folder, flags[i].substr(start));
    // What is not there may be a header that -include finds along the include path.
    if (exists(path)) flags[i] = flags[i].substr(0, start) + path;
  }
  return flags;
}

std::shared_ptr<const Config> Configs::with_checks(Config config) const {
  llvm::append_range(config.rules, checks_);
  return std::make_shared<const Config>(std::move(config));
}

std::shared_ptr<const Config> Configs::load(const std::string& file) {
  const std::string folder = real_path(parent_of(resolve(working_folder_, file)));
  llvm::Expected<std::string> text = read_text(file);
  llvm::Expected<Config> config = text ? parse_config(*text, file, folder) : text.takeError();
  if (config) return with_checks(std::move(*config));
  const std::string message = llvm::toString(config.takeError());
  if (error_.empty()) error_ = message;
  return with_checks({});
}

std::shared_ptr<const Config> Configs::find(const std::string& folder) {
  std::shared_ptr<const Config>& config = by_folder_[folder];
  if (config) return config;
  if (folder.empty()) return config = with_checks({});
  const std::string file = resolve(folder, kConfigName);
  return config = exists(file) ? load(report::relative_path(file, working_folder_))
                               : find(parent_of(folder));
}

const Config& Configs::of_folder(const std::string& folder) {
  return only_ ? *only_ : *find(folder);
}

const Config& Configs::of_file(std::string_view path) { return of_folder(parent_of(path)); }

llvm::Error Configs::take_error() {
  if (error_.empty()) return llvm::Error::success();
  return llvm::createStringError(std::exchange(error_, {}));
}

}  // namespace graphlint::driver
