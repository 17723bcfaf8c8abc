// A .graphlint.yaml, and then the questions that a check asks of it.
#include <llvm/ADT/StringRef.h>

#include "driver/config.h"
#include "driver/files.h"
#include "fuzz/target.h"

namespace graphlint::fuzz {
namespace {

bool run(std::string_view input) {
  const std::string file = scratch_file(driver::kConfigName, input);
  const std::string folder = driver::real_path(driver::parent_of(file));
  llvm::consumeError(driver::parse_checks(llvm::StringRef(input).split('\n').first).takeError());

  driver::Configs configs(folder, {});
  const std::string source = folder + "/src/serve.cc";
  const driver::Config& config = configs.of_file(source);
  if (llvm::Error error = configs.take_error()) {
    const std::string message = llvm::toString(std::move(error));
    require(message.starts_with(driver::kConfigName), "the error names no file: " + message);
    return false;
  }
  config.level("feed-shape");
  config.exclude.covers(source);
  for (const driver::ModelBinding& binding : config.models) {
    binding.sources.covers(source);
    require(binding.model.starts_with('/'), "a model's path is not absolute");
  }
  return true;
}

/// The YAML parser is LLVM's, which gives libFuzzer no coverage to learn its syntax from.
std::string mutate(std::string_view input, std::string_view donor, Dice& dice) {
  constexpr std::string_view kSyntax[] = {
      "\n", "\n  ", "\r\n",    "\t",      ": ",          "- ",         "? ",          ", ",  "[",
      "]",  "{",    "}",       "'",       "\"",          "\\",         "\\x",         "\\u", "\\0",
      "#",  "|\n",  ">-\n",    "&a ",     "*a",          "!!str ",     "!",           "~",   "**",
      "/",  "../",  "\n---\n", "\n...\n", "%YAML 1.2\n", "%TAG ! a\n", "\xEF\xBB\xBF"};
  if (dice.one_in(2)) return dice.damage(input);
  const std::string_view piece = dice.one_in(2)
                                     ? dice.among(kSyntax)
                                     : donor.substr(dice.below(donor.size() + 1), dice.below(40));
  return std::string(input).insert(dice.below(input.size() + 1), piece);
}

}  // namespace

const Target config_target = {run, mutate};

}  // namespace graphlint::fuzz
