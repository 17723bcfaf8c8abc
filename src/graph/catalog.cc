#include "graph/catalog.h"
