points: 6
