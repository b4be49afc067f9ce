"""Ways to start and observe a guest process: forking on Linux, spawning elsewhere."""
