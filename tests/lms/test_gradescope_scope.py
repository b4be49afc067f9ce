import zipfile

from helpers import write_files

from grader.lms.gradescope.autograder import Autograder


def test_autograder_leaves_out_rubrics_and_reviews(make_course, invoke_grader, tmp_path):
    root = make_course().root
    files = {
        "course.yaml": "assignments: {lab: {exercises: [total, essay], attempt: best}}",
        "exercises/essay.py": '"""Write "reviews" here."""\n',
        "solutions/essay/exercise.yaml": "rubric: [{title: Argument, points: 5}]\n",
        "solutions/total/exercise.yaml": "points: 4\nrubric: [{title: Names, points: 2}]\n",
        "reviews/notes.txt": "private",
    }
    write_files(root, files)
    path = tmp_path / "autograder.zip"
    result = invoke_grader("export", "gradescope", "--assignment", "lab", "--out", path, cwd=root)
    assert "leaves out the rubric points of total, essay" in result.output
    assert "'attempt' and 'max_attempts' do not apply" in result.output
    with zipfile.ZipFile(path) as archive:
        assert "course/reviews/notes.txt" not in archive.namelist()
        names = [name for name in archive.namelist() if not name.startswith("engine/")]
        archive.extractall(tmp_path / "source", names)
    autograder = Autograder(tmp_path)
    assert autograder.assignment.exercises == ("total",)
    assert autograder.course.exercises["total"].max_score == 4
