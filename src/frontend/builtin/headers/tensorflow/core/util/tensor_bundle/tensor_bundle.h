// Reading and writing checkpoints without a graph.
#pragma once

#include <tensorflow/core/framework/tensor.h>
#include <tensorflow/core/platform/env.h>

namespace tensorflow {

class BundleWriter {
 public:
  struct Options {
    Options();
    int data_alignment;
  };

  BundleWriter(Env* env, StringPiece prefix, const Options& options = Options());
  Status Add(StringPiece key, const Tensor& value);
  Status Finish();
  Status status() const;
};

class BundleReader {
 public:
  BundleReader(Env* env, StringPiece prefix, bool threads_for_testing = false);
  Status status() const;
  bool Contains(StringPiece key);
  Status Lookup(StringPiece key, Tensor* value);
  Status LookupDtypeAndShape(StringPiece key, DataType* dtype, TensorShape* shape);
  Status LookupTensorShape(StringPiece key, TensorShape* shape);
  Status ReadCurrent(Tensor* value);
  void Seek(StringPiece key);
  void Next() const;
  bool Valid() const;
  StringPiece key() const;
  StringPiece value() const;
  string DebugString();
};

extern const char* const kHeaderEntryKey;
Status MergeBundles(Env* env, absl::Span<const tstring> prefixes, StringPiece merged_prefix,
                    bool allow_missing_files = false);
string MetaFilename(StringPiece prefix);

}  // namespace tensorflow
