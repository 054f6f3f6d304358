"""Plotly figures. Importing one of these modules loads plotly."""
