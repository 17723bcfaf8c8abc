// What every file of library models starts from.
//
// A file FOLDER/NAME_models.cc defines `void NAME_models(Library&, World&)`, and is listed by the
// build. Files of other names hold what several of them share.
#pragma once

#include "api/world.h"
#include "graphlint/format.h"
#include "interp/machine.h"

namespace graphlint::api {

using interp::Argument;
using interp::Call;
using interp::Condition;
using interp::exact;
using interp::kAlways;
using interp::kNever;
using interp::Library;
using interp::List;
using interp::Machine;
using interp::no_effect;
using interp::Pointer;
using interp::Record;
using interp::Value;

/// The models refer to `world`, which must outlive them.
Library all_models(World& world);

/// A model that needs the world.
inline interp::Model in(World& world, Value (*model)(Call&, World&)) {
  return [&world, model](Call& call) { return model(call, world); };
}

}  // namespace graphlint::api
