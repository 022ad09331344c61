/* SPDX-License-Identifier: MIT */
/* Checks meta.hpp, in C++17 and C++20. */
#include "cases.h"

#include <hiplaunch/meta.hpp>

#include <array>
#include <climits>
#include <type_traits>

using namespace hiplaunch::meta;

/* Remembers the indices that it was called with: how many, and a hash that depends on their order. */
struct recorder {
    int count = 0;
    unsigned hash = 0;

    ANYWHERE constexpr void add(int i)
    {
        count++;
        hash = hash * 31 + static_cast<unsigned>(i);
    }
    template <int I>
    ANYWHERE constexpr void operator()()
    {
        add(I);
    }

    template <typename... Ints>
    ANYWHERE constexpr bool saw(Ints... indices) const
    {
        recorder expected;
        (expected.add(indices), ...);
        return count == expected.count && hash == expected.hash;
    }
};

template <int Init, typename Pred, typename Step>
ANYWHERE constexpr recorder loop()
{
    recorder seen;
    static_for<Init, Pred, Step>(seen);
    return seen;
}

/* A user's step: not const, and not marked for the device. */
struct collatz {
    template <int I>
    constexpr int operator()()
    {
        return I % 2 ? 3 * I + 1 : I / 2;
    }
};

ANYWHERE inline int loops()
{
    EXPECT(loop<0, less_than<3>, increment<>>().saw(0, 1, 2));
    EXPECT(loop<0, less_than_eq<4>, increment<2>>().saw(0, 2, 4));
    EXPECT(loop<1, greater_than<-2>, decrement<>>().saw(1, 0, -1));
    EXPECT(loop<6, greater_than_eq<0>, decrement<3>>().saw(6, 3, 0));
    EXPECT(loop<5, equal<5>, constant<0>>().saw(5));
    EXPECT(loop<1, less_than<28>, multiply<3>>().saw(1, 3, 9, 27));
    EXPECT(loop<-9, not_equal<0>, divide<2>>().saw(-9, -4, -2, -1));
    EXPECT(loop<33, not_equal<0>, hiplaunch::meta::select<not_equal<1>, divide_ceil<32>, constant<0>>>().saw(33, 2, 1));
    EXPECT(loop<5, not_equal<1>, collatz>().saw(5, 16, 8, 4, 2));
    /* A step that is never taken is never worked out. */
    EXPECT(loop<0, less_than<0>, divide<0>>().saw());
    EXPECT(loop<0, less_than<2>, hiplaunch::meta::select<less_than<9>, increment<>, divide<0>>>().saw(0, 1));
    return 0;
}

static_assert(loop<2, less_than<5>, increment<>>().saw(2, 3, 4), "loops run in constant expressions too");

static_assert(divide_ceil<2>{}.operator()<INT_MAX>() == 1 << 30);
static_assert(divide_ceil<INT_MAX>{}.operator()<INT_MAX>() == 1);
static_assert(divide_ceil<2>{}.operator()<-7>() == -3);
static_assert(divide_ceil<-2>{}.operator()<7>() == -3);
static_assert(divide_ceil<-2>{}.operator()<-7>() == 4);
static_assert(divide_ceil<4>{}.operator()<0>() == 0);

inline constexpr std::array<int, 4> repeating{32, 64, -1, 64};
inline constexpr std::array<int, 0> nothing{};
inline constexpr std::array<unsigned, 3> odd{7, 5, 3};
inline constexpr unsigned built_in[] = {7, 5, 3};

/* `zero` is a run-time value. */
ANYWHERE inline int ranges(int zero)
{
    recorder all, none, plain, first;

    static_range_for<repeating>(all);
    EXPECT(all.saw(32, 64, -1, 64));
    static_range_for<odd>(plain);
    EXPECT(plain.saw(7, 5, 3));
    EXPECT(static_switch<repeating>(zero + 64, first) && first.saw(64));

    static_range_for<nothing>(none);
    EXPECT(!static_switch<nothing>(zero, none));
    EXPECT(!static_switch<repeating>(zero + 33, none));
    EXPECT(!static_switch<repeating>(UINT_MAX + static_cast<unsigned>(zero), none));
    EXPECT(!static_switch<repeating>((1LL << 32) + 32 + zero, none));
    EXPECT(none.saw());
    return 0;
}

template <typename T, typename Expected>
inline constexpr bool is = std::is_same_v<std::remove_const_t<T>, Expected>;

static_assert(is<make_index_sequence<0>, sequence<>>);
static_assert(is<make_index_sequence<5>, sequence<0, 1, 2, 3, 4>>);
static_assert(is<to_sequence<repeating>, sequence<32, 64, -1, 64>>);
static_assert(is<to_sequence<repeating, 0>, sequence<>>);
static_assert(is<to_sequence<odd, 2>, sequence<7, 5>>);
static_assert(is<decltype(HIPLAUNCH_TO_SEQUENCE(built_in, 3)), sequence<7, 5, 3>>);
static_assert(number<3>{} + 1 == 4 && number<3>::value == 3 && sequence<9, 9>::size() == 2);

template <int N>
ANYWHERE auto local_prefix()
{
    constexpr std::array<int, 3> local{N, 8, 9};
    return HIPLAUNCH_TO_SEQUENCE(local, N);
}
static_assert(is<decltype(local_prefix<2>()), sequence<2, 8>>);

static_assert(is<conditional_t<true, int, char>, int> && is<conditional<false, int, char>::type, char>);
static_assert(logical_and<bool>{}(true, true) && !logical_and<>{}(1, 0));
static_assert(logical_or<>{}(0, 2) && !logical_or<int>{}(0, 0));
static_assert(logical_not<int>{}(0) && !logical_not<>{}(true));
static_assert(is<decltype(forwarder{}(1)), int &&> && is<decltype(forwarder{}(built_in[0])), const unsigned &>);

ANYWHERE inline int branches()
{
    recorder seen;

    static_if<true>{}([&](auto) { seen.add(1); }).Else([&](auto pass) { pass(seen).no_such_member(); });
    static_if<false>{}([&](auto pass) { pass(seen).no_such_member(); }).Else([&](auto pass) { pass(seen).add(2); });
    static_if<false>{}([&](auto) { seen.add(-1); });
    swallow{(seen.add(3), 0), "anything", (seen.add(4), seen)};
    EXPECT(seen.saw(1, 2, 3, 4));
    return 0;
}

#if __cplusplus >= 202002L
enum class colour { red, green, blue };

static_assert(is<to_sequence<std::array{4U, 5U, 6U}, 2>, sequence<4, 5>>);

ANYWHERE inline int lambdas(int zero)
{
    constexpr std::array<int, 2> local{8, 16};
    recorder seen;

    static_for<0, less_than<2>, increment<>>([&]<int I>() { seen.add(I); });
    static_for<2, less_than<4>, increment<>>([&]<unsigned I>() { seen.add(I); });
    static_range_for<local>([&]<std::size_t I>() { seen.add(I); });
    EXPECT(static_switch<std::array{32, 64}>(static_cast<std::size_t>(zero) + 64, [&]<int Outer>() {
        static_switch<local>(zero + 8, [&]<unsigned Inner>() { seen.add(Outer + Inner); });
    }));
    EXPECT(static_switch<std::array{colour::red, colour::blue}>(colour::blue, [&]<colour C>() { seen.add(int(C)); }));
    EXPECT(seen.saw(0, 1, 2, 3, 8, 16, 72, 2));
    return 0;
}
#else
ANYWHERE inline int lambdas(int)
{
    return 0;
}
#endif

RUN_CASES(loops(), ranges(zero), branches(), lambdas(zero))
