// Runs a fuzz target on files, in any build: fuzz_replay TARGET FILE...
// Exits with 1 if one is refused, since such a seed would take the fuzzer nowhere.
#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/raw_ostream.h>

#include "fuzz/target.h"

int main(int argc, char** argv) {
  using namespace graphlint::fuzz;
  const Target& target = target_named(argc > 1 ? argv[1] : "");
  int status = 0;
  for (const char* path : llvm::ArrayRef(argv + 2, argv + argc)) {
    if (target.run(read_file(path))) continue;
    llvm::errs() << path << " is refused\n";
    status = 1;
  }
  return status;
}
