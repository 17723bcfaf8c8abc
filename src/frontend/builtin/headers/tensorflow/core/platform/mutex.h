// TensorFlow's locks.
#pragma once

#include <tensorflow/core/platform/types.h>

namespace tensorflow {

class mutex {
 public:
  mutex();
  void lock();
  bool try_lock();
  void unlock();
};

class mutex_lock {
 public:
  explicit mutex_lock(mutex& guarded);
};

class tf_shared_lock {
 public:
  explicit tf_shared_lock(mutex& guarded);
};

class condition_variable {
 public:
  condition_variable();
  void wait(mutex_lock& lock);
  void notify_one();
  void notify_all();
};

class Notification {
 public:
  Notification();
  void Notify();
  bool HasBeenNotified() const;
  void WaitForNotification() const;
};

}  // namespace tensorflow

#define TF_GUARDED_BY(lock)
#define TF_LOCKS_EXCLUDED(...)
#define TF_EXCLUSIVE_LOCKS_REQUIRED(...)
#define GUARDED_BY(lock)
#define LOCKS_EXCLUDED(...)
#define EXCLUSIVE_LOCKS_REQUIRED(...)
