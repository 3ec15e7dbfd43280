#pragma once

#include <boost/context/fiber.hpp>

#include <functional>
#include <utility>

#include "models/core/pattern.h"
#include "sim/mpi/host/pages.h"

namespace mpesim::mpi {

/// A function with a stack of its own, which can stop and go on. It is never destroyed, since that
/// would unwind the user's code; its process ends instead.
class Coroutine {
 public:
  Coroutine(Bytes stack_size, std::function<void()> body)
      : stack_(stack_size),
        inside_(std::allocator_arg, stack_,
                [this, body = std::move(body)](boost::context::fiber&& caller) {
                  outside_ = std::move(caller);
                  body();
                  return std::move(outside_);
                }) {}
  Coroutine(const Coroutine&) = delete;
  Coroutine& operator=(const Coroutine&) = delete;

  void resume() { inside_ = std::move(inside_).resume(); }

  /// Returns from `resume`. It may be called from any stack, if it is not to be resumed again.
  void suspend() { outside_ = std::move(outside_).resume(); }

  /// Whether an access there has run off the end of the stack.
  bool has_overflowed_at(const void* address) const {
    return reinterpret_cast<std::uintptr_t>(address) -
               reinterpret_cast<std::uintptr_t>(stack_.pages.data()) <
           Stack::guard;
  }

 private:
  struct Stack {
    static constexpr std::size_t guard = 1 << 20;

    explicit Stack(Bytes size) : pages(reserve_pages(guard + size.value), guard + size.value) {
      if (mprotect(pages.data(), guard, PROT_NONE) != 0) throw std::bad_alloc();
    }

    boost::context::stack_context allocate() const {
      return {.size = pages.size() - guard, .sp = pages.data() + pages.size()};
    }
    void deallocate(boost::context::stack_context& /*stack*/) const {}

    ByteSpan pages;
  };

  Stack stack_;
  boost::context::fiber inside_;
  boost::context::fiber outside_;
};

}  // namespace mpesim::mpi
