#include "driver/baseline.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/xxhash.h>

#include <array>

#include "driver/files.h"
#include "graphlint/format.h"
#include "report/escape.h"

namespace graphlint::driver {
namespace {

constexpr int64_t kVersion = 1;

using Key = std::array<std::string, 4>;
constexpr std::array<llvm::StringLiteral, 4> kFields = {"file", "owner", "rule", "statement"};

Key key_of(const report::Result& result) {
  return {report::utf8_text(result.project_file), report::utf8_text(result.owner), result.rule,
          report::utf8_text(result.statement)};
}

std::string joined(const Key& key) { return llvm::join(key, "\n"); }

}  // namespace

void set_fingerprints(std::vector<report::Result>& results) {
  std::map<std::string, size_t> seen;
  for (report::Result& result : results) {
    const std::string key = joined(key_of(result));
    const std::string numbered = graphlint::format("{}\n{}", key, seen[key]++);
    result.fingerprint = graphlint::format("{:016x}", llvm::xxh3_64bits(numbered));
  }
}

llvm::Error write_baseline(const std::string& path, const report::Report& report) {
  // Sorted by key and not by line, so that moving code leaves the file as it is.
  std::vector<Key> keys;
  for (const report::Result& result : report.results) keys.push_back(key_of(result));
  llvm::sort(keys);

  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("version", kVersion);
    json.attributeArray("findings", [&] {
      for (const Key& key : keys) {
        json.object([&] {
          for (const auto& [field, value] : llvm::zip(kFields, key)) json.attribute(field, value);
        });
      }
    });
  });
  return replace_file(path, text + "\n");
}

llvm::Expected<Baseline> Baseline::read(const std::string& path) {
  llvm::Expected<std::string> text = read_text(path);
  if (!text) return text.takeError();
  if (nests_too_deep(*text)) return file_error(path, "is nested too deeply");
  llvm::Expected<llvm::json::Value> json = llvm::json::parse(*text);
  if (!json) return file_error(path, "is not JSON: " + llvm::toString(json.takeError()));
  const llvm::json::Object* top = json->getAsObject();
  const llvm::json::Array* findings = top ? top->getArray("findings") : nullptr;
  if (!findings || top->getInteger("version") != kVersion) {
    return file_error(
        path, graphlint::format("is not a baseline of version {}: make one with --write-baseline",
                                kVersion));
  }
  Baseline baseline;
  for (const auto& [index, entry] : llvm::enumerate(*findings)) {
    Key key;
    for (auto [field, value] : llvm::zip(kFields, key)) {
      const auto* object = entry.getAsObject();
      const std::optional<llvm::StringRef> given = object ? object->getString(field) : std::nullopt;
      if (!given) {
        return file_error(path,
                          graphlint::format("finding {} has no \"{}\"", index + 1, field.str()));
      }
      value = given->str();
    }
    ++baseline.counts_[joined(key)];
  }
  return baseline;
}

void Baseline::apply(report::Report& report) const {
  std::map<std::string, size_t> left = counts_;
  report.baselined += std::erase_if(report.results, [&](const report::Result& result) {
    size_t& count = left[joined(key_of(result))];
    if (count == 0) return false;
    --count;
    return true;
  });
}

}  // namespace graphlint::driver
