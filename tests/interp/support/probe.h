// What the programs of this suite call. To the interpreter it is a library.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// Which of its cases a program is to run. The interpreter knows it.
int which(void);
/// Input 0, 1 or 2, which the interpreter does not know. It is never negative.
int input(int index);
void probe_number_at(int line, long long value);
void probe_text_at(int line, const char* text);

#ifdef __cplusplus
}
#endif

#define probe(...) probe_number_at(__LINE__, (long long)(__VA_ARGS__))
#define probe_text(...) probe_text_at(__LINE__, std::string(__VA_ARGS__).c_str())

/// These have no model.
static inline void library_increment(int* number) { ++*number; }
static inline int* library_identity(int* number) { return number; }
static inline void library_call(void (*function)(void*), void* argument) { function(argument); }
