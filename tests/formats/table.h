// Writes a LevelDB table, such as a checkpoint's index, in memory.
#pragma once

#include <leveldb/env.h>
#include <leveldb/table_builder.h>

#include <map>
#include <string>

namespace graphlint::formats {

using Entries = std::map<std::string, std::string>;

inline std::string table_of(const Entries& entries,
                            leveldb::CompressionType compression = leveldb::kNoCompression) {
  struct Sink : leveldb::WritableFile {
    leveldb::Status Append(const leveldb::Slice& data) override {
      bytes.append(data.data(), data.size());
      return {};
    }
    leveldb::Status Close() override { return {}; }
    leveldb::Status Flush() override { return {}; }
    leveldb::Status Sync() override { return {}; }

    std::string bytes;
  } sink;
  leveldb::Options options;
  options.compression = compression;
  leveldb::TableBuilder table(options, &sink);
  for (const auto& [key, value] : entries) table.Add(key, value);
  table.Finish();
  return sink.bytes;
}

}  // namespace graphlint::formats
