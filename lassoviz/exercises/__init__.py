"""A checker for each function that the reader writes: `lv.exercises.pulls.check(pulls)`."""

from lassoviz.exercises.ch1 import plot_path as plot_path
from lassoviz.exercises.ch2 import soft_threshold as soft_threshold
from lassoviz.exercises.ch4 import lambda_max as lambda_max
from lassoviz.exercises.ch4 import pulls as pulls
from lassoviz.exercises.ch5 import step_limit as step_limit
from lassoviz.exercises.ch6 import sweep as sweep
from lassoviz.exercises.ch7 import second_knot as second_knot
from lassoviz.exercises.ch8 import cv_error as cv_error
from lassoviz.exercises.ch10 import bias_and_variance as bias_and_variance
from lassoviz.exercises.ch11 import logistic_pulls as logistic_pulls
from lassoviz.exercises.ch12 import group_weights as group_weights
