#include "formats/scratch.h"
#include "formats/table.h"

namespace graphlint::formats {
namespace {

using enum ReadError::Kind;

std::string header(const std::string& version = "producer: 1") {
  return encode("tf.BundleHeader", "version { " + version + " }");
}

std::string entry(const std::string& dtype, const std::vector<int64_t>& sizes,
                  const std::string& rest) {
  std::string dims;
  for (const int64_t size : sizes) dims += "dim { size: " + std::to_string(size) + " } ";
  return encode("tf.BundleEntry", "dtype: " + dtype + " shape { " + dims + "} " + rest);
}

class Bundle : public Scratch {
 protected:
  llvm::Expected<Checkpoint> read(const Entries& entries,
                                  leveldb::CompressionType compression = leveldb::kNoCompression) {
    write("c.index", table_of(entries, compression));
    return read_checkpoint(path("c"));
  }

  std::string fault_of(const std::string& value) {
    return error_of(read({{"", header()}, {"w", value}})).cause;
  }

  const std::string floats_ = entry("DT_FLOAT", {2, 3}, "size: 24");
};

TEST_F(Bundle, APartitionedVariableIsOneKeyOfItsWholeShape) {
  const Checkpoint checkpoint =
      must(read({{"", header()},
                 {std::string("\0table\0\1", 8), entry("DT_FLOAT", {5}, "size: 20")},
                 {"table", entry("DT_FLOAT", {10}, "slices {} slices {}")}}));
  ASSERT_EQ(checkpoint.tensors.size(), 1U);
  EXPECT_EQ(to_string(checkpoint.tensors.at("table")), "'table' [10]");
}

TEST_F(Bundle, StringsAndVariantsHaveAnyLength) {
  const Checkpoint checkpoint = must(read({{"", header()},
                                           {"iterator", entry("DT_VARIANT", {3}, "size: 1001")},
                                           {"words", entry("DT_STRING", {2}, "size: 17")}}));
  EXPECT_EQ(checkpoint.tensors.at("iterator").dtype, DType::Variant);
  EXPECT_EQ(checkpoint.tensors.at("words").dtype, DType::String);
}

TEST_F(Bundle, ShardsAndByteOrderDoNotMatter) {
  const std::string four_big_endian_shards = "\x08\x04\x10\x01" + header();
  const Checkpoint checkpoint = must(read({{"", four_big_endian_shards}, {"w", floats_}}));
  EXPECT_EQ(to_string(checkpoint.tensors.at("w")), "'w' [2, 3]");
}

TEST_F(Bundle, ReadsManyCompressedBlocks) {
  Entries entries = {{"", header()}};
  for (int layer = 0; layer < 1000; ++layer) entries["layer_" + std::to_string(layer)] = floats_;
  ASSERT_LT(table_of(entries, leveldb::kSnappyCompression).size(), table_of(entries).size());
  EXPECT_EQ(must(read(entries, leveldb::kSnappyCompression)).tensors.size(), 1000U);
}

TEST_F(Bundle, ATableWithNoHeaderIsNoCheckpoint) {
  for (const Entries& entries : {Entries(), Entries{{"w", floats_}}, Entries{{"", "\xff"}}}) {
    EXPECT_EQ(error_of(read(entries)).cause, "is a table with no checkpoint's header");
  }
}

TEST_F(Bundle, ANewerFormatIsReadOnlyIfItSaysThatItMayBe) {
  EXPECT_EQ(
      must(read({{"", header("producer: 2 min_consumer: 1")}, {"w", floats_}})).tensors.size(), 1U);
  for (const char* version : {"producer: 2 min_consumer: 2", "producer: 2 bad_consumers: 1"}) {
    const ReadError error = error_of(read({{"", header(version)}, {"w", "\xff"}}));
    EXPECT_EQ(error.kind, Unsupported);
    EXPECT_EQ(error.cause, "is a checkpoint of format version 2, which is not read");
  }
}

TEST_F(Bundle, RefusesAnEntryThatCouldNotBeRestored) {
  for (const std::vector<int64_t>& sizes :
       {{-1, 3}, {0, -1}, {int64_t{1} << 32, int64_t{1} << 32}, std::vector<int64_t>(255, 1)}) {
    EXPECT_EQ(fault_of(entry("DT_FLOAT", sizes, "")),
              "is damaged: 'w' has a shape that no tensor can have");
  }
  EXPECT_EQ(fault_of(entry("DT_FLOAT", {2, 3}, "size: 20")),
            "is damaged: 'w' is float32 [2, 3], but has 20 bytes");
  // Its true size, 2^64, would wrap to the 0 that it claims.
  EXPECT_EQ(fault_of(entry("DT_FLOAT", {int64_t{1} << 62}, "size: 0")),
            "is damaged: 'w' is float32 [4611686018427387904], but has 0 bytes");
}

}  // namespace
}  // namespace graphlint::formats
