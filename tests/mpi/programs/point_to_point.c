#include "transcript.h"

static void note_status(const char* what, const MPI_Status* status) {
  int count;
  MPI_Get_count(status, MPI_INT, &count);
  NOTE(what, plain(status->MPI_SOURCE), status->MPI_TAG == MPI_ANY_TAG ? -1 : status->MPI_TAG,
       plain(count));
}

static void every_mode(int count) {
  int (*const modes[])(const void*, int, MPI_Datatype, int, int, MPI_Comm) = {MPI_Send, MPI_Ssend,
                                                                              MPI_Rsend, MPI_Bsend};
  int (*const immediate[])(const void*, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request*) = {
      MPI_Isend, MPI_Issend, MPI_Irsend, MPI_Ibsend};
  int size = 2 * (count * (int)sizeof(int) + MPI_BSEND_OVERHEAD) + 1;
  void* attached = malloc(size);
  MPI_Buffer_attach(attached, size);
  for (int mode = 0; mode < 4; ++mode) {
    int *out = numbers(count, mode), *in = numbers(2 * count, 0);
    MPI_Request requests[3];
    MPI_Status statuses[3];
    MPI_Irecv(in, count, MPI_INT, previous, MPI_ANY_TAG, WORLD, &requests[0]);
    MPI_Irecv(in + count, count, MPI_INT, MPI_ANY_SOURCE, 9, WORLD, &requests[1]);
    MPI_Barrier(WORLD);
    modes[mode](out, count, MPI_INT, next, mode, WORLD);
    for (int at = 0; at < count; ++at) out[at] = -at;
    immediate[mode](out, count, MPI_INT, next, 9, WORLD, &requests[2]);
    MPI_Waitall(3, requests, statuses);
    note_status("first", &statuses[0]);
    note_status("second", &statuses[1]);
    NOTE("mode", mode, digest(in, 2 * count), requests[0] == MPI_REQUEST_NULL);
  }
  MPI_Buffer_detach(&attached, &size);
}

static void a_synchronous_send_waits_for_its_receive(void) {
  int value = rank, done = 0;
  MPI_Request request;
  MPI_Issend(&rank, 1, MPI_INT, next, 0, WORLD, &request);
  for (int tries = 0; tries < 50 && !done; ++tries) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  MPI_Barrier(WORLD);
  MPI_Recv(&value, 1, MPI_INT, previous, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  NOTE("synchronous", done, value);
}

static void tags_and_communicators_pass_but_equals_do_not(void) {
  enum { large = 9000 };
  MPI_Comm other;
  MPI_Comm_dup(WORLD, &other);
  int *out = numbers(large, 1), *in = numbers(large, 2);
  const int counts[] = {large, 3, large - 1, 0, 5}, tags[] = {1, 1, 2, 2, 3};
  MPI_Request requests[10];
  for (int at = 0; at < 10; ++at)
    MPI_Isend(out, counts[at % 5], MPI_INT, next, tags[at % 5], at < 5 ? other : WORLD,
              &requests[at]);
  for (int at = 9; at >= 0; --at) {
    MPI_Status status;
    MPI_Recv(in, large, MPI_INT, previous, tags[at % 5], at < 5 ? other : WORLD, &status);
    note_status("passed", &status);
  }
  MPI_Waitall(10, requests, MPI_STATUSES_IGNORE);
  MPI_Comm_free(&other);
}

static void probes(int count) {
  int *out = numbers(count + 3, 5), *in = numbers(count + 3, 6), flag = 1;
  MPI_Request requests[5];
  MPI_Status status;
  MPI_Message message;
  MPI_Iprobe(MPI_ANY_SOURCE, 77, WORLD, &flag, &status);
  NOTE("nothing", flag);
  MPI_Irecv(in, count + 3, MPI_INT, previous, 4, WORLD, &requests[4]);
  for (int at = 0; at < 4; ++at) MPI_Isend(out, count + at, MPI_INT, next, 4, WORLD, &requests[at]);
  MPI_Mprobe(previous, MPI_ANY_TAG, WORLD, &message, &status);
  note_status("claimed", &status);
  MPI_Wait(&requests[4], &status);
  note_status("posted first", &status);
  MPI_Probe(MPI_ANY_SOURCE, 4, WORLD, &status);
  note_status("probed", &status);
  MPI_Recv(in, count + 2, MPI_INT, status.MPI_SOURCE, status.MPI_TAG, WORLD, &status);
  MPI_Mrecv(in, count + 3, MPI_INT, &message, &status);
  note_status("matched", &status);
  for (flag = 0; !flag;) MPI_Improbe(previous, 4, WORLD, &flag, &message, &status);
  MPI_Imrecv(in, count + 3, MPI_INT, &message, &requests[4]);
  MPI_Waitall(5, requests, MPI_STATUSES_IGNORE);
  NOTE("probes", digest(in, count + 3), message == MPI_MESSAGE_NULL);
  MPI_Barrier(WORLD);
}

static void every_way_to_complete(void) {
  for (int way = 0; way < 6; ++way) {
    int in[most_ranks], indices[most_ranks], seen = 0, done = 0, flag = 0, index;
    MPI_Request receives[most_ranks], sends[most_ranks];
    for (int other = 0; other < ranks; ++other) {
      MPI_Irecv(&in[other], 1, MPI_INT, other, way, WORLD, &receives[other]);
      MPI_Isend(&rank, 1, MPI_INT, other, way, WORLD, &sends[other]);
    }
    while (done < ranks) {
      int count = 0;
      if (way == 0) MPI_Waitany(ranks, receives, indices, MPI_STATUS_IGNORE), count = 1;
      if (way == 1) MPI_Testany(ranks, receives, indices, &count, MPI_STATUS_IGNORE);
      if (way == 2) MPI_Waitsome(ranks, receives, &count, indices, MPI_STATUSES_IGNORE);
      if (way == 3) MPI_Testsome(ranks, receives, &count, indices, MPI_STATUSES_IGNORE);
      if (way == 4) MPI_Testall(ranks, receives, &flag, MPI_STATUSES_IGNORE), done = flag * ranks;
      if (way == 5) MPI_Request_get_status(receives[done], &flag, MPI_STATUS_IGNORE), done += flag;
      for (int at = 0; at < count; ++at, ++done) seen += 1 << in[indices[at]];
    }
    MPI_Waitall(ranks, receives, MPI_STATUSES_IGNORE);
    MPI_Waitall(ranks, sends, MPI_STATUSES_IGNORE);
    MPI_Waitany(ranks, receives, &index, MPI_STATUS_IGNORE);
    MPI_Testsome(ranks, receives, &done, indices, MPI_STATUSES_IGNORE);
    NOTE("completed", way, seen, digest(in, ranks), plain(index), plain(done));
  }
}

static void persistent_freed_and_cancelled(void) {
  static int out, in, late;
  int cancelled;
  MPI_Request pair[2], request;
  MPI_Status status;
  MPI_Recv_init(&in, 1, MPI_INT, previous, 1, WORLD, &pair[0]);
  MPI_Ssend_init(&out, 1, MPI_INT, next, 1, WORLD, &pair[1]);
  for (out = rank; out < rank + 3; ++out) {
    MPI_Startall(2, pair);
    MPI_Waitall(2, pair, MPI_STATUSES_IGNORE);
    NOTE("persistent", in, pair[0] == MPI_REQUEST_NULL);
  }
  MPI_Request_free(&pair[0]);
  MPI_Request_free(&pair[1]);

  MPI_Irecv(&late, 1, MPI_INT, MPI_ANY_SOURCE, 2, WORLD, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  MPI_Test_cancelled(&status, &cancelled);
  MPI_Barrier(WORLD);
  MPI_Isend(&rank, 1, MPI_INT, next, 2, WORLD, &request);
  MPI_Request_free(&request);
  MPI_Recv(&in, 1, MPI_INT, previous, 2, WORLD, &status);
  NOTE("cancelled", cancelled, late, in);
}

static void exchanges_and_nobody(void) {
  int *data = numbers(5000, 3), in = -1;
  MPI_Status status;
  MPI_Sendrecv_replace(data, 5000, MPI_INT, next, 5, previous, 5, WORLD, &status);
  MPI_Sendrecv(&rank, 1, MPI_INT, rank + 1 < ranks ? next : MPI_PROC_NULL, 6, &in, 1, MPI_INT,
               rank > 0 ? previous : MPI_PROC_NULL, 6, WORLD, &status);
  note_status("shifted", &status);
  NOTE("exchanged", digest(data, 5000), in);
}

static void errors_can_return(void) {
  int out[2] = {0}, in, classes[3];
  MPI_Request request;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Error_class(MPI_Send(out, 1, MPI_INT, ranks, 0, WORLD), &classes[0]);
  MPI_Error_class(MPI_Send(out, -1, MPI_INT, 0, 0, WORLD), &classes[1]);
  MPI_Isend(out, 2, MPI_INT, next, 8, WORLD, &request);
  MPI_Error_class(MPI_Recv(&in, 1, MPI_INT, previous, 8, WORLD, MPI_STATUS_IGNORE), &classes[2]);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  NOTE("errors", classes[0] == MPI_ERR_RANK, classes[1] == MPI_ERR_COUNT,
       classes[2] == MPI_ERR_TRUNCATE);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}

int main(void) {
  begin();
  for (int count = 0; count < 10000; count = count * 70 + 1) every_mode(count), probes(count);
  a_synchronous_send_waits_for_its_receive();
  tags_and_communicators_pass_but_equals_do_not();
  every_way_to_complete();
  persistent_freed_and_cancelled();
  exchanges_and_nobody();
  errors_can_return();
  return end();
}
