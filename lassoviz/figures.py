"""Every figure in the book. Each takes your own data, and opening values for its controls."""

from lassoviz.figure import figure_of
from lassoviz.scenes.chapters import (
    ch1_fit_and_path,
    ch2_little_guy,
    ch2_soft_threshold,
    ch2_two_parabolas,
    ch3_crowbar,
    ch3_kink,
    ch3_losses,
    ch4_one_among_many,
    ch4_pair,
    ch4_pulls,
    ch4_your_pulls,
    ch5_descent,
    ch5_norms,
    ch5_paths,
    ch6_missed_zero,
    ch6_staircase,
    ch6_stall,
    ch6_stopping,
    ch7_angles,
    ch7_greedy,
    ch7_knots,
    ch8_choosing,
    ch8_trust,
    ch8_your_folds,
    ch10_crowd,
    ch10_few_or_many,
    ch10_redraws,
    ch11_all_measurements,
    ch11_one_measurement,
    ch12_posterior,
    ch12_relatives,
    ch12_sharing,
)
from lassoviz.scenes.explorer.scenes import Explorer, OneCase, Overview

fit_and_path = figure_of(ch1_fit_and_path.FitAndPath)
lasso_and_ridge = figure_of(ch1_fit_and_path.LassoAndRidge)
drag_the_dots = figure_of(ch1_fit_and_path.DragTheDots)

two_parabolas = figure_of(ch2_two_parabolas.TwoParabolas)
little_guy = figure_of(ch2_little_guy.LittleGuy)
weight_against_pull = figure_of(ch2_soft_threshold.WeightAgainstPull)
your_soft_threshold = figure_of(ch2_soft_threshold.YourSoftThreshold)

crowbar = figure_of(ch3_crowbar.Crowbar)
four_panels = figure_of(ch3_kink.FourPanels)
rounded_kink = figure_of(ch3_kink.RoundedKink)
other_losses = figure_of(ch3_losses.OtherLosses)

waterline = figure_of(ch4_pulls.Waterline)
pulls_and_walls = figure_of(ch4_pulls.PullsAndWalls)
your_pulls = figure_of(ch4_your_pulls.YourPulls)
one_among_many = figure_of(ch4_one_among_many.OneAmongMany)
covering_pair = figure_of(ch4_pair.CoveringPair)

unit_ball = figure_of(ch5_norms.UnitBall)
descent_on_contours = figure_of(ch5_descent.DescentOnContours)
diamond_and_circle = figure_of(ch5_norms.DiamondAndCircle)
ridge_and_lasso_paths = figure_of(ch5_paths.RidgeAndLassoPaths)

missed_zero = figure_of(ch6_missed_zero.MissedZero)
staircase = figure_of(ch6_staircase.Staircase)
stall = figure_of(ch6_stall.Stall)
when_to_stop = figure_of(ch6_stopping.WhenToStop)
your_sweep = figure_of(ch6_stopping.YourSweep)

greedy_leaps = figure_of(ch7_greedy.GreedyLeaps)
tiny_steps = figure_of(ch7_greedy.TinySteps)
smoothing_stairs = figure_of(ch7_greedy.SmoothingStairs)
three_routes = figure_of(ch7_angles.ThreeRoutes)
knot_to_knot = figure_of(ch7_knots.KnotToKnot)

wasted_grid = figure_of(ch8_choosing.WastedGrid)
fold_by_fold = figure_of(ch8_choosing.FoldByFold)
cross_validation = figure_of(ch8_choosing.CurveAndPath)
your_folds = figure_of(ch8_your_folds.YourFolds)
known_truth = figure_of(ch8_trust.KnownTruth)
resampled = figure_of(ch8_trust.Resampled)

verdicts = figure_of(Overview)
one_case = figure_of(OneCase)
explorer = figure_of(Explorer)

bias_and_variance = figure_of(ch10_redraws.BiasAndVariance)
crowd_of_bystanders = figure_of(ch10_crowd.CrowdOfBystanders)
few_or_many = figure_of(ch10_few_or_many.FewOrMany)

chance_curve = figure_of(ch11_one_measurement.ChanceCurve)
bent_path = figure_of(ch11_all_measurements.BentPath)
who_pulls = figure_of(ch11_all_measurements.WhoPulls)
runaway = figure_of(ch11_one_measurement.Runaway)

relatives = figure_of(ch12_relatives.Relatives)
near_twins = figure_of(ch12_sharing.NearTwins)
round_wall = figure_of(ch12_sharing.RoundWall)
peak_and_mean = figure_of(ch12_posterior.PeakAndMean)
