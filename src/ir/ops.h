// The name of each Op, and how many operands it takes.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

#include "ir/ir.h"

namespace graphlint::ir {

struct OpForm {
  static constexpr uint32_t kAny = UINT32_MAX;

  std::string_view name;
  uint32_t min_operands = 0;
  uint32_t max_operands = min_operands;
};

/// In the order of Op.
inline constexpr OpForm kOpForms[] = {
    {"Unknown", 0, OpForm::kAny},
    {"Integer"},
    {"Float"},
    {"String"},
    {"Null"},
    {"Zero"},
    {"Function"},
    {"Alias", 1},
    {"Local"},
    {"Global"},
    {"This"},
    {"Field", 1},
    {"Decay", 1},
    {"Temporary", 1},
    {"New", 1},
    {"NewArray", 1},
    {"Load", 1},
    {"Take", 1},
    {"Store", 2},
    {"Initialize", 2},
    {"Update", 2},
    {"PostUpdate", 2},
    {"Unary", 1},
    {"Binary", 2},
    {"And", 2},
    {"Or", 2},
    {"Conditional", 3},
    {"Convert", 1},
    {"Downcast", 1},
    {"List", 0, OpForm::kAny},
    {"Aggregate", 0, OpForm::kAny},
    {"Member", 1},
    {"Call", 0, OpForm::kAny},
    {"CallVirtual", 1, OpForm::kAny},
    {"CallIndirect", 1, OpForm::kAny},
    {"Construct", 0, OpForm::kAny},
    {"Sequence", 1, OpForm::kAny},
    {"Block", 0, OpForm::kAny},
    {"Declare", 0, 1},
    {"Finally", 2},
    {"If", 3},
    {"Loop", 3},
    {"Switch", 2},
    {"Case", 0, 1},
    {"Label"},
    {"Goto"},
    {"Break"},
    {"Continue"},
    {"Return", 0, 1},
    {"Try", 1, OpForm::kAny},
    {"Catch", 1},
    {"Throw", 0, 1},
    {"Check", 1},
};
static_assert(std::size(kOpForms) == static_cast<size_t>(Op::Check) + 1);

constexpr const OpForm& form_of(Op op) { return kOpForms[static_cast<size_t>(op)]; }

}  // namespace graphlint::ir
