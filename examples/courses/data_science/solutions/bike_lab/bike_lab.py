import matplotlib.pyplot as plt
import pandas as pd
from sklearn.linear_model import LinearRegression


def clean_days(days):
    counted = days.dropna(subset="rentals")
    cleaned = counted.assign(
        date=pd.to_datetime(counted["date"]),
        temperature=counted["temperature"].fillna(counted["temperature"].median()),
    )
    return cleaned.sort_values("date", ignore_index=True)


def summarize_weather(days):
    summary = days.groupby("weather")["rentals"].agg(day_count="size", mean_rentals="mean")
    return summary.sort_values("mean_rentals", ascending=False)


def fit_model(days):
    return LinearRegression().fit(days[["temperature", "wind"]], days["rentals"])


def plot_monthly_rentals(days):
    totals = days.groupby(days["date"].dt.month)["rentals"].sum()
    _, axes = plt.subplots()
    axes.bar(totals.index, totals)
    axes.set(xlabel="Month", ylabel="Rentals")
    return axes
