"""The class server's web pages."""
