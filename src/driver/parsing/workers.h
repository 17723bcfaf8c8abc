// Runs tasks in forked processes, so that one that crashes or hangs costs nothing but itself.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <chrono>
#include <string>

namespace graphlint::parsing {

struct Workers {
  unsigned jobs = 1;
  /// For each task.
  std::chrono::seconds time_limit{};

  /// Calls `work` with each index below `count`, each in a process of its own. Calls `finish` in
  /// this process, in no fixed order, with what `work` returned or with how its process ended.
  void run(size_t count, llvm::function_ref<llvm::Expected<std::string>(size_t)> work,
           llvm::function_ref<void(size_t, llvm::Expected<std::string>)> finish) const;
};

}  // namespace graphlint::parsing
