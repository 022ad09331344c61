/* SPDX-License-Identifier: MIT */
/* Checks that meta.hpp takes 1,024 steps at the compiler's default limits. The compiler runs the loops. */
#include <hiplaunch/meta.hpp>

#include <array>
#include <type_traits>

using namespace hiplaunch::meta;

constexpr int steps = 1024;

constexpr std::array<int, steps> count_up()
{
    std::array<int, steps> numbers{};
    for (unsigned i = 0; i < numbers.size(); i++)
        numbers[i] = static_cast<int>(i);
    return numbers;
}
constexpr auto counting = count_up();

/* Moves on only while the indices come in order. */
struct counter {
    int next;

    template <int I>
    constexpr void operator()()
    {
        next = next == I ? I + 1 : -1;
    }
};

constexpr bool loops_run()
{
    counter by_steps{0}, by_range{0}, last{steps - 1};

    static_for<0, less_than<steps>, increment<>>(by_steps);
    static_range_for<counting>(by_range);
    return by_steps.next == steps && by_range.next == steps && static_switch<counting>(steps - 1, last) &&
           last.next == steps;
}

static_assert(loops_run());
static_assert(std::is_same_v<to_sequence<counting>, make_index_sequence<steps>>);
static_assert(std::is_same_v<decltype(HIPLAUNCH_TO_SEQUENCE(counting, steps)), make_index_sequence<steps>>);
