"""The colours that tables, trees and plots share."""

ACCENT = "#2a7fd4"
SAMPLE_COLOUR = "#e07b14"
INK, GRID = "#7b8088", "rgba(128,128,128,0.2)"  # both read on light and dark themes
