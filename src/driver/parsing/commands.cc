#include "driver/parsing/commands.h"

#include <llvm/Support/Path.h>

#include "driver/parsing/files.h"

namespace graphlint::parsing {
namespace {

/// The folder that CMake (`NAME.dir`), Meson (`NAME.p`) or Bazel (`_objs/NAME`) keeps a target's
/// objects in.
std::string target_of(llvm::StringRef directory, llvm::StringRef output) {
  const std::string path = resolve(directory, output);
  std::string target;
  for (llvm::StringRef folder = llvm::sys::path::parent_path(path); folder.size() > 1;
       folder = llvm::sys::path::parent_path(folder)) {
    if (is_within(directory, folder)) break;
    if (folder.ends_with(".dir") || folder.ends_with(".p") ||
        llvm::sys::path::parent_path(folder).ends_with("/_objs")) {
      target = folder;
    }
  }
  return target;
}

}  // namespace

llvm::Expected<Command> Commands::command_for(const std::string& source) {
  llvm::Expected<const Database*> database = database_for(parent_of(source));
  if (!database) return database.takeError();

  Command command{.directory = request_.root};
  const DatabaseEntry* entry = *database ? (*database)->find(source) : nullptr;
  command.exact = entry != nullptr;
  std::vector<std::string> line = {"cc"};
  if (!entry && *database) {
    // A database that lies above the project, and does not list the file, is another project's.
    const DatabaseEntry* nearest = (*database)->nearest(source);
    const bool is_ours = !request_.build_folder.empty() ||
                         is_within((*database)->path(), request_.root) ||
                         (nearest && is_within(nearest->file, request_.root));
    if (is_ours) entry = nearest;
  }
  if (entry) {
    line = entry->command_line();
    // A neighbour's language says nothing of this source's.
    if (!command.exact) line.emplace_back(source.ends_with(".c") ? "-xc" : "-xc++");
    command.directory = entry->directory;
    command.database = (*database)->path();
  }
  if (request_.buffer && (!entry || request_.buffer->path == source)) {
    llvm::append_range(line, request_.buffer->flags);
  }
  if (request_.flags_for) llvm::append_range(line, request_.flags_for(source));
  llvm::append_range(line, request_.extra_flags);
  command.flags = frontend::select_flags(line, command.directory, source.ends_with(".c"));
  if (command.exact) {
    command.target =
        target_of(entry->directory, entry->output.empty() ? command.flags.output : entry->output);
  }
  return command;
}

llvm::Expected<const Database*> Commands::database_for(const std::string& folder) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) return known->second;
  const std::string path =
      request_.build_folder.empty() ? find_database_in(folder) : request_.build_folder;
  if (path.empty()) {
    const std::string parent = parent_of(folder);
    llvm::Expected<const Database*> above = parent.empty() ? nullptr : database_for(parent);
    if (above) by_folder_[folder] = *above;
    return above;
  }
  if (!databases_.contains(path)) {
    llvm::Expected<Database> database = Database::load(path);
    if (!database) return database.takeError();
    databases_.emplace(path, std::move(*database));
  }
  return by_folder_[folder] = &databases_.at(path);
}

}  // namespace graphlint::parsing
