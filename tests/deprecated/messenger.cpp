#include "models/workload/messenger.h"

using namespace mpesim;

void load(ByteSpan memory, const MessageLayout& layout) {
  Ledger ledger;
  Messenger(NodeId{0}, memory, layout, ledger).load(1);
}
