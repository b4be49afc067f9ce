title: Sample statistics
order: [median, describe, echo]
timezone: Europe/London
late: {penalty: 10%, per: day, grace: 15 minutes, cap: 50%}
assignments:
  week-1:
    title: Week 1
    exercises: [median, describe, echo]
    quizzes: [averages]
    due: 2025-03-03 17:00
    count_quizzes: true
