title: Bike rentals
points: 12
hints:
  - "`dropna` takes a `subset`, and `sort_values` takes `ignore_index`."
  - "`days['date'].dt.month` is a series, and you can group by it."
