// Every rule and shape function of this folder, for whoever makes an engine.
#pragma once

#include "graphlint/inference.h"
#include "graphlint/rule.h"

namespace graphlint::rules {

Rules all_rules();
ShapeFunctions all_shape_functions();

}  // namespace graphlint::rules
