"""Line coverage, from clang's counters."""
