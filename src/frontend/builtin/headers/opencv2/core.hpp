// OpenCV's matrices and geometry.
#pragma once

#include <graphlint/standard_library.h>

#include <exception>

typedef unsigned char uchar;
typedef signed char schar;
typedef unsigned short ushort;
typedef int64_t int64;
typedef uint64_t uint64;

#define CV_PI 3.141592653589793
#define CV_Assert(condition) ((condition) ? (void)0 : ::abort())
#define CV_MAKETYPE(depth, channels) (((depth) & 7) + (((channels) - 1) << 3))
#define CV_8U 0
#define CV_8S 1
#define CV_16U 2
#define CV_16S 3
#define CV_32S 4
#define CV_32F 5
#define CV_64F 6
#define CV_16F 7
#define CV_8UC(channels) CV_MAKETYPE(CV_8U, channels)
#define CV_32FC(channels) CV_MAKETYPE(CV_32F, channels)
#define CV_8UC1 CV_8UC(1)
#define CV_8UC2 CV_8UC(2)
#define CV_8UC3 CV_8UC(3)
#define CV_8UC4 CV_8UC(4)
#define CV_16UC1 CV_MAKETYPE(CV_16U, 1)
#define CV_32SC1 CV_MAKETYPE(CV_32S, 1)
#define CV_32FC1 CV_32FC(1)
#define CV_32FC2 CV_32FC(2)
#define CV_32FC3 CV_32FC(3)
#define CV_32FC4 CV_32FC(4)
#define CV_64FC1 CV_MAKETYPE(CV_64F, 1)
#define CV_64FC3 CV_MAKETYPE(CV_64F, 3)

int cvRound(double number);
int cvFloor(double number);
int cvCeil(double number);

namespace cv {

using String = std::string;

class Exception : public std::exception {
 public:
  const char* what() const noexcept override;
  String msg;
};

template <typename T, int N>
class Vec {
 public:
  Vec();
  template <typename... Rest>
  Vec(T first, Rest... rest);
  T& operator[](int index);
  const T& operator[](int index) const;
  T val[N];
};
using Vec3b = Vec<uchar, 3>;
using Vec4b = Vec<uchar, 4>;
using Vec4i = Vec<int, 4>;
using Vec2f = Vec<float, 2>;
using Vec3f = Vec<float, 3>;
using Vec4f = Vec<float, 4>;
using Vec3d = Vec<double, 3>;

template <typename T>
class Scalar_ : public Vec<T, 4> {
 public:
  Scalar_();
  Scalar_(T first);
  Scalar_(T first, T second, T third = 0, T fourth = 0);
  static Scalar_ all(T value);
};
using Scalar = Scalar_<double>;

template <typename T>
class Point_ {
 public:
  Point_();
  Point_(T x, T y);
  template <typename U>
  operator Point_<U>() const;
  Point_ operator+(const Point_& other) const;
  Point_ operator-(const Point_& other) const;
  Point_ operator*(double factor) const;
  T x, y;
};
using Point = Point_<int>;
using Point2i = Point_<int>;
using Point2f = Point_<float>;
using Point2d = Point_<double>;

template <typename T>
class Size_ {
 public:
  Size_();
  Size_(T width, T height);
  template <typename U>
  operator Size_<U>() const;
  bool operator==(const Size_& other) const;
  bool operator!=(const Size_& other) const;
  T area() const;
  bool empty() const;
  T width, height;
};
using Size = Size_<int>;
using Size2f = Size_<float>;

template <typename T>
class Rect_ {
 public:
  Rect_();
  Rect_(T x, T y, T width, T height);
  Rect_(const Point_<T>& corner, const Size_<T>& size);
  Rect_(const Point_<T>& corner, const Point_<T>& opposite);
  template <typename U>
  operator Rect_<U>() const;
  Rect_ operator&(const Rect_& other) const;
  Rect_ operator|(const Rect_& other) const;
  Rect_& operator&=(const Rect_& other);
  Point_<T> tl() const;
  Point_<T> br() const;
  Size_<T> size() const;
  T area() const;
  bool empty() const;
  bool contains(const Point_<T>& point) const;
  T x, y, width, height;
};
using Rect = Rect_<int>;
using Rect2f = Rect_<float>;
using Rect2d = Rect_<double>;

class Range {
 public:
  Range(int start, int end);
  static Range all();
  int start, end;
};

class Mat;

class _InputArray {
 public:
  _InputArray(const Mat& matrix);
  _InputArray(const double& number);
  template <typename T>
  _InputArray(const std::vector<T>& items);
  template <typename T, int N>
  _InputArray(const Vec<T, N>& items);
};

class _OutputArray : public _InputArray {
 public:
  _OutputArray(Mat& matrix);
  _OutputArray(const Mat& matrix);
  template <typename T>
  _OutputArray(std::vector<T>& items);
};

using InputArray = const _InputArray&;
using OutputArray = const _OutputArray&;
using InputOutputArray = OutputArray;
using InputArrayOfArrays = InputArray;
using OutputArrayOfArrays = OutputArray;
InputOutputArray noArray();

struct MatSize {
  Size operator()() const;
  int& operator[](int axis) const;
};

struct MatStep {
  operator size_t() const;
  size_t& operator[](int axis) const;
};

class Mat {
 public:
  enum { AUTO_STEP };

  Mat();
  Mat(int rows, int cols, int type);
  Mat(int rows, int cols, int type, const Scalar& fill);
  Mat(int rows, int cols, int type, void* data, size_t step = AUTO_STEP);
  Mat(Size size, int type);
  Mat(Size size, int type, const Scalar& fill);
  Mat(Size size, int type, void* data, size_t step = AUTO_STEP);
  Mat(int rank, const int* sizes, int type);
  Mat(int rank, const int* sizes, int type, void* data, const size_t* steps = nullptr);
  Mat(const Mat& whole, const Rect& region);
  template <typename T>
  explicit Mat(const std::vector<T>& items, bool copy = false);
  static Mat zeros(int rows, int cols, int type);
  static Mat zeros(Size size, int type);
  static Mat ones(int rows, int cols, int type);
  static Mat ones(Size size, int type);

  bool empty() const;
  bool isContinuous() const;
  int type() const;
  int depth() const;
  int channels() const;
  size_t total() const;
  size_t elemSize() const;
  size_t elemSize1() const;

  Mat operator()(const Rect& region) const;
  Mat operator()(Range rows, Range cols) const;
  Mat row(int index) const;
  Mat col(int index) const;
  Mat rowRange(int start, int end) const;
  Mat colRange(int start, int end) const;
  Mat reshape(int channels, int rows = 0) const;
  Mat clone() const;
  Mat t() const;
  Mat mul(InputArray other, double scale = 1) const;
  void copyTo(OutputArray target) const;
  void copyTo(OutputArray target, InputArray mask) const;
  void convertTo(OutputArray target, int type, double scale = 1, double shift = 0) const;
  Mat& operator=(const Scalar& fill);
  Mat& setTo(InputArray value, InputArray mask = noArray());
  void create(int rows, int cols, int type);
  void create(Size size, int type);
  void push_back(const Mat& rows);
  void release();

  template <typename T, typename... Position>
  T& at(Position... position) const;
  template <typename T = uchar, typename... Position>
  T* ptr(Position... position) const;
  template <typename T>
  T* begin() const;
  template <typename T>
  T* end() const;

  int dims, rows, cols;
  uchar* data;
  const uchar* datastart;
  const uchar* dataend;
  MatSize size;
  MatStep step;
};

template <typename T>
class Mat_ : public Mat {
 public:
  Mat_();
  Mat_(int rows, int cols);
  Mat_(const Mat& other);
  T& operator()(int row, int col) const;
};

#define GRAPHLINT_MAT_OPERATOR(name)                \
  Mat operator name(const Mat& a, const Mat& b);    \
  Mat operator name(const Mat& a, const Scalar& b); \
  Mat operator name(const Scalar& a, const Mat& b); \
  Mat& operator name## = (Mat & a, const Mat& b);   \
  Mat& operator name## = (Mat & a, const Scalar& b)
GRAPHLINT_MAT_OPERATOR(+);
GRAPHLINT_MAT_OPERATOR(-);
GRAPHLINT_MAT_OPERATOR(*);
GRAPHLINT_MAT_OPERATOR(/);
Mat operator>(const Mat& a, double b);
Mat operator<(const Mat& a, double b);

std::ostream& operator<<(std::ostream& out, const Mat& matrix);
std::ostream& operator<<(std::ostream& out, const MatSize& size);
template <typename T>
std::ostream& operator<<(std::ostream& out, const Size_<T>& size);
template <typename T>
std::ostream& operator<<(std::ostream& out, const Point_<T>& point);
template <typename T>
std::ostream& operator<<(std::ostream& out, const Rect_<T>& region);

enum BorderTypes { BORDER_CONSTANT, BORDER_REPLICATE, BORDER_REFLECT, BORDER_WRAP, BORDER_DEFAULT };
enum NormTypes { NORM_INF = 1, NORM_L1 = 2, NORM_L2 = 4, NORM_MINMAX = 32 };

void split(const Mat& source, Mat* planes);
void split(InputArray source, OutputArrayOfArrays planes);
void merge(const Mat* planes, size_t count, OutputArray target);
void merge(InputArrayOfArrays planes, OutputArray target);
void add(InputArray a, InputArray b, OutputArray target);
void subtract(InputArray a, InputArray b, OutputArray target);
void multiply(InputArray a, InputArray b, OutputArray target, double scale = 1);
void divide(InputArray a, InputArray b, OutputArray target, double scale = 1);
void addWeighted(InputArray a, double a_weight, InputArray b, double b_weight, double shift,
                 OutputArray target);
void bitwise_not(InputArray source, OutputArray target);
void flip(InputArray source, OutputArray target, int axis);
void transpose(InputArray source, OutputArray target);
void hconcat(InputArray a, InputArray b, OutputArray target);
void vconcat(InputArray a, InputArray b, OutputArray target);
void copyMakeBorder(InputArray source, OutputArray target, int top, int bottom, int left, int right,
                    int border, const Scalar& fill = Scalar());
void normalize(InputArray source, InputOutputArray target, double alpha = 1, double beta = 0,
               int norm = NORM_L2, int type = -1);
void minMaxLoc(InputArray source, double* lowest, double* highest = nullptr,
               Point* lowest_at = nullptr, Point* highest_at = nullptr);
void meanStdDev(InputArray source, OutputArray mean, OutputArray deviation);
Scalar mean(InputArray source);
Scalar sum(InputArray source);
template <typename T, typename Source>
T saturate_cast(Source number);
String format(const char* pattern, ...);
void glob(String pattern, std::vector<String>& paths, bool recursive = false);
int64_t getTickCount();
double getTickFrequency();

}  // namespace cv
