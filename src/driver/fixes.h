// --fix and --diff: the edits that have one right answer.
#pragma once

#include <llvm/Support/Error.h>

#include <string>
#include <vector>

#include "report/report.h"

namespace graphlint::driver {

/// Leaves out of `results` each fix whose text is not in the source as it says, as in a macro's
/// expansion, and the fixes that contradict each other.
void keep_sound_fixes(std::vector<report::Result>& results, report::Sources& sources);

/// A file with its fixes made. No fix adds or removes a line.
struct FixedFile {
  std::string path;
  std::string before;
  std::string after;
  size_t fixes = 0;
};

std::vector<FixedFile> fixed_files(const std::vector<report::Result>& results,
                                   report::Sources& sources);
/// A unified diff that `git apply` and `patch -p1` take, with the file called `name`.
std::string unified_diff(const FixedFile& file, const std::string& name);
/// Fails, and leaves the file alone, if it has changed since it was read.
llvm::Error write_fixed(const FixedFile& file);

}  // namespace graphlint::driver
