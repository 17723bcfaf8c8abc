#include "rules/all.h"

namespace graphlint::rules {

#define GRAPHLINT_ENTRY(name) void name(Rules& rules);
#include "rule_list.inc"
#undef GRAPHLINT_ENTRY

namespace ops {
#define GRAPHLINT_ENTRY(name) void name(ShapeFunctions& functions);
#include "family_list.inc"
#undef GRAPHLINT_ENTRY
}  // namespace ops

Rules all_rules() {
  Rules all;
#define GRAPHLINT_ENTRY(name) name(all);
#include "rule_list.inc"
#undef GRAPHLINT_ENTRY
  return all;
}

ShapeFunctions all_shape_functions() {
  ShapeFunctions all;
#define GRAPHLINT_ENTRY(name) ops::name(all);
#include "family_list.inc"
#undef GRAPHLINT_ENTRY
  return all;
}

}  // namespace graphlint::rules
