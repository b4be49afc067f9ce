"""The student's side of the class server: stored logins, and the HTTP client."""
