"""Kill commands at seeded random moments, or starve them of disk, and check what they leave.

python -m benchmarks.crashes [--kills 200] [--starves 20] [--small-disk FOLDER]
"""

from tests.support.crashes import main

if __name__ == "__main__":
    main()
