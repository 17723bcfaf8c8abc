// Reading and writing TFRecord files.
#pragma once

#include <tensorflow/core/platform/env.h>

namespace tensorflow {
namespace io {

struct RecordReaderOptions {
  static RecordReaderOptions CreateRecordReaderOptions(const string& compression);
};

struct RecordWriterOptions {
  static RecordWriterOptions CreateRecordWriterOptions(const string& compression);
};

class RecordReader {
 public:
  explicit RecordReader(RandomAccessFile* file, const RecordReaderOptions& options = {});
  template <typename Offset, typename String>
  Status ReadRecord(Offset* offset, String* record);
};

class SequentialRecordReader {
 public:
  explicit SequentialRecordReader(RandomAccessFile* file, const RecordReaderOptions& options = {});
  template <typename String>
  Status ReadRecord(String* record);
};

class RecordWriter {
 public:
  explicit RecordWriter(WritableFile* file, const RecordWriterOptions& options = {});
  Status WriteRecord(StringPiece record);
  Status Flush();
  Status Close();
};

}  // namespace io
}  // namespace tensorflow
