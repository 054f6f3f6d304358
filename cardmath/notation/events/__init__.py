"""Questions about draws and stages: "both red", "total 7 or 11", "first A, then blue"."""
