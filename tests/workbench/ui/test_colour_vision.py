"""The clusters' colours as seen with each kind of dichromacy, solid and as translucent fills."""

from itertools import combinations

import numpy as np
import pytest

from fuzzy_workbench.figures.drawing.theme import rgba, theme

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]


def linear(colors, background="#ffffff", opacity=1):
    mixed = (opacity * rgba(colors) + (1 - opacity) * rgba([background]))[:, :3] / 255
    return np.where(mixed <= 0.04045, mixed / 12.92, ((mixed + 0.055) / 1.055) ** 2.4)


def ciede2000(one, other):
    lights, a, b = np.transpose([one, other])
    chroma = np.hypot(a, b).mean()
    a = a * (1.5 - 0.5 * np.sqrt(chroma**7 / (chroma**7 + 25**7)))
    chromas, hues = np.hypot(a, b), np.degrees(np.arctan2(b, a))
    turn = (hues[1] - hues[0] + 180) % 360 - 180
    light, chroma, hue = lights.mean() - 50, chromas.mean(), (hues[0] + turn / 2) % 360
    waves = np.cos(np.radians([hue - 30, 2 * hue, 3 * hue + 6, 4 * hue - 63]))
    x = np.diff(lights)[0] / (1 + 0.015 * light**2 / np.sqrt(20 + light**2))
    y = np.diff(chromas)[0] / (1 + 0.045 * chroma)
    z = 2 * np.sqrt(chromas.prod()) * np.sin(np.radians(turn / 2))
    z /= 1 + 0.015 * chroma * (1 + waves @ [-0.17, 0.24, 0.32, -0.2])
    rotation = np.sin(np.radians(60 * np.exp(-(((hue - 275) / 25) ** 2))))
    rotation *= 2 * np.sqrt(chroma**7 / (chroma**7 + 25**7))
    return np.sqrt(x**2 + y**2 + z**2 - rotation * y * z)


def least_difference(colors, background, opacity, vision):
    seen = (linear(colors, background, opacity) @ np.transpose(VISIONS[vision])).clip(0, 1)
    shares = seen @ np.transpose(TO_XYZ) / np.sum(TO_XYZ, axis=1)
    x, y, z = np.where(shares > 0.008856, np.cbrt(shares), 7.787 * shares + 16 / 116).T
    lab = np.transpose([116 * y - 16, 500 * (x - y), 200 * (y - z)])
    return min(ciede2000(*pair) for pair in combinations(lab, 2))


def test_the_calculation_gives_published_values_and_finds_colours_that_merge():
    # From the test data of Sharma, Wu and Dalal (2005).
    assert ciede2000([50, 2.6772, -79.7751], [50, 0, -82.7485]) == pytest.approx(2.0425, abs=1e-4)
    assert ciede2000([50, 2.5, 0], [73, 25, -18]) == pytest.approx(27.1492, abs=1e-4)
    green_and_pink = ["#009e73", "#cc79a7"]
    assert least_difference(green_and_pink, "#ffffff", 0.2, "normal") > 10
    assert least_difference(green_and_pink, "#ffffff", 0.2, "deutan") < 3


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("name", ["light", "dark"])
def test_clusters_without_markers_of_their_own_stay_apart(name, vision):
    style = theme(name)
    plain = style.clusters[:7]
    assert style.style(7).symbol != style.style(6).symbol
    assert least_difference([*plain, style.grey], style.background, 1, vision) > 10
    for opacity in (0.2, 0.3, 0.45, 0.8):
        assert least_difference(plain[:4], style.background, opacity, vision) > 5
        assert least_difference(plain, style.background, opacity, vision) > 3


@pytest.mark.parametrize("name", ["light", "dark", "print"])
def test_names_in_a_clusters_colour_have_the_contrast_that_wcag_asks(name):
    style = theme(name)
    *inks, paper = 0.05 + linear([*map(style.text_in, style.clusters), style.background]) @ [
        0.2126,
        0.7152,
        0.0722,
    ]
    assert (np.maximum(inks, paper) / np.minimum(inks, paper)).min() > 4.45
