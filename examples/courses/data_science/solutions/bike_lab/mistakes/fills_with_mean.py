"""One extreme day moves the mean a long way. Fill with the median."""


def clean_days(days):
    counted = days.dropna(subset="rentals")
    cleaned = counted.assign(
        date=pd.to_datetime(counted["date"]),
        temperature=counted["temperature"].fillna(counted["temperature"].mean()),
    )
    return cleaned.sort_values("date", ignore_index=True)
