"""The one kit for SVG: `shapes`, `axes` on them, and ready `charts`. It imports no numpy."""
