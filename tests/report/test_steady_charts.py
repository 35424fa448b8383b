"""The same chart gives the same file."""

from matplotlib.figure import Figure

from sim.report.charts.style import image


def svg(left):
    figure = Figure()
    figure.add_axes((left, 0.1, 0.7, 0.7)).plot([0, 1])
    return image(figure, "svg")


def test_a_layout_that_differs_in_its_last_bits_gives_the_same_file():
    assert svg(0.2) == svg(0.2 + 1e-15) != svg(0.21)
    assert b'clip-path="url(#' in svg(0.2)
