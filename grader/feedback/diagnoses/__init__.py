"""General mistakes, which are recognised in any course without a file in mistakes/."""
