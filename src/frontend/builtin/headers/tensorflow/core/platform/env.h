// TensorFlow's files, clock and threads.
#pragma once

#include <graphlint/protobuf.h>
#include <tensorflow/core/platform/mutex.h>
#include <tensorflow/core/platform/path.h>
#include <tensorflow/core/platform/status.h>

#include <functional>
#include <memory>

namespace tensorflow {

class RandomAccessFile {
 public:
  virtual ~RandomAccessFile();
  Status Read(uint64 offset, size_t size, StringPiece* result, char* scratch) const;
};

class WritableFile {
 public:
  virtual ~WritableFile();
  Status Append(StringPiece data);
  Status Flush();
  Status Sync();
  Status Close();
};

class Thread {
 public:
  virtual ~Thread();
};

struct ThreadOptions {
  ThreadOptions();
  size_t stack_size;
};

class Env {
 public:
  static Env* Default();

  Status FileExists(const string& path);
  Status IsDirectory(const string& path);
  template <typename Size>
  Status GetFileSize(const string& path, Size* size);
  Status GetChildren(const string& folder, std::vector<string>* names);
  Status GetMatchingPaths(const string& pattern, std::vector<string>* paths);
  Status CreateDir(const string& folder);
  Status RecursivelyCreateDir(const string& folder);
  Status DeleteFile(const string& path);
  Status DeleteDir(const string& folder);
  Status DeleteRecursively(const string& folder, int64* files_left, int64* folders_left);
  Status RenameFile(const string& from, const string& to);
  Status CopyFile(const string& from, const string& to);
  Status NewRandomAccessFile(const string& path, std::unique_ptr<RandomAccessFile>* file);
  Status NewWritableFile(const string& path, std::unique_ptr<WritableFile>* file);
  Status NewAppendableFile(const string& path, std::unique_ptr<WritableFile>* file);
  bool LocalTempFilename(string* path);

  uint64 NowNanos() const;
  uint64 NowMicros() const;
  uint64 NowSeconds() const;
  void SleepForMicroseconds(int64 micros);
  Thread* StartThread(const ThreadOptions& options, const string& name, std::function<void()> body);
  void SchedClosure(std::function<void()> body);
};

Status ReadFileToString(Env* env, const string& path, string* data);
Status WriteStringToFile(Env* env, const string& path, StringPiece data);
Status ReadBinaryProto(Env* env, const string& path, protobuf::MessageLite* proto);
Status ReadTextProto(Env* env, const string& path, protobuf::Message* proto);
Status ReadTextOrBinaryProto(Env* env, const string& path, protobuf::Message* proto);
Status WriteBinaryProto(Env* env, const string& path, const protobuf::MessageLite& proto);
Status WriteTextProto(Env* env, const string& path, const protobuf::Message& proto);
bool ParseProtoUnlimited(protobuf::MessageLite* proto, const string& data);
bool ParseProtoUnlimited(protobuf::MessageLite* proto, const void* data, size_t size);

namespace thread {

class ThreadPoolInterface;

struct ThreadPoolOptions {
  ThreadPoolOptions();
  ThreadPoolInterface* inter_op_threadpool;
  ThreadPoolInterface* intra_op_threadpool;
};

class ThreadPool {
 public:
  ThreadPool(Env* env, const string& name, int threads);
  ThreadPool(Env* env, const ThreadOptions& options, const string& name, int threads);
  void Schedule(std::function<void()> body);
  void ParallelFor(int64 total, int64 cost, const std::function<void(int64, int64)>& body);
  int NumThreads() const;
  ThreadPoolInterface* AsEigenThreadPool() const;
};

}  // namespace thread
}  // namespace tensorflow
