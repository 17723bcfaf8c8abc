#include "driver/project.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "driver/files.h"

namespace graphlint::driver {
namespace {

namespace fs = llvm::sys::fs;

// A folder that nothing marks as a project, and that holds more than this, is taken for a shelf of
// unrelated ones. Listing this many takes some tens of milliseconds.
constexpr size_t kMaxUnmarkedEntries = 5000;

bool marks_a_project(const std::string& folder) {
  const auto holds = [](const std::string& in, std::string_view name) {
    return exists(resolve(in, name));
  };
  if (holds(folder, kConfigName) || holds(folder, ".git") ||
      holds(folder, "compile_commands.json")) {
    return true;
  }
  std::error_code code;
  for (fs::directory_iterator entry(folder, code), end; !code && entry != end;
       entry.increment(code)) {
    if (llvm::sys::path::filename(entry->path()).starts_with("build") &&
        holds(entry->path(), "compile_commands.json")) {
      return true;
    }
  }
  return false;
}

class Sorter {
 public:
  Sorter(const Selection& selection, Walker& walker, Roots& roots)
      : selection_(selection), walker_(walker), roots_(roots) {}

  llvm::Error add(const std::string& given) {
    fs::file_status status;
    const std::error_code code = fs::status(given, status);
    if (given == selection_.buffer) {
      add_code(real_path(given));
    } else if (fs::is_directory(status)) {
      return add_folder(given);
    } else if (code && !exists(given + ".index")) {
      return file_error(given, code);
    } else if (!code && !fs::is_regular_file(status)) {
      return file_error(given, "is neither a file nor a folder");
    } else {
      add_file(given);
    }
    return llvm::Error::success();
  }

  std::vector<Project> finish() {
    std::vector<Project> projects;
    for (auto& [root, project] : projects_) {
      if (!root.empty() && !(project.wanted.sources.empty() && project.wanted.headers.empty())) {
        add_context(project, root, std::numeric_limits<size_t>::max());
      }
      project.all.add(project.wanted);
      projects.push_back(std::move(project));
    }
    return projects;
  }

 private:
  /// The paths that lie in no marked project make one together, rooted at their common folder.
  Project& project_of(const std::string& folder) {
    const std::string& root = roots_.above(folder);
    Project& project = projects_[root];
    widen(project, root.empty() ? folder : root);
    return project;
  }

  static void widen(Project& project, const std::string& folder) {
    if (project.root.empty()) project.root = folder;
    while (!is_within(folder, project.root)) project.root = parent_of(project.root);
  }

  bool add_context(Project& project, const std::string& folder, size_t max_entries) {
    const auto [walked, is_new] = walked_.emplace(folder, false);
    if (!is_new || is_shared_folder(folder)) return walked->second;
    const std::optional<Files> files = walker_.walk(folder, max_entries);
    if (!files) return false;
    project.all.add(*files);
    widen(project, folder);
    return walked->second = true;
  }

  llvm::Error add_folder(const std::string& given) {
    const std::string folder = real_path(given);
    const Files files = *walker_.walk(folder);
    if (!files.unreadable.empty() && files.unreadable.front().at.path() == folder) {
      return file_error(given, files.unreadable.front().message);
    }
    walked_[folder] = true;
    Project& project = project_of(folder);
    project.wanted.add(files);
    for (const std::string_view name : {"saved_model.pb", "saved_model.pbtxt"}) {
      if (!exists(resolve(folder, name))) continue;
      project.wanted.models.erase(resolve(folder, name));
      project.named_models.insert(folder);
    }
    return llvm::Error::success();
  }

  void add_file(const std::string& given) {
    const FileKind kind = kind_of(given);
    const bool is_code = kind == FileKind::Source || kind == FileKind::Header;
    // A model keeps its own name: a link may lead to a blob in a store, far from its variables.
    const std::string folder = parent_of(given);
    const std::string path =
        is_code ? real_path(given)
                : resolve(folder.empty() ? selection_.working_folder : real_path(folder),
                          llvm::sys::path::filename(given));
    if (selection_.force_exclude && walker_.excludes(path)) return;
    if (is_code) return add_code(path);
    // What one build captured belongs together, wherever its files were put.
    if (kind == FileKind::Captured) {
      project_of(selection_.working_folder).captured.insert(path);
    } else {
      project_of(parent_of(path)).named_models.insert(path);
    }
  }

  void add_code(const std::string& path) {
    const std::string folder = parent_of(path);
    Project& project = project_of(folder);
    (kind_of(path) == FileKind::Header ? project.wanted.headers : project.wanted.sources)
        .insert(path);
    if (!roots_.above(folder).empty()) return;
    const std::string& here = selection_.working_folder;
    if (!is_within(path, here) || !add_context(project, here, kMaxUnmarkedEntries)) {
      add_context(project, folder, kMaxUnmarkedEntries);
    }
  }

  const Selection& selection_;
  Walker& walker_;
  Roots& roots_;
  std::map<std::string, Project> projects_;
  /// The folders that were tried for context, and whether they gave any.
  std::map<std::string, bool> walked_;
};

}  // namespace

const std::string& Roots::above(const std::string& folder) {
  const auto [entry, is_new] = roots_.try_emplace(folder);
  if (is_new && !folder.empty() && !is_shared_folder(folder)) {
    entry->second = marks_a_project(folder) ? folder : above(parent_of(folder));
  }
  return entry->second;
}

const std::string& Roots::steady(const std::string& folder) {
  for (const std::string* root = &above(folder); !root->empty(); root = &above(parent_of(*root))) {
    if (exists(resolve(*root, ".git"))) return *root;
  }
  return above(folder);
}

llvm::Expected<std::vector<Project>> find_projects(const Selection& selection, Walker& walker,
                                                   Roots& roots) {
  Sorter sorter(selection, walker, roots);
  for (const std::string& path : selection.paths) {
    if (llvm::Error error = sorter.add(path)) return error;
  }
  return sorter.finish();
}

}  // namespace graphlint::driver
