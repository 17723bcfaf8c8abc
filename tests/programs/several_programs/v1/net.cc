#include "net.h"

tensorflow::Tensor make_batch() { return tensorflow::Tensor(tensorflow::DT_FLOAT, {4}); }
