"""The class server: uploads, grading on a warm engine, and the staff's actions."""
