#include "net.h"

int main() { make_batch().shaped<float, 2>({2, 2}); }  // error: tensor-bounds [8]
