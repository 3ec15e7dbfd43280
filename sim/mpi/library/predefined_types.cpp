#include "sim/mpi/library/predefined_types.h"

#include <algorithm>
#include <array>
#include <complex>
#include <cstddef>
#include <functional>
#include <type_traits>

namespace mpesim::mpi {
namespace {

/// For MPI_MINLOC and MPI_MAXLOC.
template <class T>
struct Located {
  T value;
  int index;
};

template <class T, class Operator>
Combine elementwise(Operator /*stateless*/) {
  return [](const void* terms, void* into, std::int64_t count) {
    const T* const left = static_cast<const T*>(terms);
    T* const right = static_cast<T*>(into);
    for (std::int64_t at = 0; at < count; ++at) right[at] = T(Operator()(left[at], right[at]));
  };
}

template <class T>
Combine bitwise_or_logical(MPI_Op op) {
  switch (op) {
    case MPI_BAND: return elementwise<T>(std::bit_and());
    case MPI_BOR: return elementwise<T>(std::bit_or());
    case MPI_BXOR: return elementwise<T>(std::bit_xor());
    case MPI_LAND: return elementwise<T>([](T a, T b) { return a != T() && b != T(); });
    case MPI_LOR: return elementwise<T>([](T a, T b) { return a != T() || b != T(); });
    case MPI_LXOR: return elementwise<T>([](T a, T b) { return (a != T()) != (b != T()); });
    default: return nullptr;
  }
}

template <class T>
Combine combine_numbers(MPI_Op op) {
  if constexpr (!std::is_same_v<T, bool>) {
    using Wrapping = std::conditional_t<std::is_integral_v<T>, std::uint64_t, T>;
    if (op == MPI_SUM) return elementwise<T>(std::plus<Wrapping>());
    if (op == MPI_PROD) return elementwise<T>(std::multiplies<Wrapping>());
  }
  if constexpr (std::is_arithmetic_v<T>) {
    if (op == MPI_MAX) return elementwise<T>([](T a, T b) { return std::max(a, b); });
    if (op == MPI_MIN) return elementwise<T>([](T a, T b) { return std::min(a, b); });
  }
  if constexpr (std::is_integral_v<T>) return bitwise_or_logical<T>(op);
  return nullptr;
}

template <class T, class Beats>
Combine best_located() {
  return elementwise<Located<T>>([](const Located<T>& a, const Located<T>& b) {
    return Beats()(a.value, b.value) || (a.value == b.value && a.index < b.index) ? a : b;
  });
}

template <class T>
Combine combine_located(MPI_Op op) {
  if (op == MPI_MINLOC) return best_located<T, std::less<>>();
  return op == MPI_MAXLOC ? best_located<T, std::greater<>>() : nullptr;
}

TypePointer single_value(const char* name, MPI_Aint size, MPI_Aint alignment,
                         Combine (*combine_by)(MPI_Op)) {
  return std::make_shared<Datatype>(Datatype{.blocks = {{0, size}},
                                             .values = {{size, 1}},
                                             .size = size,
                                             .bounds = {0, size},
                                             .true_bounds = {0, size},
                                             .alignment = alignment,
                                             .is_committed = true,
                                             .name = name,
                                             .combine_by = combine_by});
}

template <class T>
TypePointer basic(const char* name) {
  return single_value(name, sizeof(T), alignof(T), combine_numbers<T>);
}

template <class T>
TypePointer located(const char* name) {
  Datatype pair{.is_committed = true, .name = name, .combine_by = combine_located<T>};
  pair.append(*basic<T>(""), offsetof(Located<T>, value), 1);
  pair.append(*basic<int>(""), offsetof(Located<T>, index), 1);
  pair.pad();
  return std::make_shared<Datatype>(std::move(pair));
}

}  // namespace

const TypePointer* predefined_type(MPI_Datatype handle) {
  // In the order of their handles.
  static const std::array<TypePointer, predefined_types> table{
      basic<char>("MPI_CHAR"),
      basic<signed char>("MPI_SIGNED_CHAR"),
      basic<unsigned char>("MPI_UNSIGNED_CHAR"),
      basic<unsigned char>("MPI_BYTE"),
      basic<unsigned char>("MPI_PACKED"),
      basic<wchar_t>("MPI_WCHAR"),
      basic<short>("MPI_SHORT"),
      basic<unsigned short>("MPI_UNSIGNED_SHORT"),
      basic<int>("MPI_INT"),
      basic<unsigned>("MPI_UNSIGNED"),
      basic<long>("MPI_LONG"),
      basic<unsigned long>("MPI_UNSIGNED_LONG"),
      basic<long long>("MPI_LONG_LONG_INT"),
      basic<unsigned long long>("MPI_UNSIGNED_LONG_LONG"),
      basic<std::int8_t>("MPI_INT8_T"),
      basic<std::int16_t>("MPI_INT16_T"),
      basic<std::int32_t>("MPI_INT32_T"),
      basic<std::int64_t>("MPI_INT64_T"),
      basic<std::uint8_t>("MPI_UINT8_T"),
      basic<std::uint16_t>("MPI_UINT16_T"),
      basic<std::uint32_t>("MPI_UINT32_T"),
      basic<std::uint64_t>("MPI_UINT64_T"),
      basic<MPI_Aint>("MPI_AINT"),
      basic<MPI_Offset>("MPI_OFFSET"),
      basic<MPI_Count>("MPI_COUNT"),
      basic<bool>("MPI_C_BOOL"),
      basic<bool>("MPI_CXX_BOOL"),
      basic<float>("MPI_FLOAT"),
      basic<double>("MPI_DOUBLE"),
      basic<long double>("MPI_LONG_DOUBLE"),
      basic<std::complex<float>>("MPI_C_FLOAT_COMPLEX"),
      basic<std::complex<double>>("MPI_C_DOUBLE_COMPLEX"),
      basic<std::complex<long double>>("MPI_C_LONG_DOUBLE_COMPLEX"),
      basic<std::complex<float>>("MPI_CXX_FLOAT_COMPLEX"),
      basic<std::complex<double>>("MPI_CXX_DOUBLE_COMPLEX"),
      basic<std::complex<long double>>("MPI_CXX_LONG_DOUBLE_COMPLEX"),
      located<float>("MPI_FLOAT_INT"),
      located<double>("MPI_DOUBLE_INT"),
      located<long>("MPI_LONG_INT"),
      located<int>("MPI_2INT"),
      located<short>("MPI_SHORT_INT"),
      located<long double>("MPI_LONG_DOUBLE_INT"),
  };
  if (handle <= MPI_DATATYPE_NULL || handle > MPI_DATATYPE_NULL + predefined_types) return nullptr;
  return &table[handle - MPI_DATATYPE_NULL - 1];
}

const char* name_of_operator(MPI_Op predefined) {
  constexpr std::array<const char*, predefined_operators> names{
      "MPI_MAX", "MPI_MIN",  "MPI_SUM",  "MPI_PROD",   "MPI_LAND",   "MPI_BAND",    "MPI_LOR",
      "MPI_BOR", "MPI_LXOR", "MPI_BXOR", "MPI_MAXLOC", "MPI_MINLOC", "MPI_REPLACE", "MPI_NO_OP"};
  return names.at(predefined - MPI_OP_NULL - 1);
}

}  // namespace mpesim::mpi
