// probe.h for a native run. The program runs once for each line "which a b c" of its standard
// input, and prints "run line value" for each probe.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "probe.h"

#define NATIVE 1

static int native_run, native_case, native_inputs[3];

int which(void) { return native_case; }
int input(int index) { return native_inputs[index]; }
void probe_number_at(int line, long long value) { printf("%d %d %lld\n", native_run, line, value); }
void probe_text_at(int line, const char* text) { printf("%d %d %s\n", native_run, line, text); }

// Each child goes on to initialise the globals and run main.
__attribute__((constructor(101))) static void native_fork_runs(void) {
  int* const in = native_inputs;
  for (; scanf("%d %d %d %d", &native_case, in, in + 1, in + 2) == 4; ++native_run) {
    if (fork() == 0) {
      close(STDIN_FILENO);
      return;
    }
    int status = 0;
    wait(&status);
    if (status != 0) _exit(1);
  }
  _exit(0);
}
