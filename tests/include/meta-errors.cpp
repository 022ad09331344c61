/* SPDX-License-Identifier: MIT */
/* Misuses of meta.hpp. The compiler must give the errors in the comments. */
#include <hiplaunch/meta.hpp>

#include <array>

using namespace hiplaunch::meta;

constexpr std::array<int, 2> pair{1, 2};
constexpr std::array<int, 1025> too_long{};

void misuse()
{
    auto body = []<int>() {};

    static_for<1, not_equal<0>, divide_ceil<2>>(body); // error: the loop does not end
    static_for<1, not_equal<0>, multiply<2>>(body);    // error: a step overflows int
    static_for<1, equal<1>, divide<0>>(body);          // error: division by zero
    static_for<2, equal<2>, divide_ceil<0>>(body);     // error: division by zero
    to_sequence<pair, 3>{};                            // error: n is past the array's size
    HIPLAUNCH_TO_SEQUENCE(pair, 4);                    // error: n is past the array's size
    HIPLAUNCH_TO_SEQUENCE(too_long, 1025);             // error: at most 1024 elements
    make_index_sequence<-1>{};                         // error: negative length
}
