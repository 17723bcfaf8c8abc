// OpenCV's commonest functions on images, files, windows and video.
#pragma once

#include <opencv2/core.hpp>

namespace cv {

enum ImreadModes {
  IMREAD_UNCHANGED = -1,
  IMREAD_GRAYSCALE,
  IMREAD_COLOR,
  IMREAD_ANYDEPTH,
  IMREAD_ANYCOLOR = 4
};
enum InterpolationFlags { INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, INTER_LANCZOS4 };
enum ColorConversionCodes {
  COLOR_BGR2BGRA = 0,
  COLOR_RGB2RGBA = 0,
  COLOR_BGRA2BGR = 1,
  COLOR_RGBA2RGB = 1,
  COLOR_BGR2RGBA = 2,
  COLOR_RGBA2BGR = 3,
  COLOR_BGRA2RGB = 3,
  COLOR_BGR2RGB = 4,
  COLOR_RGB2BGR = 4,
  COLOR_BGR2GRAY = 6,
  COLOR_RGB2GRAY = 7,
  COLOR_GRAY2BGR = 8,
  COLOR_GRAY2RGB = 8,
  COLOR_GRAY2BGRA = 9,
  COLOR_GRAY2RGBA = 9,
  COLOR_BGRA2GRAY = 10,
  COLOR_RGBA2GRAY = 11,
  COLOR_BGR2HSV = 40
};
enum ThresholdTypes { THRESH_BINARY, THRESH_BINARY_INV, THRESH_OTSU = 8 };
enum LineTypes { FILLED = -1, LINE_4 = 4, LINE_8 = 8, LINE_AA = 16 };
enum HersheyFonts {
  FONT_HERSHEY_SIMPLEX,
  FONT_HERSHEY_PLAIN,
  FONT_HERSHEY_DUPLEX,
  FONT_HERSHEY_COMPLEX,
  FONT_HERSHEY_TRIPLEX,
  FONT_HERSHEY_COMPLEX_SMALL
};
enum WindowFlags { WINDOW_NORMAL, WINDOW_AUTOSIZE };
enum VideoCaptureProperties {
  CAP_PROP_POS_MSEC,
  CAP_PROP_POS_FRAMES,
  CAP_PROP_FRAME_WIDTH = 3,
  CAP_PROP_FRAME_HEIGHT,
  CAP_PROP_FPS,
  CAP_PROP_FOURCC,
  CAP_PROP_FRAME_COUNT
};

Mat imread(const String& path, int mode = IMREAD_COLOR);
Mat imdecode(InputArray bytes, int mode);
bool imwrite(const String& path, InputArray image,
             const std::vector<int>& settings = std::vector<int>());
bool imencode(const String& extension, InputArray image, std::vector<uchar>& bytes,
              const std::vector<int>& settings = std::vector<int>());

void resize(InputArray source, OutputArray target, Size size, double x_scale = 0,
            double y_scale = 0, int interpolation = INTER_LINEAR);
void cvtColor(InputArray source, OutputArray target, int conversion, int channels = 0);
double threshold(InputArray source, OutputArray target, double limit, double highest, int type);
void GaussianBlur(InputArray source, OutputArray target, Size kernel, double x_sigma,
                  double y_sigma = 0);
void warpAffine(InputArray source, OutputArray target, InputArray transform, Size size,
                int interpolation = INTER_LINEAR, int border = BORDER_CONSTANT,
                const Scalar& fill = Scalar());

void line(InputOutputArray image, Point from, Point to, const Scalar& color, int thickness = 1,
          int style = LINE_8, int shift = 0);
void circle(InputOutputArray image, Point center, int radius, const Scalar& color,
            int thickness = 1, int style = LINE_8, int shift = 0);
void rectangle(InputOutputArray image, Point corner, Point opposite, const Scalar& color,
               int thickness = 1, int style = LINE_8, int shift = 0);
void rectangle(InputOutputArray image, Rect region, const Scalar& color, int thickness = 1,
               int style = LINE_8, int shift = 0);
void putText(InputOutputArray image, const String& text, Point origin, int font, double scale,
             Scalar color, int thickness = 1, int style = LINE_8, bool upside_down = false);
Size getTextSize(const String& text, int font, double scale, int thickness, int* baseline);

void namedWindow(const String& name, int flags = WINDOW_AUTOSIZE);
void imshow(const String& name, InputArray image);
int waitKey(int milliseconds = 0);
void destroyWindow(const String& name);
void destroyAllWindows();

class VideoCapture {
 public:
  VideoCapture();
  explicit VideoCapture(const String& path, int backend = 0);
  explicit VideoCapture(int camera, int backend = 0);
  bool open(const String& path, int backend = 0);
  bool open(int camera, int backend = 0);
  bool isOpened() const;
  bool read(OutputArray frame);
  VideoCapture& operator>>(Mat& frame);
  double get(int property) const;
  bool set(int property, double value);
  void release();
};

class VideoWriter {
 public:
  VideoWriter();
  VideoWriter(const String& path, int codec, double rate, Size size, bool is_color = true);
  static int fourcc(char a, char b, char c, char d);
  bool open(const String& path, int codec, double rate, Size size, bool is_color = true);
  bool isOpened() const;
  void write(InputArray frame);
  VideoWriter& operator<<(const Mat& frame);
  void release();
};

namespace dnn {
Mat blobFromImage(InputArray image, double scale = 1, const Size& size = Size(),
                  const Scalar& mean = Scalar(), bool swap_red_blue = false, bool crop = false,
                  int depth = CV_32F);
void blobFromImage(InputArray image, OutputArray blob, double scale = 1, const Size& size = Size(),
                   const Scalar& mean = Scalar(), bool swap_red_blue = false, bool crop = false,
                   int depth = CV_32F);
void NMSBoxes(const std::vector<Rect>& boxes, const std::vector<float>& scores, float score_limit,
              float overlap_limit, std::vector<int>& kept);
}  // namespace dnn

}  // namespace cv

// The spellings of OpenCV 2 and 3.
enum {
  CV_LOAD_IMAGE_UNCHANGED = -1,
  CV_LOAD_IMAGE_GRAYSCALE,
  CV_LOAD_IMAGE_COLOR,
  CV_BGR2RGB = 4,
  CV_RGB2BGR = 4,
  CV_BGR2GRAY = 6,
  CV_RGB2GRAY = 7,
  CV_GRAY2BGR = 8,
  CV_GRAY2RGB = 8,
  CV_INTER_LINEAR = 1,
  CV_INTER_CUBIC,
  CV_INTER_AREA,
  CV_FILLED = -1,
  CV_AA = 16,
  CV_WINDOW_NORMAL = 0,
  CV_WINDOW_AUTOSIZE,
  CV_CAP_PROP_FRAME_WIDTH = 3,
  CV_CAP_PROP_FRAME_HEIGHT,
  CV_CAP_PROP_FPS
};
#define CV_RGB(red, green, blue) cv::Scalar((blue), (green), (red), 0)
