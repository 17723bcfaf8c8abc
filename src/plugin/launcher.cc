// graphlint-clangd: becomes the stock clangd, with the plugin loaded. clangd has no option for
// plugins, but runs any that is already in its process.
#include <fcntl.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "plugin/check.h"
#include "plugin/relay.h"

namespace graphlint::plugin {
namespace {

constexpr const char* kSelf = "/proc/self/exe";
constexpr const char* kAdvice =
    "Install clangd-" GRAPHLINT_LLVM_MAJOR " (apt install clangd-" GRAPHLINT_LLVM_MAJOR
    "), or set GRAPHLINT_CLANGD to one that is linked to that Clang's shared library.";

/// The shared Clang library that the program or library at `path` needs, or empty.
llvm::Expected<std::string> clang_library_of(const std::string& path) {
  auto binary = llvm::object::ObjectFile::createObjectFile(path);
  if (!binary) return binary.takeError();
  const auto* object = llvm::dyn_cast<llvm::object::ELF64LEObjectFile>(binary->getBinary());
  if (!object) return "";
  const llvm::object::ELF64LEFile& elf = object->getELFFile();
  auto sections = elf.sections();
  if (!sections) return sections.takeError();
  for (const auto& section : *sections) {
    if (section.sh_type != llvm::ELF::SHT_DYNAMIC) continue;
    auto names = elf.getLinkAsStrtab(section);
    if (!names) return names.takeError();
    auto entries = elf.dynamicEntries();
    if (!entries) return entries.takeError();
    for (const auto& entry : *entries) {
      if (entry.getTag() != llvm::ELF::DT_NEEDED) continue;
      const llvm::StringRef name = names->substr(entry.getVal()).split('\0').first;
      if (name.starts_with("libclang-cpp")) return name.str();
    }
  }
  return "";
}

/// Why `clangd` cannot run `plugin`; empty if it can.
std::string mismatch(const std::string& clangd, const std::string& plugin) {
  const std::optional<std::string> ours = llvm::expectedToOptional(clang_library_of(plugin));
  const std::optional<std::string> theirs = llvm::expectedToOptional(clang_library_of(clangd));
  if (!ours) return "cannot read " + plugin + ". Install graphlint again.";
  if (ours == theirs) return "";
  const std::string reason = !theirs           ? " is a script or an unknown kind of program"
                             : theirs->empty() ? " has Clang linked in statically"
                                               : " uses " + *theirs;
  return clangd + reason + ", but the plugin needs " + *ours + ". " + kAdvice;
}

/// In order of preference.
std::vector<std::string> find_clangds() {
  std::vector<const char*> names = {"clangd-" GRAPHLINT_LLVM_MAJOR, "clangd",
                                    GRAPHLINT_LLVM_TOOLS "/clangd"};
  if (const char* chosen = std::getenv("GRAPHLINT_CLANGD")) names = {chosen};
  std::vector<std::string> found;
  for (const llvm::StringRef name : names) {
    if (name.empty()) continue;
    const llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name);
    // The user may have put us on the path under clangd's name.
    if (path && llvm::sys::fs::can_execute(*path) && !llvm::sys::fs::equivalent(*path, kSelf)) {
      found.push_back(*path);
    }
  }
  return found;
}

void preload(std::string plugin) {
  // The loader splits its list at these, and knows no way to quote them.
  if (plugin.find_first_of(": ") != std::string::npos) {
    plugin = "/proc/self/fd/" + std::to_string(open(plugin.c_str(), O_RDONLY));
  }
  if (const char* others = std::getenv("LD_PRELOAD")) (plugin += ':') += others;
  setenv("LD_PRELOAD", plugin.c_str(), /*overwrite=*/1);
}

/// Puts a relay between the editor and our standard input. clangd works without one too.
void start_relay() {
  std::array<int, 2> ends{};
  if (isatty(STDIN_FILENO) || pipe2(ends.data(), O_CLOEXEC) != 0) return;
  const pid_t child = fork();
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(ends[0]);
    // The editor learns of clangd's end from the end of its output.
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    relay(ends[1], find_graphlint(kSelf));
  }
  if (child > 0) dup2(ends[0], STDIN_FILENO);
}

int launch(char** arguments) {
  std::vector<std::string> clangds = find_clangds();
  if (clangds.empty()) {
    llvm::errs() << "graphlint-clangd: error: found no clangd. " << kAdvice << '\n';
    return 2;
  }
  const std::string plugin = find_beside(
      kSelf, {"../lib/libgraphlint-plugin.so", GRAPHLINT_BIN_TO_LIB "/libgraphlint-plugin.so"});
  auto clangd = llvm::find_if(
      clangds, [&](const std::string& each) { return mismatch(each, plugin).empty(); });
  if (clangd != clangds.end()) {
    start_relay();
    preload(plugin);
  } else {
    clangd = clangds.begin();
    llvm::errs() << "graphlint-clangd: warning: starting clangd without graphlint: "
                 << mismatch(*clangd, plugin) << '\n';
  }
  arguments[0] = clangd->data();
  execv(arguments[0], arguments);
  llvm::errs() << "graphlint-clangd: error: cannot start " << *clangd << ": "
               << llvm::errnoAsErrorCode().message() << '\n';
  return 2;
}

}  // namespace
}  // namespace graphlint::plugin

int main(int, char** arguments) { return graphlint::plugin::launch(arguments); }
