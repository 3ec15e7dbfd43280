// Encrypts messages with AES-128 in counter mode, as FIPS 197 and NIST SP 800-38A define them. Each
// message has its own key, which rank 0 broadcasts. It then scatters the blocks, and gathers them.
// This is a workload to time, and is not fit to protect data.
//
//     aes MESSAGES BLOCKS_FOR_EACH_RANK

#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { block = 16, rounds = 10 };

static uint8_t substitute[256];

static uint8_t doubled(uint8_t value) { return (uint8_t)(value << 1 ^ (value >> 7) * 0x1B); }

// The powers of 3 are all of the field but 0, and the inverse of the i-th is the (255 - i)-th.
static void fill_substitutes(void) {
  uint8_t powers[256] = {1};
  for (int at = 1; at < 256; ++at) powers[at] = powers[at - 1] ^ doubled(powers[at - 1]);
  substitute[0] = 0x63;
  for (int at = 0; at < 255; ++at) {
    const unsigned inverse = powers[255 - at];
    const unsigned spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
    substitute[powers[at]] = (uint8_t)(spread ^ spread >> 8 ^ 0x63);
  }
}

// The key is in the first block of `keys`.
static void expand(uint8_t keys[(rounds + 1) * block]) {
  uint8_t constant = 1;
  for (int at = block; at < (rounds + 1) * block; ++at) {
    const int place = at % block;
    const uint8_t earlier =
        place < 4 ? substitute[keys[at - place - 4 + (place + 1) % 4]] : keys[at - 4];
    keys[at] = keys[at - block] ^ earlier ^ (place == 0 ? constant : 0);
    if (place == 0) constant = doubled(constant);
  }
}

static void encrypt_block(const uint8_t* keys, uint8_t state[block]) {
  for (int at = 0; at < block; ++at) state[at] ^= keys[at];
  for (int round = 1; round <= rounds; ++round) {
    uint8_t shifted[block];
    for (int at = 0; at < block; ++at) shifted[at] = substitute[state[(at + at % 4 * 4) % block]];
    for (int at = 0; at < block; ++at) {
      const uint8_t* const column = shifted + at / 4 * 4;
      const uint8_t mix = column[0] ^ column[1] ^ column[2] ^ column[3] ^
                          doubled(shifted[at] ^ column[(at + 1) % 4]);
      state[at] = shifted[at] ^ (round < rounds ? mix : 0) ^ keys[round * block + at];
    }
  }
}

static void encrypt_part(const uint8_t* keys, uint32_t first, int blocks, uint8_t* data) {
  for (uint32_t counter = first; counter < first + blocks; ++counter) {
    uint8_t stream[block] = {[12] = counter >> 24, counter >> 16, counter >> 8, counter};
    encrypt_block(keys, stream);
    for (int at = 0; at < block; ++at) *data++ ^= stream[at];
  }
}

int main(int argc, char** argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int messages = argc > 1 ? atoi(argv[1]) : 16, blocks = argc > 2 ? atoi(argv[2]) : 4;
  const int part = blocks * block;
  uint8_t* const whole = calloc(rank == 0 ? ranks : 1, part);
  uint8_t* const own = malloc(part);
  fill_substitutes();

  for (int message = 0; message < messages; ++message) {
    uint8_t keys[(rounds + 1) * block];
    if (rank == 0) memset(keys, message, block);
    MPI_Bcast(keys, block, MPI_BYTE, 0, MPI_COMM_WORLD);
    expand(keys);
    MPI_Scatter(whole, part, MPI_BYTE, own, part, MPI_BYTE, 0, MPI_COMM_WORLD);
    encrypt_part(keys, rank * blocks, blocks, own);
    MPI_Gather(own, part, MPI_BYTE, whole, part, MPI_BYTE, 0, MPI_COMM_WORLD);
  }
  if (rank == 0) {
    printf("the last block is ");
    for (int at = ranks * part - block; at < ranks * part; ++at) printf("%02x", whole[at]);
    printf("\n");
  }
  free(whole);
  free(own);
  MPI_Finalize();
  return 0;
}
