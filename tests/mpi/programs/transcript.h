// Each rank notes what it sees. Rank 0 prints it all at the end, so the order is the same on any
// MPI.

#pragma once

#include <mpi.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

enum { most_ranks = 16, room = 1 << 17 };

static int rank, ranks, next, previous;
static char transcript[room];
static int noted;

static inline void note(const char* format, ...) {
  va_list values;
  va_start(values, format);
  noted += vsnprintf(transcript + noted, room - noted, format, values);
  va_end(values);
  if (noted >= room - 1) abort();
}

static inline void note_ints(const char* what, const int* values, int count) {
  note("%d %s:", rank, what);
  for (int at = 0; at < count; ++at) note(" %d", values[at]);
  note("\n");
}

#define NOTE(what, ...) \
  note_ints(what, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))

/// The constants differ among libraries.
static inline int plain(int value) {
  return value == MPI_PROC_NULL ? -100 : value == MPI_UNDEFINED ? -200 : value;
}

static inline int* numbers(int count, int salt) {
  int* const all = (int*)malloc(sizeof(int) * (count + 1));
  for (int at = 0; at < count; ++at) all[at] = 1000 * rank + (at * 7 + salt) % 101;
  return all;
}

static inline int digest(const int* values, int count) {
  unsigned hash = 1;
  for (int at = 0; at < count; ++at) hash = hash * 31 + (unsigned)values[at];
  return (int)(hash >> 1);
}

static inline void begin(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &ranks);
  next = (rank + 1) % ranks;
  previous = (rank + ranks - 1) % ranks;
}

static inline int end(void) {
  enum { tag = 30000 };
  if (rank > 0) MPI_Send(transcript, noted + 1, MPI_CHAR, 0, tag, WORLD);
  for (int from = 0; rank == 0 && from < ranks; ++from) {
    if (from > 0) MPI_Recv(transcript, room, MPI_CHAR, from, tag, WORLD, MPI_STATUS_IGNORE);
    fputs(transcript, stdout);
  }
  return MPI_Finalize();
}
