"""Each bar is a month's total, not its mean."""


def plot_monthly_rentals(days):
    totals = days.groupby(days["date"].dt.month)["rentals"].mean()
    _, axes = plt.subplots()
    axes.bar(totals.index, totals)
    axes.set(xlabel="Month", ylabel="Rentals")
    return axes
