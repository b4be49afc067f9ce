from helpers import create_exercise_files, write_files

from grader.course.files import CourseFiles
from grader.course.model import load_course
from grader.engine.tasks import ComputeBaselineTask
from grader.feedback.tasks import GradeTask
from grader.worker.preloading import PreloadSelector


def test_only_modules_that_the_suite_or_the_solution_imports_are_preloaded(tmp_path):
    reference = "import matplotlib.pyplot as plt\nfrom sklearn.tree import DecisionTreeClassifier"
    files = create_exercise_files("lab", reference, "from sklearn import metrics")
    write_files(tmp_path, files | {"course.yaml": "libraries: [matplotlib, sklearn]"})
    selector = PreloadSelector(CourseFiles(load_course(tmp_path)))

    def select_modules(source):
        return {*selector.select_modules(GradeTask("lab", {"lab.py": source}))}

    suite_modules = {"sklearn", "sklearn.metrics"}
    assert select_modules(b"import os") == suite_modules
    assert select_modules(b"import matplotlib, sklearn.svm") == suite_modules | {"matplotlib"}
    assert select_modules(b"from sklearn import tree") == suite_modules | {"sklearn.tree"}
    assert "matplotlib.pyplot" in selector.select_modules(ComputeBaselineTask("lab"))
