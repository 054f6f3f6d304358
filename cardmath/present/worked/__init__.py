"""What worked steps are made of: sentences, formulas, tables of cases and trees."""
