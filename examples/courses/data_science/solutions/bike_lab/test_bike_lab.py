import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from bike_lab import clean_days, fit_model, plot_monthly_rentals, summarize_weather
from sklearn.linear_model import LinearRegression


def create_days(row_count):
    """Return clean days whose rentals are about 200 + 8 * temperature - 3 * wind."""
    rng = np.random.default_rng(row_count)
    temperature = rng.uniform(-5, 30, row_count).round(1)
    wind = rng.integers(0, 40, row_count)
    return pd.DataFrame(
        {
            "date": pd.date_range("2024-01-01", periods=row_count),
            "weather": rng.choice(["sun", "cloud", "rain", "snow"], row_count),
            "temperature": temperature,
            "wind": wind,
            "rentals": (200 + 8 * temperature - 3 * wind + rng.normal(0, 5, row_count)).round(),
        }
    )


@pytest.fixture
def raw_days():
    return pd.DataFrame(
        {
            "date": ["2024-03-04", "2024-03-01", "2024-03-05", "2024-03-03", "2024-03-02"],
            "weather": ["sun", "rain", "sun", "cloud", "snow"],
            "temperature": [30.0, 4.0, 25.0, None, 2.0],
            "wind": [5, 20, 0, 10, 35],
            "rentals": [400, 120, None, 150, 0],
        }
    )


@pytest.fixture
def axes():
    yield plot_monthly_rentals(create_days(366))
    plt.close("all")


def test_only_days_without_a_count_are_dropped(raw_days):
    assert sorted(clean_days(raw_days)["rentals"]) == [0, 120, 150, 400]


def test_missing_temperature_becomes_the_median(raw_days):
    assert clean_days(raw_days).set_index("weather").loc["cloud", "temperature"] == 4


def test_dates_are_converted(raw_days):
    assert pd.api.types.is_datetime64_any_dtype(clean_days(raw_days)["date"])


def test_cleaning_leaves_its_argument_unchanged(raw_days):
    original = raw_days.copy()
    assert len(clean_days(raw_days)) < len(original)
    pd.testing.assert_frame_equal(raw_days, original)


def test_shuffled_days_are_sorted_and_renumbered():
    expected = create_days(1000)
    shuffled = expected.astype({"date": str}).sample(frac=1, random_state=0)
    pd.testing.assert_frame_equal(clean_days(shuffled), expected, check_dtype=False)


def test_summary_has_counts_and_means():
    days = create_days(1000)
    summary = summarize_weather(days)
    for weather in ("sun", "cloud", "rain", "snow"):
        rentals = days.loc[days["weather"] == weather, "rentals"]
        assert summary.loc[weather, "day_count"] == len(rentals)
        assert summary.loc[weather, "mean_rentals"] == pytest.approx(rentals.mean())


def test_summary_starts_with_the_highest_mean():
    days = create_days(4).assign(weather=["rain", "sun", "cloud", "rain"], rentals=[50, 80, 10, 60])
    assert summarize_weather(days).index.tolist() == ["sun", "rain", "cloud"]


def test_model_is_a_linear_regression():
    assert isinstance(fit_model(create_days(50)), LinearRegression)


def test_model_recovers_the_coefficients():
    model = fit_model(create_days(1000))
    assert model.coef_ == pytest.approx([8, -3], abs=0.1)
    assert model.intercept_ == pytest.approx(200, abs=2)


def test_model_predicts_unseen_days():
    unseen = create_days(200)
    model = fit_model(create_days(800))
    assert model.score(unseen[["temperature", "wind"]], unseen["rentals"]) > 0.99


def test_bars_are_monthly_totals(axes):
    days = create_days(366)
    expected = [days.loc[days["date"].dt.month == month, "rentals"].sum() for month in range(1, 13)]
    assert [bar.get_height() for bar in axes.patches] == pytest.approx(expected)


def test_axes_are_labelled(axes):
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("Month", "Rentals")
