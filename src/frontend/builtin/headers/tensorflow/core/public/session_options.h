// How a session is set up.
#pragma once

#include <tensorflow/core/protobuf/config.pb.h>

namespace tensorflow {

class Env;

struct SessionOptions {
  SessionOptions();
  Env* env;
  string target;
  ConfigProto config;
};

}  // namespace tensorflow
