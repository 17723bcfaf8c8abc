#include "api/models.h"

namespace graphlint::api {

#define GRAPHLINT_ENTRY(name) void name(Library& library, World& world);
#include "models.inc"
#undef GRAPHLINT_ENTRY

Library all_models(World& world) {
  Library library;
#define GRAPHLINT_ENTRY(name) name(library, world);
#include "models.inc"
#undef GRAPHLINT_ENTRY
  return library;
}

}  // namespace graphlint::api
