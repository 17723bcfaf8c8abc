// Our own faults: a stack deep enough not to meet one, and exit status 2 when we do.
#pragma once

#include <functional>

namespace graphlint::driver {

/// The exit status of a job that could not be done.
inline constexpr int kCouldNotCheck = 2;
/// The exit status of a forked child that could not allocate.
inline constexpr int kChildOutOfMemory = 4;

/// From now on, a crash or a failed allocation in this process says so, and exits with
/// kCouldNotCheck. Its children die by their signals as before.
void exit_on_internal_fault();

/// Runs `job` on a thread with room for the interpreter's recursion, and waits for it.
void run_on_deep_stack(const std::function<void()>& job);

}  // namespace graphlint::driver
