#include "driver/parsing/database.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

#include <algorithm>
#include <array>

#include "driver/parsing/files.h"

namespace graphlint::parsing {
namespace {

namespace fs = llvm::sys::fs;

constexpr llvm::StringLiteral kDatabaseName = "/compile_commands.json";
constexpr llvm::StringLiteral kFlagsName = "/compile_flags.txt";
constexpr std::array<llvm::StringRef, 6> kLaunchers = {"ccache", "sccache", "distcc",
                                                       "icecc",  "env",     "buildcache"};
/// Chromium's, the largest that we know, has about 500 MiB.
constexpr uint64_t kMaxDatabaseBytes = uint64_t{1} << 30;

DatabaseEntry entry_of_flags(const std::string& path, llvm::StringRef text) {
  DatabaseEntry entry{.file = path, .arguments = {"cc"}};
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (!line.trim().empty()) entry.arguments.emplace_back(line.trim());
  }
  return entry;
}

/// Clang's manual has the fragments of -MJ joined between brackets, and each ends in a comma.
std::string without_last_comma(llvm::StringRef json) {
  llvm::StringRef entries = json.rtrim();
  if (!entries.consume_back("]") || !entries.rtrim().ends_with(",")) return json.str();
  return (entries.rtrim().drop_back() + "]").str();
}

/// To a shell and to Clang a backslash in single quotes is itself, but to LLVM's tokenizer it is
/// an escape there too.
std::string with_quoted_backslashes_escaped(llvm::StringRef command) {
  std::string escaped;
  char quote = 0;
  for (size_t at = 0; at < command.size(); ++at) {
    const char each = command[at];
    escaped += each;
    if (each == '\\') {
      escaped += quote == '\'' ? "\\" : command.substr(++at, 1);
    } else if (each == quote) {
      quote = 0;
    } else if (quote == 0 && (each == '\'' || each == '"')) {
      quote = each;
    }
  }
  return escaped;
}

llvm::Expected<std::vector<DatabaseEntry>> read_entries(const std::string& path) {
  auto file = read_file(path, kMaxDatabaseBytes);
  if (!file) return file.takeError();
  llvm::StringRef text = (*file)->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  if (path.ends_with(kFlagsName)) return std::vector{entry_of_flags(path, text)};
  if (driver::nests_too_deep(text))
    return llvm::createStringError("nested deeper than the limit of " +
                                   llvm::Twine(driver::kMaxJsonNesting));
  return llvm::json::parse<std::vector<DatabaseEntry>>(
      without_last_comma(llvm::json::isUTF8(text) ? text : llvm::json::fixUTF8(text)), "entries");
}

}  // namespace

// Found by llvm::json::parse.
static bool fromJSON(const llvm::json::Value& value, DatabaseEntry& entry, llvm::json::Path path) {
  llvm::json::ObjectMapper object(value, path);
  if (!object || !object.map("directory", entry.directory) || !object.map("file", entry.file) ||
      !object.mapOptional("output", entry.output) ||
      !object.mapOptional("arguments", entry.arguments) ||
      !object.mapOptional("command", entry.command)) {
    return false;
  }
  if (!entry.arguments.empty() || !entry.command.empty()) return true;
  path.report("expected \"arguments\" or \"command\"");
  return false;
}

std::vector<std::string> DatabaseEntry::command_line() const {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char*> words;
  for (const std::string& argument : arguments) words.push_back(argument.c_str());
  if (words.empty()) {
    llvm::cl::TokenizeGNUCommandLine(with_quoted_backslashes_escaped(command), saver, words);
  }
  // A response file may be written only as the build runs. What it lacks shows as missing headers.
  llvm::consumeError(llvm::cl::ExpansionContext(allocator, llvm::cl::TokenizeGNUCommandLine)
                         .setCurrentDir(directory)
                         .expandResponseFiles(words));
  const auto* compiler = llvm::find_if(words, [](llvm::StringRef word) {
    const bool sets_variable = word.contains('=') && !word.starts_with("-");
    return !sets_variable && !llvm::is_contained(kLaunchers, llvm::sys::path::stem(word));
  });
  std::vector<std::string> line(compiler, std::as_const(words).end());
  if (line.empty() || line.front().starts_with('-')) line.insert(line.begin(), "cc");
  return line;
}

llvm::Expected<Database> Database::load(const std::string& path) {
  llvm::SmallString<256> absolute(path);
  if (const std::error_code error = fs::make_absolute(absolute)) {
    return file_error(path, error);
  }
  if (fs::is_directory(absolute)) {
    const bool only_flags =
        !fs::exists(absolute + kDatabaseName) && fs::exists(absolute + kFlagsName);
    absolute += only_flags ? kFlagsName : kDatabaseName;
  }
  Database database;
  database.path_ = resolve("/", absolute.str());
  auto entries = read_entries(database.path_);
  if (!entries) {
    return file_error(database.path_, "cannot read the compilation database: " +
                                          llvm::toString(entries.takeError()));
  }
  for (DatabaseEntry& entry : *entries) {
    entry.directory = resolve(parent_of(database.path_), entry.directory);
    entry.file = resolve(entry.directory, entry.file);
    database.entries_.try_emplace(real_path(entry.file), std::move(entry));
  }
  return database;
}

const DatabaseEntry* Database::find(const std::string& source) const {
  const auto found = entries_.find(real_path(source));
  return found == entries_.end() ? nullptr : &found->second;
}

const DatabaseEntry* Database::nearest(const std::string& source) const {
  // In the order of paths, the file that shares most folders is a neighbour.
  const std::string path = real_path(source);
  const auto after = entries_.lower_bound(path);
  if (after == entries_.begin()) return entries_.empty() ? nullptr : &after->second;
  const auto before = std::prev(after);
  const bool after_is_nearer = after != entries_.end() && shared_folders(after->first, path) >
                                                              shared_folders(before->first, path);
  return &(after_is_nearer ? after : before)->second;
}

std::string find_database_in(const std::string& folder) {
  if (const std::string own = folder + kDatabaseName.str(); fs::exists(own)) return own;
  std::vector<std::string> found;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; each != end && !error;
       each.increment(error)) {
    const llvm::StringRef name = llvm::sys::path::filename(each->path());
    if ((name.starts_with("build") || name.starts_with("cmake-build")) &&
        fs::exists(each->path() + kDatabaseName)) {
      found.push_back(each->path());
    }
  }
  if (!found.empty()) return *llvm::min_element(found) + kDatabaseName.str();
  return fs::exists(folder + kFlagsName) ? folder + kFlagsName.str() : "";
}

}  // namespace graphlint::parsing
