"""The command's side of running tests: it sends tasks to the host. It never imports pytest."""
