import numpy as np
import pytest
from scipy.stats import norm

from lassoviz import figures
from lassoviz.maths import sparsity
from lassoviz.maths.bias_variance import lasso_error
from lassoviz.maths.bystanders import ROWS, Crowd, wall_for
from lassoviz.scenes.chapters import ch10_redraws as redraws
from tests.prose.reading import cells_of, checked_prose
from tests.scenes.survey import numbers_in

CROWD = Crowd()


def errors(p):
    return CROWD.avoidable_error(CROWD.least_squares(p)), CROWD.avoidable_error(CROWD.lasso(p))


def has_a_bystander(p):
    return CROWD.lasso(int(p))[3:].any()


def test_the_numbers():
    with checked_prose(10) as text:
        scene, Sx = figures.bias_and_variance().scene, redraws.SX
        text.says("There are {} rows, with S_x = {}", len(scene.x), scene.x @ scene.x)
        text.says(r"noise has standard deviation \sigma = {}", redraws.NOISE)
        text.says("The signal is {} every time", 2 * Sx)
        text.says(r"\sqrt{S_x} = {}, as large", pytest.approx(scene.luck.std(), rel=0.05))
        lam = redraws.best_lambda(1)
        best = lasso_error(1, lam / (2 * Sx), 1)
        parts = best.bias**2, best.variance
        text.says("at λ = {}, bias² is {} and the variance {}", lam, *parts)
        text.says("which makes {}", best.total)
        text.says("first figure's {} and {}", *parts)
        text.says("zero, in {} redraws", np.count_nonzero(abs(2 * Sx + scene.luck) <= lam))
        shallow = lasso_error(1.5, redraws.best_lambda(1.5) / (2 * Sx), 1).total
        text.says("to 1.5, … The U is shallow, with its floor at {}", shallow)

        text.says("Among any 101 columns of 100 numbers")
        text.says("now with n = {} rows", ROWS)
        text.says(r"2\sigma\sqrt{n} = {}", 2 * np.sqrt(ROWS))
        text.says("press 10, and")
        text.says("at {} for ten features, and at {} for a thousand", wall_for(10), wall_for(1000))
        text.says("would need only {}", wall_for(10**6))
        text.says("about 2n = {}", 2 * ROWS)
        text.says("As the features near {}", ROWS)
        text.says("It ends at {}, … would score {}", errors(1000)[0], CROWD.truth @ CROWD.truth)
        text.says("as {} and {} features, the caption", has_a_bystander, has_a_bystander)
        text.says("The Lasso ends at {}", errors(1000)[1])

        text.says("has {} uncorrelated features and 400 rows", sparsity.FEATURES)
        text.says(r"\sqrt{n} = {}, so", 2 / np.sqrt(400))
        text.says("cost 200 × {}^2 = {}", sparsity.SPREAD, sparsity.LEAST_SQUARES_ERROR)
        text.says("add up to {}", sparsity.SIGNAL)
        text.says("two hundred weights of {}", sparsity.true_weights(200)[0])
        text.says("from 4 to 200")
        text.says("for an error of {}", sparsity.RIDGE_ERROR)
        text.says("The Lasso's is {}", sparsity.best_lasso(4)[1])
        text.says("and its error is {}", sparsity.best_lasso(200)[1])
        text.says("tie at {}", figures.few_or_many().scene.tie)

        strong = lasso_error(10, lam / (2 * Sx), 1)
        text.says("true weight be 10, and keep λ = {}", lam)
        text.says("now {}, give or take 50", 2 * Sx * 10)
        text.says("less {}/{} = {}", lam, 2 * Sx, lam / (2 * Sx))
        text.says(
            "bias is {}, the variance is still {}, and the error is {}", *strong, strong.total
        )
        text.says("100 rows and 1,000 features. A colleague offers you {} more", 1000**2 - 1000)
        text.says("twice the rows: {} in all", 100 * np.log(10**6) / np.log(1000))


def test_the_tail_bound():
    t = np.linspace(0.01, 8, 100)
    assert (2 * norm.sf(t) < np.exp(-(t**2) / 2)).all()


def test_least_squares_wins_with_ten_features_and_is_worst_near_a_hundred():
    assert errors(10)[0] < errors(10)[1]
    assert errors(100)[0] > 5 * max(errors(50)[0], errors(200)[0])


def test_the_lasso_pays_mostly_for_shrinking():
    assert 0.5 < 2 * 3 * np.log(1000) / ROWS / errors(1000)[1] < 1


def test_the_rougher_trial_has_a_round_for_each(capsys):
    (code,) = (cell.source for cell in cells_of(10) if "predicting zero 4" in cell.source)
    exec(code, {})
    few, many = (numbers_in(line)[1:3] for line in capsys.readouterr().out.splitlines())
    assert few[0] < few[1] / 5
    assert 4 / 2 < many[1] < many[0]
