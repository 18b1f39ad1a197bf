"""The numbers and claims in the text of chapters 1 to 3, exercises included."""

import numpy as np
from pytest import approx  # noqa: PT013

import lassoviz as lv
from lassoviz.maths.losses import rounded_kink_weight
from tests.prose.reading import cells_of, checked_prose

DOTS = lv.blue_dots()
WS = np.arange(-200_000, 200_001) / 100_000


def lowest(penalty):
    return WS[np.argmin(DOTS.loss(WS) + penalty)]


def test_chapter_one():
    with checked_prose(1) as text:
        text.given(350, 800)
        text.says("A weight of 0.0003 still has to be measured")
        text.says("at full speed, at λ ≈ {}", DOTS.threshold)
        text.says("The number {} must come from the data", DOTS.threshold)
        half = approx(DOTS.weight(0) / 2, abs=1e-4)
        text.says("halfway at λ = |D_{xy}| ≈ {}", lambda lam: DOTS.weight(lam) == half)
        text.says("doubled, at λ = S_x ≈ {}", lambda lam: DOTS.ridge_weight(lam) == half)
        centimetres = lv.Univariate(100 * DOTS.x, DOTS.y)
        text.says("is 100 times larger … becomes about {}", centimetres.threshold)
        assert centimetres.weight(800) > 0
        text.says("D_{xy} + 3y = 0, or y ≈ {}", -DOTS.Dxy / 3)


def test_ridge_is_ahead_only_while_the_weight_is_over_a_half():
    lams = np.arange(1.0, 900)
    assert ((DOTS.ridge_weight(lams) < DOTS.weight(lams)) == (DOTS.weight(lams) > 0.5)).all()
    centimetres = lv.Univariate(100 * DOTS.x, DOTS.y)
    assert (centimetres.weight(lams) < centimetres.ridge_weight(lams)).all()


def test_chapter_two():
    with checked_prose(2) as text:
        text.given(350, 800)
        text.says("At λ = 0 the two vertices agree. … arrives at {}", lowest(0))
        text.says("sets out for {}. … stops early, at {}", lowest(-350 * WS), lowest(350 * abs(WS)))

        pair = lv.Univariate([1, 2], [2, 1])
        text.says("S_x = {} and D_{xy} = {}, so … is {}", pair.Sx, pair.Dxy, pair.threshold)
        text.says("(8 + 3)/10 = {} and … (8 - 3)/10 = {}", *pair.vertices(3))
        text.says("own side, so w^* = {}", pair.weight(3))
        assert -np.diff(DOTS.vertices(77)) == approx(77 / DOTS.Sx)

        flipped = lv.Univariate(DOTS.x, -DOTS.y)
        steps = list(lv.walk(flipped, 350))
        assert all(step.w < 0 and step.heading >= 0 for step in steps)
        sums = flipped.Dxy, 2 * flipped.Dxy, 2 * flipped.Sx
        text.says("D_{xy} ≈ {}, so … ({} + 350)/{} ≈ {}", *sums, steps[-1].w)


def test_chapter_three():
    with checked_prose(3) as text:
        text.given(350, 800)
        text.says(r"With \varepsilon = 0.01 you can hardly tell")
        assert (np.hypot(WS, 0.01) - abs(WS)).max() == approx(0.01)
        assert 0 < rounded_kink_weight(DOTS, 800, 0.01) < rounded_kink_weight(DOTS, 800, 0.1)

        (search,) = (cell.source for cell in cells_of(3) if cell.source.startswith("ws = "))
        tried = eval(search.splitlines()[0].removeprefix("ws = "))
        text.says("It tries {} weights", len(tried))

        def is_where_one_traps(lam):
            return lowest((lam + 0.05) * abs(WS - 1)) == 1 < lowest((lam - 0.05) * abs(WS - 1))

        text.says("2S_x - 2D_{xy} ≈ {}, so … ≈ {}", DOTS.slope(1, 0), is_where_one_traps)
        text.says("The penalty λ|w|^{1.1} looks")
        text.says("has size 1.1λ|w|^{0.1}")
        text.says("slope at zero is still {}", DOTS.slope(0, 0))
        text.says("At λ = 800 the best weight is about {}", lowest(800 * abs(WS) ** 1.1))


def test_the_elastic_net_keeps_the_threshold():
    assert lowest(DOTS.threshold * abs(WS) + 50 * WS**2) == 0 < lowest(629 * abs(WS) + 50 * WS**2)
    elastic = (DOTS.threshold - 350) / (2 * DOTS.Sx + 100)
    assert lowest(350 * abs(WS) + 50 * WS**2) == approx(elastic, abs=1e-5)
