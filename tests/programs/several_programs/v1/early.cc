extern int side;
static const int kSetBeforeMain = side = 3;
