"""The Python that runs inside the browser. The rest of `cardmath.site` runs only in the build."""
