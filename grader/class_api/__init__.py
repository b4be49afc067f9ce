"""The routes and the JSON types that the class server and its clients share."""
