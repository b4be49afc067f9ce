"""`pull` and `push`: their logic, written once over `LmsClient`, and a client for each LMS."""
