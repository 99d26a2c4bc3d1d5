"""Searching generated inputs for a failure. Each input is an ordinary case, judged as any other."""
