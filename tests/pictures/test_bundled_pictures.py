"""Every bundled picture, drawn in a course without solutions/, as in a handout."""

import shutil
from io import BytesIO

import pytest
from helpers import ROOT
from PIL import Image

from grader.course.model import load_course
from grader.engine.engine import Engine
from grader.pictures import image, terminal
from grader.pictures.tasks import draw_picture

BUNDLED_COURSE = load_course(ROOT)
EXERCISE_NAMES = sorted(BUNDLED_COURSE.exercises)


def draw_all_pictures(course):
    with Engine(course) as engine:
        return {
            name: draw_picture(engine, exercise, terminal.RESOLUTION)
            for name, exercise in course.exercises.items()
        }


def create_course(directory, solution_paths):
    shutil.copytree(ROOT / "exercises", directory / "exercises")
    for name, path in solution_paths.items():
        shutil.copyfile(path, directory / "exercises" / f"{name}.py")
    return load_course(directory)


@pytest.fixture(scope="module")
def reference_drawings(tmp_path_factory):
    solution_paths = {
        name: exercise.reference_path for name, exercise in BUNDLED_COURSE.exercises.items()
    }
    return draw_all_pictures(create_course(tmp_path_factory.mktemp("course"), solution_paths))


def get_figures(drawings):
    assert [drawing.failure for _, drawing in drawings if drawing.failure] == []
    return [drawing.figure for _, drawing in drawings]


@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_reference_figures_fit_axes_and_ascii_terminal(reference_drawings, name):
    for figure in get_figures(reference_drawings[name]):
        lines = ["".join(text for text, _ in line) for line in terminal.render_lines(figure)]
        assert all(len(line) < 80 and line.isascii() for line in lines)
        assert "outside the axes" not in " ".join(lines)
        assert len({style.mark for style in figure.legend_styles}) == len(figure.legend_styles)
        assert len({style.fill for style in figure.region_styles}) == len(set(figure.region_styles))


def test_plots_tables_and_trees_render_as_png(reference_drawings):
    names = ("decision_tree", "svm", "threshold")
    figures = [
        (title, drawing.figure) for name in names for title, drawing in reference_drawings[name]
    ]
    png = Image.open(BytesIO(image.render_image(figures, "PNG")))
    assert png.width == 960
    assert png.height > 2000


def test_stubs_are_reported_as_unimplemented():
    for drawings in draw_all_pictures(BUNDLED_COURSE).values():
        assert all(drawing.failure.is_unimplemented for _, drawing in drawings)


def get_region_name(plot, x, y):
    x_fraction, y_fraction = plot.normalize_point((x, y))
    row = plot.region_grid[round((1 - y_fraction) * (len(plot.region_grid) - 1))]
    return plot.region_styles[row[round(x_fraction * (len(row) - 1))]].name


def test_knn_regions_lose_outlier_and_small_class_as_k_grows(reference_drawings):
    [figure] = get_figures(reference_drawings["knn"])
    assert [get_region_name(plot, 7, 2.7) for plot in figure.plots] == ["vegetable", *["fruit"] * 3]
    assert "nut" not in {style.name for style in figure.plots[-1].region_styles}


def test_only_deepest_tree_isolates_outlier(reference_drawings):
    depths_figure, _ = get_figures(reference_drawings["decision_tree"])
    assert [get_region_name(plot, 4.2, 2.2) for plot in depths_figure.plots] == [
        *["tired"] * 3,
        "alert",
    ]


def test_kmeans_centroids_reach_cluster_centers(reference_drawings):
    rounds_figure, _ = get_figures(reference_drawings["kmeans"])
    centroids = rounds_figure.plots[-1].layers[-1].points
    assert sorted((round(x), round(y)) for x, y in centroids) == [(2, 2), (4, 8), (8, 4)]


def test_numpy_solutions_can_be_drawn(tmp_path):
    names = ["gini", "knn", "kmeans_step", "precision_recall", "split_search"]
    solution_path = ROOT / "tests" / "course" / "core_answers" / "arrays.py"
    course = create_course(tmp_path, dict.fromkeys(names, solution_path))
    with Engine(course) as engine:
        for exercise in course.select_exercises(names):
            assert get_figures(draw_picture(engine, exercise, (9, 9)))
