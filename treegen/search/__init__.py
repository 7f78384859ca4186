"""Building trees and choosing words. Importing this layer loads numpy and numba."""
