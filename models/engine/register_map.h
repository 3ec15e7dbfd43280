// The registers of an engine, as docs/registers.md describes them. This is C as well as C++, so
// that the software on a simulated core can include it.
#pragma once

// NOLINTBEGIN(performance-enum-size): C gives an enumeration no size.

/// Byte offsets. Every register has 32 bits.
enum mpe_register {
  MPE_VERSION = 0x00,
  MPE_NODE = 0x04,
  MPE_NODES = 0x08,
  MPE_FREE_SLOTS = 0x0C,

  MPE_ID = 0x10,
  MPE_PEER = 0x14,
  MPE_NEXT = 0x18,
  MPE_TAG = 0x1C,
  MPE_ADDRESS_LOW = 0x20,
  MPE_ADDRESS_HIGH = 0x24,
  MPE_SIZE = 0x28,
  MPE_ALGORITHM = 0x2C,
  MPE_COMMAND = 0x30,
  MPE_GROUP_ADD = 0x34,
  MPE_GROUP_CLEAR = 0x38,
  MPE_GROUP_SIZE = 0x3C,

  MPE_DONE_COUNT = 0x40,
  MPE_DONE_ID = 0x44,
  MPE_DONE_STATUS = 0x48,
  MPE_DONE_PEER = 0x4C,
  MPE_DONE_TAG = 0x50,
  MPE_DONE_SIZE = 0x54,
  MPE_DONE_POP = 0x58,

  MPE_IRQ_ENABLE = 0x5C,
  MPE_IRQ_PENDING = 0x60,

  MPE_REGISTERS_END = 0x64,
};

enum {
  MPE_MAP_VERSION = 0x4D504501,  ///< "MPE", and 1.
  MPE_ANY = -1,                  ///< A source or a tag.
};

enum mpe_command { MPE_SEND = 1, MPE_RECV, MPE_FWD, MPE_BCAST, MPE_BARRIER };

enum mpe_algorithm { MPE_AP, MPE_APOC1, MPE_APOC, MPE_APOC_EXACT, MPE_AP_EAGER, MPE_APOC_EAGER };

enum mpe_status {
  MPE_OK,
  MPE_TRUNCATED,
  MPE_FAILED,
  MPE_BAD_COMMAND,
  MPE_BAD_NODE,
  MPE_BAD_SIZE,
  MPE_BAD_ALGORITHM,
  MPE_BAD_GROUP,
  MPE_NONE = 0xFF,
};

/// The bits of MPE_IRQ_ENABLE and MPE_IRQ_PENDING.
enum mpe_interrupt { MPE_IRQ_DONE = 1, MPE_IRQ_OVERFLOW = 2 };

// NOLINTEND(performance-enum-size)
