"""The peer for a catalogue: the shortest way from its first star to its last, with scipy.

Usage: python scipy_route.py CATALOGUE RANGE
"""

import sys

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import cKDTree

points = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, usecols=(1, 2, 3))
a, b = cKDTree(points).query_pairs(float(sys.argv[2]), output_type="ndarray").T
lengths = np.linalg.norm(points[a] - points[b], axis=1)
graph = coo_array((lengths, (a, b)), shape=(len(points), len(points))).tocsr()
print(dijkstra(graph, directed=False, indices=0)[-1])
