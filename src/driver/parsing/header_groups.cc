#include "driver/parsing/header_groups.h"

#include <algorithm>
#include <map>

namespace graphlint::parsing {
namespace {

using Sources = std::vector<const Source*>;

/// A group is split so that a part can precompile one more large header only if this many gain:
/// the part's header repeats all the work of the whole's.
constexpr size_t kSourcesWorthASplit = 8;

bool includes(const Source& source, const std::string& header) {
  return llvm::is_contained(source.leading_includes, header);
}

std::vector<std::string> common_includes(const Sources& sources) {
  std::vector<std::string> common = sources.front()->leading_includes;
  std::erase_if(common, [&](const std::string& header) {
    return !llvm::all_of(sources, [&](const Source* each) { return includes(*each, header); });
  });
  return common;
}

/// Moves out of `sources` those with the commonest large header that not all of them have.
Sources split_off(Sources& sources, size_t at_least) {
  std::map<std::string, size_t> counts;
  for (const Source* source : sources) {
    for (const std::string& header : source->leading_includes) {
      if (is_large_library(header)) ++counts[header];
    }
  }
  std::erase_if(counts, [&](const auto& each) { return each.second == sources.size(); });
  const auto commonest = llvm::max_element(counts, llvm::less_second());
  if (commonest == counts.end() || commonest->second < at_least) return {};
  const auto first = std::stable_partition(sources.begin(), sources.end(), [&](const Source* each) {
    return !includes(*each, commonest->first);
  });
  Sources part(first, sources.end());
  sources.erase(first, sources.end());
  return part;
}

void divide(Sources sources, std::vector<HeaderGroup>& groups) {
  while (true) {
    std::vector<std::string> common = common_includes(sources);
    const bool shares_large_header = llvm::any_of(common, is_large_library);
    Sources part = split_off(sources, shares_large_header ? kSourcesWorthASplit : 1);
    if (part.empty()) return groups.push_back({std::move(sources), std::move(common)});
    divide(std::move(part), groups);
  }
}

}  // namespace

std::vector<HeaderGroup> group_by_headers(std::span<const Source* const> sources) {
  std::map<std::vector<std::string>, Sources> by_flags;
  for (const Source* source : sources) by_flags[source->command.flags.arguments].push_back(source);
  std::vector<HeaderGroup> groups;
  for (auto& [flags, alike] : by_flags) divide(std::move(alike), groups);
  return groups;
}

}  // namespace graphlint::parsing
