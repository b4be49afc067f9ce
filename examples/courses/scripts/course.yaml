title: Command-line programs
order: [convert, word_count]
