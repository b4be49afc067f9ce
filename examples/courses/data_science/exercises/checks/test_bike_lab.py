import pandas as pd
import pytest
from bike_lab import clean_days, fit_model, plot_monthly_rentals, summarize_weather


@pytest.fixture
def days():
    return pd.DataFrame(
        {
            "date": pd.to_datetime(["2025-01-05", "2025-01-06", "2025-02-01", "2025-02-02"]),
            "weather": ["rain", "sun", "sun", "sun"],
            "temperature": [1.0, 2.0, 3.0, 4.0],
            "wind": [0, 5, 0, 5],
            "rentals": [10, 15, 30, 35],
        }
    )


def test_a_day_without_a_count_is_dropped(days):
    days["rentals"] = [10, None, 30, 35]
    assert clean_days(days)["rentals"].tolist() == [10, 30, 35]


def test_summary_counts_the_days(days):
    assert summarize_weather(days)["day_count"].to_dict() == {"sun": 3, "rain": 1}


def test_model_has_two_coefficients(days):
    assert fit_model(days).coef_ == pytest.approx([10, -1])


def test_plot_has_a_bar_for_each_month(days):
    assert len(plot_monthly_rentals(days).patches) == 2
