#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Plots speed against segment length, ours beside CUB's, from the benchmark's table or CSV.

    bench/gpu-peers segments | python3 bench/plot_segments.py >segments.svg
"""

import math
import re
import sys
from collections.abc import Iterable, Iterator

WIDTH, HEIGHT = 720, 380
LEFT, RIGHT, TOP, BOTTOM = 64, 690, 48, 324
SPEED_STEP = 500
COLOURS = {"read speed": "#8c8c8c", "libhiplaunch": "#0072b2", "CUB": "#d55e00"}

# For each line of the plot, the GB/s at each log2 of a length.
Series = dict[str, dict[float, float]]


def read(lines: Iterable[str]) -> Series:
    series: Series = {name: {} for name in COLOURS}
    for line in lines:
        cells = re.split(r",| {2,}", line.strip())
        case = len(cells) >= 9 and cells[0] == "segments" and re.match(r"length (2\^)?(\d+) sum", cells[1])
        if not case:
            continue
        _, _, ours_us, speed, peer, peer_us, _, _, verdict = cells[:9]
        if verdict not in ("met", "MISSED", "measured"):
            sys.exit(f"{cells[1]} was not timed: {verdict}")
        power = int(case[2]) if case[1] else math.log2(int(case[2]))
        series["libhiplaunch"].setdefault(power, float(speed))
        series[peer][power] = float(speed) * float(ours_us) / float(peer_us)
    if any(len(points) < 2 for points in series.values()):
        sys.exit("the input needs the segments group's sums, beside read speed and CUB, for two lengths or more")
    return series


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = "#222") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def draw(series: Series) -> Iterator[str]:
    least, most = min(series["libhiplaunch"]), max(series["libhiplaunch"])
    top = SPEED_STEP * math.ceil(max(max(points.values()) for points in series.values()) / SPEED_STEP)

    def x_of(power: float) -> float:
        return LEFT + (RIGHT - LEFT) * (power - least) / (most - least)

    def y_of(speed: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * speed / top

    yield f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">'
    yield "<title>The speed of a segmented f32 sum against segment length</title>"
    yield '<rect width="100%" height="100%" fill="white"/>'
    for speed in range(0, top + 1, SPEED_STEP):
        yield f'<path d="M{LEFT} {y_of(speed):.1f}H{RIGHT}" stroke="#e2e2e2"/>'
        yield text(LEFT - 10, y_of(speed) + 4, str(speed), "end")
    for power in range(math.ceil(least), math.floor(most) + 1, 2):
        label = str(1 << power) if power <= 12 else f'2<tspan dy="-5" font-size="10">{power}</tspan>'
        yield text(x_of(power), BOTTOM + 22, label)
    yield text(LEFT - 10, TOP - 22, "GB/s", "end")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 44, "elements in a segment")

    for place, (name, colour) in enumerate(COLOURS.items()):
        points = [(x_of(power), y_of(speed)) for power, speed in sorted(series[name].items())]
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        yield f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="2"/>'
        yield from (f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in points)
        yield text(RIGHT - 300 + 120 * place, TOP - 22, f"&#9679; {name}", "start", colour)
    yield "</svg>"


if __name__ == "__main__":
    print("\n".join(draw(read(sys.stdin))))
