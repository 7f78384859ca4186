"""The compiled inner loops. They take plain arrays, never allocate, and release the GIL."""
