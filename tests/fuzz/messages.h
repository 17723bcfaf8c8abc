// Mutates protobuf data field by field. A changed byte seldom gets past the decoder.
#pragma once

#include <string>
#include <string_view>

#include "fuzz/dice.h"

namespace graphlint::fuzz {

/// `type` is a message of one of our .proto files, below "graphlint.": "ir.wire.Unit". What is not
/// such a message, and now and then what is, has its bytes damaged.
std::string mutate_message(const std::string& type, std::string_view input, std::string_view donor,
                           Dice& dice);

}  // namespace graphlint::fuzz
