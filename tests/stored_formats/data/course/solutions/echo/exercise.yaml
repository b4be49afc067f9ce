points: 2
