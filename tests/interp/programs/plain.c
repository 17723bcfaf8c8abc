// Plain C.
#include <probe.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
  int64_t dims[4];
  int rank;
  const char* name;
} Shape;
typedef struct Node {
  struct Node* next;
  int value;
} Node;
enum { kRows = 3, kColumns };

static int calls;
static int add(int a, int b) { return ++calls, a + b; }
static void measure(const Shape* shape, int64_t* count) {
  *count = 1;
  for (int i = 0; i < shape->rank; i++) *count *= shape->dims[i];
}
static int open_all(int fails) {
  int opened = 1;
  if (fails) goto done;
  opened = 2;
done:
  return opened;
}

int main(void) {
  Shape shape = {.dims = {2, kColumns, input(0)}, .rank = 3, .name = "x"};
  int64_t count;
  measure(&shape, &count);
  probe(count);
  Shape copy;
  memcpy(&copy, &shape, sizeof copy);
  probe(copy.dims[1] + COUNT(copy.dims));
  memset(&copy, 0, sizeof copy);
  probe(copy.rank + copy.dims[2] + (copy.name != NULL));
  memset(copy.dims, 1, sizeof copy.dims);
  probe(copy.dims[0]);  // unknown

  int (*operation)(int, int) = add;
  probe(operation(2, 3));
  probe(calls);
  probe(open_all(input(0) == 1));
  probe(!input(1) + (input(0) && input(2)));

  Node* head = NULL;
  for (int i = 1; i <= kRows; i++) {
    Node* node = malloc(sizeof *node);
    node->next = head;
    node->value = i;
    head = node;
  }
  int digits = 0;
  for (const Node* node = head; node; node = node->next) digits = digits * 10 + node->value;
  probe(digits);

  int grid[2][2] = {{1, 2}, {3, 4}};
  int* flat = &grid[0][0];
  flat[3] = 40;
  probe(grid[1][1]);  // unknown

  char name[16] = "in";
  strcat(name, "put");
  probe_text_at(__LINE__, name);
  probe(strcmp(name, "input") == 0);
  probe(atoi("12") + strlen(name));
  sscanf("5", "%d", &digits);
  probe(digits);  // unknown
  time_t now = 0;
  time(&now);
  probe(now == 0);  // unknown

  union {
    int whole;
    char bytes[4];
  } both = {0};
  both.bytes[1] = 1;
  probe(both.whole);  // unknown
  return 0;
}
