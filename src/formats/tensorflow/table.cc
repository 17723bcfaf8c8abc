#include "formats/tensorflow/table.h"

#include <leveldb/env.h>
#include <leveldb/iterator.h>
#include <leveldb/options.h>
#include <leveldb/table.h>

#include "formats/recognise.h"
#include "formats/wire.h"

namespace graphlint::formats::tf {
namespace {

constexpr size_t kFooterBytes = 48;

class TableFile : public leveldb::RandomAccessFile {
 public:
  explicit TableFile(std::string_view bytes) : bytes_(bytes) {}

  leveldb::Status Read(uint64_t offset, size_t size, leveldb::Slice* result,
                       char* /*scratch*/) const override {
    if (offset > bytes_.size() || size > bytes_.size() - offset) {
      return leveldb::Status::Corruption("a block lies past the end");
    }
    *result = {bytes_.data() + offset, size};
    return leveldb::Status::OK();
  }

 private:
  std::string_view bytes_;
};

std::string_view view_of(const leveldb::Slice& slice) { return {slice.data(), slice.size()}; }

llvm::Error to_error(const leveldb::Status& status) {
  return status.ok() ? llvm::Error::success() : llvm::createStringError(status.ToString());
}

}  // namespace

// The footer's two offsets and sizes have no checksum, and LevelDB allocates whatever they say.
bool has_sound_footer(std::string_view bytes) {
  if (bytes.size() < kFooterBytes || !is_table(bytes)) return false;
  std::string_view footer = bytes.substr(bytes.size() - kFooterBytes);
  for (int number = 0; number < 4; ++number) {
    if (take_varint(footer).value_or(UINT64_MAX) > bytes.size()) return false;
  }
  return true;
}

llvm::Error for_each_entry(
    std::string_view bytes,
    llvm::function_ref<llvm::Error(std::string_view key, std::string_view value)> visit) {
  TableFile file(bytes);
  leveldb::Options options;
  options.paranoid_checks = true;
  leveldb::Table* opened = nullptr;
  if (auto error = to_error(leveldb::Table::Open(options, &file, bytes.size(), &opened))) {
    return error;
  }
  const std::unique_ptr<leveldb::Table> table(opened);
  leveldb::ReadOptions reading;
  reading.verify_checksums = true;
  const std::unique_ptr<leveldb::Iterator> entries(table->NewIterator(reading));
  for (entries->SeekToFirst(); entries->Valid(); entries->Next()) {
    if (auto error = visit(view_of(entries->key()), view_of(entries->value()))) return error;
  }
  return to_error(entries->status());
}

}  // namespace graphlint::formats::tf
