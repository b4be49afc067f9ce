"""`dropna()` drops a row that lacks any value. Name the column that matters in `subset`."""


def clean_days(days):
    cleaned = days.dropna().assign(date=lambda frame: pd.to_datetime(frame["date"]))
    return cleaned.sort_values("date", ignore_index=True)
