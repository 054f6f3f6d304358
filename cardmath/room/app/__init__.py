"""`cardmath play`: the tables and calculators for any number of visitors, on the room's server."""
