// A checkpoint's index: by itself, and as the variables that a SavedModel restores.
#include "formats/table.h"
#include "formats/tensorflow/table.h"
#include "fuzz/messages.h"
#include "fuzz/models.h"
#include "fuzz/target.h"

namespace graphlint::fuzz {
namespace {

bool run(std::string_view input) {
  static const std::string kModel = scratch_file(
      "saved_model.pbtxt", read_file(GRAPHLINT_ROOT "/tests/fuzz/seeds/restore.SavedModel.txtpb"));
  return use_model(scratch_file("variables/variables.index", input)) && use_model(kModel);
}

formats::Entries entries_of(std::string_view table) {
  formats::Entries entries;
  if (!formats::tf::has_sound_footer(table)) return entries;
  llvm::consumeError(
      formats::tf::for_each_entry(table, [&](std::string_view key, std::string_view value) {
        entries.emplace(key, value);
        return llvm::Error::success();
      }));
  return entries;
}

/// Mostly writes the table anew, since a checksum stops any damaged one at the door.
std::string mutate(std::string_view input, std::string_view /*donor*/, Dice& dice) {
  formats::Entries entries = entries_of(input);
  if (entries.empty() || dice.one_in(8)) return dice.damage(input);
  const auto any_entry = [&] { return *std::next(entries.begin(), dice.below(entries.size())); };
  const auto [key, value] = any_entry();
  if (dice.one_in(8)) {
    entries.erase(key);
  } else if (dice.one_in(4)) {
    entries[dice.damage(key)] = value;
  } else {
    const char* type = key.empty() ? "formats.tf.BundleHeader" : "formats.tf.BundleEntry";
    entries[key] = mutate_message(type, value, any_entry().second, dice);
  }
  return formats::table_of(entries,
                           dice.one_in(4) ? leveldb::kSnappyCompression : leveldb::kNoCompression);
}

}  // namespace

const Target checkpoint_target = {run, mutate};

}  // namespace graphlint::fuzz
