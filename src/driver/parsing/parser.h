// Turns sources into units by the cheapest way that gives the same answer: from the cache, on the
// built-in declarations, with a precompiled header, or plainly.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "driver/parsing/cache.h"
#include "driver/parsing/header_groups.h"
#include "driver/parsing/workers.h"

namespace graphlint::parsing {

struct Outcome {
  /// Either this or `failure` is set.
  std::optional<ir::Unit> unit;
  std::string failure;
  bool tests_version = false;
  bool cached = false;
};

class Parser {
 public:
  explicit Parser(const Request& request);

  /// An outcome for each of `sources`, in their order.
  std::vector<Outcome> parse(std::span<const Source* const> sources);

 private:
  struct SharedHeader {
    /// Empty where there is none.
    std::string path;
    /// The cache's manifest of the files that it was made from, or empty if that was not kept.
    std::string basis;
  };
  struct Job {
    const Source* source = nullptr;
    Outcome* outcome = nullptr;
    std::string key;
    SharedHeader header;
    /// The header holds something that the source includes only after code of the project.
    bool header_reorders = false;
  };
  using Jobs = std::vector<Job>;

  bool needs_real_headers(const Source& source, const Outcome& on_builtins) const;
  std::vector<Outcome> parse_on(frontend::Builtins builtins,
                                std::span<const Source* const> sources);
  /// Gives `jobs`, which are for some of `sources`, the precompiled headers that pay.
  void share_headers(frontend::Builtins builtins, std::span<const Source* const> sources,
                     Jobs& jobs);
  std::optional<SharedHeader> find_header(const std::string& key);
  void run(frontend::Builtins builtins, const Jobs& jobs);
  /// Of what `words` name, when it is compiled like `source`.
  std::string key_for(const Source& source, frontend::Builtins builtins,
                      std::vector<std::string> words) const;
  std::string unit_key(const Source& source, frontend::Builtins builtins) const;
  frontend::Request request_for(const Source& source, frontend::Builtins builtins) const;
  bool is_in_editor(const Source& source) const;
  /// Such a source has errors most of the time, and cannot wait for second tries.
  bool is_being_typed(const Source& source) const;
  void advance_progress();

  // These two run in workers.
  llvm::Expected<std::string> build_header(frontend::Builtins builtins, const HeaderGroup& group,
                                           const std::string& key) const;
  llvm::Expected<std::string> capture(frontend::Builtins builtins, const Job& job) const;

  const Request& request_;
  Cache cache_;
  Workers workers_;
  size_t done_ = 0;
  size_t total_ = 0;
};

}  // namespace graphlint::parsing
