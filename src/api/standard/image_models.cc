// OpenCV, as far as telling that a picture is the program's input.
#include "api/standard/values.h"

namespace graphlint::api {

void image_models(Library& library, World&) {
  library.add({"cv::imread", "cv::imdecode", "cv::VideoCapture::VideoCapture",
               "cv::VideoCapture::get", "cv::Mat::empty", "cv::Mat::channels", "cv::Mat::total",
               "cv::Mat::clone", "cv::imshow", "cv::imwrite", "cv::waitKey"},
              no_effect);
}

}  // namespace graphlint::api
