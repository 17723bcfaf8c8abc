// The finding on a name that a graph does not have, for feed-name and fetch-name.
#pragma once

#include "graphlint/reporter.h"
#include "graphlint/sites.h"

namespace graphlint::rules {

void report_unknown_name(const sites::UnknownName& site, Reporter& report);

}  // namespace graphlint::rules
