"""`sort_values` puts the lowest value first, unless you pass `ascending=False`."""


def summarize_weather(days):
    summary = days.groupby("weather")["rentals"].agg(day_count="size", mean_rentals="mean")
    return summary.sort_values("mean_rentals")
